//! The journal's own thread, so that the poll thread never waits for the disk.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use mio::Waker;

use crate::ids::Token;
use crate::store::StoreError;
use crate::store::journal::{Changes, Journal};
use crate::table::SavedTable;
use crate::wire::LinkId;

/// One commit, and then the look-ups that must see it.
#[derive(Default)]
pub struct Work {
    pub changes: Changes,
    pub recalls: Vec<(LinkId, Token)>,
}

impl Work {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.recalls.is_empty()
    }
}

pub type Recalled = Vec<(LinkId, Token, Option<SavedTable>)>;

pub struct Committer {
    work: Sender<Work>,
    results: Receiver<Result<Recalled, StoreError>>,
    thread: std::thread::JoinHandle<()>,
}

impl Committer {
    pub fn spawn(mut journal: Journal, waker: Arc<Waker>) -> Committer {
        let ((work, inbox), (outbox, results)) = (mpsc::channel::<Work>(), mpsc::channel());
        let thread = std::thread::spawn(move || {
            for Work { changes, recalls } in inbox {
                let stored = journal.commit(&changes);
                // One damaged game of the past is no reason to stop those in play.
                let find = |token| journal.recall(token).inspect_err(|error| tracing::error!("{error}")).ok()?;
                let result =
                    stored.map(|()| recalls.into_iter().map(|(link, token)| (link, token, find(token))).collect());
                // Neither can fail while the server is there to care.
                let _ = outbox.send(result);
                let _ = waker.wake();
            }
        });
        Committer { work, results, thread }
    }

    pub fn submit(&self, work: Work) {
        self.work.send(work).expect("the journal's thread runs until `finish`");
    }

    /// The result of the oldest work, if it is done or `wait` says to wait for it.
    pub fn result(&self, wait: bool) -> Option<Result<Recalled, StoreError>> {
        if wait { self.results.recv().ok() } else { self.results.try_recv().ok() }
    }

    /// Closes the journal, leaving it as one file.
    pub fn finish(self) {
        drop(self.work);
        self.thread.join().expect("the journal's thread does not panic");
    }
}
