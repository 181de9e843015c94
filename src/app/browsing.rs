//! Finding a game among the past ones or in a file, and reviewing it.

use std::sync::Arc;

use super::{App, Control, FileJob, Launch, Message, Moment, Output, Page, Reviewing, Row, Shelf, Source};
use crate::engine::review::Verdict;
use crate::record::Record;
use crate::wire::native::Refusal;

/// Of a pasted text; a file has the store's limit.
const MAX_PASTE_MIB: usize = 1;

impl App {
    pub(super) fn browse(&mut self, source: Source) {
        if matches!(&source, Source::Pasted(text) if text.len() > MAX_PASTE_MIB << 20) {
            return self.view.say(Message::Refused(Refusal::PasteTooLong { mib: MAX_PASTE_MIB }));
        }
        self.view.hush();
        self.ask_disk(FileJob::ReadShelf(source, 0));
    }

    pub(super) fn turn_page(&mut self, by: isize) {
        let Shelf { source, page, .. } = &*self.view.shelf;
        self.ask_disk(FileJob::ReadShelf(source.clone(), page.saturating_add_signed(by)));
    }

    pub(super) fn show_shelf(&mut self, shelf: Shelf) {
        // The player may have moved on meanwhile.
        if self.view.page != Page::Games {
            return;
        }
        match shelf.rows.as_slice() {
            [] if shelf.is_import() && shelf.page == 0 => self.view.say(Message::Refused(Refusal::HoldsNoGame)),
            [only] if shelf.is_import() && shelf.page == 0 => self.open_row(only.clone()),
            _ => self.view.shelf = shelf.into(),
        }
    }

    pub(super) fn open_row(&mut self, row: Row) {
        match row {
            Row::Game(record, _) => self.open_review(*record),
            Row::Unreadable(error, _) => self.show_error(error),
            Row::Parent(path) | Row::Folder(path) | Row::File(path) => self.browse(Source::Path(path)),
        }
    }

    pub(super) fn review_shown(&mut self) {
        if let Some(shown) = self.view.shown.as_ref().filter(|_| self.view.controls().review == Control::Enabled) {
            self.open_review(shown.progress().record(None));
        }
    }

    pub(super) fn in_review(&mut self, change: impl FnOnce(&mut Reviewing)) {
        if let Some(review) = &mut self.view.review {
            change(Arc::make_mut(review));
        }
    }

    pub(super) fn handle_verdict(&mut self, number: u64, verdict: Verdict) {
        self.in_review(|review| {
            if review.number == number {
                review.verdicts[verdict.index] = Some(verdict);
            }
        });
    }

    /// The player takes the side to move, against the computer.
    pub(super) fn play_on(&mut self, now: Moment) {
        let Some(game) = self.view.review.as_ref().map(|review| review.game()) else { return };
        if let Some(you) = game.position().turn() {
            self.launch(Launch::New(self.view.form.against_computer(game, you.other())), now);
        }
    }

    fn open_review(&mut self, record: Record) {
        self.view.close_review();
        self.view.hush();
        (self.last_review, self.is_judging) = (self.last_review + 1, true);
        self.outputs.push_back(Output::Judge(Some((self.last_review, record.game.clone()))));
        let came_from = std::mem::replace(&mut self.view.page, Page::Review);
        self.view.review = Some(Reviewing::new(self.last_review, record, came_from).into());
    }
}
