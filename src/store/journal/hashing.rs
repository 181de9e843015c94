//! The step to format 3, in which each seat's token gives way to its hash.

use rusqlite::{Connection, params};
use serde_json::Value;

use crate::ids::Token;

/// Games read at a time, so that a large journal needs little memory.
const BATCH: u32 = 1000;

pub fn hash_tokens(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch(
        "ALTER TABLE seats RENAME TO old_seats;
         CREATE TABLE seats (hash TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;",
    )?;
    hash_index(database)?;
    database.execute("DROP TABLE old_seats", [])?;
    hash_games(database)
}

fn hashed(token: &str) -> Option<String> {
    token.parse::<Token>().ok().map(|token| token.hashed().to_string())
}

fn hash_index(database: &Connection) -> rusqlite::Result<()> {
    let mut insert = database.prepare("REPLACE INTO seats VALUES (?, ?)")?;
    let mut select = database.prepare("SELECT token, game FROM old_seats")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        if let Some(hash) = hashed(row.get_ref(0)?.as_str()?) {
            insert.execute(params![hash, row.get::<_, u64>(1)?])?;
        }
    }
    Ok(())
}

fn hash_games(database: &Connection) -> rusqlite::Result<()> {
    let mut select = database.prepare("SELECT id, state FROM games WHERE id > ? ORDER BY id LIMIT ?")?;
    let mut update = database.prepare("UPDATE games SET state = ? WHERE id = ?")?;
    let mut last = 0;
    loop {
        let batch = select.query_map(params![last, BATCH], |row| Ok((row.get(0)?, row.get(1)?)))?;
        let batch: Vec<(u64, String)> = batch.collect::<Result<_, _>>()?;
        let Some(&(id, _)) = batch.last() else { return Ok(()) };
        last = id;
        for (id, state) in batch {
            // A damaged game stays as it is, and is reported when it is asked for.
            if let Some(state) = with_hashes(&state) {
                update.execute(params![state, id])?;
            }
        }
    }
}

fn with_hashes(state: &str) -> Option<String> {
    let mut table: Value = serde_json::from_str(state).ok()?;
    for seat in ["first", "second"] {
        let Some(seat) = table.get_mut(seat).and_then(Value::as_object_mut) else { continue };
        let hash = hashed(seat.remove("token")?.as_str()?)?;
        seat.insert("hash".into(), hash.into());
    }
    Some(table.to_string())
}
