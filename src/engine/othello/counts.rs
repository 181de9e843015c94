//! What the evaluation counts beside its patterns: who may play where, and the empty squares.

use super::discs::{BESIDE_CORNERS, CORNERS, Discs};

pub const COUNTS: usize = 5;
/// Each count is one of this many cases.
const CASES: usize = 256;
/// The cases of all counts together.
pub const ALL_CASES: usize = COUNTS * CASES;

/// The number of each count's case among `ALL_CASES`. `own` and `other` are where each side may play.
#[inline(always)]
pub fn cases(discs: Discs, own: u64, other: u64) -> [usize; COUNTS] {
    // A lonely square that only one side can take is a move in hand.
    let (lonely_own, lonely_barred) = (discs.lonely() & own, discs.lonely() & !own);
    let lonely = [lonely_own & other, lonely_own & !other, lonely_barred & other, lonely_barred & !other];
    [
        digits::<64, _>([discs.empty()]),
        CASES + digits::<16, _>([own, other]),
        2 * CASES + digits::<16, _>([own & !BESIDE_CORNERS, other & !BESIDE_CORNERS]),
        3 * CASES + digits::<5, _>([own & CORNERS, other & CORNERS]),
        4 * CASES + digits::<4, _>(lonely),
    ]
}

/// The sizes of `sets` as the digits of a number. Sizes past the highest digit count as that.
#[inline(always)]
fn digits<const BASE: u32, const SETS: usize>(sets: [u64; SETS]) -> usize {
    const { assert!(BASE.pow(SETS as u32) as usize <= CASES) };
    let mut number = 0;
    for set in sets {
        number = number * BASE + set.count_ones().min(BASE - 1);
    }
    number as usize
}
