//! The files of one session: its bookmark, and a record for each of its games.
//!
//! A kill may come between any two writes, so their order is fixed:
//! 1. The bookmark, which names the record. Resuming then goes on with that record, and starts no second one.
//! 2. The record, as far as the stored bookmark has come. Resuming rewrites it from there, and so never shortens it.
//! 3. Only when both have the game's last state is the bookmark removed, or given to the next game.

use std::collections::VecDeque;
use std::time::Instant;

use super::lane::Lane;
use crate::app::disk::{BookmarkJob, FileJob, Job, Kept};
use crate::app::label::Label;
use crate::record::Record;
use crate::session::{Bookmark, MatchKey, Progress, Route, SystemError};

/// Games that may wait for a disk that fails. Past that, the older ones are given up.
const MAX_CHAPTERS: usize = 100;

/// As many as a spectator's session remembers.
const LABELS_REMEMBERED: usize = 256;

/// The latest state of one game, or of a seat that waits for its game.
struct Chapter {
    /// `None` until the session has a game for it.
    key: Option<MatchKey>,
    record: Label,
    progress: Option<Progress>,
    route: Option<Route>,
    /// The seat has been given up. The route is kept, as the bookmark takes the last state before it goes.
    is_spent: bool,
}

impl Chapter {
    fn blank(record: Label) -> Chapter {
        Chapter { key: None, record, progress: None, route: None, is_spent: false }
    }

