//! What a `Service` asks of its journal.

use crate::club::ClubChanges;
use crate::ids::Token;
use crate::lobby::{ArchiveQuery, PastGame};
use crate::table::{SavedMove, SavedTable};
use crate::wire::LinkId;

/// Store `changes`, all or none. Once they are safe, look up `recalls` and `queries`, and call `Service::handle_committed`.
#[derive(Clone, Debug, Default)]
pub struct Commit {
    pub changes: Changes,
    pub recalls: Vec<Recall>,
    pub queries: Vec<(LinkId, ArchiveQuery)>,
}

/// A journal applies `tables` in order, and then `club` and `moves`.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Each replaces the game with its id. At start-up a lobby is given those that are `is_live`.
    /// Of one that `is_withdrawn` nothing need be kept, except that its id has been used.
    pub tables: Vec<SavedTable>,
    /// For `SavedTable::apply`, which passes over a move that its table already holds.
    pub moves: Vec<SavedMove>,
    pub club: ClubChanges,
    /// Every game that was live at the last commit to say this has been stored whole since.
    pub ends_sweep: bool,
}

/// Asks for the latest game in which `token` has a seat, among those that are finished or shelved.
#[derive(Clone, Copy, Debug)]
pub struct Recall {
    pub link: LinkId,
    pub token: Token,
}

/// What was found for each recall and each query of a commit.
#[derive(Debug, Default)]
pub struct Recalled {
    pub seats: Vec<(Recall, Option<SavedTable>)>,
    pub past_games: Vec<(LinkId, Vec<PastGame>)>,
}

impl Commit {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.recalls.is_empty() && self.queries.is_empty()
    }
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty() && self.moves.is_empty() && self.club.is_empty()
    }
}
