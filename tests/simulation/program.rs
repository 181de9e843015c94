//! A player's machine: a disk, and the app for as long as it runs.

use std::time::Instant;

use netdot::app::{App, Problem};
use netdot::session::Event;
use netdot::wire::DialError;

use crate::disk::Disk;

pub struct Program {
    /// `None` once it has exited or been killed.
    pub app: Option<App>,
    pub disk: Disk,
    /// What the app has told, until a test takes it.
    pub events: Vec<Event>,
    pub is_listening: bool,
    pub failing_dial: Option<(Instant, DialError)>,
    /// Any legal move answers it.
    pub problem: Option<Problem>,
}

impl Program {
    pub fn new(disk: Disk) -> Program {
        Program { app: None, disk, events: Vec::new(), is_listening: false, failing_dial: None, problem: None }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let thought = self.problem.as_ref().map(|_| now);
        let dial = self.failing_dial.as_ref().map(|&(at, _)| at);
        [self.app.as_ref()?.deadline(), self.disk.deadline(), dial, thought].into_iter().flatten().min()
    }

    pub fn hang_up(&mut self) {
        (self.is_listening, self.failing_dial) = (false, None);
    }
}
