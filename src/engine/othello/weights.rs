//! The evaluation: a small network whose inputs are the fillings of patterns, and some counts.
//!
//! Each filling and each case of a count has `TRAITS` fitted numbers. They are added up for the whole board, and for
//! each corner with its two sides. The estimate weighs these sums and their positive parts.
//!
//! The file is `HEADER`, then `TRAITS` signed bytes for each of the `TERMS`, then a `Stage` for each of the `STAGES`
//! in little-endian 16-bit numbers. It is read where it lies.

use std::ops::Range;

use super::counts::{self, ALL_CASES, COUNTS};
use super::discs::Discs;
use super::kernel::Kernel;
use super::patterns::{FILLINGS, Fillings, PER_CORNER, PER_TURN};

/// Estimates count in these parts of a disc.
pub const DISC: i32 = 8;

/// Its length keeps the traits of a term within one cache line.
pub const HEADER: &[u8; 32] = b"NetDot Othello weights, format 3";
pub const TRAITS: usize = 16;
/// The fillings, then the cases of the counts.
pub const TERMS: usize = FILLINGS + ALL_CASES;
pub const STAGES: usize = 16;
/// What stands for 1 in a trait or a threshold, and in a weight.
pub const TRAIT_UNIT: i32 = 16;
pub const WEIGHT_UNIT: i32 = 1024;

const STAGES_START: usize = HEADER.len() + TERMS * TRAITS;
pub const FILE_SIZE: usize = STAGES_START + STAGES * size_of::<Stage<Sums>>();

type Sums = [i16; TRAITS];

/// What the traits are worth at one stage of the game.
#[derive(Clone, Copy, Default)]
pub struct Stage<T> {
    pub whole: T,
    pub whole_positive: T,
    /// Added to the traits around a corner, before their positive parts are taken.
    pub threshold: T,
    pub corner_positive: T,
}

#[derive(Clone, Copy)]
pub struct Weights(&'static [u8; FILE_SIZE]);

/// Stage 0 is the end of the game.
#[inline(always)]
pub fn stage_number(empties: u32) -> usize {
    (empties as usize / 4).min(STAGES - 1)
}

impl Weights {
    pub fn fitted() -> Weights {
        #[repr(align(16))]
        struct Aligned<T: ?Sized>(T);
        // Of any length, so that the tool that fits another format can be built.
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("weights.bin"));
        Weights::read(&FILE.0).expect("the built-in weights have the current format")
    }

    pub fn read(file: &'static [u8]) -> Option<Weights> {
        file.try_into().ok().filter(|_| file.starts_with(HEADER)).map(Weights)
    }

    /// The mover's expected final margin, in parts of a disc.
    #[inline(always)]
    pub fn evaluate(self, kernel: impl Kernel, discs: Discs, fillings: &Fillings) -> i32 {
        let (own, other) = (kernel.moves(discs), kernel.moves(discs.passed()));
        // No weights are fitted to a game that is over, and a side with no discs has no frontier to hold against it.
        if own | other == 0 {
            return discs.final_margin() * DISC;
        }
        // Nor are any fitted to a pass.
        let (sign, discs, fillings, own, other) = match own {
            0 => (-1, discs.passed(), &fillings.passed(), other, own),
            _ => (1, discs, fillings, own, other),
        };
        sign * self.estimate(discs, fillings, counts::cases(discs, own, other))
    }

    #[inline(always)]
    fn estimate(self, discs: Discs, fillings: &Fillings, cases: [usize; COUNTS]) -> i32 {
        let (mut corners, mut sides) = ([[0; TRAITS]; 4], [[0; TRAITS]; 4]);
        for turn in 0..4 {
            corners[turn] = self.sum(fillings, turn, 0..PER_CORNER);
            sides[turn] = self.sum(fillings, turn, PER_CORNER..PER_TURN);
        }
        let stage = self.stage(stage_number(discs.empties()));
        let (mut whole, mut around_corners) = ([0; TRAITS], [0; TRAITS]);
        for turn in 0..4 {
            let quarter = plus(corners[turn], sides[turn]);
            let around = plus(quarter, sides[(turn + 3) % 4]);
            whole = plus(whole, quarter);
            around_corners = plus(around_corners, positive(plus(around, stage.threshold)));
        }
        for case in cases {
            whole = plus(whole, widen(&self.terms()[FILLINGS + case]));
        }
        let worth = dot(whole, stage.whole)
            + dot(positive(whole), stage.whole_positive)
            + dot(around_corners, stage.corner_positive);
        (worth / (TRAIT_UNIT * WEIGHT_UNIT / DISC)).clamp(-63 * DISC, 63 * DISC)
    }

    #[inline(always)]
    fn terms(self) -> &'static [[u8; TRAITS]] {
        self.0[HEADER.len()..STAGES_START].as_chunks().0
    }

    /// The traits of some of a turn's places.
    #[inline(always)]
    fn sum(self, fillings: &Fillings, turn: usize, slots: Range<usize>) -> Sums {
        let table = self.terms().first_chunk().expect("the terms begin with the fillings");
        let mut sums = [0; TRAITS];
        for slot in slots {
            sums = plus(sums, widen(fillings.entry(table, turn * PER_TURN + slot)));
        }
        sums
    }

    #[inline(always)]
    fn stage(self, number: usize) -> Stage<Sums> {
        let numbers = self.0[STAGES_START + number * size_of::<Stage<Sums>>()..].as_chunks().0;
        let part = |part: usize| lanes(|lane| i16::from_le_bytes(numbers[part * TRAITS + lane]));
        Stage { whole: part(0), whole_positive: part(1), threshold: part(2), corner_positive: part(3) }
    }
}

/// Unlike `array::from_fn`, this is sure to be inlined, and so to use the caller's vector instructions.
#[inline(always)]
fn lanes(value: impl Fn(usize) -> i16) -> Sums {
    let mut sums = [0; TRAITS];
    for (lane, sum) in sums.iter_mut().enumerate() {
        *sum = value(lane);
    }
    sums
}

#[inline(always)]
fn widen(bytes: &[u8; TRAITS]) -> Sums {
    lanes(|lane| i16::from(bytes[lane] as i8))
}

#[inline(always)]
fn plus(left: Sums, right: Sums) -> Sums {
    lanes(|lane| left[lane] + right[lane])
}

#[inline(always)]
fn positive(sums: Sums) -> Sums {
    lanes(|lane| sums[lane].max(0))
}

#[inline(always)]
fn dot(sums: Sums, weights: Sums) -> i32 {
    let mut total = 0;
    for (sum, weight) in sums.into_iter().zip(weights) {
        total += i32::from(sum) * i32::from(weight);
    }
    total
}
