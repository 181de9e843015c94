//! Least squares by stochastic gradient descent, one stage of the game at a time.

use netdot::engine::othello::discs::Discs;
use netdot::engine::othello::kernel::Portable;
use netdot::engine::othello::patterns::{Fillings, PATTERNS, PLACES, Pattern, reflect};
use netdot::engine::othello::weights::{DISC, HEADER, PER_STAGE, STAGES, count_indices, stage};

use crate::self_play::Sample;

/// For each pass over a stage's samples: the step size, and how many empty squares beyond the stage also count.
/// The wide passes give rare fillings a weight, and the narrow ones suit it to the stage.
const PASSES: [(f32, u32); 5] = [(0.004, 12), (0.003, 6), (0.002, 3), (0.001, 2), (0.0003, 1)];
const LARGEST_WEIGHT: f32 = i8::MAX as f32 / DISC as f32;

pub struct Model {
    /// In discs.
    stages: Vec<Vec<f32>>,
    /// For each weight, the one that stands for it and for its mirror image.
    shared: Vec<u32>,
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
        Model { stages: vec![vec![0.0; PER_STAGE]; STAGES], shared }
    }

    pub fn fit(&mut self, samples: &[Sample], rng: &mut fastrand::Rng) {
        for current in 0..STAGES {
            for (step, reach) in PASSES {
                let near =
                    |empties: u32| (stage(empties.saturating_sub(reach))..=stage(empties + reach)).contains(&current);
                let mut chosen: Vec<Sample> = samples.iter().filter(|it| near(it.discs.empties())).copied().collect();
                rng.shuffle(&mut chosen);
                for sample in chosen {
                    let indices = self.indices(sample.discs);
                    let weights = &mut self.stages[current];
                    let error = sample.margin - indices.iter().map(|&index| weights[index]).sum::<f32>();
                    for index in indices {
                        weights[index] = (weights[index] + step * error).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
                    }
                }
            }
        }
    }

    /// The root mean square error of each stage, in discs.
    pub fn errors(&self, samples: &[Sample]) -> [f64; STAGES] {
        let mut totals = [(0.0, 0.0); STAGES];
        for sample in samples {
            let current = stage(sample.discs.empties());
            let estimate: f32 = self.indices(sample.discs).iter().map(|&index| self.stages[current][index]).sum();
            totals[current].0 += f64::from(sample.margin - estimate).powi(2);
            totals[current].1 += 1.0;
        }
        totals.map(|(squares, count): (f64, f64)| (squares / count).sqrt())
    }

    pub fn file(&self) -> Vec<u8> {
        let byte = |weight: f32| (weight * DISC as f32).round() as i8 as u8;
        let weights =
            self.stages.iter().flat_map(|stage| self.shared.iter().map(move |&index| byte(stage[index as usize])));
        HEADER.iter().copied().chain(weights).collect()
    }

    fn indices(&self, discs: Discs) -> [usize; PLACES + 3] {
        let (fillings, counts) = (Fillings::of(discs), count_indices(Portable, discs));
        std::array::from_fn(|term| match term.checked_sub(PLACES) {
            None => self.shared[fillings.index(term)] as usize,
            Some(count) => counts[count],
        })
    }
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
