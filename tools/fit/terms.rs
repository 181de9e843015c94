//! The terms of the evaluation that a position has. A filling and its mirror image are one term while fitting.

use std::array::from_fn;

use netdot::engine::othello::counts::{self, COUNTS};
use netdot::engine::othello::discs::Discs;
use netdot::engine::othello::kernel::{Kernel, Portable};
use netdot::engine::othello::patterns::{FILLINGS, Fillings, PATTERNS, PLACES, Pattern, reflect};
use netdot::engine::othello::weights::TERMS;

/// Those of the places, then those of the counts.
pub type Terms = [u32; PLACES + COUNTS];

/// For each term, the one that stands for it and for its mirror image.
pub struct Mirrors(Vec<u32>);

impl Mirrors {
    pub fn new() -> Mirrors {
        let mut shared = Vec::new();
        for pattern in &PATTERNS {
            let (start, digits) = (shared.len(), mirror_digits(pattern));
            let lowest_image = |filling: usize| filling.min(permute(filling, &digits));
            shared.extend((0..pattern.fillings()).map(|filling| (start + lowest_image(filling)) as u32));
        }
        shared.extend(FILLINGS as u32..TERMS as u32);
        Mirrors(shared)
    }

    /// In the order of the weights file.
    pub fn all(&self) -> &[u32] {
        &self.0
    }

    pub fn terms(&self, discs: Discs) -> Terms {
        let fillings = Fillings::of(discs);
        let cases = counts::cases(discs, Portable.moves(discs), Portable.moves(discs.passed()));
        from_fn(|input| match input.checked_sub(PLACES) {
            None => self.0[fillings.index(input)],
            Some(count) => (FILLINGS + cases[count]) as u32,
        })
    }
}

/// Where each square of `pattern` goes in the mirror. With a twin it stays, as the image is another place.
fn mirror_digits(pattern: &Pattern) -> Vec<usize> {
    let symmetry = if pattern.has_twin { 0 } else { pattern.region.mirror() };
    let digit = |&square: &u8| pattern.squares.iter().position(|&it| it == reflect(square, symmetry));
    pattern.squares.iter().map(digit).collect::<Option<_>>().expect("a pattern with no twin is its own image")
}

/// Moves each ternary digit of `filling` to its place in `digits`.
fn permute(filling: usize, digits: &[usize]) -> usize {
    let power = |digit: usize| 3_usize.pow(digit as u32);
    digits.iter().enumerate().map(|(from, &to)| filling / power(from) % 3 * power(to)).sum()
}
