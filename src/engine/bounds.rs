//! What is known of a score, and how yes-or-no searches pin it down.

use super::budget::Halted;

/// The score is at least `lower` and at most `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const UNKNOWN: Bounds = Bounds::around_zero(i16::MAX as i32);

    pub const fn around_zero(reach: i32) -> Bounds {
        Bounds { lower: -reach, upper: reach }
    }

    pub fn exactly(score: i32) -> Bounds {
        Bounds { lower: score, upper: score }
    }

    /// What a search between `alpha` and `beta` has shown by returning `score`.
    #[inline]
    pub fn from_search(score: i32, alpha: i32, beta: i32) -> Bounds {
        Bounds {
            lower: if score > alpha { score } else { Bounds::UNKNOWN.lower },
            upper: if score < beta { score } else { Bounds::UNKNOWN.upper },
        }
    }

    /// What a search between `alpha` and `beta` may return at once, if these bounds settle it.
    #[inline]
    pub fn settle(self, alpha: i32, beta: i32) -> Option<i32> {
        if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// Finds the score by MTD(f), where scores lie two apart. `probe(target)` returns a lower bound that reaches
    /// `target` or an upper bound below it. `report` hears of each narrowing.
    pub fn converge(
        mut self,
        mut guess: i32,
        report: &dyn Fn(Bounds),
        mut probe: impl FnMut(i32) -> Result<i32, Halted>,
    ) -> Result<i32, Halted> {
        while self.lower < self.upper {
            let target = (guess + ((guess - self.lower) & 1)).clamp(self.lower + 2, self.upper);
            guess = probe(target)?;
            if guess >= target {
                self.lower = guess.min(self.upper);
            } else {
                self.upper = guess.max(self.lower);
            }
            report(self);
        }
        Ok(self.lower)
    }
}
