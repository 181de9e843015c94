use std::fmt;

use crate::game::Illegal;

/// An error: a code for programs and a sentence for people.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{sentence}")]
pub struct Refusal {
    pub fault: Fault,
    pub sentence: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    UnknownCommand,
    Syntax,
    TooLong,
    NoGame,
    Full,
    OwnGame,
    Busy,
    NotSeated,
    Spectator,
    NotPlaying,
    NotYourTurn,
    IllegalMove,
    Stale,
    NotNow,
    BadToken,
    Replaced,
    Limit,
    Idle,
    /// A code from a later version.
    Other,
}

impl Fault {
    const WORDS: [(Fault, &str); 18] = [
        (Fault::UnknownCommand, "unknown-command"),
        (Fault::Syntax, "syntax"),
        (Fault::TooLong, "too-long"),
        (Fault::NoGame, "no-game"),
        (Fault::Full, "full"),
        (Fault::OwnGame, "own-game"),
        (Fault::Busy, "busy"),
        (Fault::NotSeated, "not-seated"),
        (Fault::Spectator, "spectator"),
        (Fault::NotPlaying, "not-playing"),
        (Fault::NotYourTurn, "not-your-turn"),
        (Fault::IllegalMove, "illegal-move"),
        (Fault::Stale, "stale"),
        (Fault::NotNow, "not-now"),
        (Fault::BadToken, "bad-token"),
        (Fault::Replaced, "replaced"),
        (Fault::Limit, "limit"),
        (Fault::Idle, "idle"),
    ];

    pub fn because(self, sentence: impl ToString) -> Refusal {
        Refusal { fault: self, sentence: sentence.to_string() }
    }

    pub(super) fn from_word(word: &str) -> Fault {
        Fault::WORDS.into_iter().find(|&(_, known)| known == word).map_or(Fault::Other, |(fault, _)| fault)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Fault::WORDS.into_iter().find(|(fault, _)| fault == self).map_or("other", |(_, word)| word))
    }
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Refusal {
        match illegal {
            Illegal::GameOver => Fault::NotPlaying,
            Illegal::NotYourTurn => Fault::NotYourTurn,
            _ => Fault::IllegalMove,
        }
        .because(illegal)
    }
}
