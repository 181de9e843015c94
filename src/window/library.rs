//! The list of past games, of the games in a file, or of the files in a folder.

use std::path::Path;
use std::sync::Arc;

use jiff::tz::TimeZone;
use slint::{ComponentHandle, SharedString};

use super::models::{has_changed, model, row, shared};
use super::remote::Remote;
use super::ui::{self, App, Item, Library};
use crate::app::{Gesture, Row, Shelf, Source, View};
use crate::text::{Name, printable};

#[derive(Default)]
pub struct LibraryPage {
    shelf: Arc<Shelf>,
}

impl LibraryPage {
    pub fn connect(ui: &App, remote: &Remote) -> LibraryPage {
        let library = ui.global::<Library>();
        library.on_show_saved(remote.always(Gesture::Browse(Source::Saved)));
        library.on_browse(remote.always(Gesture::Browse(Source::Home)));
        library.on_open_path(
            remote.given(|_, _, typed: SharedString| Some(Gesture::Browse(Source::Path(typed.trim().into())))),
        );
        library.on_paste(
            remote.given(|_, _, text: SharedString| Some(Gesture::Browse(Source::Pasted(text.as_str().into())))),
        );
        library.on_turn_page(remote.given(|_, _, by: i32| Some(Gesture::TurnPage(by as isize))));
        library.on_open(
            remote.given(|_, view, index| Some(Gesture::OpenRow(row(&view.shelf.rows, index)?.clone().into()))),
        );
        library.on_delete(remote.given(|_, view, index| match row(&view.shelf.rows, index)? {
            Row::Game(_, path) | Row::Unreadable(_, path) => path.clone().map(Gesture::Delete),
            _ => None,
        }));
        LibraryPage::default()
    }

    pub fn show(&mut self, ui: &App, view: &View) {
        if !has_changed(&mut self.shelf, &view.shelf) {
            return;
        }
        let (library, shelf) = (ui.global::<Library>(), &view.shelf);
        let (kind, place) = match &shelf.source {
            Source::Saved => (ui::Shelf::Saved, String::new()),
            Source::Folder(folder) => (ui::Shelf::Folder, printable(&folder.to_string_lossy())),
            _ => (ui::Shelf::Imported, String::new()),
        };
        library.set_shelf(kind);
        library.set_place(shared(place));
        library.set_has_less(shelf.page > 0);
        library.set_has_more(shelf.has_more);
        library.set_items(model(shelf.rows.iter().map(item)));
    }
}

fn item(row: &Row) -> Item {
    let file_name = |path: &Path| printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let (title, detail) = match row {
        Row::Game(record, _) => {
            let date = record.local_date(TimeZone::system()).map(|date| format!("{date} · ")).unwrap_or_default();
            let [one, two] = record.names.each_ref().map(Name::brief);
            (record.result(), format!("{date}{one} – {two}\n{}", record.game.variant().title()))
        }
        Row::Unreadable(error, _) => ("Cannot be read".into(), error.to_string().replacen(": ", ":\n", 1)),
        Row::Parent(_) => ("../".into(), String::new()),
        Row::Folder(path) => (format!("{}/", file_name(path)), String::new()),
        Row::File(path) => (file_name(path), String::new()),
    };
    Item { title: title.into(), detail: detail.into(), is_open: true }
}
