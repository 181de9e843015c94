//! Random games with cuts, stalls and crashes at random points. A seed decides everything.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use fastrand::Rng;
use netdot::game::{Game, Terms};
use netdot::ids::Ticket;
use netdot::session::{Closure, Command, Event, Match, Notice, Protocol};
use netdot::wire::native::{Offer, SILENCE};

use crate::audit::Audit;
use crate::network::{Machine, SERVER};
use crate::world::{World, terms};

const GAMES: [&str; 6] = ["othello", "othello 10+2", "dots 1x1", "dots 2x2 unlisted", "dots 3x2 10+0", "dots 3x3"];

/// So few, and so short, that no outage reaches the time after which a client gives up.
const FAULTS: usize = 5;
const LONGEST_FAULT: u64 = 20_000;

/// Two players, and in a lobby a spectator.
struct Party {
    machines: Vec<Machine>,
    terms: Terms,
    ticket: Option<Ticket>,
    games: usize,
}

#[derive(Default)]
struct Person {
    finished: BTreeSet<u64>,
    /// The position in which this run of the program last took a move.
    moved_in: Option<Game>,
    /// Since when a move has been unconfirmed on a link that seems to work.
    waiting_since: Option<Instant>,
    has_started: bool,
    has_connected: bool,
}

struct Run {
    world: World,
    rng: Rng,
    audit: Audit,
    host: Option<Machine>,
    parties: Vec<Party>,
    people: BTreeMap<Machine, Person>,
    restarts: Vec<(Instant, Machine)>,
    faults: usize,
}

impl Run {
    fn new(seed: u64) -> Run {
        let (mut world, mut rng) = (World::new(seed), Rng::with_seed(!seed));
        let mut any_terms = || terms(rng.choice(GAMES).unwrap());
        let host = seed.is_multiple_of(2).then(|| world.host(Terms { unlisted: false, ..any_terms() }));
        let parties: Vec<Party> = match host {
            Some(host) => {
                vec![Party { machines: vec![host, world.guest(host)], terms: any_terms(), ticket: None, games: 1 }]
            }
            None => Vec::from([1, 2].map(|games| Party {
                machines: [(); 3].map(|()| world.visitor()).into(),
                terms: any_terms(),
                ticket: None,
                games,
            })),
        };
        let people = world.nodes.keys().map(|&machine| (machine, Person::default())).collect();
        Run { world, rng, audit: Audit::default(), host, parties, people, restarts: Vec::new(), faults: 0 }
    }

    /// Returns how many games were played to their end, and how many faults there were.
    fn play_out(mut self) -> (usize, usize) {
        let give_up = self.world.now + Duration::from_secs(3600);
        let (mut next_action, calm) = (self.world.now, self.rng.choice([10, 60, 400]).unwrap());
        while !self.parties.iter().all(|party| party.machines[..2].iter().all(|&player| self.is_done(party, player))) {
            assert!(
                self.world.now < give_up,
                "stuck at {:#?}",
                Vec::from_iter(self.people.keys().map(|&machine| self.world.shown(machine)))
            );
            self.world.step(next_action);
            if self.world.now >= next_action {
                next_action = self.world.now + Duration::from_millis(self.rng.u64(..200));
                let now = self.world.now;
                self.restarts.extract_if(.., |(at, _)| *at <= now).for_each(|(_, machine)| self.world.restart(machine));
                (0..self.parties.len()).for_each(|party| self.act(party));
            }
            self.observe();
            if self.faults < FAULTS
                && self.rng.u32(..calm) == 0
                && self.people.values().all(|person| person.has_connected)
            {
                self.break_something();
            }
        }
        for party in &self.parties {
            assert_eq!(self.people[&party.machines[0]].finished, self.people[&party.machines[1]].finished);
        }
        let games = self.parties.iter().map(|party| party.games).sum();
        assert_eq!(self.audit.finished(), games);
        (games, self.faults)
    }

    fn is_done(&self, party: &Party, player: Machine) -> bool {
        self.people[&player].finished.len() == party.games
    }

    fn observe(&mut self) {
        for saved in self.world.server.committed.drain(..) {
            self.audit.note_stored(saved.id.0, saved.game, saved.outcome);
        }
        for (&machine, node) in &mut self.world.nodes {
            let waits =
                node.session.is_some() && node.out.shown().is_some_and(|shown| shown.awaits_referee && !shown.offline);
            let since = &mut self.people.get_mut(&machine).unwrap().waiting_since;
            *since = since.or(Some(self.world.now)).filter(|_| waits);
            assert!(since.is_none_or(|since| self.world.now - since < 2 * SILENCE), "a move was never confirmed");
            for event in node.events.drain(..) {
                let person = self.people.get_mut(&machine).unwrap();
                let party = self.parties.iter_mut().find(|party| party.machines.contains(&machine)).unwrap();
                match event {
                    Event::Connected(_) => person.has_connected = true,
                    Event::Created(id, _, code) => party.ticket = Some(code.map_or(Ticket::Id(id), Ticket::Code)),
                    Event::Notice(Notice::SeatGone | Notice::Withdrawn) => {
                        assert!(!person.has_started, "a seat was lost");
                        party.ticket = None;
                    }
                    Event::State(shown) => {
                        person.has_started = true;
                        person.moved_in.take_if(|game| *game != shown.game || shown.outcome.is_some());
                        if self.host == Some(machine) {
                            self.audit.note_stored(shown.number, shown.game.clone(), shown.outcome);
                        }
                        self.audit.note_shown(machine, &shown);
                    }
                    Event::Over(shown) => drop(person.finished.insert(shown.number)),
                    Event::Refused(reason) => assert!(!reason.contains("your turn"), "{reason}"),
                    Event::Closed(closure) => assert!(matches!(closure, Closure::PeerQuit(_)), "{closure:?}"),
                    _ => {}
                }
            }
        }
        // A direct game is at risk from the moment that the host has seated its guest, who may not know yet.
        if self.host.is_some_and(|host| self.people[&host].has_started) {
            self.people.values_mut().for_each(|person| person.has_connected = true);
        }
    }

