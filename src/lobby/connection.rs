//! One connection to the lobby.

use std::time::{Duration, Instant};

use super::Limits;
use super::limits::Source;
use crate::game::Player;
use crate::ids::{GameId, Token};
use crate::text::Name;
use crate::wire::native::SILENCE;

/// A client may spend this much of its future rate at once.
const BURST: Duration = Duration::from_secs(4);

pub struct Connection {
    pub name: Name,
    pub source: Source,
    pub place: Option<Place>,
    /// What the client chose for its next seat.
    pub next_token: Option<Token>,
    pub wants_board: bool,
    pub watch: Watch,
    pub heard: Instant,
    /// When the lines sent so far will have been paid for at the allowed rate.
    paid_until: Instant,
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
    pub fn new(source: Source, now: Instant) -> Connection {
        let name = Name::or("", "Guest");
        Connection {
            name,
            source,
            place: None,
            next_token: None,
            wants_board: true,
            watch: Watch::FirstLine,
            heard: now,
            paid_until: now,
        }
    }

    pub fn deadline(&self, limits: &Limits) -> Option<Instant> {
        match self.watch {
            Watch::FirstLine => Some(self.heard + limits.greeting),
            Watch::Patient => None,
            Watch::Heartbeat => Some(self.heard + SILENCE),
        }
    }

    /// Counts a line against the rate, and says until when to stop reading if that is used up.
    pub fn charge(&mut self, limits: &Limits, now: Instant) -> Option<Instant> {
        self.paid_until = self.paid_until.max(now) + Duration::from_secs(1) / limits.rate.get();
        (self.paid_until > now + BURST).then(|| self.paid_until - BURST)
    }
}
