//! The machines, and the passing of time.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use netdot::game::Terms;
use netdot::ids::Entropy;
use netdot::session::*;
use netdot::text::Name;
use netdot::wire::native::Request;
use netdot::wire::{Address, DialError, LinkEvent};

use crate::network::{Machine, Network, SERVER};
use crate::server::Server;

/// One player's program.
pub struct Node {
    /// `None` once it has closed or crashed.
    pub session: Option<Box<dyn Session>>,
    pub out: Outbox,
    pub events: Vec<Event>,
    /// The seat file, and when it was written.
    pub kept: Option<(Suspended, Instant)>,
}

pub struct World {
    pub now: Instant,
    pub network: Network,
    pub server: Server,
    pub nodes: BTreeMap<Machine, Node>,
    /// A machine that runs, but cannot be dialled.
    pub unreachable: Option<Machine>,
}

pub fn terms(text: &str) -> Terms {
    let Ok(Request::Create(terms)) = format!("create {text}").parse() else { panic!("{text}") };
    terms
}

pub fn address(machine: Machine) -> SocketAddr {
    ([127, 0, 0, 1], machine).into()
}

impl World {
    pub fn new(seed: u64) -> World {
        let (network, server) = (Network::new(seed), Server::default());
        let mut world = World { now: Instant::now(), network, server, nodes: BTreeMap::new(), unreachable: None };
        world.restart(SERVER);
        world
    }

    pub fn visitor(&mut self) -> Machine {
        self.add(|name, _, now, out| Box::new(Visitor::start(name, address(SERVER).into(), true, true, now, out)))
    }

    pub fn host(&mut self, terms: Terms) -> Machine {
        let (options, entropy) = (ClassicOptions::DEFAULT, self.entropy());
        self.add(|name, own, now, out| Box::new(Host::start(name, address(own), terms, options, entropy, now, out)))
    }

    pub fn guest(&mut self, host: Machine) -> Machine {
        self.add(|name, _, now, out| {
            Box::new(Guest::start(name, address(host).into(), ClassicOptions::DEFAULT, now, out))
        })
    }

    pub fn is_up(&self, machine: Machine) -> bool {
        self.nodes.get(&machine).map_or(self.server.is_up(), |node| node.session.is_some())
    }

    pub fn is_ready(&self, machine: Machine) -> bool {
        self.nodes[&machine].session.as_ref().is_some_and(|session| session.is_ready())
    }

    pub fn shown(&self, machine: Machine) -> Option<Arc<Match>> {
        self.nodes[&machine].out.shown().cloned()
    }

    pub fn command(&mut self, machine: Machine, command: Command) -> Result<(), Refused> {
        let node = self.nodes.get_mut(&machine).unwrap();
        let result = node.session.as_mut().unwrap().handle_command(command, self.now, &mut node.out);
        self.flush(machine);
        result
    }

    pub fn crash(&mut self, machine: Machine) {
        match self.nodes.get_mut(&machine) {
            Some(node) => node.session = None,
            None => self.server.crash(self.network.rng.bool()),
        }
        for link in self.network.links_of(machine) {
            self.network.close(machine, link, self.now);
        }
    }

    /// Starts the server on its journal, or a player's program on its seat file.
    pub fn restart(&mut self, machine: Machine) {
        let (entropy, now, mut out) = (self.entropy(), self.now, Outbox::with_entropy(self.entropy()));
        let Some(node) = self.nodes.get_mut(&machine) else { return self.server.start(entropy, now) };
        let (saved, written) = node.kept.clone().unwrap();
        node.session = Some(match saved.route.clone() {
            Route::Host { listening, table } => {
                Box::new(Host::resume(&saved, (listening, table.into()), now - written, entropy, now, &mut out))
            }
            Route::Guest { address, token } => Box::new(Guest::resume(&saved, address, token, now, &mut out)),
            Route::Lobby { address, token } => Box::new(Visitor::resume(&saved, address, token, true, now, &mut out)),
            Route::Local { .. } => unreachable!("every game here is played across the network"),
        });
        node.out = out;
        self.flush(machine);
    }

