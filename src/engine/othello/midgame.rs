//! Alpha-beta to a depth, on the fitted evaluation. Scores are in parts of a disc.

use super::Search;
use super::discs::{Discs, squares};
use super::kernel::Kernel;
use super::moves::Moves;
use super::patterns::Fillings;
use super::weights::DISC;
use crate::engine::bounds::Bounds;
use crate::engine::budget::Halted;
use crate::engine::transpositions::Entry;

/// Beyond any score.
pub const INFINITY: i32 = 1000 * DISC;

#[derive(Clone, Copy)]
pub struct Node {
    pub discs: Discs,
    fillings: Fillings,
}

impl Node {
    #[inline(always)]
    pub fn new(discs: Discs) -> Node {
        Node { discs, fillings: Fillings::of(discs) }
    }

    #[inline(always)]
    pub fn after(&self, kernel: impl Kernel, square: u32) -> Node {
        let flips = kernel.flips(self.discs, square);
        Node { discs: self.discs.after(square, flips), fillings: self.fillings.after(square, flips) }
    }

    #[inline(always)]
    fn passed(&self) -> Node {
        Node { discs: self.discs.passed(), fillings: self.fillings.passed() }
    }
}

impl<K: Kernel> Search<'_, '_, K> {
    #[inline(always)]
    pub fn evaluate(&self, node: &Node) -> i32 {
        self.memory.weights.evaluate(self.kernel, node.discs, &node.fillings)
    }

    /// The score `depth` moves ahead if it lies between `alpha` and `beta`, and otherwise a bound beyond them.
    #[inline(always)]
    pub fn estimate(&mut self, node: &Node, depth: u32, alpha: i32, beta: i32) -> Result<i32, Halted> {
        match depth {
            0 => Ok(self.evaluate(node)),
            _ => self.look_ahead(node, depth, alpha, beta),
        }
    }

    fn look_ahead(&mut self, node: &Node, depth: u32, alpha: i32, beta: i32) -> Result<i32, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let legal = self.kernel.moves(node.discs);
                self.budget.spend(1 + u64::from(legal.count_ones()))?;
                if legal == 0 {
                    return match self.kernel.moves(node.discs.passed()) {
                        0 => Ok(node.discs.final_margin() * DISC),
                        _ => Ok(-self.look_ahead(&node.passed(), depth, -beta, -alpha)?),
                    };
                }
                if depth == 1 {
                    Ok(self.best_child(node, legal, beta))
                } else {
                    self.expand(node, legal, depth, alpha, beta)
                }
            },
        )
    }

    #[inline(always)]
    fn best_child(&self, node: &Node, legal: u64, beta: i32) -> i32 {
        let mut best = -INFINITY;
        for square in squares(legal) {
            best = best.max(-self.evaluate(&node.after(self.kernel, square)));
            if best >= beta {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node, legal: u64, depth: u32, alpha: i32, beta: i32) -> Result<i32, Halted> {
        let key = node.discs.key();
        let known = self.memory.midgame.get(key);
        if let Some(score) = known.filter(|it| u32::from(it.rank) >= depth).and_then(|it| it.bounds.settle(alpha, beta))
        {
            return Ok(score);
        }
        if depth >= 3 && beta - alpha == 1 {
            let margin = 3 * DISC + depth as i32 * DISC / 4;
            if let Some(reaches) = self.foresee(node, depth / 4 * 2 + depth % 2, beta, margin)? {
                return Ok(if reaches { beta } else { alpha });
            }
        }

        let mut moves = Moves::new();
        for square in squares(legal) {
            let appeal = match known {
                Some(entry) if u32::from(entry.best) == square => INFINITY,
                _ => -self.estimate(&node.after(self.kernel, square), depth / 7, -INFINITY, INFINITY)?,
            };
            moves.push(square, appeal);
        }
        let (mut score, mut best) = (-INFINITY, 0);
        while let Some(square) = moves.pop() {
            let found =
                self.try_move(&node.after(self.kernel, square), depth, alpha.max(score), beta, score == -INFINITY)?;
            if found > score {
                (score, best) = (found, square as u16);
                if score >= beta {
                    break;
                }
            }
        }
        self.memory
            .midgame
            .put(key, Entry { bounds: Bounds::from_search(score, alpha, beta), best, rank: depth as u8 });
        Ok(score)
    }

    /// The score of the move to `child`. Any but the `first` move must beat `alpha` to earn a full search.
    #[inline(always)]
    pub fn try_move(&mut self, child: &Node, depth: u32, alpha: i32, beta: i32, first: bool) -> Result<i32, Halted> {
        if !first {
            let score = -self.estimate(child, depth - 1, -alpha - 1, -alpha)?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.estimate(child, depth - 1, -beta, -alpha)?)
    }

    /// ProbCut: whether a deep search would reach `target`, if a shallow one clears or misses it by `margin`.
    #[inline(always)]
    pub fn foresee(&mut self, node: &Node, depth: u32, target: i32, margin: i32) -> Result<Option<bool>, Halted> {
        let (glance, high, low) = (self.evaluate(node), target + margin, target - margin);
        if glance >= target && self.estimate(node, depth, high - 1, high)? >= high {
            return Ok(Some(true));
        }
        Ok((glance < target && self.estimate(node, depth, low - 1, low)? < low).then_some(false))
    }
}
