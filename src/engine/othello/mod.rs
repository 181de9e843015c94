//! The Othello engine: alpha-beta on bitboards with a fitted evaluation, and an exact endgame.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod counts;
pub mod discs;
mod endgame;
mod estimates;
pub mod kernel;
mod last_flip;
mod last_squares;
mod midgame;
mod moves;
mod near_end;
pub mod patterns;
mod rays;
mod root;
mod search;
pub mod weights;
pub(super) mod wipe_out;

pub use endgame::Rigour;

use self::discs::Discs;
use self::kernel::Portable;
use self::root::Root;
use self::search::{Crew, Memory, Notes};
use self::weights::Weights;
use super::Finding;
use super::bounds::Bounds;
use super::budget::Budget;
use super::team::Threads;
use crate::game::othello::{Board, Square};

/// How far to think.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub depth: u32,
    /// With this many empty squares or fewer, search to the end instead.
    pub solve_from: u32,
    /// The last search to the end.
    pub rigour: Rigour,
    /// The most that chance may add to a move's estimate, in parts of a disc.
    pub whim: i32,
}

impl Plan {
    pub const SOLVE: Plan = Plan { depth: 64, solve_from: 64, rigour: Rigour::Exact, whim: 0 };
}

pub struct Engine {
    memory: Memory,
    /// One for each thread.
    notes: Vec<Notes>,
    rng: fastrand::Rng,
    #[cfg(target_arch = "x86_64")]
    vectors: Option<avx2::Avx2>,
}

impl Engine {
    /// The tables take about one and a quarter times `table_bytes`.
    pub fn new(weights: Weights, table_bytes: usize, seed: u64) -> Engine {
        Engine {
            memory: Memory::new(weights, table_bytes),
            notes: vec![Notes::new()],
            rng: fastrand::Rng::with_seed(seed),
            #[cfg(target_arch = "x86_64")]
            vectors: avx2::Avx2::detect(),
        }
    }

    /// With more than one thread, the choice among equal moves and any estimate may differ from run to run.
    pub fn with_threads(mut self, threads: Threads) -> Engine {
        self.notes.resize_with(threads.count(), Notes::new);
        self
    }

    /// The same engine without vector instructions. It finds the same moves and scores.
    pub fn portable(self) -> Engine {
        Engine {
            #[cfg(target_arch = "x86_64")]
            vectors: None,
            ..self
        }
    }

    /// The best move by the time `plan` is carried out or the budget ends; `None` once the game is over.
    pub fn think(&mut self, board: &Board, plan: Plan, budget: &mut Budget) -> Option<Finding<Square>> {
        self.think_among(board, board.legal_set(), plan, budget, &|_| ())
    }

    /// Like `think`, for some of the legal moves. `report` hears what an exact search has proved so far.
    pub fn think_among(
        &mut self,
        board: &Board,
        allowed: u64,
        plan: Plan,
        budget: &mut Budget,
        report: &dyn Fn(Bounds),
    ) -> Option<Finding<Square>> {
        let mut root = Root::new(Discs::of(board)?, allowed, plan.whim, &mut self.rng);
        self.memory.age();
        let (memory, notes) = (&self.memory, &mut self.notes[..]);
        // A halted search leaves its best move so far in `root`.
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = self.vectors {
            let _ = Crew { kernel, memory, notes, budget }.think(&mut root, plan, report);
            return Some(root.finding());
        }
        let _ = Crew { kernel: Portable, memory, notes, budget }.think(&mut root, plan, report);
        Some(root.finding())
    }
}

#[cfg(test)]
mod tests;
