//! Keeps the journal's log of moves short, by storing each live game whole in its turn.

use crate::lobby::Lobby;
use crate::store::journal::Changes;
use crate::wire::native::GameId;

/// A game is stored for this many logged moves. The log then holds at most twice as many for each live game.
const MOVES_PER_GAME: usize = 32;

#[derive(Default)]
pub struct Sweep {
    remaining: Vec<GameId>,
    moves: usize,
}

impl Sweep {
    /// Adds this commit's share to `changes`, which must hold all that `lobby` has asked to store.
    pub fn advance(&mut self, lobby: &Lobby, changes: &mut Changes) {
        let moves = self.moves + changes.moves.len();
        let share = moves / MOVES_PER_GAME;
        self.moves = moves % MOVES_PER_GAME;
        let due = self.remaining.drain(self.remaining.len().saturating_sub(share)..);
        changes.tables.extend(due.filter_map(|id| lobby.save(id)));
        if self.remaining.is_empty() && share > 0 {
            (changes.ends_sweep, self.remaining) = (true, lobby.live_games());
        }
    }
}
