//! What to start a session from.

use std::net::{IpAddr, SocketAddr};

use serde::{Deserialize, Serialize};

use super::{ClassicOptions, Match, Protocol};
use crate::engine::Level;
use crate::game::{Game, Player, TimeControl, Variant};
use crate::ids::Token;
use crate::store::table::StoredTable;
use crate::text::Name;
use crate::wire::Address;

#[derive(Clone, Debug)]
pub enum Plan {
    /// `computer` takes one side. The game need not be at its start.
    Local {
        game: Game,
        names: [Name; 2],
        computer: Option<(Player, Level)>,
    },
    Host {
        name: Name,
        bind: Option<IpAddr>,
        port: u16,
        variant: Variant,
        clock: Option<TimeControl>,
        classic: ClassicOptions,
    },
    Join {
        name: Name,
        address: Address,
        classic: ClassicOptions,
    },
    /// With `insist`, failing to reach `address` ends the session; without, another can be tried.
    Lobby {
        name: Name,
        address: Address,
        insist: bool,
    },
}

impl Plan {
    /// A game at one screen. Two people who give no names are called by their colours.
    pub fn local(game: Game, typed: [&str; 2], computer: Option<(Player, Level)>) -> Plan {
        let names = Player::BOTH.map(|player| match computer {
            Some((side, level)) if side == player => Name::or(&format!("Computer {level}"), ""),
            Some(_) => Name::or(typed[player], "Player"),
            None => Name::or(typed[player], game.variant().kind().colour(player)),
        });
        Plan::Local { game, names, computer }
    }
}

/// A game in progress, as it is kept between runs. This is the format of a seat file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suspended {
    pub number: u64,
    pub game: Game,
    pub names: [Name; 2],
    pub you: Option<Player>,
    pub route: Route,
}

/// The way back to a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    Local { opponent: Option<Level> },
    Host { listening: SocketAddr, table: StoredTable },
    Guest { address: Address, token: Token },
    Lobby { address: Address, token: Token },
}

impl Suspended {
    pub fn new(shown: &Match, route: Route) -> Suspended {
        Suspended { number: shown.number, game: shown.game.clone(), names: shown.names.clone(), you: shown.you, route }
    }

    pub fn protocol(&self) -> Protocol {
        match self.route {
            Route::Local { .. } => Protocol::Local,
            Route::Host { .. } | Route::Guest { .. } => Protocol::Direct,
            Route::Lobby { .. } => Protocol::Lobby,
        }
    }

    pub fn own_name(&self) -> Name {
        self.names[self.you.unwrap_or(Player::One)].clone()
    }

    /// What to show until the referee has spoken.
    pub(super) fn view(&self) -> Match {
        Match::new(self.number, self.protocol(), self.game.clone(), self.names.clone(), self.you)
    }
}
