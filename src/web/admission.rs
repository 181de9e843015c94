//! The lobby's limits, for connections and requests that are no WebSocket yet.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use crate::lobby::{Limits, Meter, Source, Tally};

/// Each may hold a request's head, and none stays long, so this is far above real use.
const MAX_CONNECTIONS: usize = 4096;

pub struct Admission {
    limits: Limits,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    connections: usize,
    by_source: Tally,
    requests: HashMap<Source, Meter>,
}

/// A connection's place, until it is dropped.
pub struct Ticket(Arc<Admission>, Source);

impl Admission {
    pub fn new(limits: Limits) -> Arc<Admission> {
        Arc::new(Admission { limits, counts: Mutex::default() })
    }

    /// A proxy has no `address` of its own to count.
    pub fn enter(self: &Arc<Admission>, address: Option<IpAddr>) -> Option<Ticket> {
        let (source, mut counts) = (address.map_or(Source::UNCOUNTED, Source::of), self.counts());
        let is_full = counts.connections >= self.limits.connections.min(MAX_CONNECTIONS);
        if is_full || counts.by_source.count(source) >= self.limits.per_address {
            return None;
        }
        counts.connections += 1;
        counts.by_source.add(source);
        Some(Ticket(self.clone(), source))
    }

    /// Counts a request as a line, unless the address has used up its rate.
    pub fn charge(&self, address: IpAddr) -> bool {
        let (source, now) = (Source::of(address), Instant::now());
        if !source.is_counted() {
            return true;
        }
        let requests = &mut self.counts().requests;
        if requests.len() == requests.capacity() {
            requests.retain(|_, meter| meter.paid_until() > now);
        }
        let mut charged = requests.get(&source).copied().unwrap_or(Meter::paid_at(now));
        let is_affordable = charged.charge_line(self.limits.address_line_cost(), now).is_none();
        if is_affordable {
            requests.insert(source, charged);
        }
        is_affordable
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().expect("counting does not panic")
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut counts = self.0.counts();
        counts.connections -= 1;
        counts.by_source.remove(self.1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_its_share_of_connections_and_gets_it_back() {
        let admission = Admission::new(Limits { connections: 3, per_address: 2, ..Limits::DEFAULT });
        let enter = |address: &str| admission.enter(address.parse().ok());
        let mut held = vec![enter("192.0.2.1").unwrap(), enter("192.0.2.1").unwrap()];
        assert!(enter("192.0.2.1").is_none());
        held.push(enter("192.0.2.2").unwrap());
        assert!(enter("192.0.2.3").is_none());
        held.remove(0);
        assert!(enter("192.0.2.1").is_some());
    }
}
