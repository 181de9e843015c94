//! Runs trials side by side, and hands their records over in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crate::outcome::Outcome;
use crate::trial::{Label, Trial};

/// Once `finished` breaks, no more trials start and it is not called again.
pub fn run(trials: &[Trial], jobs: usize, mut finished: impl FnMut(&Label, Outcome, Duration) -> ControlFlow<()>) {
    let timed = |trial: &Trial| {
        let start = Instant::now();
        ((trial.run)(), start.elapsed())
    };
    if jobs == 1 {
        // In step with `finished`, so that progress never interrupts a prompt to a person.
        let _ = trials.iter().try_for_each(|trial| {
            let (outcome, time) = timed(trial);
            finished(&trial.label, outcome, time)
        });
        return;
    }

    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..jobs {
            let (sender, next) = (sender.clone(), &next);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(trial) = trials.get(index) else {
                        break;
                    };
                    if sender.send((index, timed(trial))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);

        let mut waiting = BTreeMap::new();
        let mut due = 0;
        for (index, result) in receiver {
            waiting.insert(index, result);
            while let Some((outcome, time)) = waiting.remove(&due) {
                if finished(&trials[due].label, outcome, time).is_break() {
                    return;
                }
                due += 1;
            }
        }
    });
}
