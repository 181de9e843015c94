//! Keeps the journal's log of moves short, by storing each live game whole in its turn.

use super::Changes;
use crate::ids::GameId;
use crate::lobby::Lobby;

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

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::lobby::{Limits, Output};
    use crate::store::journal::Journal;
    use crate::wire::LinkId;

    const GAMES: usize = 6;

    #[test]
    fn the_log_stays_short_and_loses_no_move_of_an_idle_game() {
        let (folder, now, mut rng) = (tempfile::tempdir().unwrap(), Instant::now(), fastrand::Rng::with_seed(1));
        let mut journal = Journal::open(folder.path()).unwrap().0;
        let mut lobby = Lobby::new(Limits::DEFAULT, crate::entropy::from_system(), GameId(0), Vec::new(), now);
        for game in 1..=GAMES {
            for (link, line) in [(2 * game, "create 20x20".into()), (2 * game + 1, format!("join {game}"))] {
                lobby.admit(LinkId(link), now);
                ["board off", &line].iter().for_each(|line| lobby.handle_line(LinkId(link), line, now));
            }
        }

        let (mut sweep, mut changes) = (Sweep::default(), Changes::default());
        for count in 0..2400 {
            let game = rng.usize(if count < 100 { 1 } else { 2 }..=GAMES);
            let position = lobby.save(GameId(game as u64)).unwrap().game.position().clone();
            let mv = rng.choice(position.legal_moves()).unwrap();
            lobby.handle_line(LinkId(2 * game + position.turn().unwrap() as usize), &mv.to_string(), now);
            while let Some(output) = lobby.poll_output() {
                match output {
                    Output::Store(table) => changes.tables.push(*table),
                    Output::StoreMove(mv) => changes.moves.push(mv),
                    _ => {}
                }
            }
            if count % 3 == 2 {
                sweep.advance(&lobby, &mut changes);
                journal.commit(&std::mem::take(&mut changes)).unwrap();
            }
        }

        drop(journal);
        let reader = rusqlite::Connection::open(folder.path().join("journal.sqlite")).unwrap();
        let entries: usize = reader.query_row("SELECT count(*) FROM log", [], |row| row.get(0)).unwrap();
        assert!(entries * 3 <= 3 * MOVES_PER_GAME * GAMES, "{entries}");
        let live: Vec<_> = lobby.live_games().into_iter().filter_map(|id| lobby.save(id)).collect();
        for _ in 0..2 {
            assert_eq!(Journal::open(folder.path()).unwrap().1, live);
        }
    }
}
