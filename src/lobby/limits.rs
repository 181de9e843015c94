//! How much the lobby gives to all clients, and to one address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use crate::wire::native::GRACE;

/// This much of a future line rate may be spent at once.
const BURST: Duration = Duration::from_secs(4);

/// An address has one connection's line rate for every so many connections that it may open.
const CONNECTIONS_PER_RATE: usize = 50;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub connections: usize,
    pub games: usize,
    /// Connections, and games created, from one address other than this machine's.
    pub per_address: usize,
    /// Lines a second from one client, legal moves apart.
    pub rate: NonZeroU32,
    /// What the games that one address starts in an hour may come to in the journal.
    pub stored_mib: NonZeroU32,
    /// How long a new connection may stay silent.
    pub greeting: Duration,
    pub grace: Duration,
}

impl Limits {
    pub const DEFAULT: Limits = Limits {
        connections: 50_000,
        games: 50_000,
        per_address: 1_000,
        rate: NonZeroU32::new(50).unwrap(),
        stored_mib: NonZeroU32::new(256).unwrap(),
        greeting: Duration::from_secs(120),
        grace: GRACE,
    };

    pub(super) fn line_cost(&self) -> Duration {
        Duration::from_secs(1) / self.rate.get()
    }

    pub fn address_line_cost(&self) -> Duration {
        let rates = u32::try_from(self.per_address.div_ceil(CONNECTIONS_PER_RATE)).unwrap_or(u32::MAX);
        self.line_cost() / rates.max(1)
    }
}

/// Keeps a rate, as the moment by which all that has been used is paid for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meter(Instant);

impl Meter {
    pub fn paid_at(moment: Instant) -> Meter {
        Meter(moment)
    }

    pub fn paid_until(self) -> Instant {
        self.0
    }

    pub fn plus(self, cost: Duration, now: Instant) -> Meter {
        Meter(self.0.max(now) + cost)
    }

    /// Counts a line, and says until when to stop reading if the burst is used up.
    pub fn charge_line(&mut self, cost: Duration, now: Instant) -> Option<Instant> {
        *self = self.plus(cost, now);
        (self.0 > now + BURST).then(|| self.0 - BURST)
    }
}

/// Where a client comes from. One IPv6 network counts as one address, and this machine is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Source(Option<IpAddr>);

impl Source {
    pub const UNCOUNTED: Source = Source(None);

    pub fn is_counted(self) -> bool {
        self != Source::UNCOUNTED
    }

    pub fn of(address: IpAddr) -> Source {
        Source(match address.to_canonical() {
            address if address.is_loopback() => None,
            IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
            address => Some(address),
        })
    }
}

/// How many of something each source holds.
#[derive(Default)]
pub struct Tally(HashMap<Source, usize>);

impl Tally {
    pub fn count(&self, source: Source) -> usize {
        self.0.get(&source).copied().unwrap_or(0)
    }

    pub fn add(&mut self, source: Source) {
        if source.is_counted() {
            *self.0.entry(source).or_default() += 1;
        }
    }

    pub fn remove(&mut self, source: Source) {
        match self.count(source) {
            0 | 1 => self.0.remove(&source),
            count => self.0.insert(source, count - 1),
        };
    }
}
