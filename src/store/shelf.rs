//! One page of past games, of studies, or of a folder.

use std::path::{Path, PathBuf};

use super::{StoreError, games, studies};
use crate::app::{Row, Shelf, Source};
use crate::record::Record;
use crate::session::SystemError;

pub fn read(source: Source, page: usize) -> Result<Shelf, StoreError> {
    let source = match source {
        Source::Home => Source::Folder(std::env::home_dir().unwrap_or_else(|| "/".into())),
        Source::Path(path) if path.is_dir() => Source::Folder(path),
        source => source,
    };
    Ok(match source.clone() {
        Source::Saved => Shelf::of(source, page, games::list()?, |path| game_row(games::load(&path), path)),
        Source::Studies => {
            Shelf::of(source, page, studies::list()?, |path| game_row(studies::load(&path).map(|it| it.record), path))
        }
        Source::Folder(folder) => {
            let row = |path: PathBuf| if path.is_dir() { Row::Folder(path) } else { Row::File(path) };
            let up = folder.parent().map(|parent| Row::Parent(parent.into()));
            Shelf::of(source, page, up.into_iter().chain(entries(&folder)?.into_iter().map(row)), |row| row)
        }
        Source::Path(_) | Source::Home | Source::Base => Shelf { source, ..Shelf::default() },
    })
}

/// The folders in `folder` and then its files, by name, without the hidden ones.
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>, StoreError> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let entries = folder.read_dir().map_err(|error| StoreError::Read(folder.into(), error))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !name(path).starts_with('.') && (path.is_dir() || path.is_file()));
    paths.sort_by_cached_key(|path| (!path.is_dir(), name(path)));
    Ok(paths)
}

fn game_row(read: Result<Record, StoreError>, path: PathBuf) -> Row {
    match read {
        Ok(record) => Row::Game(record.into(), Some(path)),
        Err(error) => Row::Unreadable(SystemError::of(error), Some(path)),
    }
}
