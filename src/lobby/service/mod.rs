//! A server without its I/O: a lobby whose output is held back until the journal has what it tells of.
//!
//! While one commit is on its way to the disk, the changes and output of the next one gather. That groups the commits.

mod commit;
mod held;
mod sweep;

use std::collections::VecDeque;
use std::mem::take;
use std::time::Instant;

pub use commit::{Changes, Commit, Recall, Recalled};
use held::Held;
use sweep::Sweep;

use super::time::LONGEST_GAP;
use super::{Finished, Job, Lobby, Output};
use crate::wire::native::Refusal;
use crate::wire::{Hangup, LinkEvent, LinkId};

/// With this much output waiting on a stalled disk, the server waits too.
const MAX_HELD: usize = 32 << 20;

/// What a `Service` wants done.
#[derive(Debug)]
pub enum Task<'a> {
    /// One or more lines, each with its ending.
    Send(LinkId, &'a [u8]),
    /// Encrypt the link, after what was sent to it.
    Secure(LinkId),
    /// After what was sent to it.
    Close(LinkId),
    /// Deliver nothing more from the link until that time, or with no time until `Resume`. Pauses add up.
    Pause(LinkId, Option<Instant>),
    Resume(LinkId),
    /// There is never more than one under way.
    Commit(Box<Commit>),
    /// Answer with `handle_finished`.
    Work(Job),
}

/// A commit that is under way, and the output that waits for it.
struct Committing {
    since: Instant,
    held: Held,
}

/// After each `handle_` call, do what `poll_task` gives until it gives nothing.
pub struct Service {
    lobby: Lobby,
    sweep: Sweep,
    next: Commit,
    /// The output that waits for `next`.
    held: Held,
    committing: Option<Committing>,
    tasks: VecDeque<Task<'static>>,
    released: VecDeque<Held>,
    last_call: Option<Instant>,
}

impl Service {
    pub fn new(lobby: Lobby) -> Service {
        Service {
            lobby,
            sweep: Sweep::default(),
            next: Commit::default(),
            held: Held::default(),
            committing: None,
            tasks: VecDeque::new(),
            released: VecDeque::new(),
            last_call: None,
        }
    }

    /// The answers wait for the next `handle_timeout`, so that the events of one round share a commit.
    pub fn handle_link(&mut self, event: LinkEvent, now: Instant) {
        self.wake(now);
        match event {
            LinkEvent::Accepted(link, address) => self.lobby.handle_connect(link, address, now),
            LinkEvent::Upgraded { link, address, is_encrypted } => {
                self.lobby.handle_upgrade(link, address, is_encrypted, now)
            }
            LinkEvent::Line(link, line) => self.lobby.handle_line(link, &line, now),
            LinkEvent::Ended(link, Hangup::LineTooLong) => self.lobby.dismiss(link, Refusal::LineTooLong, now),
            LinkEvent::Ended(link, Hangup::Foreign) => self.lobby.dismiss(link, Refusal::Foreign, now),
            LinkEvent::Ended(link, hangup) => {
                if hangup == Hangup::NotReading {
                    tracing::warn!("dropped a client that does not read");
                }
                self.lobby.handle_disconnect(link, now);
            }
            LinkEvent::Dialled(_) | LinkEvent::Secured(..) | LinkEvent::DialFailed(_) => {}
        }
        self.gather();
    }

    /// Call it at `deadline`. Calling it earlier does no harm.
    pub fn handle_timeout(&mut self, now: Instant) {
        self.wake(now);
        self.lobby.handle_timeout(now);
        self.gather();
        self.submit(now);
    }

