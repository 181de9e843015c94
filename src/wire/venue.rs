//! What is announced on the local network.

use super::address::Address;
use crate::game::Variant;
use crate::text::Name;

/// What a host offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Venue {
    Game(Name, Variant),
    Lobby,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub venue: Venue,
    pub address: Address,
}
