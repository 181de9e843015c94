//! What a host knows of a native caller, and whom it lets take the free seat.

use std::net::IpAddr;

use super::{Effect, Outbox, Security};
use crate::ids::Code;
use crate::text::Name;
use crate::wire::{Address, Invite, Listener, Reach, Site, Target};

pub struct Caller {
    /// The one with which it greeted, until it gives another.
    pub name: Name,
    /// It has sent no request, so it may still ask for TLS.
    pub is_fresh: bool,
    pub is_encrypted: bool,
    /// It came in from the internet.
    pub is_outsider: bool,
    /// It has shown the link's secret.
    pub is_invited: bool,
}

impl Caller {
    pub fn plain(name: Name, is_outsider: bool) -> Caller {
        Caller { name, is_fresh: true, is_encrypted: false, is_outsider, is_invited: false }
    }

    pub fn may_see_the_table(&self) -> bool {
        self.is_invited || !self.is_outsider
    }

    /// Whoever has the link, or an earlier seat, knows the host's key.
    pub fn security(&self, knows_key: bool) -> Security {
        Security::of(self.is_encrypted, self.is_invited || knows_key)
    }
}

/// A host's open ports, and the way to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gate {
    pub listener: Listener,
    pub secret: Code,
    pub reach: Reach,
}

impl Gate {
    pub(super) fn ask_router(&mut self, out: &mut Outbox) {
        self.reach = Reach::Asking;
        out.effects.push(Effect::Map(Some((self.listener.bound, self.listener.web))));
    }

    /// The router may let callers in before it has answered.
    pub(super) fn is_outsider(&self, caller: IpAddr) -> bool {
        let caller = caller.to_canonical();
        let is_near = caller.is_loopback() || self.listener.networks.iter().any(|own| own.contains(&caller));
        match &self.reach {
            Reach::Off => false,
            // An earlier mapping may outlast a failure to renew it.
            Reach::Failed(_) => !is_near,
            Reach::Asking => !caller.is_loopback(),
            Reach::On(mapping) => !is_near || caller == mapping.router,
        }
    }

    /// The link to give a friend.
    pub fn invite(&self) -> Invite {
        let (address, web) = match &self.reach {
            Reach::On(mapping) => (mapping.outside, mapping.web),
            _ => (self.listener.addresses[0], self.listener.web),
        };
        let address = Address::from(address);
        let page = web.map(|port| Site::at(address.with_port(port), false));
        Invite { address, page, key: Some(self.listener.key), target: Target::Host(Some(self.secret)), admission: None }
    }
}
