//! The server's games, in SQLite.
//!
//! A game's row is written when it opens, starts or ends. The moves between are appended to a log, one row for all
//! those of a commit. Start-up reads only the live games and the log; a finished game is looked up by token.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode, OptionalExtension, Row, params};

use super::{StoreError, lock};
use crate::ids::{GameId, Token};
use crate::table::{SavedMove, SavedTable};
use crate::text::quoted;

const VERSION: u32 = 1;

/// `state` is a `SavedTable` in JSON. Each line of `moves` is `GAME EVENT MOVE`, and with clocks the milliseconds left.
const SCHEMA: &str = "
    CREATE TABLE games (id INTEGER PRIMARY KEY, live INTEGER NOT NULL, state TEXT NOT NULL);
    CREATE INDEX live_games ON games (id) WHERE live;
    CREATE TABLE log (entry INTEGER PRIMARY KEY, moves TEXT NOT NULL);
    CREATE TABLE seats (token TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;";

const RECALL: &str = "SELECT state FROM seats JOIN games ON id = game WHERE token = ?";

/// The log is trimmed once in so many entries, by at most twice as many, so that no commit takes long.
const TRIM_INTERVAL: u64 = 32;

/// What one commit stores.
#[derive(Default)]
pub struct Changes {
    pub tables: Vec<SavedTable>,
    pub moves: Vec<SavedMove>,
    /// Every game that was live at the last commit to say this has been stored whole since.
    pub ends_sweep: bool,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty() && self.moves.is_empty()
    }
}

pub struct Journal {
    path: PathBuf,
    database: Connection,
    last_entry: u64,
    /// The last log entry at each of the two latest ends of a sweep. Nothing up to the earlier one is needed.
    sweeps: [u64; 2],
    _lock: File,
}

impl Journal {
    /// Returns the live games too.
    pub fn open(folder: &Path) -> Result<(Journal, Vec<SavedTable>), StoreError> {
        let path = folder.join("journal.sqlite");
        let lock = lock(&folder.join("journal.lock"), &path)?;
        create_private(&path).map_err(|error| StoreError::Write(path.clone(), error))?;
        let database = Connection::open(&path).map_err(|error| explain(&path, error))?;
        let journal = Journal { path, database, last_entry: 0, sweeps: [0; 2], _lock: lock };
        let survey = "SELECT user_version, EXISTS (SELECT * FROM sqlite_schema) FROM pragma_user_version";
        match journal.run(|database| database.query_row(survey, [], |row| row.try_into()))? {
            (0, false) => journal.run(|database| {
                database.execute_batch(&format!("BEGIN; {SCHEMA} PRAGMA user_version = {VERSION}; COMMIT"))
            })?,
            (0, true) => return Err(StoreError::Damaged(journal.path, "it is not a NetDot journal".into())),
            (VERSION, _) => {}
            (newer, _) => return Err(StoreError::Newer(journal.path, newer)),
        }
        // Only with `fullfsync` does macOS wait for the disk itself. Moves wait for a checkpoint, so those are kept small.
        let settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
            PRAGMA wal_autocheckpoint = 200";
        let tables = journal.run(|database| database.execute_batch(settings).and_then(|()| recover(database)))?;
        Ok((journal, tables))
    }

    pub fn last_id(&self) -> Result<GameId, StoreError> {
        self.run(|database| {
            database.query_row("SELECT ifnull(max(id), 0) FROM games", [], |row| row.get(0)).map(GameId)
        })
    }

    /// The latest finished game in which `token` had a seat.
    pub fn recall(&self, token: Token) -> Result<Option<SavedTable>, StoreError> {
        self.run(|database| database.prepare_cached(RECALL)?.query_row([token.to_string()], table).optional())
    }

    /// Stores all of `changes` or none, and returns once the disk has them.
    pub fn commit(&mut self, changes: &Changes) -> Result<(), StoreError> {
        let entry = self.last_entry + u64::from(!changes.moves.is_empty());
        self.run(|database| {
            let transaction = database.unchecked_transaction()?;
            self.write(entry, changes)?;
            transaction.commit()
        })?;
        self.last_entry = entry;
        if changes.ends_sweep {
            self.sweeps = [self.sweeps[1], entry];
        }
        Ok(())
    }

