//! When the computer thinks, and what becomes of its answer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::Waker;

use super::Options;
use super::thinker::{Thinker, Thought};
use crate::engine::Level;
use crate::game::{Game, Move};
use crate::session::{Match, Protocol, Refused};

/// The share of its clock that the computer spends on one move, at most.
const CLOCK_SHARE: u32 = 40;

/// In the window a move takes at least this long, so that a person can follow.
const PAUSE: Duration = Duration::from_millis(350);

pub enum Answer {
    Move(Move),
    Hint(Move),
}

struct Task {
    game: Game,
    thought: Thought,
    is_hint: bool,
    not_before: Option<Instant>,
}

pub struct Bot {
    options: Options,
    thinker: Thinker,
    task: Option<Task>,
}

impl Bot {
    pub fn new(options: Options, waker: Arc<Waker>) -> Bot {
        Bot { options, thinker: Thinker::spawn(options.seed, waker), task: None }
    }

    pub fn is_thinking(&self) -> bool {
        self.task.is_some()
    }

    pub fn is_hinting(&self) -> bool {
        self.task.as_ref().is_some_and(|task| task.is_hint)
    }

    /// Drops a search that `shown` has made pointless, and starts one if the computer is to move.
    pub fn follow(&mut self, shown: Option<&Match>, now: Instant) {
        let in_play = shown.filter(|shown| shown.turn().is_some() && !shown.offline && !shown.awaits_referee);
        self.task.take_if(|task| in_play.is_none_or(|shown| shown.game != task.game));
        let Some(shown) = in_play.filter(|_| self.task.is_none()) else { return };
        if let Some(level) = if shown.is_your_turn() { self.options.bot } else { shown.opponent } {
            let not_before = (!self.options.is_console).then_some(now + PAUSE);
            self.task = Some(Task { not_before, ..self.start(shown, level, now) });
        }
    }

    pub fn hint(&mut self, shown: Option<&Match>, now: Instant) -> Result<(), Refused> {
        match shown.filter(|shown| shown.protocol == Protocol::Local) {
            None => Err(Refused("Hints are off in network games.".into())),
            Some(shown) if !shown.is_your_turn() => Err(Refused("A hint is for your own turn.".into())),
            Some(shown) => {
                if self.task.is_none() {
                    self.task = Some(Task { is_hint: true, ..self.start(shown, Level::TOP, now) });
                }
                Ok(())
            }
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.task.as_ref()?.not_before
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        self.task.as_mut().and_then(|task| task.not_before.take_if(|at| *at <= now));
    }

    pub fn take_answer(&mut self) -> Option<Answer> {
        let mv = self.task.as_ref().filter(|task| task.not_before.is_none())?.thought.answer()?;
        self.task.take().map(|task| if task.is_hint { Answer::Hint(mv) } else { Answer::Move(mv) })
    }

    fn start(&self, shown: &Match, level: Level, now: Instant) -> Task {
        let left = shown.clocks.zip(shown.turn()).map_or(Duration::MAX, |(clocks, mover)| clocks.left(now)[mover]);
        let thought =
            self.thinker.think(shown.game.position().clone(), level, self.options.think.min(left / CLOCK_SHARE));
        Task { game: shown.game.clone(), thought, is_hint: false, not_before: None }
    }
}
