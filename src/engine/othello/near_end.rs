//! The squares before the last few: moves are ordered by counting, and each thread keeps its own small table.
//! Scores are as in `endgame`.

use super::discs::{CORNERS, Discs, X_SQUARES, squares, weigh};
use super::kernel::Kernel;
use super::last_squares::{self, NO_MOVE};
use super::search::Search;
use crate::engine::transpositions::prefetch;

/// The most empty squares that `probe_near_end` is meant for.
pub const MOST: u32 = 11;
/// What a node counts for in a budget, with the last squares below it.
const WORK: u64 = 10;
/// More than the moves of any position here.
const MOVES: usize = 16;
/// Few enough to stay in the processor's cache.
const RECENT_BITS: u32 = 13;

/// Bounds on the scores of positions met lately. A new one replaces whatever has its place.
pub struct Recent(Box<[Known; 1 << RECENT_BITS]>);

#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
struct Known {
    discs: Discs,
    lower: i8,
    upper: i8,
}

impl Recent {
    pub fn new() -> Recent {
        let nothing = Known { discs: Discs { own: 0, other: 0 }, lower: 0, upper: 0 };
        Recent(vec![nothing; 1 << RECENT_BITS].try_into().ok().expect("the length is the array's"))
    }

    #[inline(always)]
    fn place(&mut self, discs: Discs) -> &mut Known {
        let mixed = discs.own.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ discs.other.wrapping_mul(0xd6e8_feb8_6659_fd93);
        &mut self.0[(mixed >> (64 - RECENT_BITS)) as usize]
    }
}

impl<K: Kernel> Search<'_, '_, K> {
    /// `legal` is where the mover may play.
    #[inline(always)]
    pub fn probe_near_end(&mut self, discs: Discs, legal: u64, target: i32) -> i32 {
        if discs.empties() <= last_squares::MOST {
            return last_squares::probe(self.kernel, discs, legal, target);
        }
        self.probe_counting(discs, legal, target)
    }

    fn probe_counting(&mut self, discs: Discs, legal: u64, target: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.budget.charge(WORK);
                let known = *self.notes.recent.place(discs);
                if let Some(ceiling) = last_squares::ceiling_below(discs, target) {
                    return ceiling;
                }
                if legal == 0 {
                    return match self.kernel.moves(discs.passed()) {
                        0 => discs.final_margin(),
                        replies => -self.probe_counting(discs.passed(), replies, 1 - target),
                    };
                }
                if { known.discs } == discs {
                    if i32::from(known.lower) >= target {
                        return known.lower.into();
                    } else if i32::from(known.upper) < target {
                        return known.upper.into();
                    }
                }
                let score = self.try_quickest_first(discs, legal, target);
                let (lower, upper) = if score >= target { (score as i8, 64) } else { (-64, score as i8) };
                *self.notes.recent.place(discs) = Known { discs, lower, upper };
                score
            },
        )
    }

    /// Moves that leave few replies are good, and the quickest to prove.
    #[inline(always)]
    fn try_quickest_first(&mut self, discs: Discs, legal: u64, target: i32) -> i32 {
        let (odd, lonely) = (discs.odd_quarters(), discs.lonely());
        let mut children = [(0, 0); MOVES];
        // Each has the number of its child in the lowest bits, so no two are equal.
        let mut appeals = [0_u16; MOVES];
        let mut count = 0;
        for square in squares(legal) {
            let flips = self.kernel.flips(discs, square);
            let child = discs.after(square, flips);
            let replies = self.kernel.moves(child);
            prefetch(self.notes.recent.place(child));
            children[count % MOVES] = (flips | 1 << square, replies);
            let placing = weigh(1 << square, [(CORNERS, 24), (odd, 10), (lonely, 15), (X_SQUARES, -12)]);
            let freedom =
                weigh(replies, [(!0, 32), (CORNERS, 32), (child.lonely(), 12)]) + weigh(child.frontier(), [(!0, 4)]);
            appeals[count % MOVES] = ((2048 + placing - freedom) as u16) << 4 | count as u16;
            count += 1;
        }
        let mut best = NO_MOVE;
        let mut taken = u16::MAX;
        for _ in 0..count {
            taken = appeals.iter().map(|&appeal| if appeal < taken { appeal } else { 0 }).max().unwrap_or(0);
            let (gained, replies) = children[usize::from(taken) % MOVES];
            let child = Discs { own: discs.other & !gained, other: discs.own | gained };
            best = best.max(-self.probe_near_end(child, replies, 1 - target));
            if best >= target {
                break;
            }
        }
        best
    }
}