    /// The commit under way is on the disk. If a commit fails, drop the service: nothing that waited on it may be sent.
    pub fn handle_committed(&mut self, recalled: Recalled, now: Instant) {
        self.wake(now);
        if self.lobby.is_held_up {
            // The last stretch of the wait is excused too.
            self.lobby.wake(now);
            self.lobby.is_held_up = false;
        }
        self.released.extend(self.committing.take().map(|committing| committing.held));
        for (Recall { link, token }, found) in recalled.seats {
            // The game may have been played on and put away again while the journal was being read.
            let newer = self.next.changes.tables.iter().rfind(|saved| saved.has_seat(token.hashed()));
            self.lobby.handle_recall(link, token, newer.cloned().or(found), now);
            self.gather();
            self.tasks.push_back(Task::Resume(link));
        }
        for (link, games) in recalled.past_games {
            self.lobby.handle_past_games(link, games);
            self.gather();
            self.tasks.push_back(Task::Resume(link));
        }
        self.submit(now);
    }

    /// What follows from it waits for the next `handle_timeout`.
    pub fn handle_finished(&mut self, finished: Finished, now: Instant) {
        self.wake(now);
        match finished {
            Finished::Pairing(desk, pairing) => {
                self.lobby.handle_pairing(pairing, now);
                self.tasks.push_back(Task::Resume(desk));
            }
            Finished::Thought { game, event, mv } => self.lobby.handle_thought(game, event, mv, now),
        }
        self.gather();
    }

    pub fn deadline(&self) -> Option<Instant> {
        let can_submit = self.committing.is_none() && !(self.next.is_empty() && self.held.is_empty());
        if can_submit { self.last_call } else { self.lobby.deadline() }
    }

    pub fn poll_task(&mut self) -> Option<Task<'_>> {
        if let Some(task) = self.tasks.pop_front() {
            return Some(task);
        }
        while self.released.pop_front_if(|held| held.is_empty()).is_some() {}
        self.released.front_mut()?.take_next()
    }

    pub fn is_committing(&self) -> bool {
        self.committing.is_some()
    }

    /// So much output is held that the driver should wait for the disk before it delivers more events.
    pub fn is_backed_up(&self) -> bool {
        self.held.size() > MAX_HELD
    }

    /// A referee whose disk keeps it from telling anyone anything is as good as stopped.
    fn wake(&mut self, now: Instant) {
        self.last_call = Some(now);
        self.lobby.is_held_up = self.committing.as_ref().is_some_and(|it| now - it.since > LONGEST_GAP);
    }

    fn gather(&mut self) {
        while let Some(output) = self.lobby.poll_output() {
            match output {
                Output::Store(table) => self.next.changes.tables.push(*table),
                Output::StoreMove(mv) => self.next.changes.moves.push(mv),
                Output::Send(link, report) => self.held.send(link, &report),
                Output::Secure(link) => {
                    self.tasks.push_back(Task::Pause(link, None));
                    self.held.then(Task::Secure(link));
                    self.held.then(Task::Resume(link));
                }
                Output::Close(link) => {
                    self.tasks.push_back(Task::Pause(link, None));
                    self.held.then(Task::Close(link));
                }
                Output::Pause(link, until) => self.tasks.push_back(Task::Pause(link, Some(until))),
                Output::Browse(link, query) => {
                    self.tasks.push_back(Task::Pause(link, None));
                    self.next.queries.push((link, query));
                }
                Output::Work(job) => {
                    if let Job::Pair(desk, _) = job {
                        self.tasks.push_back(Task::Pause(desk, None));
                    }
                    self.tasks.push_back(Task::Work(job));
                }
                Output::Recall(link, token) => {
                    self.tasks.push_back(Task::Pause(link, None));
                    self.next.recalls.push(Recall { link, token });
                }
            }
        }
    }

    /// Starts the next commit, unless one is under way. Output with nothing to wait for goes at once.
    fn submit(&mut self, now: Instant) {
        if self.committing.is_some() {
            return;
        }
        let held = take(&mut self.held);
        // So a result, its ratings and its standing share the commit of the move that ended the game.
        self.next.changes.club = self.lobby.take_club_changes();
        if self.next.is_empty() {
            return self.released.push_back(held);
        }
        self.sweep.advance(&self.lobby, &mut self.next.changes);
        self.tasks.push_back(Task::Commit(take(&mut self.next).into()));
        self.committing = Some(Committing { since: now, held });
    }
}

#[cfg(test)]
mod tests;
