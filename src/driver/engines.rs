//! The threads on which the computer thinks and reviews are judged. None exists until it is needed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Instant;

use super::mail::Mail;
use crate::app::{Input, Problem};
use crate::engine::Computer;
use crate::engine::review::Review;
use crate::game::Game;

/// Dropping it stops a search at once.
struct Leash(Arc<AtomicBool>);

impl Leash {
    fn new() -> (Leash, Arc<AtomicBool>) {
        let is_stopped = Arc::<AtomicBool>::default();
        (Leash(is_stopped.clone()), is_stopped)
    }
}

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub struct Engines {
    seed: u64,
    mail: Mail,
    problems: Option<Sender<(Problem, Arc<AtomicBool>)>>,
    thinking: Option<Leash>,
    judging: Option<Leash>,
}

impl Engines {
    pub fn new(seed: u64, mail: Mail) -> Engines {
        Engines { seed, mail, problems: None, thinking: None, judging: None }
    }

    pub fn think(&mut self, problem: Option<Problem>) {
        self.thinking = problem.map(|problem| {
            let (leash, is_stopped) = Leash::new();
            let problems = self.problems.get_or_insert_with(|| spawn_thinker(self.seed, self.mail.clone()));
            problems.send((problem, is_stopped)).expect("the thinker runs as long as its queue");
            leash
        });
    }

    pub fn judge(&mut self, game: Option<(u64, Game)>) {
        self.judging = game.map(|(number, game)| {
            let ((leash, is_stopped), mail) = (Leash::new(), self.mail.clone());
            std::thread::spawn(move || {
                let mut review = Review::new(&game);
                while let Some(verdict) = review.step(&|| is_stopped.load(Ordering::Relaxed)) {
                    mail.post(Input::Verdict(number, verdict));
                }
            });
            leash
        });
    }
}

/// One thread for all problems, so that a computer keeps its tables from move to move.
fn spawn_thinker(seed: u64, mail: Mail) -> Sender<(Problem, Arc<AtomicBool>)> {
    let (problems, queue) = mpsc::channel::<(Problem, Arc<AtomicBool>)>();
    std::thread::spawn(move || {
        let mut computers = BTreeMap::new();
        for (problem, is_stopped) in queue.iter().filter(|(_, is_stopped)| !is_stopped.load(Ordering::Relaxed)) {
            let deadline = Instant::now() + problem.time;
            let halt = || is_stopped.load(Ordering::Relaxed) || Instant::now() >= deadline;
            let computer = computers.entry(problem.level).or_insert_with(|| Computer::new(problem.level, seed));
            if let Some(mv) = computer.choose(&problem.position, &halt) {
                mail.post(Input::Thought(problem.number, mv));
            }
        }
    });
    problems
}
