//! The folder of saved games, one file each.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{StoreError, files, home, read_text, write_text};
use crate::record::{self, Record};

const EXTENSION: &str = "netdot";

/// Names the files of one game. No player's name goes into a file name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// Seconds since 1970.
    began: u32,
    /// Keeps apart the games that begin in the same second.
    salt: u32,
}

impl Label {
    pub fn fresh() -> Label {
        let now = Timestamp::now();
        // The high bits keep games of one second in order.
        Label {
            began: now.as_second() as u32,
            salt: (now.subsec_millisecond() as u32) << 22 | fastrand::u32(..1 << 22),
        }
    }

    pub fn date(self) -> Timestamp {
        Timestamp::from_second(self.began.into()).unwrap_or_default()
    }

    pub(super) fn path(self, folder: &str, extension: &str) -> Result<PathBuf, StoreError> {
        let name = format!("{}-{:08x}.{extension}", self.date().strftime("%Y-%m-%d-%H%M%S"), self.salt);
        Ok(home()?.join(folder).join(name))
    }
}

pub fn save(label: Label, record: &Record) -> Result<(), StoreError> {
    write_text(&label.path("games", EXTENSION)?, &record.to_string())
}

/// Newest first.
pub fn list() -> Result<Vec<PathBuf>, StoreError> {
    Ok(files(&home()?.join("games"), EXTENSION))
}

pub fn load(path: &Path) -> Result<Record, StoreError> {
    let first = record::read_all(&read_text(path)?).next().map(|read| read.map_err(|error| error.to_string()));
    first.unwrap_or(Err("it holds no game".into())).map_err(|cause| StoreError::Damaged(path.into(), cause))
}

pub fn delete(path: &Path) -> Result<(), StoreError> {
    std::fs::remove_file(path).map_err(|error| StoreError::Write(path.into(), error))
}
