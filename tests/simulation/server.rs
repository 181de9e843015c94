//! A lobby whose output waits, as the real server's does, for a commit that takes a while.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use netdot::ids::{Entropy, GameId};
use netdot::lobby::{Limits, Lobby, Output};
use netdot::table::SavedTable;
use netdot::wire::LinkEvent;

use crate::network::{Network, SERVER};

const COMMIT: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Server {
    lobby: Option<Lobby>,
    waiting: Vec<Output>,
    commit_at: Option<Instant>,
    disk: BTreeMap<GameId, SavedTable>,
    /// Each state that has reached the disk, until the audit takes it.
    pub committed: Vec<SavedTable>,
}

impl Server {
    pub fn is_up(&self) -> bool {
        self.lobby.is_some()
    }

    pub fn start(&mut self, entropy: Entropy, now: Instant) {
        let live = self.disk.values().filter(|saved| saved.is_live()).cloned().collect();
        let last_id = self.disk.keys().last().copied().unwrap_or(GameId(0));
        self.lobby = Some(Lobby::new(Limits::DEFAULT, entropy, last_id, live, now));
    }

    /// The commit under way may have reached the disk, but nobody hears of it.
    pub fn crash(&mut self, commit_lands: bool) {
        (self.lobby, self.commit_at) = (None, None);
        std::mem::take(&mut self.waiting).iter().filter(|_| commit_lands).for_each(|output| self.store(output));
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.lobby.as_ref()?.deadline().into_iter().chain(self.commit_at).min()
    }

    pub fn handle(&mut self, event: LinkEvent, now: Instant) {
        let lobby = self.lobby.as_mut().expect("a server that is down has no links");
        match event {
            LinkEvent::Accepted(link, address) => lobby.handle_connect(link, address, now),
            LinkEvent::Line(link, line) => lobby.handle_line(link, &line, now),
            LinkEvent::Ended(link, _) => lobby.handle_disconnect(link, now),
            LinkEvent::Dialled(_) | LinkEvent::DialFailed(_) => unreachable!("a server dials nobody"),
        }
    }

    pub fn advance(&mut self, network: &mut Network, now: Instant) {
        let Some(mut lobby) = self.lobby.take() else { return };
        lobby.handle_timeout(now);
        if self.commit_at.take_if(|at| *at <= now).is_some() {
            let batch = std::mem::take(&mut self.waiting);
            batch.iter().for_each(|output| self.store(output));
            for output in batch {
                match output {
                    Output::Send(link, report) => network.send(SERVER, link, &report.to_string(), now),
                    Output::Close(link) => network.close(SERVER, link, now),
                    Output::Pause(link, until) => network.stall(link, SERVER, until),
                    Output::Recall(link, token) => {
                        let found = self.disk.values().rfind(|saved| !saved.is_live() && saved.has_seat(token));
                        lobby.handle_recall(link, token, found.cloned(), now);
                    }
                    Output::Store(_) | Output::StoreMove(_) => {}
                }
            }
        }
        while let Some(output) = lobby.poll_output() {
            let commit_at = *self.commit_at.get_or_insert(now + COMMIT);
            if let Output::Recall(link, _) = output {
                network.stall(link, SERVER, commit_at + Duration::from_millis(1));
            }
            self.waiting.push(output);
        }
        self.lobby = Some(lobby);
    }

    fn store(&mut self, output: &Output) {
        let saved = match output {
            Output::Store(saved) => self.disk.entry(saved.id).insert_entry(*saved.clone()).into_mut(),
            Output::StoreMove(mv) => {
                let saved = self.disk.get_mut(&mv.id).unwrap();
                saved.apply(*mv).unwrap();
                saved
            }
            _ => return,
        };
        self.committed.push(saved.clone());
    }
}
