//! The server's games, in SQLite. Start-up reads only the live ones; a finished one is looked up by token.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode, OptionalExtension, Row, params};

use super::{StoreError, lock};
use crate::table::SavedTable;
use crate::wire::native::{GameId, Token};

const VERSION: u32 = 1;

const SCHEMA: &str = "
    CREATE TABLE games (id INTEGER PRIMARY KEY, live INTEGER NOT NULL, state TEXT NOT NULL);
    CREATE INDEX live_games ON games (id) WHERE live;
    CREATE TABLE seats (token TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;";

pub struct Journal {
    path: PathBuf,
    database: Connection,
    _lock: File,
}

impl Journal {
    pub fn open(folder: &Path) -> Result<Journal, StoreError> {
        let path = folder.join("journal.sqlite");
        let lock = lock(&folder.join("journal.lock"), &path)?;
        create_private(&path).map_err(|error| StoreError::Write(path.clone(), error))?;
        let journal =
            Journal { database: Connection::open(&path).map_err(|error| explain(&path, error))?, path, _lock: lock };
        match journal.run(|database| database.pragma_query_value(None, "user_version", |row| row.get(0)))? {
            0 => journal.run(|database| {
                database.execute_batch(&format!("BEGIN; {SCHEMA} PRAGMA user_version = {VERSION}; COMMIT"))
            })?,
            VERSION => {}
            newer => return Err(StoreError::Newer(journal.path, newer)),
        }
        journal.run(|database| database.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL"))?;
        Ok(journal)
    }

    pub fn last_id(&self) -> Result<GameId, StoreError> {
        self.run(|database| {
            database.query_row("SELECT ifnull(max(id), 0) FROM games", [], |row| row.get(0)).map(GameId)
        })
    }

    pub fn live_tables(&self) -> Result<Vec<SavedTable>, StoreError> {
        self.run(|database| database.prepare("SELECT state FROM games WHERE live")?.query_map([], table)?.collect())
    }

    /// The latest game in which `token` had a seat.
    pub fn recall(&self, token: Token) -> Result<Option<SavedTable>, StoreError> {
        let query = "SELECT state FROM seats JOIN games ON id = game WHERE token = ?";
        self.run(|database| database.prepare_cached(query)?.query_row([token.to_string()], table).optional())
    }

    /// Stores all of `tables` or none, and returns once the disk has them.
    pub fn commit(&self, tables: &[SavedTable]) -> Result<(), StoreError> {
        self.run(|database| {
            let transaction = database.unchecked_transaction()?;
            let mut store = database.prepare_cached(
                "INSERT INTO games VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET live = ?2, state = ?3",
            )?;
            let mut seat = database.prepare_cached("REPLACE INTO seats VALUES (?, ?)")?;
            for saved in tables {
                let state = serde_json::to_string(saved).expect("a table is plain data");
                store.execute(params![saved.id.0, saved.outcome.is_none(), state])?;
                for taken in saved.second.iter().chain([&saved.first]).filter(|_| saved.outcome.is_some()) {
                    seat.execute(params![taken.token.to_string(), saved.id.0])?;
                }
            }
            transaction.commit()
        })
    }

    fn run<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, StoreError> {
        work(&self.database).map_err(|error| explain(&self.path, error))
    }
}

/// The journal holds the seats' tokens. SQLite gives its other files the same permissions.
fn create_private(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path).map(drop)
}

fn table(row: &Row) -> rusqlite::Result<SavedTable> {
    serde_json::from_str(row.get_ref(0)?.as_str()?)
        .map_err(|error| rusqlite::types::FromSqlError::Other(error.into()).into())
}

fn explain(path: &Path, error: rusqlite::Error) -> StoreError {
    match error.sqlite_error_code() {
        None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) => {
            StoreError::Damaged(path.into(), error.to_string())
        }
        Some(_) => StoreError::Write(path.into(), io::Error::other(error)),
    }
}
