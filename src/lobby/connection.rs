//! One connection to the lobby.

use std::time::Instant;

use super::Limits;
use super::limits::{Meter, Source};
use crate::game::Player;
use crate::ids::{GameId, Token};
use crate::text::Name;
use crate::wire::native::SILENCE;

pub struct Connection {
    pub name: Name,
    pub source: Source,
    pub place: Option<Place>,
    /// What the client chose for its next seat.
    pub next_token: Option<Token>,
    pub wants_board: bool,
    pub watch: Watch,
    pub heard: Instant,
    pub lines: Meter,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub game: GameId,
    /// `None` for a spectator.
    pub player: Option<Player>,
}

/// How long a silence the lobby puts up with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    FirstLine,
    /// A person on `nc` sends no heartbeats.
    Patient,
    Heartbeat,
}

impl Connection {
    pub fn new(source: Source, lines: Meter, now: Instant) -> Connection {
        let name = Name::or("", "Guest");
        Connection {
            name,
            source,
            place: None,
            next_token: None,
            wants_board: true,
            watch: Watch::FirstLine,
            heard: now,
            lines,
        }
    }

    pub fn deadline(&self, limits: &Limits) -> Option<Instant> {
        match self.watch {
            Watch::FirstLine => Some(self.heard + limits.greeting),
            Watch::Patient => None,
            Watch::Heartbeat => Some(self.heard + SILENCE),
        }
    }
}
