//! Games in progress, kept so that they can be resumed. The copy of the program that is playing one holds its lock.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::games::Label;
use super::{StoreError, files, home, lock, read_toml, write_toml};
use crate::session::Suspended;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    pub label: Label,
    pub seat: Suspended,
}

/// The right to one seat's file.
#[derive(Debug)]
pub struct SeatFile {
    path: PathBuf,
    _lock: File,
}

impl SeatFile {
    pub fn take(label: Label) -> Result<SeatFile, StoreError> {
        SeatFile::at(label.path("seats", "toml")?)
    }

    fn at(path: PathBuf) -> Result<SeatFile, StoreError> {
        Ok(SeatFile { _lock: lock(&path.with_extension("lock"), &path)?, path })
    }

    pub fn load(&self) -> Result<Kept, StoreError> {
        read_toml(&self.path, VERSION)
    }

    /// Since it was last saved.
    pub fn age(&self) -> Duration {
        let modified = fs::metadata(&self.path).and_then(|metadata| metadata.modified());
        modified.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
    }

    pub fn save(&self, kept: &Kept) -> Result<(), StoreError> {
        write_toml(&self.path, VERSION, kept)
    }

    /// A seat that stays behind is only offered once more, so failure is not worth a message.
    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// The seats that no running copy holds, newest first.
pub fn waiting() -> Vec<Result<Kept, StoreError>> {
    let paths = home().map(|home| files(&home.join("seats"), "toml")).unwrap_or_default();
    paths.into_iter().filter_map(|path| SeatFile::at(path).ok()).map(|file| file.load()).collect()
}
