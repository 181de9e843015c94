//! Move generation, in a portable form and in AVX2. The searches are compiled once for each.

use super::discs::Discs;
use super::rays;
use crate::game::othello;

pub trait Kernel: Copy + Sync {
    /// Runs `work`, inlined into a function that may use this kernel's instructions.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    /// Where the mover may play.
    fn moves(self, discs: Discs) -> u64;

    /// What the mover turns by playing on the empty `square`.
    fn flips(self, discs: Discs, square: u32) -> u64;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn moves(self, discs: Discs) -> u64 {
        othello::mobility(discs.own, discs.other)
    }

    #[inline]
    fn flips(self, discs: Discs, square: u32) -> u64 {
        rays::flips(discs, square)
    }
}
