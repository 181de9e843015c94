//! Work that would hold up the games, and so is done on another thread.

use crate::club::pairing::{Pairing, Problem};
use crate::engine::Level;
use crate::game::{Move, Position};
use crate::ids::GameId;
use crate::wire::LinkId;

#[derive(Debug)]
pub enum Job {
    /// For the desk on this link, which is not read meanwhile.
    Pair(LinkId, Problem),
    Think(Turn),
}

/// The computer's, at one of its seats.
#[derive(Debug)]
pub struct Turn {
    pub game: GameId,
    pub event: u64,
    pub position: Box<Position>,
    pub level: Level,
}

#[derive(Debug)]
pub enum Finished {
    Pairing(LinkId, Option<Pairing>),
    Thought { game: GameId, event: u64, mv: Move },
}
