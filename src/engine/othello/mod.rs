//! The Othello engine: alpha-beta on bitboards with a fitted evaluation, and an exact endgame.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod discs;
mod endgame;
pub mod kernel;
mod last_squares;
mod midgame;
mod moves;
pub mod patterns;
mod root;
pub mod weights;
pub(super) mod wipe_out;

pub use endgame::Rigour;

use self::discs::Discs;
use self::kernel::{Kernel, Portable};
use self::root::Root;
use self::weights::Weights;
use super::Finding;
use super::bounds::Bounds;
use super::budget::Budget;
use super::transpositions::Transpositions;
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

/// What lasts from one search to the next.
struct Memory {
    weights: Weights,
    midgame: Transpositions,
    endgame: Transpositions,
    /// Small enough to stay in the processor's cache.
    near_end: Transpositions,
}

struct Search<'a, 'halt, K> {
    kernel: K,
    memory: &'a mut Memory,
    budget: &'a mut Budget<'halt>,
}

pub struct Engine {
    memory: Memory,
    rng: fastrand::Rng,
    #[cfg(target_arch = "x86_64")]
    vectors: Option<avx2::Avx2>,
}

impl Engine {
    /// The tables take about one and a quarter times `table_bytes`, a power of two.
    pub fn new(weights: Weights, table_bytes: usize, seed: u64) -> Engine {
        let near_end = Transpositions::new(table_bytes.min(1 << 18));
        Engine {
            memory: Memory {
                weights,
                midgame: Transpositions::new(table_bytes / 4),
                endgame: Transpositions::new(table_bytes),
                near_end,
            },
            rng: fastrand::Rng::with_seed(seed),
            #[cfg(target_arch = "x86_64")]
            vectors: avx2::Avx2::detect(),
        }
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
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = self.vectors {
            return Some(self.memory.think(kernel, &mut root, plan, budget, report));
        }
        Some(self.memory.think(Portable, &mut root, plan, budget, report))
    }
}

impl Memory {
    fn think(
        &mut self,
        kernel: impl Kernel,
        root: &mut Root,
        plan: Plan,
        budget: &mut Budget,
        report: &dyn Fn(Bounds),
    ) -> Finding<Square> {
        for table in [&mut self.midgame, &mut self.endgame, &mut self.near_end] {
            table.age();
        }
        // A halted search leaves its best move so far in `root`.
        let _ = Search { kernel, memory: self, budget }.think(root, plan, report);
        root.finding()
    }
}

#[cfg(test)]
mod tests;
