//! Search to the end of the game. Scores are in discs, and each search asks only whether a target is reached: it
//! returns a lower bound that reaches the target, or an upper bound below it.

use super::Search;
use super::discs::{CORNERS, Discs, squares};
use super::kernel::Kernel;
use super::last_squares::{self, NO_MOVE};
use super::midgame::{INFINITY, Node};
use super::moves::Moves;
use super::weights::DISC;
use crate::engine::bounds::Bounds;
use crate::engine::budget::Halted;
use crate::engine::transpositions::{Entry, Transpositions};

/// From this many empty squares, the evaluation orders the moves and the large table holds the results.
const DEEP: u32 = 12;

/// How unlikely a line must look before it is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rigour {
    Rough,
    Careful,
    Exact,
}

impl Rigour {
    fn margin(self) -> Option<i32> {
        match self {
            Rigour::Rough => Some(4 * DISC),
            Rigour::Careful => Some(8 * DISC),
            Rigour::Exact => None,
        }
    }

    /// The rank in the table of a result with this rigour.
    fn rank(self, empties: u32) -> u8 {
        let rigour = if empties < DEEP { Rigour::Exact } else { self };
        empties as u8 * 3 + rigour as u8
    }
}

impl<K: Kernel> Search<'_, '_, K> {
    #[inline(always)]
    pub fn probe(&mut self, discs: Discs, target: i32, rigour: Rigour) -> Result<i32, Halted> {
        if discs.empties() <= last_squares::MOST {
            return Ok(last_squares::probe(self.kernel, discs, target));
        }
        self.probe_in_order(discs, target, rigour)
    }

    fn probe_in_order(&mut self, discs: Discs, target: i32, rigour: Rigour) -> Result<i32, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.budget.spend(1)?;
                let (key, empties) = (discs.key(), discs.empties());
                self.table(empties).prefetch(key);
                if let Some(ceiling) = last_squares::ceiling_below(discs, target) {
                    return Ok(ceiling);
                }
                let legal = self.kernel.moves(discs);
                if legal == 0 {
                    return match self.kernel.moves(discs.passed()) {
                        0 => Ok(discs.final_margin()),
                        _ => Ok(-self.probe_in_order(discs.passed(), 1 - target, rigour)?),
                    };
                }
                let (known, rank) = (self.table(empties).get(key), rigour.rank(empties));
                if let Some(score) =
                    known.filter(|it| it.rank >= rank).and_then(|it| it.bounds.settle(target - 1, target))
                {
                    return Ok(score);
                }
                if empties >= DEEP
                    && let Some(score) = self.shortcut(discs, legal, target, rigour)?
                {
                    return Ok(score);
                }
                let first = known.map_or(0, |entry| 1 << entry.best) & legal;
                let (score, best) = self.probe_moves(discs, first, legal ^ first, target, rigour)?;
                self.table(empties)
                    .put(key, Entry { bounds: Bounds::from_search(score, target - 1, target), best, rank });
                Ok(score)
            },
        )
    }

    #[inline(always)]
    fn table(&mut self, empties: u32) -> &mut Transpositions {
        if empties < DEEP { &mut self.memory.near_end } else { &mut self.memory.endgame }
    }

    /// An answer from what the table holds on the next positions, or from a shallow search if `rigour` allows one.
    #[inline(always)]
    fn shortcut(&mut self, discs: Discs, legal: u64, target: i32, rigour: Rigour) -> Result<Option<i32>, Halted> {
        let empties = discs.empties();
        if empties > DEEP + 1 {
            for square in squares(legal) {
                let known = self.memory.endgame.get(discs.after(square, self.kernel.flips(discs, square)).key());
                if let Some(entry) =
                    known.filter(|it| it.rank >= rigour.rank(empties - 1) && -it.bounds.upper >= target)
                {
                    return Ok(Some(-entry.bounds.upper));
                }
            }
        }
        let Some(margin) = rigour.margin() else { return Ok(None) };
        // Scores are even, so the line between reaching and missing runs along an odd number.
        let line = (target - 1) | 1;
        let reaches = self.foresee(&Node::new(discs), (empties - 10) / 5 * 2 + empties % 2, line * DISC, margin)?;
        Ok(reaches.map(|reaches| if reaches { line + 1 } else { line - 1 }))
    }

    /// Tries `first` before spending anything on ordering the `rest`. Gives the score and the move that has it.
    #[inline(always)]
    fn probe_moves(
        &mut self,
        discs: Discs,
        first: u64,
        mut rest: u64,
        target: i32,
        rigour: Rigour,
    ) -> Result<(i32, u16), Halted> {
        let mut best = (NO_MOVE, 0);
        let mut moves = Moves::new();
        if first != 0 {
            moves.push(first.trailing_zeros(), 0);
        }
        while best.0 < target {
            match moves.pop() {
                Some(square) => {
                    let score =
                        -self.probe(discs.after(square, self.kernel.flips(discs, square)), 1 - target, rigour)?;
                    if score > best.0 {
                        best = (score, square as u16);
                    }
                }
                None if rest == 0 => break,
                None => self.order(discs, std::mem::take(&mut rest), target, &mut moves)?,
            }
        }
        Ok(best)
    }

    /// Good moves first, and above all those that leave few replies, because they are the quickest to prove.
    #[inline(always)]
    fn order(&mut self, discs: Discs, legal: u64, target: i32, moves: &mut Moves) -> Result<(), Halted> {
        let (empties, odd) = (discs.empties(), discs.odd_quarters());
        let count = |set: u64| (set.count_ones() + (set & CORNERS).count_ones()) as i32;
        if legal.is_power_of_two() {
            moves.push(legal.trailing_zeros(), 0);
        } else if empties < DEEP {
            for square in squares(legal) {
                let child = discs.after(square, self.kernel.flips(discs, square));
                let placing = 6 * (CORNERS >> square & 1) + 5 * (odd >> square & 1);
                moves.push(square, placing as i32 - 8 * count(self.kernel.moves(child)) - count(child.frontier()));
            }
        } else {
            let (node, depth) = (Node::new(discs), empties.saturating_sub(13) / 3);
            for square in squares(legal) {
                let child = node.after(self.kernel, square);
                self.table(empties - 1).prefetch(child.discs.key());
                let score = -self.estimate(&child, depth, -INFINITY, (12 - target) * DISC)?;
                moves.push(square, score - 14 * count(self.kernel.moves(child.discs)));
            }
        }
        Ok(())
    }
}
