//! A game as one player sees it.

use jiff::Timestamp;

use crate::engine::Level;
use crate::game::{Game, Illegal, Move, Outcome, Player};
use crate::record::Record;
use crate::table::{Clocks, Presence};
use crate::text::Name;
use crate::wire::native::Offer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Local,
    Classic,
    Direct,
    Lobby,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// Tells one game of a session from the next. In a lobby it is the game's id.
    pub number: u64,
    pub protocol: Protocol,
    pub game: Game,
    pub names: [Name; 2],
    /// `None` for a spectator, and for two people at one screen.
    pub you: Option<Player>,
    pub outcome: Option<Outcome>,
    /// The computer's level, when it is the opponent at this screen.
    pub opponent: Option<Level>,
    pub clocks: Option<Clocks>,
    pub offer: Option<(Player, Offer)>,
    pub presence: [Presence; 2],
    pub watchers: usize,
    pub can_claim: bool,
    /// Our own link is down, and is being dialled again.
    pub offline: bool,
    /// Our move is on its way to the referee.
    pub awaits_referee: bool,
    /// An origin under which a classic peer would think it is the other player's turn.
    pub other_origin: Option<u16>,
}

impl Match {
    pub fn new(number: u64, protocol: Protocol, game: Game, names: [Name; 2], you: Option<Player>) -> Match {
        Match {
            number,
            protocol,
            outcome: game.position().outcome(),
            game,
            names,
            you,
            opponent: None,
            clocks: None,
            offer: None,
            presence: [Presence::Here; 2],
            watchers: 0,
            can_claim: false,
            offline: false,
            awaits_referee: false,
            other_origin: None,
        }
    }

    /// `None` once the game is over, however it ended.
    pub fn turn(&self) -> Option<Player> {
        self.game.position().turn().filter(|_| self.outcome.is_none())
    }

    pub fn record(&self, date: Option<Timestamp>) -> Record {
        Record::new(self.game.clone(), self.names.clone(), date, self.outcome)
    }

    pub fn is_spectator(&self) -> bool {
        self.you.is_none() && self.protocol != Protocol::Local
    }

    pub fn opponent_name(&self) -> Option<Name> {
        self.you.map(|you| self.names[you.other()].clone())
    }

    /// Whether this player has a seat in a game that is not over.
    pub fn is_yours_to_finish(&self) -> bool {
        !self.is_spectator() && self.outcome.is_none()
    }

    /// Whether the person at this screen may move now.
    pub fn is_your_turn(&self) -> bool {
        let is_yours = |mover| self.you.is_none_or(|you| you == mover);
        !self.is_spectator() && !self.awaits_referee && self.turn().is_some_and(is_yours)
    }

    /// The game after the person at this screen plays `mv`.
    pub(super) fn tried(&self, mv: Move) -> Result<Game, Illegal> {
        let mover = self.turn().ok_or(Illegal::GameOver)?;
        let mut game = self.game.clone();
        game.play_as(self.you.unwrap_or(mover), mv)?;
        Ok(game)
    }
}
