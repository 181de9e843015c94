//! The evaluation in real numbers, fitted to samples by stochastic gradient descent on the squared error.

use std::array::from_fn;

use netdot::engine::othello::patterns::{FILLINGS, PER_CORNER, PER_TURN, PLACES};
use netdot::engine::othello::weights::{HEADER, STAGES, Stage, TERMS, TRAIT_UNIT, WEIGHT_UNIT, stage_number};

use crate::self_play::Sample;
use crate::terms::{Mirrors, Terms};
use crate::traits::Traits;

/// The first steps of a trait, a weight and a threshold, for each disc of error. All shrink to nothing during a fit.
const TRAIT_STEP: f32 = 0.011;
const WEIGHT_STEP: f32 = 0.00003;
const THRESHOLD_STEP: f32 = 0.0003;
/// A term's steps also shrink as it is met more often: to 0.7 of the first at `FAMILIAR`, and no more past `SETTLED`.
const FAMILIAR: f32 = 80.0;
const SETTLED: f32 = 400.0 * FAMILIAR;
/// Greater errors count as this, or the first long steps would overshoot ever further.
const LARGEST_ERROR: f32 = 20.0;

pub struct Model {
    mirrors: Mirrors,
    traits: Vec<Traits>,
    times_met: Vec<f32>,
    /// What every position teaches, whatever its stage.
    common: Stage<Traits>,
    /// How each stage differs from that.
    stages: [Stage<Traits>; STAGES],
}

/// The sums that an estimate is made of.
struct Sums {
    whole: Traits,
    around_corners: [Traits; 4],
    corners_positive: Traits,
}

impl Model {
    /// Its estimates are the same for all moves. What is random in it makes the traits learn different things.
    pub fn new(rng: &mut fastrand::Rng) -> Model {
        let mut traits = vec![Traits::default(); TERMS];
        traits[FILLINGS..].fill(Traits::random(0.2, rng));
        let common = Stage {
            whole: Traits::random(0.3, rng),
            whole_positive: Traits::random(0.5, rng),
            threshold: Traits::random(1.0, rng),
            corner_positive: Traits::random(0.5, rng),
        };
        Model { mirrors: Mirrors::new(), traits, times_met: vec![0.0; TERMS], common, stages: Default::default() }
    }

    pub fn fit(&mut self, samples: &mut [Sample], passes: usize, rng: &mut fastrand::Rng) {
        for pass in 0..passes {
            rng.shuffle(samples);
            for (done, sample) in samples.iter().enumerate() {
                let progress = (pass as f32 + done as f32 / samples.len() as f32) / passes as f32;
                self.learn(sample, 1.0 - progress);
            }
        }
    }

    fn learn(&mut self, sample: &Sample, pace: f32) {
        let (terms, number) = (self.mirrors.terms(sample.discs), stage_number(sample.discs.empties()));
        let stage = self.stage(number);
        let sums = self.sums(&terms, stage.threshold);
        let correction = (sample.margin - sums.estimate(&stage)).clamp(-LARGEST_ERROR, LARGEST_ERROR) * pace;

        // How fast the estimate rises with each sum.
        let by_whole = stage.whole + stage.whole_positive.where_positive(sums.whole);
        let by_corner = sums.around_corners.map(|around| stage.corner_positive.where_positive(around));
        for (turn, places) in terms[..PLACES].chunks(PER_TURN).enumerate() {
            let (corner, side) = places.split_at(PER_CORNER);
            self.teach(corner, (by_whole + by_corner[turn]) * correction);
            self.teach(side, (by_whole + by_corner[turn] + by_corner[(turn + 1) % 4]) * correction);
        }
        self.teach(&terms[PLACES..], by_whole * correction);

        for stage in [&mut self.common, &mut self.stages[number]] {
            stage.whole += sums.whole * (correction * WEIGHT_STEP);
            stage.whole_positive += sums.whole.positive() * (correction * WEIGHT_STEP);
            stage.corner_positive += sums.corners_positive * (correction * WEIGHT_STEP);
        }
        self.stages[number].threshold += total(by_corner) * (correction * THRESHOLD_STEP);
    }

    fn teach(&mut self, terms: &[u32], change: Traits) {
        for &term in terms {
            let times_met = &mut self.times_met[term as usize];
            self.traits[term as usize] += change * (TRAIT_STEP / (1.0 + *times_met / FAMILIAR).sqrt());
            *times_met = SETTLED.min(*times_met + 1.0);
        }
    }

    fn stage(&self, number: usize) -> Stage<Traits> {
        let (common, own) = (&self.common, &self.stages[number]);
        Stage {
            whole: common.whole + own.whole,
            whole_positive: common.whole_positive + own.whole_positive,
            threshold: common.threshold + own.threshold,
            corner_positive: common.corner_positive + own.corner_positive,
        }
    }

