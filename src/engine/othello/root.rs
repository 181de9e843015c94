//! The top of the search: deeper and deeper estimates, then ever more rigorous searches to the end.

use super::Plan;
use super::discs::{Discs, squares};
use super::endgame::Rigour;
use super::kernel::Kernel;
use super::last_squares::NO_MOVE;
use super::midgame::{INFINITY, Node};
use super::search::Crew;
use super::weights::DISC;
use crate::engine::Finding;
use crate::engine::bounds::Bounds;
use crate::engine::budget::Halted;
use crate::game::othello::Square;

/// A rough search to the end costs about as much as an estimate that stops this many squares short of it.
const LEAP: u32 = 15;
/// From these, a search is long enough to start threads for.
const TEAM_DEPTH: u32 = 11;
const TEAM_EMPTIES: u32 = 18;

struct Choice {
    square: u32,
    /// Added to its estimates, to vary the play.
    whim: i32,
}

/// The moves, with the best so far in front, and that move's score in parts of a disc.
pub struct Root {
    node: Node,
    choices: Vec<Choice>,
    score: i32,
    exact: bool,
}

impl Root {
    /// `allowed` holds at least one move, and only legal ones.
    pub fn new(discs: Discs, allowed: u64, whim: i32, rng: &mut fastrand::Rng) -> Root {
        let mut choices: Vec<_> = squares(allowed).map(|square| Choice { square, whim: rng.i32(0..=whim) }).collect();
        rng.shuffle(&mut choices);
        Root { node: Node::new(discs), choices, score: 0, exact: false }
    }

    pub fn finding(&self) -> Finding<Square> {
        let square = self.choices[0].square as u8;
        let best = Square::new(square % 8, square / 8).expect("a bit of the board is a square");
        Finding { best, margin: self.score as f32 / DISC as f32, exact: self.exact }
    }

    fn promote(&mut self, index: usize) {
        self.choices[..=index].rotate_right(1);
    }
}

impl<K: Kernel> Crew<'_, '_, K> {
    /// Improves `root` until `plan` is carried out or the budget ends.
    pub fn think(&mut self, root: &mut Root, plan: Plan, report: &dyn Fn(Bounds)) -> Result<(), Halted> {
        let empties = root.node.discs.empties();
        let solving = empties <= plan.solve_from;
        let deepest = if solving { empties.saturating_sub(LEAP).max(1) } else { plan.depth.min(empties) };
        for depth in 1..=deepest {
            self.estimate_root(root, depth)?;
        }
        if solving {
            for (rigour, worthwhile_from) in [(Rigour::Rough, 17), (Rigour::Careful, 20), (Rigour::Thorough, 23)] {
                if rigour == plan.rigour || rigour < plan.rigour && empties >= worthwhile_from {
                    self.solve_root(root, rigour, &|_| ())?;
                }
            }
            if plan.rigour == Rigour::Exact {
                self.solve_root(root, Rigour::Exact, report)?;
                root.exact = true;
            }
        }
        Ok(())
    }

    fn estimate_root(&mut self, root: &mut Root, depth: u32) -> Result<(), Halted> {
        let mut best = -INFINITY;
        for index in 0..root.choices.len() {
            let Choice { square, whim } = root.choices[index];
            let (child, alpha) = (root.node.after(self.kernel, square), (best - whim).max(-INFINITY));
            let guess = root.score;
            let score = self.search(depth >= TEAM_DEPTH, |search| {
                search.kernel.enter(
                    #[inline(always)]
                    || match index {
                        0 => search.try_favourite(&child, depth, guess),
                        _ => search.try_move(&child, depth, alpha, INFINITY, false),
                    },
                )
            })?;
            if score + whim > best {
                (best, root.score) = (score + whim, score);
                root.promote(index);
            }
        }
        Ok(())
    }

    fn solve_root(&mut self, root: &mut Root, rigour: Rigour, report: &dyn Fn(Bounds)) -> Result<(), Halted> {
        let is_long = root.node.discs.empties() >= TEAM_EMPTIES;
        let margin = Bounds::around_zero(64).converge(root.score / DISC, report, |target| {
            let mut best = NO_MOVE;
            for index in 0..root.choices.len() {
                let child = root.node.after(self.kernel, root.choices[index].square);
                best = best.max(-self.search(is_long, |search| search.probe(&child, 1 - target, rigour))?);
                if best >= target {
                    root.promote(index);
                    break;
                }
            }
            Ok(best)
        })?;
        root.score = margin * DISC;
        Ok(())
    }
}
