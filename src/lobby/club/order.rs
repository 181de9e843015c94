//! What the desk can ask for. `netdot club` reads these from its arguments, and both it and the page send them as JSON.

use std::num::NonZeroU32;

use clap::{Subcommand, ValueEnum};
use serde::{Deserialize, Serialize};

use crate::text::{Chat, Name};

#[derive(Clone, Debug, PartialEq, Eq, Subcommand, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Order {
    /// Show the club's settings, its links and its tournament
    Status,
    /// List the members
    Members,
    /// List the finished games, the latest first
    Games {
        /// Only this member's
        #[arg(long, value_name = "NAME")]
        member: Option<Name>,
        /// Only those of this tournament, by its number
        #[arg(long, value_name = "N")]
        tournament: Option<u32>,
        /// Only those with a lower number than this
        #[arg(long, value_name = "ID")]
        before: Option<u64>,
        /// As game records, which `netdot replay` reads
        #[arg(long)]
        #[serde(default)]
        records: bool,
    },
    /// Give each position of a finished game
    #[command(skip)]
    Game { id: u64 },
    /// Give the position of each listed game in play
    #[command(skip)]
    Live,
    /// Show a tournament's standings
    Standings {
        /// By its number [default: the latest]
        #[arg(long, value_name = "N")]
        tournament: Option<u32>,
        /// As CSV, for a spreadsheet
        #[arg(long)]
        #[serde(default)]
        csv: bool,
    },
    /// Show a round's boards
    Pairings {
        /// [default: the latest]
        #[arg(long, value_name = "N")]
        round: Option<u32>,
    },

    /// Enter everyone who is online, and pair round 1
    Tournament {
        system: SystemChoice,
        /// [default: enough for a clear winner; in a round robin, until all have met]
        #[arg(long, value_name = "N")]
        rounds: Option<NonZeroU32>,
        /// Enter the members who are offline too, as for real boards
        #[arg(long)]
        #[serde(default)]
        everyone: bool,
        /// As for create, such as: dots 5x5 5+3. Games are rated unless the last word is casual
        #[serde(default)]
        terms: Vec<String>,
    },
    /// Pair the next round
    Next,
    /// Enter a member from the next round on
    Enter { name: Name },
    /// Pair a member no more
    Withdraw { name: Name },
    /// Enter or correct the result of a member's game, also of one on a real board
    Result {
        name: Name,
        result: ResultChoice,
        /// [default: the latest]
        #[arg(long, value_name = "N")]
        round: Option<u32>,
    },
    /// End the tournament early; games without a result then score nothing
    End,

    /// Make a member who has no device yet
    Add { name: Name },
    /// Give a code for a new device, and sign out the member's others. It lets a removed member back in
    Code { name: Name },
    /// Keep a member from chatting
    Mute { name: Name },
    /// Let a member chat again
    Unmute { name: Name },
    /// Change a member's name, in past games too
    Rename { name: Name, new_name: Name },
    /// Shut a member out, keeping their name and games
    Remove { name: Name },
    /// Delete a member, and their name from every game
    Erase { name: Name },

    /// Let members chat, or not
    Chat { state: Switch },
    /// Let the invite admit new members, or not
    Joining { state: Door },
    /// Make a new invite, after which the old one admits nobody
    Invite,
    /// Show a line to every member and on the projector; with none, take it down
    Announce { text: Option<Chat> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SystemChoice {
    Swiss,
    RoundRobin,
}

/// From the named member's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ResultChoice {
    Win,
    Draw,
    Loss,
    NoShow,
    BothNoShow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Door {
    Open,
    Closed,
}

impl Order {
    pub(super) fn is_for_the_projector(&self) -> bool {
        matches!(self, Order::Status | Order::Live | Order::Standings { .. } | Order::Pairings { .. })
    }

    pub(super) fn only_reads(&self) -> bool {
        self.is_for_the_projector() || matches!(self, Order::Members | Order::Games { .. } | Order::Game { .. })
    }
}