    fn write(&self, entry: u64, changes: &Changes) -> rusqlite::Result<()> {
        changes.tables.iter().try_for_each(|saved| store(&self.database, saved))?;
        if changes.moves.is_empty() {
            return Ok(());
        }
        let mut append = self.database.prepare_cached("INSERT INTO log VALUES (?, ?)")?;
        append.execute(params![entry, write_moves(&changes.moves)])?;
        if entry.is_multiple_of(TRIM_INTERVAL) {
            let trim = "DELETE FROM log WHERE entry <= min(?, (SELECT min(entry) FROM log) + ?)";
            self.database.prepare_cached(trim)?.execute([self.sweeps[0], 2 * TRIM_INTERVAL])?;
        }
        Ok(())
    }

    fn run<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, StoreError> {
        work(&self.database).map_err(|error| explain(&self.path, error))
    }
}

/// Folds the log into the live games and empties it.
fn recover(database: &Connection) -> rusqlite::Result<Vec<SavedTable>> {
    let transaction = database.unchecked_transaction()?;
    let mut live = BTreeMap::new();
    for saved in database.prepare("SELECT state FROM games WHERE live")?.query_map([], table)? {
        let saved = saved?;
        live.insert(saved.id, (saved.event, saved));
    }
    for moves in database.prepare("SELECT moves FROM log ORDER BY entry")?.query_map([], |row| row.get(0))? {
        let moves: String = moves?;
        for line in moves.lines() {
            let mv = read_move(line).ok_or_else(|| damage(format!("its log holds {}", quoted(line))))?;
            live.get_mut(&mv.id).map_or(Ok(()), |(_, saved)| saved.apply(mv)).map_err(damage)?;
        }
    }
    for (_, saved) in live.values().filter(|(stored, saved)| saved.event != *stored) {
        store(database, saved)?;
    }
    database.execute("DELETE FROM log", [])?;
    // Better to fail now than when the first game ends.
    database.prepare_cached(RECALL)?;
    transaction.commit()?;
    Ok(live.into_values().map(|(_, saved)| saved).collect())
}

fn store(database: &Connection, saved: &SavedTable) -> rusqlite::Result<()> {
    let state = serde_json::to_string(saved).expect("a table is plain data");
    let upsert = "INSERT INTO games VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET live = ?2, state = ?3";
    database.prepare_cached(upsert)?.execute(params![saved.id.0, saved.outcome.is_none(), state])?;
    if let (Some(second), Some(_)) = (&saved.second, saved.outcome) {
        let tokens = [saved.first.token, second.token].map(|token| token.to_string());
        let mut seats = database.prepare_cached("REPLACE INTO seats VALUES (?1, ?3), (?2, ?3)")?;
        seats.execute(params![tokens[0], tokens[1], saved.id.0])?;
    }
    Ok(())
}

fn write_moves(moves: &[SavedMove]) -> String {
    let mut text = String::new();
    let written = moves.iter().try_for_each(|SavedMove { id, event, mv, millis_left }| match millis_left {
        None => writeln!(text, "{id} {event} {mv}"),
        Some([one, two]) => writeln!(text, "{id} {event} {mv} {one} {two}"),
    });
    written.expect("a string takes any text");
    text
}

fn read_move(line: &str) -> Option<SavedMove> {
    let mut words = line.split(' ');
    let (id, event, mv) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    let millis_left = match words.next() {
        Some(one) => Some([one.parse().ok()?, words.next()?.parse().ok()?]),
        None => None,
    };
    Some(SavedMove { id, event, mv, millis_left })
}

/// The journal holds the seats' tokens. SQLite gives its other files the same permissions.
fn create_private(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path).map(drop)
}

fn table(row: &Row) -> rusqlite::Result<SavedTable> {
    serde_json::from_str(row.get_ref(0)?.as_str()?).map_err(damage)
}

fn damage(cause: impl Into<Box<dyn Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(cause.into())
}

fn explain(path: &Path, error: rusqlite::Error) -> StoreError {
    match error.sqlite_error_code() {
        None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) => {
            StoreError::Damaged(path.into(), error.to_string())
        }
        Some(_) => StoreError::Write(path.into(), io::Error::other(error)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_named_and_the_commit_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let mut journal = Journal::open(folder.path()).unwrap().0;
        journal.database.pragma_update(None, "max_page_count", 1).unwrap();
        let moves = vec![read_move("1 2 f5").unwrap(); 1000];
        let error = journal.commit(&Changes { moves, ..Changes::default() }).unwrap_err().to_string();
        assert!(error.starts_with("Cannot write ") && error.ends_with(": database or disk is full."), "{error}");
        assert!(!journal.database.prepare("SELECT * FROM log").unwrap().exists([]).unwrap());
    }
}
