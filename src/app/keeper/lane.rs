use std::time::{Duration, Instant};

use crate::session::SystemError;

const RETRY: Duration = Duration::from_secs(1);

/// The writes to one file: one at a time, each with the latest content, and again until one succeeds.
#[derive(Default)]
pub struct Lane {
    /// The file lacks something that no write under way will bring.
    pub is_stale: bool,
    pub is_busy: bool,
    /// Why the last write failed.
    pub failure: Option<SystemError>,
    pub retry_at: Option<Instant>,
}

impl Lane {
    /// Whether to write now. If so, the write counts as begun.
    pub fn begin(&mut self, now: Instant) -> bool {
        self.retry_at.take_if(|at| *at <= now);
        let is_due = self.is_stale && !self.is_busy && self.retry_at.is_none();
        if is_due {
            (self.is_stale, self.is_busy) = (false, true);
        }
        is_due
    }

    pub fn finish(&mut self, result: Result<(), SystemError>, now: Instant) {
        self.is_busy = false;
        self.failure = result.err();
        if self.failure.is_some() {
            (self.is_stale, self.retry_at) = (true, Some(now + RETRY));
        }
    }

    pub fn is_settled(&self) -> bool {
        !self.is_stale && !self.is_busy
    }
}
