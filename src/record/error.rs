//! Why a game could not be read.

use std::fmt;

use crate::game::Illegal;

/// A game that could not be read. Games and moves are counted from 1, and passes are not counted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RecordError {
    pub game: usize,
    pub kind: RecordErrorKind,
}

/// What was wrong. Each text is someone else's, and already `quoted`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordErrorKind {
    #[error("{1}")]
    Illegal(usize, Illegal),
    #[error("{1} is not a move.")]
    NotAMove(usize, String),
    #[error("A pass is written, but there was a move to make.")]
    FalsePass(usize),
    #[error("It breaks off before move {0}.")]
    BreaksOff(usize),
    #[error("It is far longer than any game.")]
    TooLong,
    #[error("The line {0} cannot be read.")]
    Line(String),
    #[error("It has no {0} line.")]
    MissingLine(&'static str),
    #[error("The date {0} is unclear: write it as 2026-12-31.")]
    Date(String),
    #[error("The result {0} cannot be read.")]
    Result(String),
    #[error("It states two results that disagree.")]
    TwoResults,
    #[error("Its moves do not lead to its result: some may be missing.")]
    UnreachedResult,
    #[error("{0}")]
    Board(#[from] crate::game::NotationError),
    #[error("It is {0}, which NetDot does not play.")]
    OtherGame(String),
    #[error("It is in format {0}, which needs a newer NetDot.")]
    Newer(u32),
    #[error("It is JSON, but not a game from Othello Quest: {0}.")]
    Json(String),
    #[error("These look like moves of Dots and Boxes, which need a NetDot record to give the board's size.")]
    BareDots,
    #[error("{}", super::NO_GAME)]
    NoGame,
    #[error("That holds more than one game.")]
    SeveralGames,
}

impl RecordErrorKind {
    pub fn move_number(&self) -> Option<usize> {
        match *self {
            Self::Illegal(number, _) | Self::NotAMove(number, _) | Self::FalsePass(number) => Some(number),
            _ => None,
        }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind.move_number() {
            Some(number) => write!(f, "Game {}, move {number}: {}", self.game, self.kind),
            None => write!(f, "Game {}: {}", self.game, self.kind),
        }
    }
}
