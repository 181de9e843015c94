//! What ends a game before its time.

use super::plan::Hazard;
use crate::classic::board::Edge;
use crate::grade::desk::Trouble;
use crate::grade::vision::{Cell, Spot};

pub struct Incident {
    pub clause: &'static str,
    pub sentence: String,
    pub place: Option<Spot>,
    /// The index of the move that was due.
    pub at: usize,
    /// What it is blamed on.
    pub cause: Option<Hazard>,
}

pub enum Halt {
    Incident(Incident),
    Trouble(Trouble),
}

impl Halt {
    pub fn new(clause: &'static str, sentence: String, place: Option<Spot>) -> Self {
        Self::Incident(Incident { clause, sentence, place, at: 0, cause: None })
    }

    pub fn on_line(clause: &'static str, sentence: String, edge: Edge) -> Self {
        Self::new(clause, sentence, Some(Spot::Line(edge)))
    }
}

impl From<Trouble> for Halt {
    fn from(trouble: Trouble) -> Self {
        Self::Trouble(trouble)
    }
}

/// In words that need no notation.
pub fn line_name(Edge { column, row, horizontal }: Edge) -> String {
    match (horizontal, column, row) {
        (true, _, 0) => format!("the top of {}", box_name((column, row))),
        (true, ..) => format!("the bottom of {}", box_name((column, row - 1))),
        (false, 0, _) => format!("the left side of {}", box_name((column, row))),
        (false, ..) => format!("the right side of {}", box_name((column - 1, row))),
    }
}

pub fn box_name((column, row): Cell) -> String {
    format!("the box in row {}, column {}", row + 1, column + 1)
}
