//! The groups of squares that the evaluation looks at, and their contents as numbers.

use self::Region::{Corner, Side};
use super::discs::{Discs, squares};

/// The part of the board that a pattern tells of.
#[derive(Clone, Copy)]
pub enum Region {
    Corner,
    Side,
}

/// A group of squares at a1 or along the first row. It recurs at each quarter turn of the board.
pub struct Pattern {
    pub squares: &'static [u8],
    pub region: Region,
    /// Whether its mirror image covers other squares, and so is a place of its own.
    pub has_twin: bool,
}

const fn pattern(region: Region, squares: &'static [u8]) -> Pattern {
    Pattern { squares, region, has_twin: false }
}

/// Those of the corner come first.
pub const PATTERNS: [Pattern; 15] = [
    pattern(Corner, &[0, 1, 2, 3, 8, 9, 10, 16, 17, 24]),
    pattern(Corner, &[0, 1, 2, 8, 9, 10, 16, 17, 18]),
    pattern(Corner, &[9, 10, 11, 17, 18, 19, 25, 26, 27]),
    pattern(Corner, &[0, 9, 18, 27, 36, 45, 54, 63]),
    pattern(Corner, &[3, 10, 17, 24]),
    pattern(Corner, &[4, 11, 18, 25, 32]),
    pattern(Corner, &[5, 12, 19, 26, 33, 40]),
    pattern(Corner, &[6, 13, 20, 27, 34, 41, 48]),
    Pattern { squares: &[0, 1, 2, 3, 4, 8, 9, 10, 11, 12], region: Side, has_twin: true },
    pattern(Side, &[8, 9, 10, 11, 12, 13, 14, 15]),
    pattern(Side, &[16, 17, 18, 19, 20, 21, 22, 23]),
    pattern(Side, &[24, 25, 26, 27, 28, 29, 30, 31]),
    pattern(Side, &[10, 11, 12, 13, 18, 19, 20, 21]),
    pattern(Side, &[0, 2, 3, 4, 5, 7, 10, 11, 12, 13]),
    pattern(Side, &[0, 1, 2, 3, 4, 5, 6, 7, 9, 14]),
];

/// The quarter turns, as `reflect` numbers them. The side of each runs from its corner to the next one's.
const TURNS: [u8; 4] = [0, 5, 3, 6];
/// The places of one turn: first those of its corner, then those of its side.
pub const PER_TURN: usize = 16;
pub const PER_CORNER: usize = 8;
pub const PLACES: usize = TURNS.len() * PER_TURN;

impl Region {
    /// The symmetry, as `reflect` numbers it, that leaves the region where it is.
    pub const fn mirror(self) -> u8 {
        match self {
            Corner => 4,
            Side => 1,
        }
    }
}

impl Pattern {
    /// How many ways there are to fill it.
    pub const fn fillings(&self) -> usize {
        3_usize.pow(self.squares.len() as u32)
    }
}

/// One of the eight images of `square`: bit 2 of `symmetry` transposes, bit 0 mirrors and bit 1 turns upside down.
pub const fn reflect(square: u8, symmetry: u8) -> u8 {
    let turned = if symmetry & 4 == 0 { square } else { square % 8 * 8 + square / 8 };
    turned ^ ((symmetry & 1) * 7) ^ ((symmetry >> 1 & 1) * 56)
}

struct Layout {
    /// What the mover's disc on each square adds to each place.
    digits: [[i16; PLACES]; 64],
    /// The number of the empty filling, for each place of a turn.
    centres: [i32; PER_TURN],
    fillings: usize,
}

const fn layout() -> Layout {
    let mut layout = Layout { digits: [[0; PLACES]; 64], centres: [0; PER_TURN], fillings: 0 };
    let (mut kind, mut slot) = (0, 0);
    while kind < PATTERNS.len() {
        let pattern = &PATTERNS[kind];
        layout.place(pattern, 0, slot);
        if pattern.has_twin {
            slot += 1;
            layout.place(pattern, pattern.region.mirror(), slot);
        }
        assert!(matches!(pattern.region, Corner) == (slot < PER_CORNER));
        layout.fillings += pattern.fillings();
        (kind, slot) = (kind + 1, slot + 1);
    }
    assert!(slot == PER_TURN);
    layout
}

impl Layout {
    /// Gives `slot` of every turn to the image of `pattern` under `symmetry`.
    const fn place(&mut self, pattern: &Pattern, symmetry: u8, slot: usize) {
        let mut index = 0;
        while index < TURNS.len() * pattern.squares.len() {
            let (turn, digit) = (index % TURNS.len(), index / TURNS.len());
            let square = reflect(reflect(pattern.squares[digit], symmetry), TURNS[turn]);
            self.digits[square as usize][turn * PER_TURN + slot] = 3_i16.pow(digit as u32);
            index += 1;
        }
        self.centres[slot] = (self.fillings + pattern.fillings() / 2) as i32;
    }
}

static DIGITS: [[i16; PLACES]; 64] = layout().digits;
const CENTRES: [i32; PER_TURN] = layout().centres;
/// The fillings of all patterns together.
pub const FILLINGS: usize = layout().fillings;

/// Each place's filling in balanced ternary: 1 for the mover, -1 for the opponent. Changing sides is negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fillings([i16; PLACES]);

impl Fillings {
    #[inline(always)]
    pub fn of(discs: Discs) -> Fillings {
        Fillings([0; PLACES]).plus(discs.own, 1).plus(discs.other, -1)
    }

    #[inline(always)]
    pub fn after(self, square: u32, flips: u64) -> Fillings {
        self.passed().plus(1 << square, -1).plus(flips, -2)
    }

    #[inline(always)]
    pub fn passed(mut self) -> Fillings {
        for lane in &mut self.0 {
            *lane = -*lane;
        }
        self
    }

    /// The number of a place's filling among `FILLINGS`.
    #[inline(always)]
    pub fn index(&self, place: usize) -> usize {
        (CENTRES[place % PER_TURN] + i32::from(self.0[place])) as usize
    }

    /// Each place's entry in `table`, which has one for each of the `FILLINGS`. Every entry is within a 16-bit
    /// step of a fixed start, so none needs a check of its own.
    #[inline(always)]
    pub fn entry<'a, T>(&self, table: &'a [T; FILLINGS], place: usize) -> &'a T {
        const REACH: usize = 1 << 16;
        let centre = CENTRES[place % PER_TURN] as usize;
        let start = centre.saturating_sub(REACH / 2).min(FILLINGS - REACH);
        let step = ((centre - start) as u16).wrapping_add_signed(self.0[place]);
        &table[start..][..REACH][usize::from(step)]
    }

    #[inline(always)]
    fn plus(mut self, set: u64, times: i16) -> Fillings {
        for square in squares(set) {
            for (lane, digit) in self.0.iter_mut().zip(&DIGITS[square as usize]) {
                // Twice the highest digit overflows, although the sum does not.
                *lane = lane.wrapping_add(digit.wrapping_mul(times));
            }
        }
        self
    }
}
