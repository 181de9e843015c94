use std::cmp::Ordering;

use super::Player;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<Player>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Resigned,
    Time,
    Abandoned,
}

impl Outcome {
    pub fn by_score([one, two]: [u16; 2]) -> Outcome {
        let winner = match one.cmp(&two) {
            Ordering::Greater => Some(Player::One),
            Ordering::Less => Some(Player::Two),
            Ordering::Equal => None,
        };
        Outcome { winner, ending: Ending::Finished }
    }

    pub fn forfeit(loser: Player, ending: Ending) -> Outcome {
        Outcome { winner: Some(loser.other()), ending }
    }
}

impl Ending {
    pub const ALL: [Ending; 4] = [Ending::Finished, Ending::Resigned, Ending::Time, Ending::Abandoned];

    /// The word for it on the wire, in JSON and in saved games.
    pub fn word(self) -> &'static str {
        match self {
            Ending::Finished => "finished",
            Ending::Resigned => "resigned",
            Ending::Time => "time",
            Ending::Abandoned => "abandoned",
        }
    }

    pub fn from_word(word: &str) -> Option<Ending> {
        Ending::ALL.into_iter().find(|ending| ending.word().eq_ignore_ascii_case(word))
    }
}
