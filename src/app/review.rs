//! Stepping through a game while the engine judges its moves, from the end backwards.

use super::view::Page;
use crate::engine::review::Verdict;
use crate::game::{Game, Player};
use crate::record::Record;

#[derive(Clone, Debug, PartialEq)]
pub struct Reviewing {
    /// Tells this review's verdicts from those of an earlier one.
    pub(super) number: u64,
    pub(super) came_from: Page,
    pub record: Record,
    /// How many moves are on the board.
    pub step: usize,
    /// One for each move, once it is judged.
    pub verdicts: Vec<Option<Verdict>>,
}

impl Reviewing {
    pub(super) fn new(number: u64, record: Record, came_from: Page) -> Reviewing {
        let length = record.game.plies().len();
        Reviewing { number, came_from, record, step: length, verdicts: vec![None; length] }
    }

    /// The game as far as it is on the board.
    pub fn game(&self) -> Game {
        self.record.game.after(self.step)
    }

    /// Player 1's lead after `step` moves, and whether it is exact.
    pub fn value(&self, step: usize) -> Option<(f32, bool)> {
        if let Some(verdict) = self.verdicts.get(step) {
            return verdict.and_then(|verdict| Some((verdict.value?, verdict.exact)));
        }
        let last = (*self.verdicts.last()?)?;
        let sign = if self.record.game.plies()[last.index].by == Player::One { 1.0 } else { -1.0 };
        Some((last.value? - sign * last.mistake.map_or(0.0, |mistake| mistake.cost), last.exact))
    }

    /// The verdict on the move that led to `step`.
    pub fn led_to(&self, step: usize) -> Option<Verdict> {
        self.verdicts[step.checked_sub(1)?]
    }

    pub fn is_mistake(&self, step: usize) -> bool {
        self.led_to(step).is_some_and(|verdict| verdict.mistake.is_some())
    }

    pub(super) fn go_to(&mut self, step: usize) {
        self.step = step.min(self.verdicts.len());
    }

    /// After the last mistake comes the first.
    pub(super) fn go_to_next_mistake(&mut self) {
        let mut steps = (self.step + 1..=self.verdicts.len()).chain(1..=self.step);
        self.step = steps.find(|&step| self.is_mistake(step)).unwrap_or(self.step);
    }
}
