//! Connections that keep their order, as TCP does, but can be slow, stall or break.

use std::collections::{BTreeMap, VecDeque};
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use netdot::wire::{Hangup, LinkEvent, LinkId};

/// A machine, and the port that it listens on. The server is the first.
pub type Machine = u16;
pub const SERVER: Machine = 1;

struct End {
    arriving: VecDeque<(Instant, LinkEvent)>,
    stalled_until: Instant,
    is_cut: bool,
    peer: Machine,
}

pub struct Network {
    ends: BTreeMap<(LinkId, Machine), End>,
    last_link: usize,
    pub rng: fastrand::Rng,
}

impl Network {
    pub fn new(seed: u64) -> Network {
        Network { ends: BTreeMap::new(), last_link: 0, rng: fastrand::Rng::with_seed(seed) }
    }

    pub fn connect(&mut self, from: Machine, to: Machine, now: Instant) {
        self.last_link += 1;
        let link = LinkId(self.last_link);
        let accepted = LinkEvent::Accepted(link, Ipv4Addr::LOCALHOST.into());
        for (machine, peer, event) in [(from, to, LinkEvent::Dialled(link)), (to, from, accepted)] {
            let end = End { arriving: [(now, event)].into(), stalled_until: now, is_cut: false, peer };
            self.ends.insert((link, machine), end);
        }
    }

    pub fn send(&mut self, from: Machine, link: LinkId, line: &str, now: Instant) {
        self.carry(from, link, LinkEvent::Line(link, line.trim_end_matches('\n').into()), now);
    }

    pub fn close(&mut self, from: Machine, link: LinkId, now: Instant) {
        self.carry(from, link, LinkEvent::Ended(link, Hangup::Dropped), now);
        self.ends.remove(&(link, from));
    }

    pub fn links_of(&self, machine: Machine) -> Vec<LinkId> {
        self.ends.keys().filter(|&&(_, owner)| owner == machine).map(|&(link, _)| link).collect()
    }

    /// Loses what is on its way. Unless it is `noticed`, neither end is told.
    pub fn cut(&mut self, link: LinkId, noticed: bool, now: Instant) {
        for (_, end) in self.ends.range_mut((link, 0)..=(link, Machine::MAX)) {
            end.arriving.retain(|(_, event)| matches!(event, LinkEvent::Dialled(_) | LinkEvent::Accepted(..)));
            end.arriving.extend(noticed.then_some((now, LinkEvent::Ended(link, Hangup::Dropped))));
            end.is_cut = true;
        }
    }

    /// Holds back what `machine` would hear on `link`.
    pub fn stall(&mut self, link: LinkId, machine: Machine, until: Instant) {
        self.ends.entry((link, machine)).and_modify(|end| end.stalled_until = until);
    }

    pub fn peer(&self, link: LinkId, machine: Machine) -> Machine {
        self.ends[&(link, machine)].peer
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.ends.values().filter_map(End::due).min()
    }

    pub fn next_due(&mut self, now: Instant) -> Option<(Machine, LinkEvent)> {
        let (&(_, machine), end) = self.ends.iter_mut().find(|(_, end)| end.due().is_some_and(|at| at <= now))?;
        Some((machine, end.arriving.pop_front()?.1))
    }

    fn carry(&mut self, from: Machine, link: LinkId, event: LinkEvent, now: Instant) {
        let peer = self.ends.get(&(link, from)).map(|end| end.peer);
        if let Some(end) = peer.and_then(|peer| self.ends.get_mut(&(link, peer))).filter(|end| !end.is_cut) {
            end.arriving.push_back((now + Duration::from_millis(self.rng.u64(1..80)), event));
        }
    }
}

impl End {
    fn due(&self) -> Option<Instant> {
        self.arriving.front().map(|&(at, _)| at.max(self.stalled_until))
    }
}
