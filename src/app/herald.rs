//! Events on their way out. Whoever hears of a move or a result may look for it on the disk, so these wait for it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::session::Event;

/// A move waits only for a disk that saves within this time. A slower one would be felt at every move.
const QUICK_SAVE: Duration = Duration::from_millis(40);

/// For a result, and for the end of a session.
pub const SAVE_PATIENCE: Duration = Duration::from_secs(4);

/// Past this many, events wait no longer.
const MAX_WAITING: usize = 256;

#[derive(Default)]
pub struct Herald {
    /// Each with the time at which it happened.
    waiting: VecDeque<(Event, Instant)>,
    saving_since: Option<Instant>,
    was_last_save_slow: bool,
}

impl Herald {
    pub fn push(&mut self, event: Event, now: Instant) {
        // A save can fail after its session has closed, and `Closed` stays the last event.
        let is_after_closing = matches!((self.waiting.back(), &event), (Some((Event::Closed(_), _)), Event::Notice(_)));
        self.waiting.insert(self.waiting.len() - usize::from(is_after_closing), (event, now));
    }

    pub fn set_saving(&mut self, is_saving: bool, now: Instant) {
        if is_saving {
            self.saving_since.get_or_insert(now);
        } else if let Some(since) = self.saving_since.take() {
            self.was_last_save_slow = now - since > QUICK_SAVE;
        }
    }

    pub fn pop(&mut self, now: Instant) -> Option<Event> {
        let is_due = self.deadline()? <= now || self.waiting.len() > MAX_WAITING;
        self.waiting.pop_front_if(|_| is_due).map(|(event, _)| event)
    }

    /// When the next event goes out, unless the disk is done sooner.
    pub fn deadline(&self) -> Option<Instant> {
        let (event, happened) = self.waiting.front()?;
        Some(match (event, self.saving_since) {
            (Event::State(_), Some(since)) if !self.was_last_save_slow => since + QUICK_SAVE,
            (Event::Over(_) | Event::Closed(_), Some(_)) => *happened + SAVE_PATIENCE,
            _ => *happened,
        })
    }
}
