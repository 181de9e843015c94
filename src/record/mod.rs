//! Games as text: NetDot's own format, Othello transcripts, and GGF.

mod ggf;
mod own;
mod transcript;

use jiff::Timestamp;

use crate::game::{Game, Illegal, Move, Outcome, Player, Variant};
use crate::text::Name;

pub const NO_GAME: &str = "That holds no game: NetDot reads its own records, Othello transcripts and GGF.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    pub names: [Name; 2],
    pub date: Option<Timestamp>,
    /// `None` for a game that was broken off.
    pub outcome: Option<Outcome>,
}

/// A game that could not be read. Games and moves are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Game {game}{flaw}")]
pub struct RecordError {
    pub game: usize,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error(", move {0}: {1}")]
    Illegal(usize, Illegal),
    #[error(", move {0}: {1} is not a move.")]
    NotAMove(usize, String),
    #[error(", move {0}: A pass is written, but there was a move to make.")]
    FalsePass(usize),
    #[error(": {0}")]
    Unreadable(String),
}

impl Record {
    pub fn new(game: Game, names: [Name; 2], date: Option<Timestamp>, outcome: Option<Outcome>) -> Record {
        Record { game, names, date, outcome }
    }

    /// A game known only by its moves.
    pub fn bare(game: Game) -> Record {
        let names = Player::BOTH.map(|player| Name::or("", game.variant().kind().colour(player)));
        Record { names, date: None, outcome: game.position().outcome(), game }
    }

    /// The moves alone, as other programs read them: `f5d6c3`.
    pub fn transcript(&self) -> String {
        let gap = |mv: Move| if matches!(mv, Move::Line(_)) { " " } else { "" };
        self.game.moves().map(|mv| format!("{mv}{}", gap(mv))).collect::<String>().trim_end().into()
    }

    /// What to give someone else: a transcript for Othello, which other programs read, and else the whole record.
    pub fn for_sharing(&self) -> String {
        if self.game.variant() == Variant::Othello { self.transcript() } else { self.to_string() }
    }

    pub fn result(&self) -> String {
        let score @ [one, two] = self.game.position().score();
        self.outcome.map_or(format!("Unfinished at {one}–{two}."), |outcome| outcome.sentence(&self.names, score))
    }
}

/// Every game in `text`, in whichever format it is. One bad game does not hide the others.
pub fn read_all(text: &str) -> impl Iterator<Item = Result<Record, RecordError>> {
    let games: Box<dyn Iterator<Item = Result<Record, Flaw>>> = if lines(text).any(own::is_heading) {
        Box::new(own::read(text))
    } else if ggf::is_in(text) {
        Box::new(ggf::read(text))
    } else {
        Box::new(lines(text).filter_map(transcript::read))
    };
    games.zip(1..).map(|(read, game)| read.map_err(|flaw| RecordError { game, flaw }))
}

/// Whichever line ending the file has. Files joined end to end have a BOM in the middle.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'))
}

fn next_number(game: &Game) -> usize {
    game.plies().len() + 1
}

fn play(game: &mut Game, mv: Move) -> Result<(), Flaw> {
    game.play(mv).map_err(|illegal| Flaw::Illegal(next_number(game), illegal))
}

/// Passes need not be written, but one that is must be real.
fn pass(game: &Game) -> Result<(), Flaw> {
    let is_real = game.passed().is_some() || game.position().turn().is_none();
    if is_real { Ok(()) } else { Err(Flaw::FalsePass(next_number(game))) }
}

#[cfg(test)]
mod tests;