    /// Does the next thing that is due, at `limit` at the latest.
    pub fn step(&mut self, limit: Instant) {
        let sessions = self.nodes.values().map(|node| node.session.as_ref()?.deadline());
        let due = sessions.chain([self.network.deadline(), self.server.deadline()]).flatten();
        self.now = self.now.max(due.fold(limit, Instant::min));
        let mut arrival = self.network.next_due(self.now);
        if let Some((_, event)) = arrival.take_if(|(machine, _)| *machine == SERVER) {
            self.server.handle(event, self.now);
        }
        self.server.advance(&mut self.network, self.now);
        for machine in (SERVER + 1..).take(self.nodes.len()) {
            let Some(Node { session: Some(session), out, .. }) = self.nodes.get_mut(&machine) else { continue };
            match arrival.take_if(|(to, _)| *to == machine) {
                Some((_, event)) => session.handle_link(event, self.now, out),
                None if session.deadline().is_some_and(|at| at <= self.now) => session.handle_timeout(self.now, out),
                None => continue,
            }
            self.flush(machine);
        }
    }

    /// Does what the app does after calling a session: it saves, and then it sends.
    fn flush(&mut self, machine: Machine) {
        let node = self.nodes.get_mut(&machine).unwrap();
        if node.out.events.iter().any(|event| matches!(event, Event::State(_) | Event::InLobby)) {
            let seat = node.out.shown().filter(|shown| shown.is_yours_to_finish());
            let route = node.session.as_ref().unwrap().route();
            node.kept = seat.zip(route).map(|(shown, route)| (Suspended::new(shown, route), self.now));
        }
        node.events.append(&mut node.out.events);
        let has_closed = node.out.closure().is_some();
        for effect in std::mem::take(&mut node.out.effects) {
            match effect {
                Effect::Send(link, line) => self.network.send(machine, link, &line, self.now),
                Effect::Close(link) => self.network.close(machine, link, self.now),
                Effect::Pause(link, until) => self.network.stall(link, machine, until),
                Effect::Dial(to, _) => self.dial(machine, to),
            }
        }
        if has_closed {
            self.crash(machine);
        }
    }

    fn dial(&mut self, machine: Machine, to: Address) {
        if self.is_up(to.port()) && self.unreachable != Some(to.port()) {
            return self.network.connect(machine, to.port(), self.now);
        }
        let Node { session, out, .. } = self.nodes.get_mut(&machine).unwrap();
        session.as_mut().unwrap().handle_link(LinkEvent::DialFailed(DialError::Refused(to)), self.now, out);
        self.flush(machine);
    }

    fn add(&mut self, start: impl FnOnce(Name, Machine, Instant, &mut Outbox) -> Box<dyn Session>) -> Machine {
        let (machine, mut out) = (SERVER + 1 + self.nodes.len() as Machine, Outbox::with_entropy(self.entropy()));
        let session = Some(start(Name::or(&format!("Player {machine}"), ""), machine, self.now, &mut out));
        self.nodes.insert(machine, Node { session, out, events: Vec::new(), kept: None });
        self.flush(machine);
        machine
    }

    fn entropy(&mut self) -> Entropy {
        let mut rng = self.network.rng.fork();
        Box::new(move || rng.u128(..))
    }

    pub fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            self.step(end);
        }
    }

    /// How long it takes until `machine` emits such an event, of those not yet passed over.
    pub fn expect(&mut self, machine: Machine, wanted: impl Fn(&Event) -> bool) -> Duration {
        let (start, limit) = (self.now, self.now + Duration::from_secs(600));
        loop {
            let events = &mut self.nodes.get_mut(&machine).unwrap().events;
            if let Some(index) = events.iter().position(&wanted) {
                events.drain(..=index);
                return self.now - start;
            }
            assert!(self.now < limit, "no such event after {events:#?}");
            self.step(limit);
        }
    }
}
