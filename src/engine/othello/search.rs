//! What a search works with, alone or as one of several threads.

use super::estimates::Estimates;
use super::kernel::Kernel;
use super::near_end::Recent;
use super::weights::Weights;
use crate::engine::budget::Budget;
use crate::engine::team::{Claims, Path, together};
use crate::engine::transpositions::Transpositions;

/// What lasts from one search to the next, and is shared by all threads.
pub struct Memory {
    pub weights: Weights,
    pub midgame: Transpositions,
    pub endgame: Transpositions,
    claims: Claims,
}

/// What lasts from one search to the next for one thread alone.
pub struct Notes {
    pub recent: Recent,
    pub estimates: Estimates,
}

/// All the threads of a search.
pub struct Crew<'a, 'halt, K> {
    pub kernel: K,
    pub memory: &'a Memory,
    pub notes: &'a mut [Notes],
    pub budget: &'a mut Budget<'halt>,
}

/// One thread's search.
pub struct Search<'a, 'halt, K> {
    pub kernel: K,
    pub memory: &'a Memory,
    pub notes: &'a mut Notes,
    pub budget: &'a mut Budget<'halt>,
    /// `None` when it is alone.
    pub claims: Option<&'a Claims>,
    pub path: Path,
}

impl Memory {
    pub fn new(weights: Weights, table_bytes: usize) -> Memory {
        let (midgame, endgame) = (Transpositions::new(table_bytes / 4), Transpositions::new(table_bytes));
        Memory { weights, midgame, endgame, claims: Claims::new() }
    }

    pub fn age(&mut self) {
        self.midgame.age();
        self.endgame.age();
    }
}

impl Notes {
    pub fn new() -> Notes {
        Notes { recent: Recent::new(), estimates: Estimates::new() }
    }
}

impl<K: Kernel> Crew<'_, '_, K> {
    /// Runs `work` on all threads if it `is_long`, and otherwise on this one.
    pub fn search<T>(&mut self, is_long: bool, work: impl Fn(&mut Search<K>) -> T + Sync) -> T {
        let (kernel, memory) = (self.kernel, self.memory);
        let members = if is_long { self.notes.len() } else { 1 };
        let claims = (members > 1).then_some(&memory.claims);
        together(&mut self.notes[..members], self.budget, |notes, budget| {
            work(&mut Search { kernel, memory, notes, budget, claims, path: Path::default() })
        })
    }
}
