//! The desk's answers, as JSON. Scripts rely on these names; `docs/club.md` lists them.

use std::collections::HashSet;
use std::time::Instant;

use serde_json::{Value, json};

use super::fixtures::round_index;
use crate::club::pairing::System;
use crate::club::{Board, Member, Standing, Tournament, Verdict};
use crate::game::Player;
use crate::ids::{GameId, MemberId};
use crate::lobby::Lobby;
use crate::table::Table;
use crate::wire::native::{ClubRefusal, Phase, cells};
use crate::wire::{Admission, Invite};

/// More would be too small to see on a projector.
const MAX_LIVE: usize = 100;

/// A whole number where it is one.
fn fraction(count: u32, parts: u32) -> Value {
    if count.is_multiple_of(parts) { json!(count / parts) } else { json!(f64::from(count) / f64::from(parts)) }
}

/// Lines of 0 and 1, with no quiet zone.
pub(super) fn qr_rows(link: &Invite) -> Option<String> {
    link.qr_code().map(|code| code.render().quiet_zone(false).light_color('0').dark_color('1').build())
}

impl Lobby {
    /// The link that admits new members, if this is a club.
    pub fn club_invite(&self) -> Option<Invite> {
        Some(self.invite.clone()?.with_admission(Admission::Invite(self.premises.as_ref()?.club.charter().invite)))
    }

    /// The projector is given no secret.
    pub(super) fn status_row(&self, is_desk: bool) -> Value {
        let premises = self.premises();
        let charter = premises.club.charter();
        let mut row = json!({
            "club": charter.name,
            "online": premises.online.len(),
            "joining": charter.is_joining_open,
            "chat": charter.has_chat,
            "announcement": charter.announcement,
            "tournament": self.tournament().ok().map(tournament_row),
        });
        if let Some(invite) = self.club_invite().filter(|_| is_desk) {
            row["invite"] = json!(invite.to_string());
            row["qr"] = json!(qr_rows(&invite));
            row["projector"] =
                json!(invite.page.map(|page| format!("{page}projector#{}", premises.desk_secret.lesser())));
        }
        row
    }

    pub(super) fn member_rows(&self) -> Vec<Value> {
        let premises = self.premises();
        let entered: HashSet<MemberId> = self.tournament().into_iter().flat_map(Tournament::active).collect();
        let row = |member: &Member| {
            let (othello, dots) = (member.othello.shown(), member.dots.shown());
            json!({
                "name": member.name,
                "online": premises.online.contains_key(&member.id),
                "ratings": {"othello": othello.value, "dots": dots.value},
                "provisional": {"othello": othello.is_provisional, "dots": dots.is_provisional},
                "muted": member.is_muted,
                "removed": member.is_removed,
                "entered": entered.contains(&member.id),
            })
        };
        premises.club.roll.all().map(row).collect()
    }

    pub(super) fn pairing_rows(&self, round: Option<u32>) -> Result<Vec<Value>, ClubRefusal> {
        let (tournament, roll) = (self.tournament()?, &self.premises().club.roll);
        let index = round_index(tournament, round)?;
        let board = |(board, number): (&Board, u32)| {
            json!({
                "round": index + 1,
                "board": number,
                "id": board.game,
                "players": board.players.map(|member| roll.name_of(member)),
                "points": board.verdict.map(|verdict| Player::BOTH.map(|side| fraction(verdict.half_points(side), 2))),
                "no_show": matches!(board.verdict, Some(Verdict::NoShow(_))),
                "present": self.rooms.get(board.game).map(|room| room.players.map(|link| link.is_some())),
                "score": self.rooms.get(board.game).map(|room| room.table.game().position().score()),
            })
        };
        let round = &tournament.rounds[index];
        let bye = round.bye.map(|member| json!({"round": index + 1, "bye": roll.name_of(member)}));
        Ok(round.boards.iter().zip(1..).map(board).chain(bye).collect())
    }

