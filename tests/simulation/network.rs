//! Connections that keep their order, as TCP does, but can be late, stall, break, or break in one direction.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, Ipv4Addr};
use std::ops::Range;
use std::time::{Duration, Instant};

use netdot::ids::Fingerprint;
use netdot::wire::{Hangup, LinkEvent, LinkId};

/// A machine, and the port that it listens on. The server is the first.
pub type Machine = u16;
pub const SERVER: Machine = 1;

struct End {
    arriving: VecDeque<(Instant, LinkEvent)>,
    stalled_until: Instant,
    /// When it was sent, and when it arrives.
    last_packet: (Option<Instant>, Instant),
    pauses: u32,
    is_deaf: bool,
    peer: Machine,
}

pub struct Network {
    ends: BTreeMap<(LinkId, Machine), End>,
    last_link: usize,
    /// One way, in milliseconds.
    pub latency: Range<u64>,
    /// Where calls come from.
    pub caller: IpAddr,
    /// Of machines that have not kept their first.
    pub keys: BTreeMap<Machine, Fingerprint>,
    rng: fastrand::Rng,
}

impl Network {
    pub fn new(rng: fastrand::Rng) -> Network {
        Network {
            ends: BTreeMap::new(),
            last_link: 0,
            latency: 1..80,
            caller: Ipv4Addr::LOCALHOST.into(),
            keys: BTreeMap::new(),
            rng,
        }
    }

    pub fn connect(&mut self, from: Machine, to: Machine, now: Instant) {
        self.last_link += 1;
        let link = LinkId(self.last_link);
        let accepted = LinkEvent::Accepted(link, self.caller);
        for (machine, peer, event) in [(from, to, LinkEvent::Dialled(link)), (to, from, accepted)] {
            let end = End {
                arriving: [(now, event)].into(),
                stalled_until: now,
                last_packet: (None, now),
                pauses: 0,
                is_deaf: false,
                peer,
            };
            self.ends.insert((link, machine), end);
        }
    }

    pub fn send(&mut self, from: Machine, link: LinkId, lines: &str, now: Instant) {
        lines.lines().for_each(|line| self.carry(from, link, LinkEvent::Line(link, line.into()), now));
    }

    pub fn key_of(&self, machine: Machine) -> Fingerprint {
        self.keys.get(&machine).copied().unwrap_or(Fingerprint::of(&machine.to_be_bytes()))
    }

    /// TLS is only the other end's proof of its key, which is late or lost like any line.
    pub fn secure(&mut self, caller: Machine, link: LinkId, now: Instant) {
        let referee = self.peer(link, caller);
        self.carry(referee, link, LinkEvent::Secured(link, self.key_of(referee)), now);
    }

    pub fn close(&mut self, from: Machine, link: LinkId, now: Instant) {
        self.carry(from, link, LinkEvent::Ended(link, Hangup::Dropped), now);
        self.ends.remove(&(link, from));
    }

    pub fn close_all(&mut self, machine: Machine, now: Instant) {
        self.links_of(machine).into_iter().for_each(|link| self.close(machine, link, now));
    }

    pub fn links_of(&self, machine: Machine) -> Vec<LinkId> {
        self.ends.keys().filter(|&&(_, owner)| owner == machine).map(|&(link, _)| link).collect()
    }

    /// Loses what is on its way. Unless it is `noticed`, neither end is told.
    pub fn cut(&mut self, link: LinkId, noticed: bool, now: Instant) {
        for (_, end) in self.ends.range_mut((link, 0)..=(link, Machine::MAX)) {
            end.deafen();
            end.arriving.extend(noticed.then_some((now, LinkEvent::Ended(link, Hangup::Dropped))));
        }
    }

    /// `machine` hears no more on `link`, and is still heard.
    pub fn deafen(&mut self, link: LinkId, machine: Machine) {
        self.ends.entry((link, machine)).and_modify(End::deafen);
    }

    /// Holds back what `machine` would hear on `link`.
    pub fn stall(&mut self, link: LinkId, machine: Machine, until: Instant) {
        self.ends.entry((link, machine)).and_modify(|end| end.stalled_until = end.stalled_until.max(until));
    }

    pub fn set_paused(&mut self, link: LinkId, machine: Machine, is_paused: bool) {
        let change = if is_paused { 1 } else { -1 };
        self.ends.entry((link, machine)).and_modify(|end| end.pauses = end.pauses.saturating_add_signed(change));
    }

    pub fn peer(&self, link: LinkId, machine: Machine) -> Machine {
        self.ends[&(link, machine)].peer
    }

    pub fn deadline(&self, machine: Machine) -> Option<Instant> {
        self.ends.iter().filter(|((_, owner), _)| *owner == machine).filter_map(|(_, end)| end.due()).min()
    }

    pub fn next_due(&mut self, machine: Machine, now: Instant) -> Option<LinkEvent> {
        let mut own = self.ends.iter_mut().filter(|((_, owner), _)| *owner == machine);
        let (_, end) = own.find(|(_, end)| end.due().is_some_and(|at| at <= now))?;
        Some(end.arriving.pop_front()?.1)
    }

    fn carry(&mut self, from: Machine, link: LinkId, event: LinkEvent, now: Instant) {
        let peer = self.ends.get(&(link, from)).map(|end| end.peer);
        if let Some(end) = peer.and_then(|peer| self.ends.get_mut(&(link, peer))).filter(|end| !end.is_deaf) {
            // What is sent at one moment travels in one packet.
            if end.last_packet.0 != Some(now) {
                end.last_packet = (Some(now), now + Duration::from_millis(self.rng.u64(self.latency.clone())));
            }
            end.arriving.push_back((end.last_packet.1, event));
        }
    }
}

impl End {
    fn deafen(&mut self) {
        self.arriving.retain(|(_, event)| matches!(event, LinkEvent::Dialled(_) | LinkEvent::Accepted(..)));
        self.is_deaf = true;
    }

    fn due(&self) -> Option<Instant> {
        self.arriving.front().filter(|_| self.pauses == 0).map(|&(at, _)| at.max(self.stalled_until))
    }
}
