//! Alpha-beta to a depth, on the fitted evaluation. Scores are in parts of a disc.

use super::discs::{BESIDE_CORNERS, CORNERS, Discs, prefer, squares};
use super::kernel::Kernel;
use super::moves::Moves;
use super::patterns::Fillings;
use super::search::Search;
use super::weights::DISC;
use crate::engine::bounds::Bounds;
use crate::engine::budget::Halted;
use crate::engine::transpositions::Entry;

/// From this depth, threads divide the moves between them.
const SHARED: u32 = 6;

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
    pub fn passed(&self) -> Node {
        Node { discs: self.discs.passed(), fillings: self.fillings.passed() }
    }
}

impl<K: Kernel> Search<'_, '_, K> {
    #[inline(always)]
    pub fn evaluate(&mut self, node: &Node) -> i32 {
        self.evaluate_with(
            node.discs,
            #[inline(always)]
            || node.fillings,
        )
    }

    #[inline(always)]
    fn evaluate_after(&mut self, node: &Node, square: u32, flips: u64) -> i32 {
        self.evaluate_with(
            node.discs.after(square, flips),
            #[inline(always)]
            || node.fillings.after(square, flips),
        )
    }

    /// The `fillings` are worked out only for a position that has not been met lately.
    #[inline(always)]
    fn evaluate_with(&mut self, discs: Discs, fillings: impl FnOnce() -> Fillings) -> i32 {
        self.budget.charge(1);
        let key = discs.key();
        if let Some(score) = self.notes.estimates.get(key) {
            return score;
        }
        let score = self.memory.weights.evaluate(self.kernel, discs, &fillings());
        self.notes.estimates.put(key, score);
        score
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
                self.budget.spend(1)?;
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
    fn best_child(&mut self, node: &Node, mut legal: u64, beta: i32) -> i32 {
        let mut best = -INFINITY;
        while legal != 0 && best < beta {
            let square = prefer(prefer(legal, CORNERS), !BESIDE_CORNERS).trailing_zeros();
            legal ^= 1 << square;
            let flips = self.kernel.flips(node.discs, square);
            best = best.max(-self.evaluate_after(node, square, flips));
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
        if beta - alpha == 1 {
            let margin = cut_margin(depth, node.discs.empties());
            if let Some(reaches) = self.foresee(node, depth / 2, beta, margin)? {
                return Ok(if reaches { beta } else { alpha });
            }
        }

        let claims = self.claims.filter(|_| depth >= SHARED);
        let mut moves = Moves::new(legal, known, key, claims);
        let (mut score, mut best) = (-INFINITY, 0);
        while score < beta {
            for square in squares(moves.unordered()) {
                let flips = self.kernel.flips(node.discs, square);
                self.memory.midgame.prefetch(node.discs.after(square, flips).key());
                moves.push(square, -self.evaluate_after(node, square, flips));
            }
            let Some(square) = moves.pop() else { break };
            let child = node.after(self.kernel, square);
            let found = self.try_move(&child, depth, alpha.max(score), beta, score == -INFINITY)?;
            if found > score {
                (score, best) = (found, square as u16);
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

    /// The score of the move to `child`, looked for in ever wider windows from around `guess`.
    #[inline(always)]
    pub fn try_favourite(&mut self, child: &Node, depth: u32, mut guess: i32) -> Result<i32, Halted> {
        let mut width = if depth > 4 { 3 * DISC / 2 } else { INFINITY / 2 };
        loop {
            let score = self.try_move(child, depth, guess - width, guess + width, true)?;
            if (score - guess).abs() < width {
                return Ok(score);
            }
            (guess, width) = (score, 2 * width);
        }
    }

    /// ProbCut: whether a deep search would reach `target`, if a shallow one clears or misses it by `margin`.
    #[inline(always)]
    pub fn foresee(&mut self, node: &Node, depth: u32, target: i32, margin: i32) -> Result<Option<bool>, Halted> {
        let (glance, high, low) = (self.evaluate(node), target + margin, target - margin);
        // A position that looks close to the target seldom clears the margin.
        if glance >= target + 2 * DISC && self.estimate(node, depth, high - 1, high)? >= high {
            return Ok(Some(true));
        }
        Ok((glance < target - 2 * DISC && self.estimate(node, depth, low - 1, low)? < low).then_some(false))
    }
}

/// How far a shallow search may be from one of `depth`. Scores swing more as the board fills.
#[inline(always)]
fn cut_margin(depth: u32, empties: u32) -> i32 {
    let percent = 135 - 2 * empties as i32;
    (44 + 3 * depth as i32) * DISC / 16 * percent / 100
}
