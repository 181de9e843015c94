//! One page of past games, of the games in a file or a text, or of a folder.

use std::path::{Path, PathBuf};

use super::{StoreError, games, import};
use crate::app::{Row, Shelf, Source};
use crate::record::{self, Record};
use crate::session::SystemError;

pub fn read(source: Source, page: usize) -> Result<Shelf, StoreError> {
    let source = match source {
        Source::Home => Source::Folder(std::env::home_dir().unwrap_or_else(|| "/".into())),
        Source::Path(path) if path.is_dir() => Source::Folder(path),
        source => source,
    };
    let mut rows: Vec<Row> = match &source {
        Source::Saved => paged(games::list()?, page).map(|path| game_row(games::load(&path), Some(path))).collect(),
        Source::Pasted(text) => paged(record::read_all(text), page).map(|read| game_row(read, None)).collect(),
        Source::Path(file) => paged(import::read_games(file)?, page).map(|read| game_row(read, None)).collect(),
        Source::Folder(folder) => paged(folder_rows(folder)?, page).collect(),
        Source::Home => unreachable!("it has become a folder"),
    };
    let has_more = rows.len() > Shelf::PAGE_SIZE;
    rows.truncate(Shelf::PAGE_SIZE);
    Ok(Shelf { source, page, rows, has_more })
}

/// One more than a page, if there is a next page.
fn paged<T>(all: impl IntoIterator<Item = T>, page: usize) -> impl Iterator<Item = T> {
    all.into_iter().skip(page * Shelf::PAGE_SIZE).take(Shelf::PAGE_SIZE + 1)
}

fn game_row(read: Result<Record, impl ToString>, path: Option<PathBuf>) -> Row {
    match read {
        Ok(record) => Row::Game(record.into(), path),
        Err(error) => Row::Unreadable(SystemError::of(error), path),
    }
}

fn folder_rows(folder: &Path) -> Result<Vec<Row>, StoreError> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let entries = folder.read_dir().map_err(|error| StoreError::Read(folder.into(), error))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !name(path).starts_with('.') && (path.is_dir() || path.is_file()));
    paths.sort_by_cached_key(|path| (!path.is_dir(), name(path)));
    let row = |path: PathBuf| if path.is_dir() { Row::Folder(path) } else { Row::File(path) };
    let up = folder.parent().map(|parent| Row::Parent(parent.into()));
    Ok(up.into_iter().chain(paths.into_iter().map(row)).collect())
}
