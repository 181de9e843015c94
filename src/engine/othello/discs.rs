//! A board as the side to move sees it. Squares are bit numbers, with a1 as 0.

use crate::engine::transpositions::scramble;
use crate::game::Player;
use crate::game::othello::Board;

pub const CORNERS: u64 = 0x8100_0000_0000_0081;
pub const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;
pub const X_SQUARES: u64 = 0x0042_0000_0000_4200;
pub const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;
pub const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;
const OUTER_ROWS: u64 = 0xff00_0000_0000_00ff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Discs {
    pub own: u64,
    pub other: u64,
}

/// The members of `set`, lowest first.
#[inline(always)]
pub fn squares(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The members of `set` that are `liked`, or all if none is.
#[inline(always)]
pub fn prefer(set: u64, liked: u64) -> u64 {
    std::hint::select_unpredictable(set & liked != 0, set & liked, set)
}

/// Adds up, for each kind of square, its weight for every member of `set` that is of that kind.
#[inline(always)]
pub fn weigh<const KINDS: usize>(set: u64, weights: [(u64, i32); KINDS]) -> i32 {
    let mut sum = 0;
    for (kind, weight) in weights {
        sum += (set & kind).count_ones() as i32 * weight;
    }
    sum
}

impl Discs {
    /// `None` once the game is over.
    pub fn of(board: &Board) -> Option<Discs> {
        board.turn().map(|mover| Discs::seen_by(board, mover))
    }

    pub fn seen_by(board: &Board, player: Player) -> Discs {
        Discs { own: board.discs(player), other: board.discs(player.other()) }
    }

    #[inline(always)]
    pub fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.empty().count_ones()
    }

    #[inline(always)]
    pub fn after(self, square: u32, flips: u64) -> Discs {
        Discs { own: self.other ^ flips, other: self.own | flips | 1 << square }
    }

    #[inline(always)]
    pub fn passed(self) -> Discs {
        Discs { own: self.other, other: self.own }
    }

    /// The result if the game ends here, with the empty squares going to the winner.
    #[inline(always)]
    pub fn final_margin(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties() as i32
    }

    #[inline(always)]
    pub fn key(self) -> u64 {
        scramble(scramble(self.own) ^ self.other)
    }

    /// The quarters of the board that have an odd number of empty squares: whoever starts there may also finish.
    #[inline(always)]
    pub fn odd_quarters(self) -> u64 {
        let folded = [1, 2, 8, 16].iter().fold(self.empty(), |set, shift| set ^ set >> shift);
        (folded & 0x0000_0011_0000_0011) * 0x0f0f_0f0f
    }

    /// The empty squares beside the opponent's discs, where the mover may have moves later.
    #[inline(always)]
    pub fn frontier(self) -> u64 {
        let wide = self.other | (self.other & !RIGHT_COLUMN) << 1 | (self.other & !LEFT_COLUMN) >> 1;
        (wide | wide << 8 | wide >> 8) & self.empty()
    }

    /// The empty squares with no empty square beside them, where a move leaves no reply nearby.
    #[inline(always)]
    pub fn lonely(self) -> u64 {
        let empty = self.empty();
        let beside = (empty & !RIGHT_COLUMN) << 1 | (empty & !LEFT_COLUMN) >> 1;
        empty & !(beside | (beside | empty) << 8 | (beside | empty) >> 8)
    }

    /// Discs of the opponent that can never be turned: on each axis the line is full, or a neighbour is off the
    /// board or is such a disc itself.
    #[inline(always)]
    pub fn lost_for_good(self) -> u64 {
        let (sides, border) = (!INNER_COLUMNS, !INNER_COLUMNS | OUTER_ROWS);
        let empty = self.empty();
        let across = sides | !whole_lines(empty, 1, !LEFT_COLUMN, !RIGHT_COLUMN);
        let rising = border | !whole_lines(empty, 7, !RIGHT_COLUMN, !LEFT_COLUMN);
        let down = OUTER_ROWS | !whole_lines(empty, 8, !0, !0);
        let falling = border | !whole_lines(empty, 9, !LEFT_COLUMN, !RIGHT_COLUMN);
        let mut stable = 0;
        loop {
            let held = |safe: u64, step: u32| safe | stable << step | stable >> step;
            let grown = self.other & held(across, 1) & held(rising, 7) & held(down, 8) & held(falling, 9);
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

/// Every line along one axis that meets `set`. A step up may land only on `above`, a step down only on `below`.
#[inline(always)]
fn whole_lines(set: u64, step: u32, mut above: u64, mut below: u64) -> u64 {
    let (mut up, mut down) = (set, set);
    for stride in [step, 2 * step, 4 * step] {
        up |= above & up << stride;
        down |= below & down >> stride;
        above &= above << stride;
        below &= below >> stride;
    }
    up | down
}
