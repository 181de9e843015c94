//! What a game's creator chooses.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nom::Parser;
use nom::character::complete::{char, u32 as number};
use nom::combinator::opt;
use nom::sequence::preceded;

use super::{field, keyword};
use crate::game::dots::Size;
use crate::game::{Kind, Variant};
use crate::text::serde_as_text;
use crate::wire::{Parsed, whole};

/// Each player's time, and what a move adds to it. Written `5+3` in minutes and seconds, or `30s+1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    start_seconds: u32,
    increment_seconds: u32,
}

impl TimeControl {
    pub fn start(self) -> Duration {
        Duration::from_secs(self.start_seconds.into())
    }

    pub fn increment(self) -> Duration {
        Duration::from_secs(self.increment_seconds.into())
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TimeControl, Self::Err> {
        let start = (number, opt(char('s'))).map(|(count, unit)| unit.map_or(count.saturating_mul(60), |_| count));
        whole((start, preceded(char('+'), number)), text)
            .filter(|(start, increment)| (1..=180 * 60).contains(start) && *increment <= 180)
            .map(|(start_seconds, increment_seconds)| TimeControl { start_seconds, increment_seconds })
            .ok_or("A clock is minutes plus seconds a move, such as 5+3 or 30s+1, up to 180+180.")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.start_seconds {
            seconds if seconds % 60 == 0 => write!(f, "{}+{}", seconds / 60, self.increment_seconds),
            seconds => write!(f, "{seconds}s+{}", self.increment_seconds),
        }
    }
}

serde_as_text!(TimeControl);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub variant: Variant,
    pub clock: Option<TimeControl>,
    pub unlisted: bool,
}

impl Terms {
    /// `[GAME] [CxR] [CLOCK] [unlisted]`. With no game named it is Othello, unless only Dots has that size.
    pub(super) fn parse(input: &str) -> Parsed<'_, Terms> {
        let variant = (opt(field::<Kind>), opt(field::<Size>)).map_opt(|(kind, size)| match kind {
            Some(kind) => kind.on(size),
            None => Kind::Othello.on(size).or(Kind::Dots.on(size)),
        });
        (variant, opt(field), opt(keyword("unlisted")))
            .map(|(variant, clock, unlisted)| Terms { variant, clock, unlisted: unlisted.is_some() })
            .parse(input)
    }

    /// For people: "Othello, 5+3".
    pub fn title(&self) -> String {
        self.variant.title() + &self.clock.map(|clock| format!(", {clock}")).unwrap_or_default()
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.variant)?;
        if let Some(clock) = self.clock {
            write!(f, " {clock}")?;
        }
        f.write_str(if self.unlisted { " unlisted" } else { "" })
    }
}
