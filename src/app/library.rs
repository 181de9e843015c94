//! Past games, studies, folders and bases, a page at a time.

use std::path::PathBuf;
use std::sync::Arc;

use crate::record::Record;
use crate::session::SystemError;
use crate::study::Base;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Saved,
    Studies,
    /// The user's own folder.
    Home,
    /// A file or a folder, whichever it turns out to be.
    Path(PathBuf),
    Folder(PathBuf),
    /// The base that is open.
    Base,
}

/// Only the page in view is held; turning it reads the source again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shelf {
    /// `Folder` for any folder, so that `Path` is a file here. A file has no rows until it is loaded as a base.
    pub source: Source,
    /// Counted from 0.
    pub page: usize,
    pub rows: Vec<Row>,
    pub has_more: bool,
}

/// A saved game or study has its path, by which it can be deleted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Game(Box<Record>, Option<PathBuf>),
    Unreadable(SystemError, Option<PathBuf>),
    Parent(PathBuf),
    Folder(PathBuf),
    File(PathBuf),
}

/// Games to load as a base.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Collection {
    Saved,
    File(PathBuf),
    /// Every file in it.
    Folder(PathBuf),
    Pasted(Arc<str>),
}

/// How far loading has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loading {
    pub read: usize,
    pub indexed: usize,
}

#[derive(Debug, Default)]
pub struct Loaded {
    pub base: Base,
    /// The first of the games and files that could not be read.
    pub errors: Vec<SystemError>,
    /// How many there are in all.
    pub unreadable: usize,
}

/// The base that is open, and what is being looked for in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    pub collection: Collection,
    pub games: usize,
    pub unreadable: usize,
    /// As typed.
    pub player: String,
    /// Only the games that went through the position on the board.
    pub is_at_position: bool,
    pub matches: usize,
}

impl Shelf {
    pub const PAGE_SIZE: usize = 30;

    /// One page of `all`. Only its own entries are made into rows.
    pub fn of<T>(source: Source, page: usize, all: impl IntoIterator<Item = T>, row: impl FnMut(T) -> Row) -> Shelf {
        let mut rest = all.into_iter().skip(page.saturating_mul(Shelf::PAGE_SIZE));
        let rows = rest.by_ref().take(Shelf::PAGE_SIZE).map(row).collect();
        Shelf { source, page, rows, has_more: rest.next().is_some() }
    }
}
