//! Threads on one search. Each runs all of it on the same tables, and leaves until last the moves that another is in.

use std::str::FromStr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::budget::{Budget, Halted};
use super::transpositions::{Question, Transpositions};

/// How many threads a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threads(usize);

impl Threads {
    pub const ONE: Threads = Threads(1);
    const MOST: usize = 64;

    /// One for each core that the program may use.
    pub fn all() -> Threads {
        Threads(thread::available_parallelism().map_or(1, |cores| cores.get().min(Threads::MOST)))
    }

    pub fn count(self) -> usize {
        self.0
    }
}

impl Default for Threads {
    fn default() -> Threads {
        Threads::ONE
    }
}

impl FromStr for Threads {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Threads, Self::Err> {
        let count = text.trim().parse().ok().filter(|count| (1..=Threads::MOST).contains(count));
        count.map(Threads).ok_or("The threads are a number from 1 to 64.")
    }
}

/// Runs `work` once for each of `members`, the first on this thread. The others only fill the tables: they stop when
/// the first has its answer, and their work is not counted in `budget`.
pub fn together<M: Send, T>(
    members: &mut [M],
    budget: &mut Budget,
    work: impl Fn(&mut M, &mut Budget) -> T + Sync,
) -> T {
    let (leader, others) = members.split_first_mut().expect("a team has a member");
    if others.is_empty() {
        return work(leader, budget);
    }
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        for member in others {
            let assist = || drop(work(member, &mut Budget::new(&|| done.load(Relaxed))));
            // Where no thread can be started, the leader gets there alone.
            let _ = thread::Builder::new().spawn_scoped(scope, assist);
        }
        let _dismissal = Dismissal(&done);
        work(leader, budget)
    })
}

/// Stops the other threads however the first one ends, so that a panic is no hang.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// The positions that some thread is searching. It is only advice, so two that share a place do no harm.
pub struct Claims(Box<[AtomicU64]>);

/// Ends when it is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Claims {
    pub fn new() -> Claims {
        Claims((0..1 << 12).map(|_| AtomicU64::new(0)).collect())
    }

    /// `None` if another thread was first.
    pub fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let place = &self.0[key as usize % self.0.len()];
        (place.swap(key, Relaxed) != key).then(|| Claim(place))
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

/// The questions that a thread is in the middle of. If another answers one first, it goes back there at once.
#[derive(Default)]
pub struct Path {
    questions: Vec<Question>,
    /// The place of a question so answered, and its score, until the search is back at it.
    overtaken: Option<(usize, i32)>,
}

impl Path {
    pub fn enter(&mut self, question: Question) {
        self.questions.push(question);
    }

    /// Ends the latest question. Gives its score, if the search was sent back to it.
    pub fn leave(&mut self) -> Option<i32> {
        self.questions.pop();
        self.overtaken.take_if(|(place, _)| *place == self.questions.len()).map(|(_, score)| score)
    }

    /// Fails, to send the search back, if `table` answers any of the questions.
    pub fn check(&mut self, table: &Transpositions) -> Result<(), Halted> {
        let answer = |(place, question): (usize, &Question)| Some((place, question.answer(table.get(question.key))?));
        self.overtaken = self.questions.iter().enumerate().find_map(answer);
        if self.overtaken.is_some() { Err(Halted) } else { Ok(()) }
    }
}
