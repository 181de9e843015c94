use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How well the computer plays, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Level(u8);

impl Level {
    pub const TOP: Level = Level(5);

    pub fn new(number: u8) -> Option<Level> {
        (1..=Level::TOP.0).contains(&number).then_some(Level(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Level, Self::Err> {
        text.trim().parse::<u8>().unwrap_or(0).try_into()
    }
}

impl TryFrom<u8> for Level {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Level, Self::Error> {
        Level::new(number).ok_or("A level is a number from 1 to 5.")
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
