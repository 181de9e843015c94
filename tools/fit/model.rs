//! Least squares by stochastic gradient descent. A position teaches every stage of the game, and its own the most.

use std::array::from_fn;

use netdot::engine::othello::discs::Discs;
use netdot::engine::othello::kernel::Portable;
use netdot::engine::othello::patterns::{Fillings, PATTERNS, PLACES, Pattern, reflect};
use netdot::engine::othello::weights::{DISC, HEADER, PER_STAGE, STAGES, Weights, count_indices, stage};

use crate::self_play::Sample;

const PASSES: usize = 3;
/// The first step of a weight. Steps shrink as the weight is met more often, and to nothing by the end of a fit.
const STEP: f32 = 0.015;
/// A weight that has been met this often takes steps of 0.7 times the first.
const FAMILIAR: f32 = 40.0;
/// Greater errors count as this, or the first long steps would overshoot ever further.
const LARGEST_ERROR: f32 = 28.0;

/// One term of the evaluation.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Weight {
    /// For each stage.
    discs: [f32; STAGES],
    times_met: f32,
}

pub struct Model {
    weights: Vec<Weight>,
    /// For each weight, the one that stands for it and for its mirror image.
    shared: Vec<u32>,
}

impl Weight {
    fn learn(&mut self, correction: f32, shares: [f32; STAGES]) {
        let step = correction / (1.0 + self.times_met / FAMILIAR).sqrt();
        for (discs, share) in self.discs.iter_mut().zip(shares) {
            *discs += step * share;
        }
        self.times_met += 1.0;
    }
}

impl Model {
    pub fn new() -> Model {
        let mut shared = Vec::new();
        for pattern in &PATTERNS {
            let start = shared.len();
            let mirror = mirror_digits(pattern);
            shared
                .extend((0..pattern.fillings()).map(|filling| (start + filling.min(permute(filling, &mirror))) as u32));
        }
        shared.extend(shared.len() as u32..PER_STAGE as u32);
        Model { weights: vec![Weight::default(); PER_STAGE], shared }
    }

    /// Forgets any earlier fit.
    pub fn fit(&mut self, samples: &mut [Sample], rng: &mut fastrand::Rng) {
        self.weights.fill(Weight::default());
        let shares: [[f32; STAGES]; STAGES] = from_fn(|own| from_fn(|other| share(own.abs_diff(other))));
        for pass in 0..PASSES {
            rng.shuffle(samples);
            for (done, sample) in samples.iter().enumerate() {
                let progress = (pass as f32 + done as f32 / samples.len() as f32) / PASSES as f32;
                let (current, indices) = (stage(sample.discs.empties()), self.indices(sample.discs));
                let error = (sample.margin - self.estimate(current, &indices)).clamp(-LARGEST_ERROR, LARGEST_ERROR);
                let correction = error * STEP * (1.0 - progress);
                for index in indices {
                    self.weights[index].learn(correction, shares[current]);
                }
            }
        }
    }

    fn estimate(&self, stage: usize, indices: &[usize]) -> f32 {
        indices.iter().map(|&index| self.weights[index].discs[stage]).sum()
    }

    pub fn file(&self) -> Vec<u8> {
        let byte = |weight: f32| (weight * DISC as f32).round() as i8 as u8;
        let of_stage = |stage: usize| self.shared.iter().map(move |&index| self.weights[index as usize].discs[stage]);
        HEADER.iter().copied().chain((0..STAGES).flat_map(of_stage).map(byte)).collect()
    }

    fn indices(&self, discs: Discs) -> [usize; PLACES + 3] {
        let (fillings, counts) = (Fillings::of(discs), count_indices(Portable, discs));
        from_fn(|term| match term.checked_sub(PLACES) {
            None => self.shared[fillings.index(term)] as usize,
            Some(count) => counts[count],
        })
    }
}

/// The root mean square error of each stage, in discs.
pub fn errors(weights: Weights, samples: &[Sample]) -> [f64; STAGES] {
    let mut totals = [(0.0, 0.0); STAGES];
    for &Sample { discs, margin } in samples {
        let estimate = weights.evaluate(Portable, discs, &Fillings::of(discs)) as f32 / DISC as f32;
        let (squares, count) = &mut totals[stage(discs.empties())];
        *squares += f64::from(margin - estimate).powi(2);
        *count += 1.0;
    }
    totals.map(|(squares, count): (f64, f64)| (squares / count).sqrt())
}

/// How much a position teaches the weights that are `distance` stages from its own.
fn share(distance: usize) -> f32 {
    1.0 + 1.5 * (distance.pow(2) as f32 / -9.0).exp()
}

/// Where each square of `pattern` goes under the symmetry that maps it onto itself, or nowhere new if none does.
fn mirror_digits(pattern: &Pattern) -> Vec<usize> {
    let unmoved: Vec<usize> = (0..pattern.squares.len()).collect();
    let image = |symmetry: u8| -> Option<Vec<usize>> {
        let place = |&square: &u8| pattern.squares.iter().position(|&it| it == reflect(square, symmetry));
        pattern.squares.iter().map(place).collect()
    };
    (1..8).filter_map(image).find(|digits| *digits != unmoved).unwrap_or(unmoved)
}

/// Moves each ternary digit of `filling` to its place in `digits`.
fn permute(filling: usize, digits: &[usize]) -> usize {
    let power = |digit: usize| 3_usize.pow(digit as u32);
    digits.iter().enumerate().map(|(from, &to)| filling / power(from) % 3 * power(to)).sum()
}
