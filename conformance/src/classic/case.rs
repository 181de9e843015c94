//! A case as it is written.

use clap::ValueEnum;

use super::board::{Edge, Role};
use super::geometry::Point;
use super::wire::Delivery;
use crate::trial::Heading;

#[derive(Clone, Debug)]
pub struct Case {
    pub heading: Heading,
    pub file: String,
    /// The roles of the program under test.
    pub roles: Vec<Role>,
    /// Set if the case names its own.
    pub deliveries: Option<Vec<Delivery>>,
    /// Set if the program must be started with this name.
    pub player_name: Option<String>,
    /// The case judges only what the program sends, and not what it believes.
    pub wire_only: bool,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Party {
    Player,
    Peer,
}

/// How a game ends for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Fate {
    Win,
    Loss,
    Tie,
}

/// A step that depends on the role and the board. `script` turns it into actions or checks it.
#[derive(Clone, Debug)]
pub enum Step {
    Do(Action),
    GiveTurn(Party),
    /// By this side, or else by whoever is to move.
    Plays(Option<Party>, Vec<Edge>),
    PlayEveryLine,
    PlayTo(Fate),
    /// In the standard geometry.
    PeerClicks(Point),
    ExpectScore {
        player: u16,
        peer: u16,
    },
    ExpectTurn(Party),
    ExpectFate(Fate),
}

#[derive(Clone, Debug)]
pub enum Action {
    PeerGreets(Vec<u8>),
    PeerClicks(Point, Edge),
    PeerSends(Vec<u8>),
    /// Bytes with no line ending.
    PeerWrites(Vec<u8>),
    PeerHangsUp,
    PeerResets,
    PlayerPlays(Edge),
    /// A move that must be refused.
    PlayerTries(Edge),
    /// Moves typed all at once.
    PlayerHurries(Vec<Edge>),
    /// A command, and the line that it must draw.
    PlayerTypes(String, Option<Edge>),
    PlayerQuits,
    PlayerEndsInput,
    Sent(Sent),
    Shown(Shown),
}

/// What must have come over the wire.
#[derive(Clone, Debug)]
pub enum Sent {
    Name,
    NameAnswer,
    Quit,
    NoUselessClick,
    NoOtherLine,
    SafePoints,
    FreshX,
}

/// What the program must have shown.
#[derive(Clone, Debug)]
pub enum Shown {
    Board,
    Result,
    PeerName(String),
    Refusal,
    Notice(String),
    NoNotice(String),
    Closed(String),
    Exit(i32),
}

/// How much of a program the kit sees, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    Wire,
    Screen,
    Console,
}

impl Action {
    pub fn needs(&self) -> Sight {
        match self {
            Self::Shown(Shown::Board | Shown::Result | Shown::PeerName(_)) => Sight::Screen,
            // At a window the kit or a person picks the pixels and the pace, not the program.
            Self::Shown(_)
            | Self::PlayerTypes(..)
            | Self::PlayerEndsInput
            | Self::PlayerHurries(_)
            | Self::Sent(Sent::SafePoints | Sent::FreshX) => Sight::Console,
            _ => Sight::Wire,
        }
    }
}
