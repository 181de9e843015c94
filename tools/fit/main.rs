//! Fits the Othello evaluation from nothing, by rounds of self-play and regression. See `docs/engine.md`.

mod model;
mod self_play;
mod terms;
mod traits;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use clap::Parser;
use netdot::engine::othello::kernel::Portable;
use netdot::engine::othello::patterns::Fillings;
use netdot::engine::othello::weights::{DISC, Weights};

use model::Model;
use self_play::{Play, Sample};

struct Round {
    /// Of `self_play::BATCH` games.
    batches: usize,
    play: Play,
    /// How many rounds its fit learns from, with itself. Much weaker games would spoil it.
    rounds_used: usize,
    passes: usize,
}

const fn round(batches: usize, depth: u32, hindsight: f32, rounds_used: usize, passes: usize) -> Round {
    Round { batches, play: Play { depth, hindsight }, rounds_used, passes }
}

const ROUNDS: [Round; 9] = [
    round(5, 1, 1.0, 1, 3),
    round(10, 2, 1.0, 1, 3),
    round(15, 2, 0.95, 1, 3),
    round(20, 3, 0.92, 1, 3),
    round(40, 4, 0.9, 1, 3),
    round(100, 4, 0.92, 1, 3),
    round(250, 4, 0.93, 2, 3),
    round(300, 6, 0.93, 2, 3),
    round(750, 6, 0.93, 2, 4),
];

#[derive(Parser)]
#[command(about = "Fit the Othello evaluation by self-play")]
struct Arguments {
    /// The weights file, written again after each round
    output: PathBuf,
    /// Play only this share of the games, for a trial
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u8).range(1..=100))]
    percent: u8,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> anyhow::Result<()> {
    let Arguments { output, percent, seed } = Arguments::parse();
    let (mut rng, start) = (fastrand::Rng::with_seed(seed), Instant::now());
    let mut file = Model::new(&mut rng).file();
    let mut played: Vec<Vec<Sample>> = Vec::new();
    for (number, round) in (1..).zip(&ROUNDS) {
        let weights = Weights::read(file.leak()).context("The model wrote a file of another format.")?;
        let batches = (round.batches * usize::from(percent)).div_ceil(100);
        let fresh = round.play.batches(weights, batches, &mut rng);
        println!("round {number}, {:.0?}: error {:.2} on its new games", start.elapsed(), error(weights, &fresh));
        played.insert(0, fresh);
        played.truncate(round.rounds_used);

        let mut model = Model::new(&mut rng);
        model.fit(&mut played.concat(), round.passes, &mut rng);
        file = model.file();
        std::fs::write(&output, &file).with_context(|| format!("Cannot write {}", output.display()))?;
    }
    Ok(())
}

/// The root mean square error, in discs.
fn error(weights: Weights, samples: &[Sample]) -> f64 {
    let estimate = |discs| f64::from(weights.evaluate(Portable, discs, &Fillings::of(discs))) / f64::from(DISC);
    let squares: f64 = samples.iter().map(|it| (f64::from(it.margin) - estimate(it.discs)).powi(2)).sum();
    (squares / samples.len() as f64).sqrt()
}
