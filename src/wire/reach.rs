//! Where a host can be reached, and from how far.

use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;

use crate::ids::Fingerprint;

/// Which ports to open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doors {
    /// On this address, or on all.
    pub bind: Option<IpAddr>,
    pub port: u16,
    pub web: WebPort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WebPort {
    Off,
    /// The game's port plus one, or else any.
    Beside,
    /// This one, or else any.
    Preferably(u16),
    Exactly(u16),
}

/// The ports that are open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listener {
    /// With the port that 0 became.
    pub bound: SocketAddr,
    /// What to tell the other player, never none.
    pub addresses: Vec<SocketAddr>,
    pub web: Option<u16>,
    pub key: Fingerprint,
    /// The networks that this machine is on.
    pub networks: Vec<IpNet>,
}

/// Whether callers from the internet get through the router.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    #[default]
    Off,
    Asking,
    On(Mapping),
    Failed(Unreachable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mapping {
    /// The router's address on the internet, with the port that leads to the game's.
    pub outside: SocketAddr,
    pub web: Option<u16>,
    /// The router's address on this network. Some pass callers on under it.
    pub router: IpAddr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreachable {
    NoRouter,
    Refused,
    /// The router's own address is no public one, so another NAT stands before it.
    CarrierNat(IpAddr),
}
