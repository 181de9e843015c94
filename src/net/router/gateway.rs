//! A router, whichever protocol it speaks, and the way to it.

use std::net::{IpAddr, Ipv4Addr, UdpSocket};
use std::time::Duration;

use ipnet::Ipv4Net;

use super::pcp::Pcp;
use super::upnp::Upnp;
use crate::wire::Unreachable;

/// What a mapping is asked for, and so how long it outlasts a program that was killed. Routers grant no less.
pub const LEASE_SECONDS: u32 = 120;

/// The addresses that providers use behind their own NAT (RFC 6598).
const SHARED: Ipv4Net = Ipv4Net::new_assert(Ipv4Addr::new(100, 64, 0, 0), 10);

/// This machine's address, and the router's on the same network.
#[derive(Clone, Copy, PartialEq)]
pub struct Way {
    pub own: Ipv4Addr,
    pub router: Ipv4Addr,
}

impl Way {
    /// There is none from loopback, from an IPv6 address, or from a network that has no router.
    pub fn from_listener(bound: IpAddr) -> Option<Way> {
        let own = match bound.to_canonical() {
            any if any.is_unspecified() => None,
            IpAddr::V4(own) if !own.is_loopback() => Some(own),
            _ => return None,
        };
        let is_ours = |found: &netdev::Interface| own.map_or(found.default, |own| found.ipv4_addrs().contains(&own));
        let router = *netdev::get_interfaces().into_iter().find(is_ours)?.gateway?.ipv4.first()?;
        Some(Way { own: own.or_else(|| source_towards(router))?, router })
    }
}

/// The address from which this machine talks to `router`. It sends nothing.
pub fn source_towards(router: Ipv4Addr) -> Option<Ipv4Addr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((router, crab_nat::GATEWAY_PORT)).ok()?;
    match socket.local_addr().ok()?.ip() {
        IpAddr::V4(own) => Some(own),
        IpAddr::V6(_) => None,
    }
}

#[derive(Clone, PartialEq)]
pub enum Gateway {
    Pcp(Pcp),
    Upnp(Box<Upnp>),
}

/// What a router has agreed to.
pub struct Grant {
    pub address: IpAddr,
    pub port: u16,
    /// `None` is for ever.
    pub life: Option<Duration>,
}

impl Gateway {
    pub fn address(&self) -> IpAddr {
        match self {
            Gateway::Pcp(pcp) => pcp.address(),
            Gateway::Upnp(upnp) => upnp.address(),
        }
    }

    /// Asking again renews. With `Refused` or `CarrierNat` nothing was mapped.
    pub async fn map(&self, inside: u16, outside: u16) -> Result<Grant, Unreachable> {
        match self {
            Gateway::Pcp(pcp) => pcp.map(inside, outside).await,
            Gateway::Upnp(upnp) => upnp.map(inside, outside).await,
        }
    }

    /// Says whether the mapping is gone.
    pub async fn unmap(&self, inside: u16, outside: u16) -> bool {
        match self {
            Gateway::Pcp(pcp) => pcp.unmap(inside).await,
            Gateway::Upnp(upnp) => upnp.unmap(outside).await,
        }
    }
}

/// Fails for an outside address that the internet cannot call.
pub fn public(address: IpAddr) -> Result<IpAddr, Unreachable> {
    let is_public = match address {
        IpAddr::V4(ip) => {
            let is_local = ip.is_private() || SHARED.contains(&ip) || ip.is_link_local() || ip.is_loopback();
            !is_local && (1..224).contains(&ip.octets()[0])
        }
        IpAddr::V6(_) => false,
    };
    if is_public { Ok(address) } else { Err(Unreachable::CarrierNat(address)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_that_the_internet_can_call_are_public() {
        let is_public = |address: &str| public(address.parse().unwrap()).is_ok();
        for address in ["198.18.0.1", "203.0.113.1", "100.63.255.255", "100.128.0.0"] {
            assert!(is_public(address), "{address}");
        }
        for address in ["0.0.0.0", "10.1.2.3", "100.64.0.0", "100.127.255.255", "127.0.0.1", "255.255.255.255", "::"] {
            assert!(!is_public(address), "{address}");
        }
    }

    #[test]
    fn a_listener_on_loopback_has_no_way_to_a_router() {
        for bound in ["127.0.0.1", "::1", "::ffff:127.0.0.1"] {
            assert!(Way::from_listener(bound.parse().unwrap()).is_none(), "{bound}");
        }
    }
}
