//! What to save, and when. A session's files may still be on their way to the disk while the next session runs.

mod dossier;
mod lane;

use std::time::Instant;

pub use dossier::Dossier;

use super::disk::Job;
use super::label::Label;
use crate::session::{Notice, SystemError};

/// Closed sessions that may wait for a disk that fails. Past that, the oldest is given up.
const MAX_DOSSIERS: usize = 100;

#[derive(Default)]
pub struct Keeper {
    /// The running session's.
    pub current: Option<Dossier>,
    ended: Vec<Dossier>,
    /// The player has been told that saving fails.
    has_warned: bool,
}

impl Keeper {
    /// Finishes the writes of a session that has closed, or of a bookmark that is to go.
    pub fn wind_up(&mut self, mut dossier: Dossier) {
        dossier.end();
        if self.ended.len() == MAX_DOSSIERS {
            self.ended.remove(0);
        }
        self.ended.push(dossier);
    }

    pub fn retry_now(&mut self) {
        self.ended.iter_mut().for_each(Dossier::end);
    }

    pub fn poll_job(&mut self, now: Instant) -> Option<Job> {
        let job = self.all_mut().find_map(|dossier| dossier.poll_job(now));
        self.ended.retain(|dossier| !dossier.is_closed());
        job
    }

    /// One notice when saving starts to fail, and one when it works again.
    pub fn poll_notice(&mut self) -> Option<Notice> {
        let failure = self.all().find_map(Dossier::failure).cloned();
        let had_warned = std::mem::replace(&mut self.has_warned, failure.is_some());
        (had_warned != self.has_warned).then(|| failure.map_or(Notice::SavedAgain, Notice::NotSaved))
    }

    pub fn unsaved_seat(&self) -> Option<&SystemError> {
        self.all().find_map(Dossier::unsaved_seat)
    }

    pub fn handle_bookmark(&mut self, file: Label, result: Result<(), SystemError>, now: Instant) {
        if let Some(dossier) = self.all_mut().find(|dossier| dossier.label == file) {
            dossier.handle_bookmark(result, now);
        }
    }

    pub fn handle_record(&mut self, label: Label, result: Result<(), SystemError>, now: Instant) {
        if let Some(dossier) = self.all_mut().find(|dossier| dossier.is_recording(label)) {
            dossier.handle_record(result, now);
        }
    }

    /// Whether a write is under way. Once every job has been polled, the opposite means all is saved or has failed.
    pub fn is_busy(&self) -> bool {
        self.all().any(Dossier::is_busy)
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.all().filter_map(Dossier::deadline).min()
    }

    fn all(&self) -> impl Iterator<Item = &Dossier> {
        self.ended.iter().chain(&self.current)
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Dossier> {
        self.ended.iter_mut().chain(&mut self.current)
    }
}
