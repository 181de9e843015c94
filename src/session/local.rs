//! Two people at one screen, or one and the computer.

use std::time::Instant;

use super::{Closure, Command, Match, Outbox, Protocol, Refused, Route, Session};
use crate::engine::Level;
use crate::game::{Ending, Game, Illegal, Outcome, Player};
use crate::text::Name;
use crate::wire::native::Offer;

pub struct Local {
    view: Match,
}

impl Local {
    pub fn start(game: Game, names: [Name; 2], computer: Option<(Player, Level)>, out: &mut Outbox) -> Local {
        let you = computer.map(|(side, _)| side.other());
        let view =
            Match { opponent: computer.map(|(_, level)| level), ..Match::new(0, Protocol::Local, game, names, you) };
        out.show(view.clone());
        Local { view }
    }

    /// Against the computer, its reply goes too.
    fn undone(&self) -> Result<Game, Refused> {
        let game = &self.view.game;
        let kept = self.view.you.map_or(game.plies().len().checked_sub(1), |you| game.before_last_move_of(you));
        kept.map_or(Refused::because("There is no move to take back."), |kept| Ok(game.after(kept)))
    }

    fn set_game(&mut self, game: Game) {
        self.view.outcome = game.position().outcome();
        self.view.game = game;
    }
}

impl Session for Local {
    fn handle_command(&mut self, command: Command, _now: Instant, out: &mut Outbox) -> Result<(), Refused> {
        match command {
            Command::Play(mv) => self.set_game(self.view.tried(mv)?),
            Command::Computed(mv) => self.set_game(Match { you: None, ..self.view.clone() }.tried(mv)?),
            Command::Offer(Offer::Undo) => self.set_game(self.undone()?),
            Command::Offer(Offer::Rematch) => {
                self.view.number += 1;
                self.set_game(Game::new(self.view.game.variant()));
            }
            Command::Resign => {
                let mover = self.view.turn().ok_or(Illegal::GameOver)?;
                self.view.outcome = Some(Outcome::forfeit(self.view.you.unwrap_or(mover), Ending::Resigned));
            }
            Command::Quit | Command::Suspend => out.finish(Closure::Quit),
            other => return Refused::elsewhere(&other),
        }
        out.show(self.view.clone());
        Ok(())
    }

    fn route(&self) -> Option<Route> {
        (!self.view.game.plies().is_empty()).then_some(Route::Local { opponent: self.view.opponent })
    }
}
