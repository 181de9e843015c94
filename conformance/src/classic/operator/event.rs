//! The console's events, and whether they agree with the rules.

use serde::Deserialize;

use crate::classic::board::{Board, Edge, Role};
use crate::outcome::Stop;
use crate::transcript::printable;

#[derive(Debug, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event {
    Listening {
        port: u16,
    },
    Started(Started),
    State(State),
    Over(Over),
    Refused {
        reason: String,
    },
    Notice {
        text: String,
    },
    Closed {
        reason: String,
    },
    #[serde(other)]
    Unknown,
}

impl Event {
    pub fn parse(line: &str) -> Result<Self, Stop> {
        serde_json::from_str(line).map_err(|cause| {
            let actual = format!("`{}` ({})", printable(line), printable(&cause.to_string()));
            Stop::mismatch("a well-formed JSON event", actual).under("D2")
        })
    }
}

#[derive(Debug, Deserialize)]
pub struct Started {
    game: String,
    size: [u8; 2],
    pub players: [String; 2],
    you: u8,
    protocol: String,
}

impl Started {
    pub fn check(&self, role: Role, board: &Board) -> Result<(), Stop> {
        let describe = |game: &str, size: [u8; 2], you: u8, protocol: &str| {
            printable(&format!("game {game}, size {size:?}, you {you}, protocol {protocol}"))
        };
        let expected = describe("dots", [board.size.columns, board.size.rows], role.number(), "classic");
        agree(expected, describe(&self.game, self.size, self.you, &self.protocol)).map_err(|stop| stop.under("D3"))
    }
}

#[derive(Debug, Deserialize)]
pub struct State {
    pub moves: Vec<String>,
    score: [u16; 2],
    turn: Option<u8>,
}

impl State {
    /// The state may lag behind the board, but must be one that the board has been in.
    pub fn check(&self, board: &Board) -> Result<(), Stop> {
        let right: Vec<_> = board.moves().iter().map(Edge::to_string).collect();
        if let Some(index) = (0..self.moves.len()).find(|&index| right.get(index) != self.moves.get(index)) {
            let describe = |name: &String| format!("move {} to be {}", index + 1, printable(name));
            let expected = right.get(index).map_or_else(|| format!("no change after {index} moves"), describe);
            return Err(Stop::mismatch(expected, format!("{} as move {}", printable(&self.moves[index]), index + 1)));
        }
        let standing = board.standing_after(self.moves.len()).expect("the moves are the board's own");
        let describe = |[first, second]: [u16; 2], turn: Option<u8>| {
            let after = self.moves.last().map_or("at the start".into(), |last| format!("after {last}"));
            format!("{first}–{second} with {} to move {after}", player(turn))
        };
        agree(describe(standing.score, standing.turn.map(Role::number)), describe(self.score, self.turn))
    }
}

#[derive(Debug, Deserialize)]
pub struct Over {
    score: [u16; 2],
    winner: Option<u8>,
    reason: String,
}

impl Over {
    /// A program may also announce a game that was cut short, which the specification leaves open.
    pub fn is_finished(&self) -> bool {
        self.reason == "finished"
    }

    pub fn check(&self, board: &Board) -> Result<(), Stop> {
        let describe = |[first, second]: [u16; 2], winner| format!("{first}–{second}, won by {}", player(winner));
        let standing = board.standing();
        let expected = match standing.turn {
            Some(_) => "the game to go on".into(),
            None => describe(standing.score, standing.leader().map(Role::number)),
        };
        agree(expected, describe(self.score, self.winner)).map_err(|stop| stop.under("C4.5"))
    }
}

fn player(number: Option<u8>) -> String {
    number.map_or("nobody".into(), |number| format!("Player {number}"))
}

pub fn agree(expected: String, actual: String) -> Result<(), Stop> {
    if expected == actual { Ok(()) } else { Err(Stop::mismatch(expected, actual)) }
}
