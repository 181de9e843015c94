//! The lobby on sockets, with its journal.
//!
//! While one commit is on its way to the disk, the changes and output of the next one gather. That groups the commits.

mod committer;
mod held;
mod sweep;

use std::mem::take;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use committer::{Committer, Work};
use held::Held;
use sweep::Sweep;

use crate::lobby::{Limits, Lobby, Output};
use crate::net::Net;
use crate::store::StoreError;
use crate::store::journal::Journal;
use crate::table::SavedTable;
use crate::wire::native::Refusal;
use crate::wire::{Hangup, LinkEvent};

/// With this much output waiting on a stalled disk, the server waits too.
const MAX_HELD: usize = 32 << 20;

pub struct Server {
    net: Net,
    lobby: Lobby,
    committer: Committer,
    work: Work,
    sweep: Sweep,
    held: Held,
    /// The output that the commit under way will release.
    committing: Option<Held>,
}

impl Server {
    pub fn new(net: Net, journal: Journal, tables: Vec<SavedTable>, limits: Limits) -> Result<Server, StoreError> {
        let last_id = journal.last_id()?;
        tracing::info!(live_games = tables.len(), last_id = last_id.0, "opened the journal");
        let lobby = Lobby::new(limits, crate::entropy::from_system(), last_id, tables, Instant::now());
        let committer = Committer::spawn(journal, net.waker());
        Ok(Server {
            net,
            lobby,
            committer,
            work: Work::default(),
            sweep: Sweep::default(),
            held: Held::default(),
            committing: None,
        })
    }

    /// Serves until `stop` is set and the net is woken. If a commit fails, nothing that waited on it is sent.
    pub fn run(mut self, stop: &AtomicBool) -> anyhow::Result<()> {
        while !stop.load(Ordering::Relaxed) {
            self.net.wait(self.lobby.deadline())?;
            self.collect(false)?;
            let now = Instant::now();
            while let Some(event) = self.net.next_event() {
                self.handle(event, now);
                while self.held.size() > MAX_HELD {
                    self.collect(true)?;
                    self.submit();
                }
            }
            self.lobby.handle_timeout(now);
            self.drain_lobby();
            self.submit();
        }
        while self.committing.is_some() {
            self.collect(true)?;
            self.submit();
        }
        self.net.shut_down()?;
        self.committer.finish();
        Ok(())
    }

    fn handle(&mut self, event: LinkEvent, now: Instant) {
        match event {
            LinkEvent::Accepted(link, address) => self.lobby.handle_connect(link, address, now),
            LinkEvent::Line(link, line) => self.lobby.handle_line(link, &line, now),
            LinkEvent::Ended(link, Hangup::LineTooLong) => {
                self.lobby.dismiss(link, Refusal::LineTooLong, now);
            }
            LinkEvent::Ended(link, hangup) => {
                if hangup == Hangup::NotReading {
                    tracing::warn!("dropped a client that does not read");
                }
                self.lobby.handle_disconnect(link, now);
            }
            LinkEvent::Dialled(_) | LinkEvent::DialFailed(_) => {}
        }
        self.drain_lobby();
    }

    fn drain_lobby(&mut self) {
        while let Some(output) = self.lobby.poll_output() {
            match output {
                Output::Store(table) => self.work.changes.tables.push(*table),
                Output::StoreMove(mv) => self.work.changes.moves.push(mv),
                Output::Send(link, report) => self.held.send(link, &report),
                Output::Close(link) => {
                    self.net.pause(link, None);
                    self.held.close(link);
                }
                Output::Pause(link, until) => self.net.pause(link, Some(until)),
                Output::Recall(link, token) => {
                    self.net.pause(link, None);
                    self.work.recalls.push((link, token));
                }
            }
        }
    }

    /// Starts the next commit, unless one is under way. Output with nothing to wait for goes at once.
    fn submit(&mut self) {
        match (&self.committing, self.work.is_empty()) {
            (Some(_), _) => {}
            (None, true) => take(&mut self.held).release(&mut self.net),
            (None, false) => {
                self.sweep.advance(&self.lobby, &mut self.work.changes);
                self.committer.submit(take(&mut self.work));
                self.committing = Some(take(&mut self.held));
            }
        }
        self.net.flush();
    }

    /// Releases the output of the commit under way, once that is done.
    fn collect(&mut self, wait: bool) -> Result<(), StoreError> {
        let Some(result) = self.committing.as_ref().and_then(|_| self.committer.result(wait)) else { return Ok(()) };
        for (link, token, table) in result? {
            self.lobby.handle_recall(link, token, table, Instant::now());
            self.net.resume(link);
        }
        self.drain_lobby();
        self.committing.take().unwrap_or_default().release(&mut self.net);
        self.submit();
        Ok(())
    }
}
