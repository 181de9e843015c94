//! The lobby's list of games.

use std::fmt;
use std::num::NonZeroU32;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::char;
use nom::combinator::{opt, rest};
use nom::sequence::{preceded, separated_pair};

use super::{field, keyword};
use crate::game::{Kind, Terms};
use crate::ids::GameId;
use crate::text::Name;
use crate::wire::Parsed;

/// Which page of which games: `[GAME] [PAGE]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub kind: Option<Kind>,
    pub page: NonZeroU32,
}

impl Query {
    pub const FIRST: Query = Query { kind: None, page: NonZeroU32::MIN };
    pub const PAGE_SIZE: usize = 50;

    pub(super) fn parse(input: &str) -> Parsed<'_, Query> {
        (opt(field), opt(field)).map(|(kind, page)| Query { kind, page: page.unwrap_or(NonZeroU32::MIN) }).parse(input)
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            Some(kind) => write!(f, "{} {}", kind.word(), self.page),
            None => write!(f, "{}", self.page),
        }
    }
}

/// A listed game's position, to draw beside its entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SmallBoard {
    pub id: GameId,
    pub score: [u16; 2],
    /// As `cells` writes them.
    pub cells: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: GameId,
    pub terms: Terms,
    pub first: Name,
    /// `None` while the seat is free.
    pub second: Option<Name>,
}

impl Entry {
    pub fn is_open(&self) -> bool {
        self.second.is_none()
    }

    pub(super) fn parse(input: &str) -> Parsed<'_, Entry> {
        let name = || take_till1(|c| c == '\t').map_opt(|text: &str| Name::accepted(text).ok());
        let open = preceded(keyword("open"), rest.map_opt(|text: &str| Some((Name::accepted(text).ok()?, None))));
        let playing = preceded(keyword("playing"), separated_pair(name(), char('\t'), name().map(Some)));
        (field, Terms::parse_reported, alt((open, playing)))
            .map(|(id, terms, (first, second))| Entry { id, terms, first, second })
            .parse(input)
    }
}

/// A tab parts the names, since no name can hold one.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Entry { id, terms, first, second } = self;
        match second {
            None => write!(f, "{id} {terms} open {first}"),
            Some(second) => write!(f, "{id} {terms} playing {first}\t{second}"),
        }
    }
}
