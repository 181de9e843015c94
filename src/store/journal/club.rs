//! A club in the journal: its charter, members, tournaments and results.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{damage, table};
use crate::club::{ClubChanges, GameResult, Reason, Roll, SavedClub};
use crate::game::Player;
use crate::ids::{GameId, MemberId};
use crate::lobby::{ArchiveQuery, PastGame};
use crate::store::club::{StoredCharter, StoredMember, StoredTournament};
use crate::table::{Occupant, SavedSeat};

/// `state` is JSON, of the types in `store::club`. `sittings` leads from a member to each game with their name in it.
pub const TABLES: &str = "
    CREATE TABLE club (id INTEGER PRIMARY KEY CHECK (id = 1), state TEXT NOT NULL);
    CREATE TABLE members (id INTEGER PRIMARY KEY, state TEXT NOT NULL);
    CREATE TABLE tournaments (id INTEGER PRIMARY KEY, state TEXT NOT NULL);
    CREATE TABLE sittings (member INTEGER, game INTEGER, side TEXT NOT NULL, PRIMARY KEY (member, game)) WITHOUT ROWID;
    CREATE TABLE results (game INTEGER PRIMARY KEY, first INTEGER NOT NULL, second INTEGER NOT NULL, winner INTEGER,
        reason TEXT NOT NULL, tournament INTEGER, round INTEGER, ended INTEGER NOT NULL);
    CREATE INDEX tournament_results ON results (tournament, game) WHERE tournament IS NOT NULL;";

/// `None` if the lobby is no club.
pub fn load(database: &Connection) -> rusqlite::Result<Option<SavedClub>> {
    let Some(charter) = database.query_row("SELECT state FROM club", [], json::<StoredCharter>).optional()? else {
        return Ok(None);
    };
    let members = all::<StoredMember>(database, "members")?.into_iter().map(Into::into).collect();
    let tournaments = all::<StoredTournament>(database, "tournaments")?.into_iter().map(TryInto::try_into);
    Ok(Some(SavedClub {
        charter: charter.into(),
        members,
        tournaments: tournaments.collect::<Result<_, &str>>().map_err(damage)?,
    }))
}

fn json<T: DeserializeOwned>(row: &Row) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(0)?.as_str()?).map_err(damage)
}

fn all<T: DeserializeOwned>(database: &Connection, table: &str) -> rusqlite::Result<Vec<T>> {
    database.prepare(&format!("SELECT state FROM {table} ORDER BY id"))?.query_map([], json)?.collect()
}

fn put(database: &Connection, table: &str, id: u32, state: impl Serialize) -> rusqlite::Result<()> {
    let state = serde_json::to_string(&state).expect("it is plain data");
    database.prepare_cached(&format!("REPLACE INTO {table} VALUES (?, ?)"))?.execute(params![id, state]).map(drop)
}

/// For a game that is not live. The lobby itself changes the names in one that is.
pub fn note_sittings(database: &Connection, game: GameId, seats: [&SavedSeat; 2]) -> rusqlite::Result<()> {
    for (side, seat) in ["first", "second"].into_iter().zip(seats) {
        if let Occupant::Member(member) = seat.occupant {
            database
                .prepare_cached("INSERT OR IGNORE INTO sittings VALUES (?, ?, ?)")?
                .execute(params![member.0, game.0, side])?;
        }
    }
    Ok(())
}

pub fn write(database: &Connection, changes: &ClubChanges) -> rusqlite::Result<()> {
    if let Some(charter) = &changes.charter {
        // A club's first commit of each run has its charter. What is deleted from then on is overwritten in the file.
        database.pragma_update(None, "secure_delete", true)?;
        put(database, "club", 1, StoredCharter::from(charter.clone()))?;
    }
    for member in &changes.members {
        put(database, "members", member.id.0, StoredMember::from(member.clone()))?;
    }
    for tournament in &changes.tournaments {
        put(database, "tournaments", tournament.number, StoredTournament::from(tournament))?;
    }
    changes.results.iter().try_for_each(|result| write_result(database, result))?;
    changes.erased.iter().try_for_each(|&member| erase(database, member))
}

/// A correction keeps the date.
fn write_result(database: &Connection, result: &GameResult) -> rusqlite::Result<()> {
    let upsert = "INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, unixepoch())
        ON CONFLICT DO UPDATE SET winner = ?4, reason = ?5";
    let (GameResult { game, players: [first, second], winner, reason, .. }, (tournament, round)) =
        (result, result.round.unzip());
    let values = params![game.0, first.0, second.0, winner.map(Player::number), reason.word(), tournament, round];
    database.prepare_cached(upsert)?.execute(values).map(drop)
}

fn erase(database: &Connection, member: MemberId) -> rusqlite::Result<()> {
    let unname = "UPDATE games SET state = json_set(state, '$.' || side || '.name', ?2)
        FROM sittings WHERE member = ?1 AND game = id AND json_valid(state)";
    database.execute(unname, params![member.0, Roll::erased_name().as_str()])?;
    database.execute("DELETE FROM sittings WHERE member = ?", [member.0])?;
    database.execute("DELETE FROM members WHERE id = ?", [member.0]).map(drop)
}

/// Each kind of query walks an index backwards, and so takes no longer in a long history.
pub fn past_games(database: &Connection, query: ArchiveQuery) -> rusqlite::Result<Vec<PastGame>> {
    let (start, filter) = match (query.member, query.tournament) {
        (None, None) => ("results", "?1 IS NULL AND ?2 IS NULL"),
        (None, Some(_)) => ("results", "?1 IS NULL AND tournament = ?2"),
        (Some(_), _) => ("sittings JOIN results USING (game)", "member = ?1 AND (?2 IS NULL OR tournament = ?2)"),
    };
    let select = format!(
        "SELECT state, first, second, winner, reason, tournament, round, ended FROM {start} JOIN games ON id = game
        WHERE {filter} AND game < ?3 ORDER BY game DESC"
    );
    let before = query.before.map_or(i64::MAX, |GameId(id)| id.try_into().unwrap_or(i64::MAX));
    let values = params![query.member.map(|member| member.0), query.tournament, before];
    // One damaged game must not hide the others.
    let sound =
        |row: &Row| Ok(past_game(row).inspect_err(|error| tracing::error!("a past game is damaged: {error}")).ok());
    let mut select = database.prepare_cached(&select)?;
    select.query_map(values, sound)?.filter_map(Result::transpose).take(query.count as usize).collect()
}

fn past_game(row: &Row) -> rusqlite::Result<PastGame> {
    let saved = table(row)?;
    let result = GameResult {
        game: saved.id,
        players: [MemberId(row.get(1)?), MemberId(row.get(2)?)],
        winner: row.get::<_, Option<u8>>(3)?.and_then(Player::from_number),
        reason: Reason::from_word(row.get_ref(4)?.as_str()?).ok_or_else(|| damage("a result has no known reason"))?,
        round: row.get::<_, Option<u32>>(5)?.zip(row.get(6)?),
    };
    Ok(PastGame {
        result,
        ended: Timestamp::from_second(row.get(7)?).map_err(damage)?,
        game: saved.game,
        is_rated: saved.is_rated,
    })
}
