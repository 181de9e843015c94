//! What a `Service` asks of its journal.

use crate::ids::Token;
use crate::table::{SavedMove, SavedTable};
use crate::wire::LinkId;

/// Store `changes`, all or none. Once they are safe, look up `recalls`, and call `Service::handle_committed`.
#[derive(Clone, Debug, Default)]
pub struct Commit {
    pub changes: Changes,
    pub recalls: Vec<Recall>,
}

/// A journal applies `tables` in order, and then `moves`.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Each replaces the game with its id. At start-up a lobby is given those that are `is_live`.
    /// Of one that `is_withdrawn` nothing need be kept, except that its id has been used.
    pub tables: Vec<SavedTable>,
    /// For `SavedTable::apply`, which passes over a move that its table already holds.
    pub moves: Vec<SavedMove>,
    /// Every game that was live at the last commit to say this has been stored whole since.
    pub ends_sweep: bool,
}

/// Asks for the latest game in which `token` has a seat, among those that are finished or shelved.
#[derive(Clone, Copy, Debug)]
pub struct Recall {
    pub link: LinkId,
    pub token: Token,
}

/// Each recall of a commit, with what was found.
pub type Recalled = Vec<(Recall, Option<SavedTable>)>;

impl Commit {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.recalls.is_empty()
    }
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty() && self.moves.is_empty()
    }
}
