//! The server's `Service`, on a journal in memory whose commits take a while.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use netdot::club::{Club, pairing};
use netdot::ids::{Entropy, GameId, Token};
use netdot::lobby::{Changes, Commit, Finished, Job, Limits, Lobby, Recalled, Service, Task};
use netdot::table::SavedTable;
use netdot::wire::Invite;

use crate::club::{DESK, StoredClub};
use crate::network::{Network, SERVER};

pub struct Server {
    service: Option<Service>,
    commit: Option<(Instant, Commit)>,
    pub journal: BTreeMap<GameId, SavedTable>,
    pub club: Option<StoredClub>,
    /// Done, and due then.
    finished: Option<(Instant, Finished)>,
    /// Of a commit, in milliseconds.
    pub latency: Range<u64>,
    /// Each state that has reached the disk, until the audit takes it.
    pub landed: Vec<SavedTable>,
    rng: fastrand::Rng,
}

impl Server {
    pub fn new(rng: fastrand::Rng) -> Server {
        Server {
            service: None,
            commit: None,
            journal: BTreeMap::new(),
            club: None,
            finished: None,
            latency: 1..30,
            landed: Vec::new(),
            rng,
        }
    }

    pub fn is_up(&self) -> bool {
        self.service.is_some()
    }

    pub fn start(&mut self, entropy: Entropy, invite: Invite, now: Instant) {
        let live = self.journal.values().filter(|saved| saved.is_live()).cloned().collect();
        let last_id = self.journal.keys().last().copied().unwrap_or(GameId(0));
        let lobby = Lobby::new(Limits::DEFAULT, entropy, last_id, live, now).with_invite(invite);
        self.service = Some(Service::new(match &self.club {
            Some(club) => lobby.with_club(Club::new(club.saved()), DESK),
            None => lobby,
        }));
    }

    /// The commit under way may have reached the disk, but nobody hears of it. A full disk ends a server the same way.
    pub fn kill(&mut self) {
        (self.service, self.finished) = (None, None);
        if let Some((_, commit)) = self.commit.take().filter(|_| self.rng.bool()) {
            self.store(commit.changes);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        let own = [self.commit.as_ref().map(|&(at, _)| at), self.finished.as_ref().map(|&(at, _)| at)];
        own.into_iter().chain([self.service.as_ref()?.deadline()]).flatten().min()
    }

    pub fn advance(&mut self, network: &mut Network, now: Instant) {
        let Some(mut service) = self.service.take() else { return };
        if let Some((_, Commit { changes, recalls, .. })) = self.commit.take_if(|(at, _)| *at <= now) {
            self.store(changes);
            let find = |token: Token| {
                self.journal.values().rfind(|saved| !saved.is_live() && saved.has_seat(token.hashed())).cloned()
            };
            let seats = recalls.into_iter().map(|recall| (recall, find(recall.token))).collect();
            service.handle_committed(Recalled { seats, ..Recalled::default() }, now);
            self.perform(&mut service, network, now);
        }
        if let Some((_, finished)) = self.finished.take_if(|(at, _)| *at <= now) {
            service.handle_finished(finished, now);
        }
        while let Some(event) = network.next_due(SERVER, now) {
            service.handle_link(event, now);
            self.perform(&mut service, network, now);
        }
        service.handle_timeout(now);
        self.perform(&mut service, network, now);
        self.service = Some(service);
    }

    fn perform(&mut self, service: &mut Service, network: &mut Network, now: Instant) {
        while let Some(task) = service.poll_task() {
            match task {
                Task::Send(link, lines) => network.send(SERVER, link, str::from_utf8(lines).unwrap(), now),
                Task::Secure(_) => {}
                Task::Close(link) => network.close(SERVER, link, now),
                Task::Pause(link, Some(until)) => network.stall(link, SERVER, until),
                Task::Pause(link, None) => network.set_paused(link, SERVER, true),
                Task::Resume(link) => network.set_paused(link, SERVER, false),
                Task::Work(Job::Pair(desk, problem)) => {
                    let done = now + Duration::from_millis(self.rng.u64(self.latency.clone()));
                    self.finished = Some((done, Finished::Pairing(desk, pairing::pair(&problem))));
                }
                Task::Work(job) => panic!("nobody asks for {job:?} here"),
                Task::Commit(commit) => {
                    let done = now + Duration::from_millis(self.rng.u64(self.latency.clone()));
                    assert!(self.commit.replace((done, *commit)).is_none(), "two commits at once");
                }
            }
        }
    }

    fn store(&mut self, Changes { tables, moves, club, .. }: Changes) {
        for table in tables {
            self.landed.push(table.clone());
            self.journal.insert(table.id, table);
        }
        for mv in moves {
            let table = self.journal.get_mut(&mv.id).unwrap();
            table.apply(mv).unwrap();
            self.landed.push(table.clone());
        }
        if let Some(stored) = &mut self.club {
            stored.store(club, &self.journal);
        }
    }
}
