//! A table as it is stored.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Clocks, Presence, Seat, Table};
use crate::game::{Game, Move, Outcome, TimeControl};
use crate::ids::{Code, GameId, Token};
use crate::text::Name;

/// Part of the journal's format and of a host's seat file: changing it means a new version of both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedTable {
    pub id: GameId,
    pub code: Option<Code>,
    pub game: Game,
    pub event: u64,
    pub first: SavedSeat,
    pub second: Option<SavedSeat>,
    pub clock: Option<SavedClock>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedSeat {
    pub name: Name,
    pub token: Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedClock {
    pub control: TimeControl,
    pub millis_left: [u32; 2],
}

/// One move of a game that goes on, which is far cheaper to store than the whole table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedMove {
    pub id: GameId,
    pub event: u64,
    pub mv: Move,
    pub millis_left: Option<[u32; 2]>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("event {event} of game {id} does not follow from those before it")]
pub struct BrokenLog {
    id: GameId,
    event: u64,
}

impl SavedTable {
    pub fn has_seat(&self, token: Token) -> bool {
        self.second.iter().chain([&self.first]).any(|seat| seat.token == token)
    }

    /// Brings the table up to `saved`, unless it was stored after that move.
    pub fn apply(&mut self, saved: SavedMove) -> Result<(), BrokenLog> {
        let SavedMove { id, event, mv, millis_left } = saved;
        if event <= self.event {
            return Ok(());
        }
        if event - 1 != self.event || self.game.play(mv).is_err() {
            return Err(BrokenLog { id, event });
        }
        self.event = event;
        if let (Some(clock), Some(left)) = (&mut self.clock, millis_left) {
            clock.millis_left = left;
        }
        Ok(())
    }
}

fn millis(clocks: Clocks) -> [u32; 2] {
    clocks.banked().map(|left| left.as_millis() as u32)
}

impl Table {
    /// For a table whose latest event is a move.
    pub fn save_move(&self) -> Option<SavedMove> {
        let (mv, millis_left) = (self.game.plies().last()?.mv, self.clock.map(|(_, clocks)| millis(clocks)));
        Some(SavedMove { id: self.id, event: self.event, mv, millis_left })
    }

    pub fn save(&self) -> SavedTable {
        let saved = |seat: &Seat| SavedSeat { name: seat.name.clone(), token: seat.token };
        SavedTable {
            id: self.id,
            code: self.code,
            game: self.game.clone(),
            event: self.event,
            first: saved(&self.first),
            second: self.second.as_ref().map(saved),
            clock: self.clock.map(|(control, clocks)| SavedClock { control, millis_left: millis(clocks) }),
            outcome: self.outcome,
        }
    }

    /// Both players start out away, and the clock waits for the mover: downtime costs nobody time.
    pub fn restore(saved: SavedTable, grace: Duration, now: Instant) -> Table {
        let seat = |SavedSeat { name, token }| Seat { name, token, presence: Presence::Away(now + grace) };
        let clocks = |millis: [u32; 2]| Clocks::stopped(millis.map(|millis| Duration::from_millis(millis.into())));
        Table {
            id: saved.id,
            code: saved.code,
            outcome: saved.outcome.or(saved.game.position().outcome()),
            game: saved.game,
            event: saved.event,
            first: seat(saved.first),
            second: saved.second.map(seat),
            clock: saved.clock.map(|clock| (clock.control, clocks(clock.millis_left))),
            offer: None,
            chat: Default::default(),
        }
    }
}
