//! Everything on disk: saved games, seats to resume, settings, and the server's journal.

pub mod games;
pub mod import;
pub mod journal;
pub mod seats;
pub mod settings;
pub mod table;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::text::printable;

/// About 120,000 Othello games.
const MAX_FILE_MIB: u64 = 16;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("There is no home folder to keep games in: set NETDOT_HOME.")]
    NoHome,
    #[error("Cannot read {}: {}.", shown(.0), .1)]
    Read(PathBuf, io::Error),
    #[error("Cannot write {}: {}.", shown(.0), .1)]
    Write(PathBuf, io::Error),
    #[error("{} is larger than {MAX_FILE_MIB} MiB, the most that NetDot reads.", shown(.0))]
    TooLarge(PathBuf),
    #[error("{} is damaged: {}.", shown(.0), printable(.1).trim_end_matches('.'))]
    Damaged(PathBuf, String),
    #[error("{} is in format {}, which needs a newer NetDot.", shown(.0), .1)]
    Newer(PathBuf, u32),
    #[error("{} is in use by another copy of NetDot.", shown(.0))]
    InUse(PathBuf),
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// `NETDOT_HOME`, or the platform's folder for this program's data.
pub fn home() -> Result<PathBuf, StoreError> {
    let chosen = std::env::var_os("NETDOT_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    let native = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("netdot"));
    chosen.or_else(native).ok_or(StoreError::NoHome)
}

pub fn read_text(path: &Path) -> Result<String, StoreError> {
    let (limit, mut bytes) = (MAX_FILE_MIB << 20, Vec::new());
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    if read.map_err(|error| StoreError::Read(path.into(), error))? as u64 > limit {
        return Err(StoreError::TooLarge(path.into()));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Whenever the program is killed, the file is the old one or the new one. Only its owner can read it.
fn write_text(path: &Path, text: &str) -> Result<(), StoreError> {
    let folder = path.parent().unwrap_or(path);
    let write = || {
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_data()?;
        draft.persist(path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| StoreError::Write(path.into(), error))
}

/// Held until the file is dropped, or its process ends in any way.
fn lock(path: &Path, guarded: &Path) -> Result<File, StoreError> {
    let unwritable = |error| StoreError::Write(guarded.into(), error);
    let file =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create(path)).map_err(unwritable)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(fs::TryLockError::WouldBlock) => Err(StoreError::InUse(guarded.into())),
        Err(fs::TryLockError::Error(error)) => Err(unwritable(error)),
    }
}

/// The files in `folder` with this extension, newest first, since their names start with the time.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    paths.sort_by(|a, b| b.cmp(a));
    paths
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    #[serde(default)]
    format: u32,
    #[serde(flatten)]
    body: T,
}

fn read_toml<T: DeserializeOwned>(path: &Path, version: u32) -> Result<T, StoreError> {
    let text = read_text(path)?;
    let damaged = |error: toml::de::Error| {
        let line = error.span().and_then(|span| text.get(..span.start)).map(|before| before.matches('\n').count() + 1);
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        StoreError::Damaged(path.into(), place + error.message())
    };
    match toml::from_str::<Versioned<toml::Table>>(&text).map_err(damaged)?.format {
        format if format > version => Err(StoreError::Newer(path.into(), format)),
        _ => toml::from_str(&text).map_err(damaged),
    }
}

fn write_toml(path: &Path, format: u32, body: impl Serialize) -> Result<(), StoreError> {
    let text = toml::to_string(&Versioned { format, body });
    write_text(path, &text.map_err(|error| StoreError::Write(path.into(), io::Error::other(error)))?)
}