    fn sums(&self, terms: &Terms, threshold: Traits) -> Sums {
        let sum = |terms: &[u32]| total(terms.iter().map(|&term| self.traits[term as usize]));
        let corners: [Traits; 4] = from_fn(|turn| sum(&terms[turn * PER_TURN..][..PER_CORNER]));
        let sides: [Traits; 4] = from_fn(|turn| sum(&terms[turn * PER_TURN..][PER_CORNER..PER_TURN]));
        let around_corners = from_fn(|turn| corners[turn] + sides[turn] + sides[(turn + 3) % 4] + threshold);
        Sums {
            whole: total(corners) + total(sides) + sum(&terms[PLACES..]),
            around_corners,
            corners_positive: total(around_corners.map(Traits::positive)),
        }
    }

    pub fn file(&self) -> Vec<u8> {
        let round = |traits: Traits, unit: i32| traits.0.map(|it| (it * unit as f32).round());
        let mut file = HEADER.to_vec();
        for &term in self.mirrors.all() {
            file.extend(round(self.traits[term as usize], TRAIT_UNIT).map(|it| it as i8 as u8));
        }
        for number in 0..STAGES {
            let stage = self.stage(number);
            let parts = [
                round(stage.whole, WEIGHT_UNIT),
                round(stage.whole_positive, WEIGHT_UNIT),
                round(stage.threshold, TRAIT_UNIT),
                round(stage.corner_positive, WEIGHT_UNIT),
            ];
            file.extend(parts.as_flattened().iter().flat_map(|&it| (it as i16).to_le_bytes()));
        }
        file
    }
}

impl Sums {
    fn estimate(&self, stage: &Stage<Traits>) -> f32 {
        self.whole.dot(stage.whole)
            + self.whole.positive().dot(stage.whole_positive)
            + self.corners_positive.dot(stage.corner_positive)
    }
}

fn total(all: impl IntoIterator<Item = Traits>) -> Traits {
    all.into_iter().fold(Traits::default(), |total, traits| total + traits)
}

#[cfg(test)]
mod tests {
    use netdot::engine::othello::weights::Weights;

    use super::*;
    use crate::error;
    use crate::self_play::Play;

    fn estimate(model: &Model, sample: &Sample) -> f32 {
        let stage = model.stage(stage_number(sample.discs.empties()));
        model.sums(&model.mirrors.terms(sample.discs), stage.threshold).estimate(&stage)
    }

    #[test]
    fn each_trait_learns_as_fast_as_it_moves_the_estimate() {
        const NUDGE: f32 = 0.001;
        let rng = &mut fastrand::Rng::with_seed(1);
        let mut sample = Play { depth: 1, hindsight: 0.0 }.games(Weights::fitted(), 4, rng)[30];
        let mut model = Model::new(rng);
        let terms = model.mirrors.terms(sample.discs);
        for term in terms {
            model.traits[term as usize] = Traits::random(0.5, rng);
        }
        let (before, traits_before) = (estimate(&model, &sample), model.traits.clone());
        let slopes = terms.map(|term| {
            model.traits[term as usize] += Traits([NUDGE; _]);
            let slope = (estimate(&model, &sample) - before) / NUDGE;
            model.traits[term as usize] = traits_before[term as usize];
            slope
        });
        sample.margin = before + 1.0;
        model.learn(&sample, 1.0);
        for (term, slope) in terms.into_iter().zip(slopes) {
            let change = model.traits[term as usize] + traits_before[term as usize] * -1.0;
            let learned = change.0.iter().sum::<f32>() / TRAIT_STEP;
            assert!((learned - slope).abs() < 0.1, "{learned} for {slope}");
        }
    }

    #[test]
    fn a_fit_lowers_the_error_and_the_engine_reads_the_same_estimates_from_its_file() {
        let rng = &mut fastrand::Rng::with_seed(1);
        let weights = |model: &Model| Weights::read(model.file().leak()).unwrap();
        let mut samples = Play { depth: 1, hindsight: 0.5 }.games(Weights::fitted(), 12, rng);
        let mut model = Model::new(rng);
        let error_before = error(weights(&model), &samples);
        model.fit(&mut samples, 10, rng);
        let error_after = error(weights(&model), &samples);
        assert!(error_after < error_before / 3.0, "{error_before} became {error_after}");

        for sample in &mut samples {
            sample.margin = estimate(&model, sample);
        }
        let rounding = error(weights(&model), &samples);
        assert!(rounding < 1.0, "{rounding}");
    }
}
