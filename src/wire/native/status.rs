//! The line that ends every update of a game.

use std::fmt;
use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::{field, keyword, word};
use crate::game::{Ending, Outcome, Player};
use crate::wire::Parsed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// Counts starts, moves, takebacks and endings. A move cites it, and so cannot land in another position.
    pub event: u64,
    pub phase: Phase,
    pub score: [u16; 2],
    pub clocks: Option<ClockReading>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Waiting,
    Turn(Player),
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockReading {
    pub left: [Duration; 2],
    /// Whether the mover's time is passing.
    pub running: bool,
}

impl Status {
    pub(super) fn parse(input: &str) -> Parsed<'_, Status> {
        let winner = alt((field.map(Some), value(None, keyword("draw"))));
        let outcome = (winner, word.map_opt(Ending::from_word)).map(|(winner, ending)| Outcome { winner, ending });
        let phase = alt((
            value(Phase::Waiting, keyword("waiting")),
            preceded(keyword("turn"), field).map(Phase::Turn),
            preceded(keyword("over"), outcome).map(Phase::Over),
        ));
        let millis = || field::<u32>.map(|millis| Duration::from_millis(millis.into()));
        let clocks = (keyword("clock"), millis(), millis(), opt(keyword("stopped")))
            .map(|((), one, two, stopped)| ClockReading { left: [one, two], running: stopped.is_none() });
        (field, phase, keyword("score"), field, field, opt(clocks))
            .map(|(event, phase, (), one, two, clocks)| Status { event, phase, score: [one, two], clocks })
            .parse(input)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ", self.event)?;
        match self.phase {
            Phase::Waiting => f.write_str("waiting"),
            Phase::Turn(player) => write!(f, "turn {player}"),
            Phase::Over(Outcome { winner: Some(player), ending }) => write!(f, "over {player} {}", ending.word()),
            Phase::Over(Outcome { winner: None, ending }) => write!(f, "over draw {}", ending.word()),
        }?;
        write!(f, " score {} {}", self.score[0], self.score[1])?;
        let Some(ClockReading { left: [one, two], running }) = self.clocks else { return Ok(()) };
        write!(f, " clock {} {}{}", one.as_millis(), two.as_millis(), if running { "" } else { " stopped" })
    }
}
