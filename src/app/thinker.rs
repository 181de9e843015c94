//! The engine's worker thread.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use mio::Waker;

use crate::engine::{Computer, Level};
use crate::game::{Move, Position};

struct Job {
    position: Position,
    level: Level,
    time: Duration,
    cancelled: Arc<AtomicBool>,
    answer: Sender<Move>,
}

/// A search under way. Dropping it stops the search at once.
pub struct Thought {
    cancelled: Arc<AtomicBool>,
    answer: Receiver<Move>,
}

impl Thought {
    pub fn answer(&self) -> Option<Move> {
        self.answer.try_recv().ok()
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

pub struct Thinker {
    jobs: Sender<Job>,
}

impl Thinker {
    pub fn spawn(seed: u64, waker: Arc<Waker>) -> Thinker {
        let (jobs, inbox) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let mut computers = BTreeMap::new();
            for job in inbox.iter().filter(|job| !job.cancelled.load(Ordering::Relaxed)) {
                let deadline = Instant::now() + job.time;
                let halt = || job.cancelled.load(Ordering::Relaxed) || Instant::now() >= deadline;
                let computer = computers.entry(job.level).or_insert_with(|| Computer::new(job.level, seed));
                if computer.choose(&job.position, &halt).is_some_and(|mv| job.answer.send(mv).is_ok()) {
                    let _ = waker.wake();
                }
            }
        });
        Thinker { jobs }
    }

    /// Wakes the net when the answer is there.
    pub fn think(&self, position: Position, level: Level, time: Duration) -> Thought {
        let ((sender, answer), cancelled) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let job = Job { position, level, time, cancelled: cancelled.clone(), answer: sender };
        self.jobs.send(job).expect("the worker runs as long as its thinker");
        Thought { cancelled, answer }
    }
}
