//! Going through one's mistakes, and finding a better move for each.

use crate::engine::analysis::Appraisal;
use crate::engine::review::Verdict;
use crate::game::{Game, Move, Player};

/// An estimate this close to the best cannot be told from it.
const NOISE: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    /// The engine has not looked deeply enough to say.
    Unjudged(Move),
    /// With what it costs, and whether that is exact.
    Worse(Move, f32, bool),
    Good(Move),
    /// The player asked for the answer, which is this.
    GivenUp(Move),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Practice {
    pub side: Player,
    /// The mistake on the board, by the number of moves before it. `None` once there are no more.
    pub step: Option<usize>,
    pub attempt: Option<Attempt>,
    /// How many were solved at the first try.
    pub solved: usize,
    has_erred: bool,
}

impl Practice {
    /// The number of moves before each mistake of `side`.
    pub fn mistakes(side: Player, game: &Game, verdicts: &[Option<Verdict>]) -> Vec<usize> {
        let is_own_mistake = |verdict: &&Verdict| verdict.mistake.is_some() && game.plies()[verdict.index].by == side;
        verdicts.iter().flatten().filter(is_own_mistake).map(|verdict| verdict.index).collect()
    }

    pub fn start(side: Player, mistakes: &[usize]) -> Practice {
        Practice { side, step: mistakes.first().copied(), attempt: None, solved: 0, has_erred: false }
    }

    /// Whether the values must stay out of sight.
    pub fn is_asking(&self) -> bool {
        self.step.is_some() && !matches!(self.attempt, Some(Attempt::Good(_) | Attempt::GivenUp(_)))
    }

    pub fn go_on(&mut self, mistakes: &[usize]) {
        self.step = self.step.and_then(|step| mistakes.iter().copied().find(|&next| next > step));
        (self.attempt, self.has_erred) = (None, false);
    }

    /// Judges the move that awaits it, if `appraisal` can. `verdict` is the review's on the move that was `played`.
    pub fn judge(&mut self, appraisal: Option<&Appraisal>, verdict: &Verdict, played: Move) {
        let (Some(Attempt::Unjudged(mv)), Some(mistake)) = (self.attempt, verdict.mistake) else { return };
        let attempt = if mv == mistake.better {
            Attempt::Good(mv)
        } else if mv == played {
            Attempt::Worse(mv, mistake.cost, verdict.exact)
        } else {
            let Some(appraisal) = appraisal.filter(|appraisal| appraisal.is_firm) else { return };
            let (Some(best), Some(tried)) = (appraisal.choices.first(), appraisal.choice_of(mv)) else { return };
            let (cost, is_exact) = (best.margin - tried.margin, best.is_exact && tried.is_exact);
            let noise = if is_exact || matches!(mv, Move::Line(_)) { 0.0 } else { NOISE };
            if cost <= noise { Attempt::Good(mv) } else { Attempt::Worse(mv, cost, is_exact) }
        };
        let is_good = attempt == Attempt::Good(mv);
        self.solved += usize::from(is_good && !self.has_erred);
        (self.attempt, self.has_erred) = (Some(attempt), !is_good);
    }
}
