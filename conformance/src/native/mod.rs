//! The native protocol as `spec/native.md` defines it.

pub mod link;
pub mod othello;
pub mod report;

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    One,
    Two,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// The place in a pair of names, scores or clocks.
    pub fn index(self) -> usize {
        self as usize
    }

    /// Who has more, if either does.
    pub fn leading(score: [u16; 2]) -> Option<Self> {
        Self::BOTH.into_iter().find(|player| score[player.index()] > score[player.other().index()])
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (self.index() + 1).fmt(f)
    }
}

impl FromStr for Player {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "1" => Ok(Self::One),
            "2" => Ok(Self::Two),
            _ => Err("a player is 1 or 2"),
        }
    }
}