    /// Whether there is anything to come back for, once the record is saved.
    fn is_open(&self) -> bool {
        let is_unfinished = self.progress.as_ref().is_none_or(|progress| progress.outcome.is_none());
        !self.is_spent && self.route.as_ref().is_some_and(|route| is_unfinished || route.leads_further())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum File {
    Untouched,
    /// We have its lock, but no write has succeeded.
    Locked,
    Stored,
}

enum Underway {
    Save(Option<Progress>),
    Parting,
}

pub struct Dossier {
    pub label: Label,
    /// The first is being stored, and the last is the session's present.
    chapters: VecDeque<Chapter>,
    labels: VecDeque<(MatchKey, Label)>,
    misses: u32,
    has_ended: bool,

    file: File,
    bookmarking: Lane,
    underway: Option<Underway>,
    /// What the first chapter's record may say.
    record: Option<Record>,
    recording: Lane,
}

impl Dossier {
    pub fn new(label: Label) -> Dossier {
        Dossier {
            label,
            chapters: [Chapter::blank(label)].into(),
            labels: VecDeque::new(),
            misses: 0,
            has_ended: false,
            file: File::Untouched,
            bookmarking: Lane::default(),
            underway: None,
            record: None,
            recording: Lane::default(),
        }
    }

    /// Goes on with a bookmark that has been opened. Its record may lag behind it, and is brought up to date.
    pub fn reopen(Kept { file, record, misses, bookmark: Bookmark { progress, route } }: Kept) -> Dossier {
        let chapter = Chapter { progress: progress.clone(), route: Some(route), ..Chapter::blank(record) };
        let mut dossier = Dossier { chapters: [chapter].into(), misses, file: File::Stored, ..Dossier::new(file) };
        dossier.allow_record(progress);
        dossier
    }

    /// Takes the session's present state. `fresh` makes a label for a game that has none yet.
    pub fn note(&mut self, game: Option<(MatchKey, Progress)>, route: Option<Route>, fresh: impl FnOnce() -> Label) {
        let (key, progress) = game.unzip();
        let last = self.chapters.back_mut().expect("a session has a chapter");
        let awaits_its_game = last.key.is_none() && !(last.is_spent && last.route.is_some());
        if last.key != key && !awaits_its_game {
            last.is_spent |= route.is_none();
            self.chapters.push_back(Chapter::blank(self.label));
            if self.chapters.len() > MAX_CHAPTERS {
                self.chapters.remove(1);
            }
        }

        let is_being_stored = self.chapters.len() == 1;
        let last = self.chapters.back_mut().expect("a session has a chapter");
        if let Some(key) = key.filter(|_| last.key.is_none()) {
            if last.progress.is_none() {
                let known = self.labels.iter().find(|(known, _)| *known == key).map(|&(_, label)| label);
                last.record = known.unwrap_or_else(fresh);
            }
            self.labels.push_front((key, last.record));
            self.labels.truncate(LABELS_REMEMBERED);
        }
        let has_changed = last.progress != progress || route.is_some() && last.route != route;
        (last.key, last.progress, last.is_spent) = (key, progress, route.is_none());
        last.route = route.or(last.route.take());
        self.bookmarking.is_stale |= has_changed && is_being_stored;
    }

    /// Why a game that should be there to resume is not stored as it stands.
    pub fn unsaved_seat(&self) -> Option<&SystemError> {
        self.bookmarking.failure.as_ref().filter(|_| self.chapters.back().is_some_and(Chapter::is_open))
    }

    pub fn misses(&self) -> u32 {
        self.misses
    }

    pub fn set_misses(&mut self, misses: u32) {
        self.bookmarking.is_stale |= std::mem::replace(&mut self.misses, misses) != misses;
    }

    /// The player does not want to come back.
    pub fn discard(&mut self) {
        self.chapters.iter_mut().for_each(|chapter| chapter.is_spent = true);
    }

    /// The session has closed. What failed so far gets another try at once, as the program may be about to exit.
    pub fn end(&mut self) {
        (self.has_ended, self.bookmarking.retry_at, self.recording.retry_at) = (true, None, None);
    }

    pub fn poll_job(&mut self, now: Instant) -> Option<Job> {
        loop {
            let chapter = self.chapters.front()?;
            let is_open = chapter.is_open();
            let needs_bookmark = chapter.route.is_some() && (is_open || self.file == File::Stored);
            if !needs_bookmark && !self.bookmarking.is_busy {
                self.bookmarking = Lane::default();
                self.allow_record(chapter.progress.clone());
            } else if self.file != File::Stored && !self.bookmarking.is_busy {
                self.bookmarking.is_stale = true;
            }
            if let Some(job) = self.poll_save(now).or_else(|| self.poll_record(now)) {
                return Some(job);
            }
            if !self.bookmarking.is_settled() || !self.recording.is_settled() {
                return None;
            }

            let is_last = self.chapters.len() == 1;
            if self.file != File::Untouched && !is_open {
                return Some(self.part_with_file(BookmarkJob::Remove));
            }
            if is_last && !self.has_ended {
                return None;
            }
            if is_last && self.file != File::Untouched {
                self.chapters.clear();
                return Some(self.part_with_file(BookmarkJob::Release));
            }
            self.chapters.pop_front();
            (self.record, self.bookmarking.is_stale) = (None, true);
        }
    }

    pub fn handle_bookmark(&mut self, result: Result<(), SystemError>, now: Instant) {
        let Some(Underway::Save(progress)) = self.underway.take() else {
            // A bookmark that stays behind is only offered once more.
            return self.bookmarking.finish(Ok(()), now);
        };
        if result.is_ok() {
            self.file = File::Stored;
        }
        // With no bookmark on the disk, nothing could be resumed that the record is ahead of.
        if result.is_ok() || self.file != File::Stored {
            self.allow_record(progress);
        }
        self.bookmarking.finish(result, now);
    }

    /// Whether the record of this name is being written for this dossier.
    pub fn is_recording(&self, label: Label) -> bool {
        self.recording.is_busy && self.chapters.front().is_some_and(|chapter| chapter.record == label)
    }

    pub fn handle_record(&mut self, result: Result<(), SystemError>, now: Instant) {
        self.recording.finish(result, now);
    }

    /// Whether the session's present state can be found again after a kill. `None` while that is not known yet.
    pub fn is_present_stored(&self) -> Option<bool> {
        let is_present_first = self.chapters.len() == 1;
        if is_present_first && self.bookmarking.is_settled() {
            return Some(true);
        }
        let is_blocked = self.bookmarking.failure.is_some() || !is_present_first && self.recording.failure.is_some();
        is_blocked.then_some(false)
    }

    pub fn failure(&self) -> Option<&SystemError> {
        self.bookmarking.failure.as_ref().or(self.recording.failure.as_ref())
    }

    pub fn is_busy(&self) -> bool {
        self.bookmarking.is_busy || self.recording.is_busy
    }

    pub fn is_closed(&self) -> bool {
        self.chapters.is_empty() && !self.is_busy()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.bookmarking.retry_at.into_iter().chain(self.recording.retry_at).min()
    }

    fn allow_record(&mut self, progress: Option<Progress>) {
        let date = self.chapters.front().map(|chapter| chapter.record.date());
        let record = progress.map(|progress| progress.record(date));
        if record.is_some() && record != self.record {
            (self.record, self.recording.is_stale) = (record, true);
        }
    }

    fn poll_save(&mut self, now: Instant) -> Option<Job> {
        let chapter = self.chapters.front()?;
        let route = chapter.route.as_ref().filter(|_| self.bookmarking.begin(now))?;
        let bookmark = Bookmark { progress: chapter.progress.clone(), route: route.clone() };
        self.underway = Some(Underway::Save(chapter.progress.clone()));
        if self.file == File::Untouched {
            self.file = File::Locked;
        }
        let kept = Kept { file: self.label, record: chapter.record, misses: self.misses, bookmark };
        Some(Job::Bookmark(BookmarkJob::Save(kept.into())))
    }

    fn poll_record(&mut self, now: Instant) -> Option<Job> {
        let label = self.chapters.front()?.record;
        let record = self.record.as_ref().filter(|_| self.recording.begin(now))?;
        // A game with no move is not worth a record, but one whose moves were all taken back must say so.
        let only_if_present = record.game.plies().is_empty();
        Some(Job::File(FileJob::SaveRecord { label, record: record.clone().into(), only_if_present }))
    }

    fn part_with_file(&mut self, job: fn(Label) -> BookmarkJob) -> Job {
        (self.file, self.underway, self.bookmarking.is_busy) = (File::Untouched, Some(Underway::Parting), true);
        Job::Bookmark(job(self.label))
    }
}
