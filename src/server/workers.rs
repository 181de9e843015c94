//! Threads for what would hold up the games: pairing a round, and the computer's moves.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use mio::Waker;

use crate::club::pairing;
use crate::engine::Computer;
use crate::lobby::{Finished, Job, Turn};

/// For one move. All the computer's seats share one thread.
const THINK: Duration = Duration::from_millis(200);

/// The least time from a turn to its move, so that a person can follow a run of them.
const PACE: Duration = Duration::from_millis(350);

pub struct Workers {
    /// It starts with the first turn.
    thinker: Option<Sender<(Turn, Instant)>>,
    outbox: Outbox,
    finished: Receiver<Finished>,
}

#[derive(Clone)]
struct Outbox(Sender<Finished>, Arc<Waker>);

impl Outbox {
    /// Neither call can fail while the server is there to care.
    fn post(&self, finished: Finished) {
        let _ = self.0.send(finished);
        let _ = self.1.wake();
    }
}

impl Workers {
    pub fn new(waker: Arc<Waker>) -> Workers {
        let (sender, finished) = mpsc::channel();
        Workers { thinker: None, outbox: Outbox(sender, waker), finished }
    }

    pub fn submit(&mut self, job: Job) {
        let outbox = self.outbox.clone();
        match job {
            // The solver's buffers go with its thread.
            Job::Pair(desk, problem) => drop(std::thread::spawn(move || {
                outbox.post(Finished::Pairing(desk, pairing::pair(&problem)));
            })),
            Job::Think(turn) => {
                let thinker = self.thinker.get_or_insert_with(|| start_thinker(outbox));
                thinker.send((turn, Instant::now())).expect("the thinker runs as long as its queue");
            }
        }
    }

    pub fn poll(&self) -> Option<Finished> {
        self.finished.try_recv().ok()
    }
}

fn start_thinker(outbox: Outbox) -> Sender<(Turn, Instant)> {
    let (queue, turns) = mpsc::channel::<(Turn, Instant)>();
    std::thread::spawn(move || {
        give_way();
        let mut computers = HashMap::new();
        for (Turn { game, event, position, level }, asked) in turns {
            let computer = computers.entry(level.number()).or_insert_with(|| Computer::new(level, fastrand::u64(..)));
            let began = Instant::now();
            let mv = computer.choose(&position, &|| began.elapsed() >= THINK).expect("the computer is to move");
            std::thread::sleep(PACE.saturating_sub(asked.elapsed()));
            outbox.post(Finished::Thought { game, event, mv });
        }
    });
    queue
}

/// On Linux this thread then runs only when the others have nothing to do. Elsewhere it would slow the whole process.
fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes no pointer, and a failure leaves the priority as it was.
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, 19);
    }
}
