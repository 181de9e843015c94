//! Everything on disk: saved games, bookmarks of games to resume, settings, keys, and the server's journal.

pub mod bookmarks;
pub mod certificates;
pub mod club;
pub mod collection;
pub mod games;
pub mod import;
pub mod journal;
pub mod keys;
pub mod progress;
pub mod scorecard;
pub mod settings;
pub mod shelf;
pub mod studies;
pub mod table;
mod versioned;
mod writing;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::app::Label;
use crate::language::Later;
use crate::text::printable;
use crate::tr;

/// Three times the largest study.
const MAX_FILE_MIB: u64 = 16;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}", tr!("There is no home folder to keep games in: set NETDOT_HOME."))]
    NoHome,
    #[error("{}", tr!("Cannot read {file}: {cause}.", file = shown(.0), cause = .1))]
    Read(PathBuf, io::Error),
    #[error("{}", tr!("Cannot write {file}: {cause}.", file = shown(.0), cause = .1))]
    Write(PathBuf, io::Error),
    #[error("{}", tr!(
        "{file} is larger than {mib} MiB, the most that NetDot reads.",
        file = shown(.0),
        mib = MAX_FILE_MIB
    ))]
    TooLarge(PathBuf),
    #[error("{}", tr!(
        "{file} is damaged: {cause}.",
        file = shown(.0),
        cause = printable(&.1.to_string()).trim_end_matches(['.', '。'])
    ))]
    Damaged(PathBuf, Later),
    #[error("{}", tr!("{file} is in format {version}, which needs a newer NetDot.", file = shown(.0), version = .1))]
    Newer(PathBuf, u32),
    #[error("{}", tr!("{file} is in use by another copy of NetDot.", file = shown(.0)))]
    InUse(PathBuf),
    #[error("{}", tr!(
        "Another copy of NetDot has changed this study, so this is not saved. Open the game again to go on from there."
    ))]
    StudyChanged,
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
    let read = writing::patiently(|| {
        bytes.clear();
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)
    });
    if read.map_err(|error| StoreError::Read(path.into(), error))? as u64 > limit {
        return Err(StoreError::TooLarge(path.into()));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// `None` if there is no such file. One that may be there but cannot be reached is still an error.
fn if_present<T>(read: Result<T, StoreError>) -> Result<Option<T>, StoreError> {
    use io::ErrorKind::{NotADirectory, NotFound};
    match read {
        Err(StoreError::Read(_, error)) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        read => read.map(Some),
    }
}

/// Held until the file is dropped, or its process ends in any way.
fn lock(path: &Path, guarded: &Path) -> Result<File, StoreError> {
    let unwritable = |error| StoreError::Write(guarded.into(), error);
    let file = lock_file(path).map_err(unwritable)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(fs::TryLockError::WouldBlock) => Err(StoreError::InUse(guarded.into())),
        Err(fs::TryLockError::Error(error)) => Err(unwritable(error)),
    }
}

/// The same, for a lock beside `guarded` that nobody holds for long.
fn wait_for_lock(guarded: &Path) -> Result<File, StoreError> {
    let locked = lock_file(&guarded.with_extension("lock")).and_then(|file| file.lock().map(|()| file));
    locked.map_err(|error| StoreError::Write(guarded.into(), error))
}

fn lock_file(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::create(path)
}

/// The files in `folder` with this extension, newest first, since their names start with the time.
fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, StoreError> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|error| StoreError::Read(folder.into(), error))?,
    };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort_by(|a, b| b.cmp(a));
    Ok(paths)
}

/// Where the file of this name is, in this folder of the home.
fn path_of(label: Label, folder: &str, extension: &str) -> Result<PathBuf, StoreError> {
    let name = format!("{}-{:08x}.{extension}", label.date().strftime("%Y-%m-%d-%H%M%S"), label.salt);
    Ok(home()?.join(folder).join(name))
}

/// Removes what programs that were killed in the middle of a write left behind.
pub fn tidy() {
    let Ok(home) = home() else { return };
    bookmarks::remove_stray_locks(&home);
    for folder in [home.join(bookmarks::FOLDER), home.join(games::FOLDER), home.join(studies::FOLDER), home] {
        writing::remove_abandoned_drafts(&folder);
    }
}
