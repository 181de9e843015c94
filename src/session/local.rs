//! Two people at one screen, or one and the computer.

use std::time::Instant;

use super::{Closure, Command, Match, Outbox, Progress, Protocol, Route, Session};
use crate::engine::Level;
use crate::game::{Ending, Game, Illegal, Outcome, Player};
use crate::text::Name;
use crate::wire::native::{Offer, Refusal};

pub struct Local {
    shown: Match,
    is_discarded: bool,
}

impl Local {
    pub fn start(game: Game, names: [Name; 2], computer: Option<(Player, Level)>, out: &mut Outbox) -> Local {
        let you = computer.map(|(side, _)| side.other());
        let shown = Match::new(out.fresh_key(), Protocol::Local, game, names, you);
        Local::showing(shown, computer.map(|(_, level)| level), out)
    }

    pub fn resume(progress: Progress, opponent: Option<Level>, out: &mut Outbox) -> Local {
        Local::showing(Match::resumed(out.fresh_key(), Protocol::Local, progress), opponent, out)
    }

    fn showing(shown: Match, opponent: Option<Level>, out: &mut Outbox) -> Local {
        let shown = Match { opponent, ..shown };
        out.show(shown.clone());
        Local { shown, is_discarded: false }
    }

    /// Against the computer, its reply goes too.
    fn undo(&mut self, out: &mut Outbox) -> Result<(), Refusal> {
        let game = &self.shown.game;
        let kept = match self.shown.you {
            Some(you) => game.before_last_move_of(you),
            None => game.plies().len().checked_sub(1),
        };
        let game = game.after(kept.ok_or(Refusal::NothingPlayed)?);
        // A finished game stays as it was, and play goes on in a new one.
        if self.shown.outcome.is_some() {
            self.shown.key = out.fresh_key();
        }
        self.set_game(game);
        Ok(())
    }

    fn set_game(&mut self, game: Game) {
        self.shown.outcome = game.position().outcome();
        self.shown.game = game;
    }
}

impl Session for Local {
    fn handle_command(&mut self, command: Command, _now: Instant, out: &mut Outbox) -> Result<(), Refusal> {
        match command {
            Command::Play(mv) => self.set_game(self.shown.tried(mv)?),
            Command::Computed(mv) => self.set_game(Match { you: None, ..self.shown.clone() }.tried(mv)?),
            Command::Offer(Offer::Undo) => self.undo(out)?,
            Command::Offer(Offer::Rematch) => {
                self.shown.key = out.fresh_key();
                self.set_game(Game::new(self.shown.game.variant()));
            }
            Command::Resign => {
                let mover = self.shown.turn().ok_or(Illegal::GameOver)?;
                self.shown.outcome = Some(Outcome::forfeit(self.shown.you.unwrap_or(mover), Ending::Resigned));
            }
            Command::Quit | Command::PutAside => {
                self.is_discarded = command == Command::Quit;
                out.finish(Closure::Quit);
            }
            other => return Err(other.belongs_elsewhere()),
        }
        out.show(self.shown.clone());
        Ok(())
    }

    fn route(&self) -> Option<Route> {
        let is_worth_keeping = !self.is_discarded && !self.shown.game.plies().is_empty();
        is_worth_keeping.then_some(Route::Local { opponent: self.shown.opponent })
    }
}
