//! The list of past games, and opening others from a file or the clipboard.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::shell::{Shell, model, moment, shared};
use super::ui::{Item, Library, Page, Screen, Shelf};
use crate::record::{self, Record};
use crate::store::{self, StoreError, games};
use crate::text::{Name, printable};

const PAGE_SIZE: usize = 30;

/// Of a pasted text; a file has the store's limit.
const MAX_PASTE: usize = 1 << 20;

#[derive(Clone)]
enum Source {
    Saved,
    Text(Arc<str>),
    Folder(PathBuf),
}

enum Row {
    Game(Record, Option<PathBuf>),
    Unreadable(String, Option<PathBuf>),
    Folder(PathBuf, String),
    File(PathBuf),
}

/// Only the page in view is held; turning it reads the source again.
#[derive(Default)]
pub struct Shelves {
    open: Option<(Source, usize)>,
    rows: Vec<Row>,
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

impl Source {
    /// One row more than a page, if there is a next page.
    fn read(&self, page: usize) -> Result<Vec<Row>, StoreError> {
        fn paged<T>(all: impl IntoIterator<Item = T>, page: usize) -> impl Iterator<Item = T> {
            all.into_iter().skip(page * PAGE_SIZE).take(PAGE_SIZE + 1)
        }
        let row = |read: Result<Record, String>, path| match read {
            Ok(record) => Row::Game(record, path),
            Err(sentence) => Row::Unreadable(sentence, path),
        };
        Ok(match self {
            Source::Saved => paged(games::list()?, page)
                .map(|path| row(games::load(&path).map_err(|error| error.to_string()), Some(path)))
                .collect(),
            Source::Text(text) => paged(record::read_all(text), page)
                .map(|read| row(read.map_err(|error| error.to_string()), None))
                .collect(),
            Source::Folder(folder) => paged(folder_rows(folder)?, page).collect(),
        })
    }
}

fn folder_rows(folder: &Path) -> Result<Vec<Row>, StoreError> {
    let entries = folder.read_dir().map_err(|error| StoreError::Read(folder.into(), error))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !file_name(path).starts_with('.') && (path.is_dir() || path.is_file()));
    paths.sort_by_cached_key(|path| (!path.is_dir(), file_name(path).to_lowercase()));
    let row = |path: PathBuf| if path.is_dir() { Row::Folder(path.clone(), file_name(&path)) } else { Row::File(path) };
    let up = folder.parent().map(|parent| Row::Folder(parent.into(), "..".into()));
    Ok(up.into_iter().chain(paths.into_iter().map(row)).collect())
}

impl Row {
    fn item(&self) -> Item {
        let (title, detail) = match self {
            Row::Game(record, _) => {
                let date = record.date.map(|date| format!("{} · ", moment(date))).unwrap_or_default();
                let [one, two] = record.names.each_ref().map(Name::brief);
                (record.result(), format!("{date}{one} – {two}\n{}", record.game.variant().title()))
            }
            Row::Unreadable(sentence, _) => ("Cannot be read".into(), sentence.replacen(": ", ":\n", 1)),
            Row::Folder(_, name) => (format!("{name}/"), String::new()),
            Row::File(path) => (file_name(path), String::new()),
        };
        Item { title: title.into(), detail: detail.into(), is_open: true }
    }
}

impl Shell {
    pub fn show_saved(&mut self) {
        self.shelve(Source::Saved, 0);
    }

    pub fn browse(&mut self) {
        self.shelve(Source::Folder(std::env::home_dir().unwrap_or_else(|| "/".into())), 0);
    }

    pub fn open_file(&mut self, path: PathBuf) {
        self.on_disk(move || store::read_text(&path), |shell, text| shell.shelve(Source::Text(text.into()), 0));
    }

    /// A typed path may be a folder or a file.
    pub fn open_path(&mut self, typed: &str) {
        let path = PathBuf::from(typed.trim());
        self.on_disk(
            move || Ok((path.is_dir(), path)),
            |shell, (is_folder, path)| {
                if is_folder { shell.shelve(Source::Folder(path), 0) } else { shell.open_file(path) }
            },
        );
    }

    pub fn paste(&mut self, text: &str) {
        match text.len() {
            0..=MAX_PASTE => self.shelve(Source::Text(text.into()), 0),
            _ => self.say("That is more than 1 MiB of text: open it as a file."),
        }
    }

    pub fn turn_page(&mut self, by: isize) {
        if let Some((source, page)) = self.shelves.open.clone() {
            self.shelve(source, page.saturating_add_signed(by));
        }
    }

    pub fn open_row(&mut self, index: usize) {
        match self.shelves.rows.get(index) {
            Some(Row::Game(record, _)) => self.open_review(record.clone()),
            Some(Row::Unreadable(sentence, _)) => self.say(sentence),
            Some(Row::Folder(path, _)) => self.shelve(Source::Folder(path.clone()), 0),
            Some(Row::File(path)) => self.open_file(path.clone()),
            None => {}
        }
    }

    pub fn delete_row(&mut self, index: usize) {
        if let Some(Row::Game(_, Some(path)) | Row::Unreadable(_, Some(path))) = self.shelves.rows.get(index) {
            let path = path.clone();
            self.on_disk(move || games::delete(&path), |shell, ()| shell.turn_page(0));
        }
    }

    fn shelve(&mut self, source: Source, page: usize) {
        self.say("");
        self.on_disk(
            move || Ok((source.read(page)?, source)),
            move |shell, (rows, source)| shell.show_rows(source, page, rows),
        );
    }

    fn show_rows(&mut self, source: Source, page: usize, mut rows: Vec<Row>) {
        // The player may have started a game meanwhile.
        if !matches!(self.global::<Screen>().get_page(), Page::Games) {
            return;
        }
        let (shelf, place) = match (&source, &rows[..], page) {
            (Source::Text(_), [], 0) => return self.say(record::NO_GAME),
            (Source::Text(_), [Row::Unreadable(sentence, _)], 0) => return self.say(sentence),
            (Source::Text(_), [Row::Game(record, _)], 0) => return self.open_review(record.clone()),
            (Source::Text(_), ..) => (Shelf::Imported, String::new()),
            (Source::Saved, ..) => (Shelf::Saved, String::new()),
            (Source::Folder(folder), ..) => (Shelf::Folder, printable(&folder.to_string_lossy())),
        };
        let library = self.global::<Library>();
        library.set_shelf(shelf);
        library.set_place(shared(place));
        library.set_has_less(page > 0);
        library.set_has_more(rows.len() > PAGE_SIZE);
        rows.truncate(PAGE_SIZE);
        library.set_items(model(rows.iter().map(Row::item)));
        self.shelves = Shelves { open: Some((source, page)), rows };
    }
}
