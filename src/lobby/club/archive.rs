//! A club's finished games, which the journal looks up for the desk.

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::club::{GameResult, Reason, Roll};
use crate::game::{Ending, Game, Outcome, Player};
use crate::ids::{GameId, MemberId};
use crate::lobby::{Lobby, Output};
use crate::record::Record;
use crate::text::Name;
use crate::wire::LinkId;
use crate::wire::native::{ClubRefusal, Report, cells};

/// Games in one answer. The journal stores no move while it reads them.
const PAGE: u32 = 50;

/// Asks for the latest `count` finished games that fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArchiveQuery {
    pub member: Option<MemberId>,
    pub tournament: Option<u32>,
    pub before: Option<GameId>,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub result: GameResult,
    pub ended: Timestamp,
    pub game: Game,
    pub is_rated: bool,
}

#[derive(Clone, Copy)]
pub enum Wanted {
    Games,
    Records,
    Positions(GameId),
}

impl Lobby {
    pub(super) fn browse(
        &mut self,
        desk: LinkId,
        wanted: Wanted,
        member: Option<MemberId>,
        tournament: Option<u32>,
        before: Option<u64>,
    ) {
        let count = if let Wanted::Positions(_) = wanted { 1 } else { PAGE };
        self.premises_mut().browsing.insert(desk, wanted);
        self.outputs
            .push_back(Output::Browse(desk, ArchiveQuery { member, tournament, before: before.map(GameId), count }));
    }

    /// The answer to `Output::Browse`.
    pub fn handle_past_games(&mut self, desk: LinkId, games: Vec<PastGame>) {
        let Some(wanted) = self.premises_mut().browsing.remove(&desk) else { return };
        let roll = &self.premises().club.roll;
        let rows = match (wanted, games.first()) {
            (Wanted::Games, _) => games.iter().map(|past| past.row(roll)).collect(),
            (Wanted::Records, _) => games
                .iter()
                .map(|past| json!({"id": past.result.game, "text": past.record(roll).to_string()}))
                .collect(),
            (Wanted::Positions(id), Some(past)) if past.result.game == id => past.positions(),
            (Wanted::Positions(_), _) => return self.send(desk, Report::Error(ClubRefusal::NoPastGame.into())),
        };
        self.send_rows(desk, rows);
    }
}

impl PastGame {
    fn row(&self, roll: &Roll) -> Value {
        let (GameResult { game: id, players, winner, reason, round }, variant) = (self.result, self.game.variant());
        json!({
            "id": id,
            "players": players.map(|member| roll.name_of(member)),
            "winner": winner.map(Player::number),
            "reason": reason.word(),
            "score": self.game.position().score(),
            "game": variant.kind().word(),
            "size": [variant.size().columns(), variant.size().rows()],
            "rated": self.is_rated,
            "tournament": round.map(|(tournament, _)| tournament),
            "round": round.map(|(_, round)| round),
            "date": self.ended.to_string(),
            "moves": self.game.moves().map(|mv| mv.to_string()).collect::<Value>(),
        })
    }

    fn record(&self, roll: &Roll) -> Record {
        let GameResult { players, winner, reason, round, .. } = self.result;
        let ending = match reason {
            Reason::Ended(ending) => ending,
            Reason::NoShow => Ending::Abandoned,
        };
        let names = players.map(|member| roll.name_of(member));
        let event = round.map(|(tournament, round)| Name::or(&format!("Tournament {tournament}, round {round}"), ""));
        Record { event, ..Record::new(self.game.clone(), names, Some(self.ended), Some(Outcome { winner, ending })) }
    }

    /// The start, and the position after each move.
    fn positions(&self) -> Vec<Value> {
        let row = |game: &Game| {
            let last = game.plies().last().map(|ply| ply.mv.to_string());
            json!({"last": last, "position": cells(game.position(), false), "score": game.position().score()})
        };
        let mut replayed = self.game.after(0);
        let mut rows = vec![row(&replayed)];
        for mv in self.game.moves() {
            replayed.play(mv).expect("it has been played before");
            rows.push(row(&replayed));
        }
        rows
    }
}
