//! The journal's own thread, so that the poll thread never waits for the disk.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use mio::Waker;

use crate::lobby::{ArchiveQuery, Changes, Commit, Recall, Recalled};
use crate::store::StoreError;
use crate::store::journal::{CommitError, Journal};
use crate::wire::LinkId;

const RUNS: &str = "the journal's thread runs until `finish`";

pub struct Committer {
    commits: Sender<Commit>,
    results: Receiver<Result<Recalled, StoreError>>,
    thread: std::thread::JoinHandle<()>,
}

impl Committer {
    pub fn spawn(mut journal: Journal, waker: Arc<Waker>, stop: &'static AtomicBool) -> Committer {
        let ((commits, inbox), (outbox, results)) = (mpsc::channel::<Commit>(), mpsc::channel());
        let thread = std::thread::spawn(move || {
            for Commit { changes, recalls, queries } in inbox {
                let result = store(&mut journal, &changes, stop).map(|()| look_up(&journal, recalls, queries));
                // Neither can fail while the server is there to care.
                let _ = outbox.send(result);
                let _ = waker.wake();
            }
        });
        Committer { commits, results, thread }
    }

    pub fn submit(&self, commit: Commit) {
        self.commits.send(commit).expect(RUNS);
    }

    /// The result of the commit under way, if it is done.
    pub fn poll(&self) -> Option<Result<Recalled, StoreError>> {
        self.results.try_recv().ok()
    }

    pub fn wait(&self) -> Result<Recalled, StoreError> {
        self.results.recv().expect(RUNS)
    }

    /// Closes the journal, leaving it as one file.
    pub fn finish(self) {
        drop(self.commits);
        self.thread.join().expect("the journal's thread does not panic");
    }
}

/// Outwaits another program that holds the database, unless the server is told to stop.
fn store(journal: &mut Journal, changes: &Changes, stop: &AtomicBool) -> Result<(), StoreError> {
    let mut has_waited = false;
    loop {
        match journal.commit(changes) {
            Ok(()) => break,
            Err(CommitError::Locked(_)) if !stop.load(Ordering::Relaxed) => {}
            Err(CommitError::Locked(error) | CommitError::Failed(error)) => return Err(error),
        }
        if !std::mem::replace(&mut has_waited, true) {
            tracing::warn!("another program has locked the journal; every game waits until it lets go");
        }
    }
    if has_waited {
        tracing::info!("the journal is free again");
    }
    Ok(())
}

fn look_up(journal: &Journal, recalls: Vec<Recall>, queries: Vec<(LinkId, ArchiveQuery)>) -> Recalled {
    // One damaged game of the past is no reason to stop those in play.
    let find = |token| journal.recall(token).inspect_err(|error| tracing::error!("{error}")).ok()?;
    let browse = |query| journal.past_games(query).inspect_err(|error| tracing::error!("{error}")).unwrap_or_default();
    Recalled {
        seats: recalls.into_iter().map(|recall| (recall, find(recall.token.hashed()))).collect(),
        past_games: queries.into_iter().map(|(link, query)| (link, browse(query))).collect(),
    }
}
