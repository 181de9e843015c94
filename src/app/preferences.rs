//! Saving the settings as they change, since a window's program may end without notice.

use super::disk::{FileJob, Job};
use super::settings::Settings;

pub struct Preferences {
    /// As they should be on the disk.
    pub wanted: Settings,
    written: Settings,
    is_writing: bool,
    /// A file that could not be read is left as it is.
    is_off_limits: bool,
}

impl Preferences {
    pub fn new(loaded: Option<Settings>) -> Preferences {
        let (is_off_limits, wanted) = (loaded.is_none(), loaded.unwrap_or_default());
        Preferences { written: wanted.clone(), wanted, is_writing: false, is_off_limits }
    }

    pub fn poll_job(&mut self) -> Option<Job> {
        if self.is_writing || self.is_off_limits || self.wanted == self.written {
            return None;
        }
        (self.written, self.is_writing) = (self.wanted.clone(), true);
        Some(Job::File(FileJob::SaveSettings(self.wanted.clone().into())))
    }

    pub fn handle_written(&mut self) {
        self.is_writing = false;
    }

    pub fn is_busy(&self) -> bool {
        self.is_writing
    }
}
