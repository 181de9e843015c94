//! Getting, renewing and removing a host's mappings. Each call may be dropped at any `await`, and loses none.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;
use tokio::time::timeout;

use super::Ports;
use super::gateway::{Gateway, Grant, LEASE_SECONDS, Way, public};
use super::pcp::Pcp;
use super::upnp::Upnp;
use crate::wire::{Mapping, Unreachable};

/// For a renewal, and for a search with its requests.
const PATIENCE: Duration = Duration::from_secs(5);

/// Far more often than a lease needs, so that a new address or a restarted router is soon noticed.
const REFRESH: Duration = Duration::from_secs(20);
const FASTEST_REFRESH: Duration = Duration::from_secs(1);

/// Outside ports to try when the first choice is refused. Browsers call all of this range.
const OTHER_PORTS: usize = 3;
const PORT_RANGE: std::ops::Range<u16> = 20_000..60_000;

/// Of routers that come and go, and never take a mapping back.
const MAX_LEASES: usize = 16;

/// A mapping that a router has, or may have.
#[derive(Clone, PartialEq)]
struct Lease {
    gateway: Gateway,
    inside: u16,
    outside: u16,
    /// `None` is for ever.
    until: Option<Instant>,
}

#[derive(Default)]
pub struct Leases {
    held: Vec<Lease>,
    /// The one whose mappings are in use.
    gateway: Option<Gateway>,
}

impl Leases {
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    pub fn time_to_refresh(&self) -> Duration {
        let in_use = self.held.iter().filter(|lease| Some(&lease.gateway) == self.gateway.as_ref());
        let halves = in_use.filter_map(|lease| Some(lease.until?.saturating_duration_since(Instant::now()) / 2));
        halves.fold(REFRESH, Duration::min).max(FASTEST_REFRESH)
    }

    /// Renews the mappings, or else looks for a router and makes new ones.
    pub async fn refresh(&mut self, ports: Ports) -> Result<Mapping, Unreachable> {
        if let Some(gateway) = self.gateway.clone() {
            match timeout(PATIENCE, self.open(&gateway, ports)).await {
                Ok(Ok(mapping)) => return Ok(mapping),
                _ => self.remove().await,
            }
        }
        let found = timeout(PATIENCE, self.search(ports)).await.unwrap_or(Err(Unreachable::NoRouter));
        if found.is_err() {
            self.remove().await;
        }
        found
    }

    /// PCP comes first, since it answers at once. The search by UPnP runs meanwhile.
    async fn search(&mut self, ports: Ports) -> Result<Mapping, Unreachable> {
        let way = Way::from_listener(ports.0.ip()).ok_or(Unreachable::NoRouter)?;
        let mut upnp_search = JoinSet::new();
        upnp_search.spawn(Upnp::find(way.own));
        let by_pcp = match Pcp::find(way).await {
            Some(pcp) => self.open(&Gateway::Pcp(pcp), ports).await,
            None => Err(Unreachable::NoRouter),
        };
        if let Err(Unreachable::NoRouter | Unreachable::Refused) = by_pcp
            && let Some(Ok(Some(upnp))) = upnp_search.join_next().await
        {
            return self.open(&Gateway::Upnp(upnp.into()), ports).await;
        }
        by_pcp
    }

    async fn open(&mut self, gateway: &Gateway, (listening, web): Ports) -> Result<Mapping, Unreachable> {
        let game = self.lease(gateway, listening.port()).await?;
        let outside = SocketAddr::new(public(game.address)?, game.port);
        let web = match web {
            None => None,
            Some(web) => match self.lease(gateway, web).await {
                // Programs can still join.
                Err(Unreachable::Refused) => None,
                grant => Some(grant?.port),
            },
        };
        self.gateway = Some(gateway.clone());
        Ok(Mapping { outside, web, router: gateway.address() })
    }

    /// Keeps the outside port that `inside` has. One that has none gets its own number, or else any.
    async fn lease(&mut self, gateway: &Gateway, inside: u16) -> Result<Grant, Unreachable> {
        self.held.retain(Lease::is_live);
        if let Some(index) = self.held.iter().position(|lease| lease.gateway == *gateway && lease.inside == inside) {
            return self.request(index).await;
        }
        for outside in [inside].into_iter().chain([(); OTHER_PORTS].map(|()| fastrand::u16(PORT_RANGE))) {
            // It is noted first, since the router may act on a request whose answer never comes.
            let until = Some(Instant::now() + Duration::from_secs(LEASE_SECONDS.into()));
            self.held.drain(..self.held.len().saturating_sub(MAX_LEASES));
            self.held.push(Lease { gateway: gateway.clone(), inside, outside, until });
            let granted = self.request(self.held.len() - 1).await;
            if let Err(Unreachable::Refused | Unreachable::CarrierNat(_)) = granted {
                self.held.pop();
            }
            if !matches!(granted, Err(Unreachable::Refused)) {
                return granted;
            }
        }
        Err(Unreachable::Refused)
    }

    async fn request(&mut self, index: usize) -> Result<Grant, Unreachable> {
        let lease = &mut self.held[index];
        let grant = lease.gateway.map(lease.inside, lease.outside).await?;
        (lease.outside, lease.until) = (grant.port, grant.life.map(|life| Instant::now() + life));
        Ok(grant)
    }

    /// What the router does not take back stays noted until it has run out.
    pub async fn remove(&mut self) {
        self.gateway = None;
        self.held.retain(Lease::is_live);
        let mut removals = JoinSet::new();
        for lease in self.held.clone() {
            removals.spawn(async move { lease.gateway.unmap(lease.inside, lease.outside).await.then_some(lease) });
        }
        while let Some(removal) = removals.join_next().await {
            if let Ok(Some(gone)) = removal {
                self.held.retain(|lease| *lease != gone);
            }
        }
    }
}

impl Lease {
    fn is_live(&self) -> bool {
        self.until.is_none_or(|until| until > Instant::now())
    }
}
