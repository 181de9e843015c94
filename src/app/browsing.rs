//! Finding a game among the past ones, in a file or in a base.

use std::sync::Arc;

use super::{App, Collection, FileJob, Loaded, Loading, Message, Output, Page, Row, Search, Shelf, Source};
use crate::session::SystemError;
use crate::wire::native::Refusal;

/// Of a pasted text; a file has the store's limit.
const MAX_PASTE_MIB: usize = 1;

#[derive(Default)]
pub(super) struct Browsing {
    /// Of the latest load. An answer to an earlier one may still arrive.
    number: u64,
    loading: Option<Collection>,
    open: Option<Box<Loaded>>,
}

pub(super) fn check_paste(text: &str) -> Result<(), Refusal> {
    if text.len() > MAX_PASTE_MIB << 20 { Err(Refusal::PasteTooLong { mib: MAX_PASTE_MIB }) } else { Ok(()) }
}

impl App {
    pub(super) fn browse(&mut self, source: Source) {
        self.view.hush();
        self.stop_loading();
        self.show_page(source, 0);
    }

    pub(super) fn turn_page(&mut self, by: isize) {
        let Shelf { source, page, .. } = &*self.view.shelf;
        self.show_page(source.clone(), page.saturating_add_signed(by));
    }

    pub(super) fn show_shelf(&mut self, shelf: Shelf) {
        match shelf.source {
            // The player may have moved on meanwhile.
            _ if self.view.page != Page::Games => {}
            Source::Path(file) => self.load(Collection::File(file)),
            _ => self.view.shelf = shelf.into(),
        }
    }

    pub(super) fn open_row(&mut self, row: Row) {
        match row {
            Row::Game(record, _) => self.open_study(*record, None),
            Row::Unreadable(error, _) => self.show_error(error),
            Row::Parent(path) | Row::Folder(path) | Row::File(path) => self.browse(Source::Path(path)),
        }
    }

    pub(super) fn load(&mut self, collection: Collection) {
        self.view.hush();
        self.browsing.number += 1;
        (self.browsing.loading, self.view.loading) = (Some(collection.clone()), Some(Loading::default()));
        self.outputs.push_back(Output::Load(Some((self.browsing.number, collection))));
    }

    pub(super) fn stop_loading(&mut self) {
        self.view.loading = None;
        if self.browsing.loading.take().is_some() {
            self.outputs.push_back(Output::Load(None));
        }
    }

    pub(super) fn handle_loading(&mut self, number: u64, progress: Loading) {
        if number == self.browsing.number && self.browsing.loading.is_some() {
            self.view.loading = Some(progress);
        }
    }

    /// One game is opened at once, and leaves the base that is open as it is.
    pub(super) fn handle_loaded(&mut self, number: u64, result: Result<Box<Loaded>, SystemError>) {
        let Some(collection) = self.browsing.loading.take_if(|_| number == self.browsing.number) else { return };
        self.view.loading = None;
        let mut loaded = match result {
            Ok(loaded) => loaded,
            Err(error) => return self.show_error(error),
        };
        let is_one_text = matches!(collection, Collection::File(_) | Collection::Pasted(_));
        match (loaded.base.len(), loaded.unreadable) {
            (0, 0) => self.view.say(Message::Refused(Refusal::HoldsNoGame)),
            (0, 1) => self.show_error(loaded.errors.remove(0)),
            (1, 0) if is_one_text => loaded.base.games("", None).for_each(|only| self.open_study(only.clone(), None)),
            (games, unreadable) => {
                let player = String::new();
                self.view.search =
                    Some(Search { collection, games, unreadable, player, is_at_position: false, matches: 0 });
                self.browsing.open = Some(loaded);
                self.search_again();
                // Whoever came from a study wants to see what the base says about it.
                if self.view.study.is_some() {
                    self.view.page = Page::Study;
                }
            }
        }
    }

    pub(super) fn search(&mut self, change: impl FnOnce(&mut Search)) {
        if let Some(search) = &mut self.view.search {
            change(search);
            self.search_again();
        }
    }

    /// Gives the study the base's figures for its position, once for each position.
    pub(super) fn follow_study_in_base(&mut self) {
        let Some((loaded, search)) = self.browsing.open.as_ref().zip(self.view.search.as_ref()) else { return };
        if let Some(studying) = self.view.study.as_mut().filter(|studying| studying.statistics.is_none()) {
            let statistics = loaded.base.statistics(&search.player, studying.game.position());
            Arc::make_mut(studying).statistics = Some(statistics);
        }
    }

    fn search_again(&mut self) {
        if let Some(studying) = &mut self.view.study {
            Arc::make_mut(studying).statistics = None;
        }
        self.show_page(Source::Base, 0);
    }

    fn show_page(&mut self, source: Source, page: usize) {
        if source != Source::Base {
            return self.ask_disk(FileJob::ReadShelf(source, page));
        }
        let Some((loaded, search)) = self.browsing.open.as_ref().zip(self.view.search.as_mut()) else { return };
        search.is_at_position &= self.view.study.is_some();
        let position = self.view.study.as_ref().filter(|_| search.is_at_position).map(|it| it.game.position());
        let games: Vec<_> = loaded.base.games(&search.player, position).collect();
        search.matches = games.len();
        let errors = loaded.errors.iter().filter(|_| search.matches == search.games).map(Err);
        let shelf = Shelf::of(source, page, games.into_iter().map(Ok).chain(errors), |read| match read {
            Ok(record) => Row::Game(record.clone().into(), None),
            Err(error) => Row::Unreadable(error.clone(), None),
        });
        self.view.shelf = shelf.into();
    }
}
