//! An app, run by a script on a disk that answers at once.

use std::net::SocketAddr;
use std::time::Instant;

use netdot::app::{
    App, BookmarkJob, Done, FileJob, Input, Job, Kept, Launch, Memory, Moment, Opening, Options, Output,
};
use netdot::ids::Fingerprint;
use netdot::session::{Closure, Effect, Event, Notice, Plan, SystemError};
use netdot::wire::{LinkEvent, LinkId, Listener};

use crate::script::{self, Step};

struct Program {
    app: App,
    now: Moment,
    bookmark: Option<Box<Kept>>,
    is_disk_full: bool,
    has_exited: bool,
}

/// `connected` is the event by which this kind of session gets a link.
pub fn drive(plan: Plan, bytes: &[u8], connected: fn(LinkId) -> LinkEvent) {
    let now = Moment { instant: Instant::now(), date: Default::default() };
    let app = start(Launch::New(plan), now);
    let mut program = Program { app, now, bookmark: None, is_disk_full: false, has_exited: false };
    let mut links = [LinkId(1); 4];
    program.perform();
    for (step, fresh) in script::steps(bytes).zip(2..) {
        match step {
            Step::Restart => program.resume(),
            _ if program.has_exited => {}
            Step::Connect(slot) => {
                links[slot] = LinkId(fresh);
                program.handle(Input::Link(connected(links[slot])));
            }
            Step::Hangup(slot, how) => program.handle(Input::Link(LinkEvent::Ended(links[slot], how))),
            Step::Line(slot, line) => program.handle(Input::Link(LinkEvent::Line(links[slot], line))),
            Step::Order(order) if program.app.wants_order() => program.handle(Input::Order(order)),
            Step::Order(_) => {}
            Step::Wait(time) => program.now.instant += time,
            Step::ToggleDisk => program.is_disk_full = !program.is_disk_full,
        }
        assert!((0..10).any(|_| program.wake()), "a timer spins");
    }
}

fn start(launch: Launch, now: Moment) -> App {
    App::new(Opening::Play(launch), Options::CONSOLE, Memory::default(), Box::new(script::counting), now)
}

impl Program {
    fn handle(&mut self, input: Input) {
        self.app.handle(input, self.now);
        self.perform();
    }

    /// Says whether the app has nothing more to do for now.
    fn wake(&mut self) -> bool {
        self.app.handle_timeout(self.now);
        self.perform();
        self.has_exited || self.app.deadline().is_none_or(|at| at > self.now.instant)
    }

    fn resume(&mut self) {
        if let Some(kept) = &self.bookmark {
            (self.app, self.has_exited) = (start(Launch::Resume(kept.file), self.now), false);
            self.perform();
        }
    }

    fn perform(&mut self) {
        while let Some(output) = self.app.poll_output() {
            match output {
                Output::Net(Effect::Send(_, line)) => script::check_line(line.strip_suffix('\n').unwrap()),
                Output::Net(Effect::CallSecurely(link)) => {
                    // The key changes now and then.
                    self.app.handle(
                        Input::Link(LinkEvent::Secured(link, Fingerprint::of(&[(link.0 / 16) as u8]))),
                        self.now,
                    );
                }
                Output::Listen(..) => {
                    let bound = SocketAddr::from(([127, 0, 0, 1], 1));
                    let (key, networks) = (Fingerprint::of(&[]), Vec::new());
                    let listener = Listener { bound, addresses: vec![bound], web: None, key, networks };
                    self.app.handle(Input::Listening(Ok(listener)), self.now);
                }
                Output::Disk(job) => {
                    let done = self.store(job);
                    self.app.handle(Input::Done(done), self.now);
                }
                Output::Event(event) => check_words(event),
                Output::Exit(_) => self.has_exited = true,
                _ => {}
            }
        }
    }

    fn store(&mut self, job: Job) -> Done {
        let written = if self.is_disk_full { Err(SystemError::of("The disk is full.")) } else { Ok(()) };
        match job {
            Job::Bookmark(BookmarkJob::Open(file)) => Done::Opened(file, Ok(self.bookmark.clone().unwrap())),
            Job::Bookmark(BookmarkJob::Save(kept)) => {
                let file = kept.file;
                self.bookmark = Some(kept).filter(|_| written.is_ok()).or(self.bookmark.take());
                Done::Bookmark(file, written)
            }
            Job::Bookmark(BookmarkJob::Remove(file)) => {
                self.bookmark = None;
                Done::Bookmark(file, Ok(()))
            }
            Job::Bookmark(BookmarkJob::Release(file)) => Done::Bookmark(file, Ok(())),
            Job::File(FileJob::SaveRecord { label, record, .. }) => {
                let read = netdot::record::read_all(&record.to_string()).next().unwrap().unwrap();
                assert_eq!((&read.game, read.outcome), (&record.game, record.outcome));
                Done::Record(label, written)
            }
            Job::File(FileJob::Remember(_)) => Done::Remembered(written),
            other => panic!("a console has no use for {other:?}"),
        }
    }
}

fn check_words(event: Event) {
    let words = match event {
        Event::Notice(Notice::Help) => return,
        Event::Notice(notice) => notice.to_string(),
        Event::Refused(refusal) => refusal.to_string(),
        Event::Closed(Closure::Failed(failure)) => failure.to_string(),
        Event::Over(shown) => shown.outcome.unwrap().sentence(&shown.names, shown.game.position().score()),
        _ => return,
    };
    assert!(!words.contains(char::is_control), "{words:?}");
}
