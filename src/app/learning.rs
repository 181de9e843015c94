//! The course as it is on the screen: the lesson or puzzle on the board, and what comes after it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::game::{Game, Kind, Player, Variant};
use crate::study::course::{Advice, Exercise, LEARNER, Lesson, Phase, Progress, Query, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct Learning {
    pub kind: Kind,
    pub lessons: Arc<[Lesson]>,
    pub progress: Progress,
    pub place: Place,
    /// `None` while a puzzle is being made.
    pub exercise: Option<Exercise>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Both from 0.
    Step { lesson: usize, step: usize },
    /// From 1.
    Puzzle(u16),
}

impl Learning {
    /// At the first lesson that is not done, or else at the next puzzle.
    pub(super) fn new(kind: Kind, progress: Progress) -> Learning {
        let place = Place::Puzzle(progress.of(kind).next_puzzle());
        let mut learning = Learning { kind, lessons: Lesson::all(kind).into(), progress, place, exercise: None };
        let first_undone = (0..learning.lessons.len()).find(|&lesson| !learning.is_done(lesson));
        learning.go_to(first_undone.map_or(place, |lesson| Place::Step { lesson, step: 0 }));
        learning
    }

    pub fn is_done(&self, lesson: usize) -> bool {
        self.progress.of(self.kind).lessons.contains(&self.lessons[lesson].id)
    }

    /// The highest that can be chosen.
    pub fn next_puzzle(&self) -> u16 {
        self.progress.of(self.kind).next_puzzle()
    }

    pub fn step(&self) -> Option<&Step> {
        self.step_at(self.place)
    }

    /// What the board shows.
    pub fn game(&self) -> Cow<'_, Game> {
        let empty = || match self.kind {
            Kind::Dots => Game::new("3x3".parse().expect("that is a size")),
            Kind::Othello => Game::new(Variant::Othello),
        };
        self.exercise.as_ref().map_or_else(|| Cow::Owned(empty()), |exercise| Cow::Borrowed(&exercise.game))
    }

    /// Whose move a click on the board would be.
    pub fn mover(&self) -> Option<Player> {
        self.exercise.as_ref().filter(|exercise| exercise.awaits_move()).map(|_| LEARNER)
    }

    pub fn shades_chains(&self) -> bool {
        self.step().is_none_or(|step| step.shade_chains)
    }

    pub fn is_solved(&self) -> bool {
        self.exercise.as_ref().is_some_and(|exercise| exercise.phase == Phase::Solved)
    }

    /// Whether the last step of the last lesson has just been solved.
    pub fn has_ended_course(&self) -> bool {
        self.is_solved() && self.step().is_some() && matches!(self.following(), Place::Puzzle(_))
    }

    /// The next step, the next lesson, and after the last the puzzles.
    fn following(&self) -> Place {
        match self.place {
            Place::Puzzle(number) => Place::Puzzle(number.saturating_add(1)),
            Place::Step { lesson, step } => {
                let onward = [Place::Step { lesson, step: step + 1 }, Place::Step { lesson: lesson + 1, step: 0 }];
                let next_step = onward.into_iter().find(|&place| self.step_at(place).is_some());
                next_step.unwrap_or(Place::Puzzle(self.next_puzzle()))
            }
        }
    }

    pub(super) fn go_on(&mut self) {
        if self.is_solved() {
            self.go_to(self.following());
        }
    }

    /// Stays where it is if there is no such place yet.
    pub(super) fn go_to(&mut self, place: Place) {
        let is_open_puzzle = matches!(place, Place::Puzzle(number) if (1..=self.next_puzzle()).contains(&number));
        let exercise = self.step_at(place).map(Exercise::of_step);
        if is_open_puzzle || exercise.is_some() {
            (self.place, self.exercise) = (place, exercise);
        }
    }

    pub(super) fn query(&self) -> Option<Query> {
        match (&self.exercise, self.place) {
            (None, Place::Puzzle(number)) => Some(Query::Puzzle(self.kind, number)),
            (exercise, _) => exercise.as_ref()?.query(),
        }
    }

    /// `advice` answers the present `query`.
    pub(super) fn hear(&mut self, advice: Advice) {
        match (advice, &mut self.exercise) {
            (Advice::Puzzle(position), exercise) => *exercise = Some(Exercise::of_puzzle(position)),
            (Advice::Judged(judgement), Some(exercise)) => exercise.hear_judgement(judgement),
            (Advice::Hint(hint), Some(exercise)) => exercise.hear_hint(hint),
            (_, None) => {}
        }
    }

    /// Counts a puzzle or a lesson's last step that is solved.
    pub(super) fn note_success(&mut self) {
        let achieved = self.progress.of_mut(self.kind);
        match self.place {
            Place::Puzzle(number) => achieved.puzzles = achieved.puzzles.max(number),
            Place::Step { lesson, step } if step + 1 == self.lessons[lesson].steps.len() => {
                achieved.lessons.insert(self.lessons[lesson].id.clone());
            }
            Place::Step { .. } => {}
        }
    }

    fn step_at(&self, place: Place) -> Option<&Step> {
        let Place::Step { lesson, step } = place else { return None };
        self.lessons.get(lesson)?.steps.get(step)
    }
}