    /// A round's top board has the lowest id.
    pub(super) fn live_rows(&self, now: Instant) -> Vec<Value> {
        let table = |id: GameId| Some(&self.rooms.get(id)?.table).filter(|table| table.code().is_none());
        self.rooms.live().filter_map(table).filter_map(|table| live_row(table, now)).take(MAX_LIVE).collect()
    }

    pub(super) fn standing_rows(&self, number: Option<u32>, as_csv: bool) -> Result<Vec<Value>, ClubRefusal> {
        let club = &self.premises().club;
        let tournament = club.tournaments().iter().rfind(|it| number.is_none_or(|number| it.number == number));
        let row = |standing: Standing| {
            let rounds: Value = standing.rounds.iter().map(|halves| halves.map(|halves| fraction(halves, 2))).collect();
            json!({
                "rank": standing.rank,
                "name": club.roll.name_of(standing.entrant.member),
                "points": fraction(standing.half_points, 2),
                "buchholz": fraction(standing.buchholz, 2),
                "sonneborn_berger": fraction(standing.berger, 4),
                "wins": standing.wins,
                "withdrawn": standing.entrant.has_withdrawn,
                "rounds": rounds,
            })
        };
        let rows: Vec<Value> = tournament.ok_or(ClubRefusal::NoTournament)?.standings().into_iter().map(row).collect();
        Ok(if as_csv { vec![json!({"text": csv(&rows)})] } else { rows })
    }
}

fn tournament_row(tournament: &Tournament) -> Value {
    json!({
        "number": tournament.number,
        "system": if tournament.system == System::Swiss { "swiss" } else { "round-robin" },
        "terms": tournament.terms.to_string(),
        "round": tournament.rounds.len(),
        "rounds": tournament.planned_rounds(),
        "running": tournament.running().count(),
        "over": tournament.is_over(),
    })
}

fn live_row(table: &Table, now: Instant) -> Option<Value> {
    let (status, position) = (table.status_at(now), table.game().position());
    let Phase::Turn(turn) = status.phase else { return None };
    Some(json!({
        "id": table.id(),
        "terms": table.terms().to_string(),
        "players": table.seats().map(|(_, seat)| &seat.name).collect::<Vec<_>>(),
        "position": cells(position, false),
        "last": table.game().moves().last().map(|mv| mv.to_string()),
        "score": status.score,
        "turn": turn.number(),
        "clocks": status.clocks.map(|clocks| clocks.left.map(|left| left.as_millis() as u64)),
        "running": status.clocks.is_some_and(|clocks| clocks.running),
    }))
}

/// The standings for a spreadsheet, which reads UTF-8 only after a byte order mark.
fn csv(rows: &[Value]) -> String {
    const COLUMNS: [&str; 7] = ["rank", "name", "points", "buchholz", "sonneborn_berger", "wins", "withdrawn"];
    let rounds = |row: &Value| row["rounds"].as_array().cloned().unwrap_or_default();
    let round_names = (1..=rows.first().map_or(0, |row| rounds(row).len())).map(|round| format!("round {round}"));
    let heading: Vec<String> = COLUMNS.map(String::from).into_iter().chain(round_names).collect();
    let cells =
        |row: &Value| COLUMNS.map(|column| row[column].clone()).into_iter().chain(rounds(row)).map(cell).collect();

    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    for record in std::iter::once(heading).chain(rows.iter().map(cells)) {
        writer.write_record(record).expect("a vector takes any bytes");
    }
    String::from_utf8(writer.into_inner().expect("a vector takes any bytes")).expect("text went in")
}

fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        // Whatever does not start with a letter could be taken for a formula, a number or a date.
        // Some spreadsheets start a new cell at a semicolon.
        Value::String(text) if text.starts_with(char::is_alphabetic) => text.replace(';', ";'"),
        Value::String(text) => format!("'{}", text.replace(';', ";'")),
        other => other.to_string(),
    }
}
