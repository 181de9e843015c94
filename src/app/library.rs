//! Past games, and those in a file or on the clipboard, a page at a time.

use std::path::PathBuf;
use std::sync::Arc;

use crate::record::Record;
use crate::session::SystemError;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Saved,
    Pasted(Arc<str>),
    /// The user's own folder.
    Home,
    /// A file or a folder, whichever it turns out to be.
    Path(PathBuf),
    Folder(PathBuf),
}

/// Only the page in view is held; turning it reads the source again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shelf {
    /// `Folder` for any folder, so that `Path` is a file here.
    pub source: Source,
    /// Counted from 0.
    pub page: usize,
    pub rows: Vec<Row>,
    pub has_more: bool,
}

/// A saved game has its path, by which it can be deleted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Game(Box<Record>, Option<PathBuf>),
    Unreadable(SystemError, Option<PathBuf>),
    Parent(PathBuf),
    Folder(PathBuf),
    File(PathBuf),
}

impl Shelf {
    pub const PAGE_SIZE: usize = 30;

    /// Whether its rows are the games of one file or text.
    pub fn is_import(&self) -> bool {
        matches!(self.source, Source::Pasted(_) | Source::Path(_))
    }
}