    fn act(&mut self, party: usize) {
        let role = self.rng.usize(..self.parties[party].machines.len());
        let machine = self.parties[party].machines[role];
        if !self.world.is_ready(machine) {
            return;
        }
        let (party, shown) = (&self.parties[party], self.world.shown(machine));
        let command = match (&shown, party.ticket) {
            (None, _) if self.host.is_some() || self.people[&machine].has_started && role < 2 => None,
            (None, None) => (role == 0).then_some(Command::Create(party.terms)),
            (None, Some(ticket)) => [None, Some(Command::Join(ticket)), Some(Command::Watch(ticket))][role].clone(),
            (Some(_), _) if role == 2 => None,
            (Some(shown), _) if self.is_done(party, machine) => {
                (shown.protocol == Protocol::Lobby).then_some(Command::Leave)
            }
            (Some(shown), _) if shown.outcome.is_some() => Some(Command::Offer(Offer::Rematch)),
            (Some(shown), _) => {
                let may_end = party.machines[..2].iter().all(|player| self.people[player].has_started);
                choose(shown, may_end, &mut self.rng)
            }
        };
        let Some(command) = command else { return };
        if let (Ok(()), Command::Play(mv), Some(shown)) = (self.world.command(machine, command.clone()), command, shown)
        {
            let earlier = self.people.get_mut(&machine).unwrap().moved_in.replace(shown.game.clone());
            assert!(
                earlier.is_none() || self.audit.has_moved_on(machine, shown.number),
                "a move in flight was dropped"
            );
            self.audit.note_played(&shown, mv);
        }
    }

    fn break_something(&mut self) {
        let (now, machine) = (self.world.now, *self.rng.choice(self.people.keys()).unwrap());
        let until = now + Duration::from_millis(self.rng.u64(..LONGEST_FAULT));
        let network = &mut self.world.network;
        let Some(link) = self.rng.choice(network.links_of(machine)) else { return };
        match self.rng.u8(..6) {
            kind @ 0..2 => network.cut(link, kind == 0, now),
            2 => network.stall(link, machine, until),
            3 => network.stall(link, network.peer(link, machine), until),
            4 if self.host.is_none() && self.world.is_up(SERVER) => {
                self.world.crash(SERVER);
                self.restarts.push((until, SERVER));
            }
            _ if self.world.nodes[&machine].kept.is_some() => {
                self.world.crash(machine);
                self.people.get_mut(&machine).unwrap().moved_in = None;
                // Long enough, at times, for the other player to claim the game.
                self.restarts.push((until + (until - now) * if self.host == Some(machine) { 0 } else { 4 }, machine));
            }
            _ => return,
        }
        self.faults += 1;
    }
}

fn choose(shown: &Match, may_end: bool, rng: &mut Rng) -> Option<Command> {
    let is_asked = shown.offer.is_some_and(|(by, _)| Some(by) != shown.you);
    match rng.u32(..600) {
        0 if may_end && !shown.offline => Some(Command::Resign),
        1..10 if may_end && shown.can_claim && !shown.offline => Some(Command::Claim),
        10..20 => Some(Command::Offer(Offer::Undo)),
        20..200 if is_asked => Some(Command::Offer(Offer::Undo)),
        _ if shown.is_your_turn() => rng.choice(shown.game.position().legal_moves()).map(Command::Play),
        _ => None,
    }
}

fn simulate(wanted: usize) {
    let (mut games, mut faults) = (0, 0);
    for seed in 0.. {
        let result = std::panic::catch_unwind(|| Run::new(seed).play_out());
        let (played, broken) = result.unwrap_or_else(|_| panic!("with seed {seed}"));
        (games, faults) = (games + played, faults + broken);
        if games >= wanted {
            break;
        }
    }
    println!("{games} games, {faults} faults");
    assert!(faults > games);
}

#[test]
fn all_sides_agree_and_no_move_is_lost_or_doubled() {
    simulate(200);
}

#[test]
#[ignore = "takes minutes"]
fn the_same_over_ten_thousand_games() {
    simulate(10_000);
}
