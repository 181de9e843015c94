//! Fits the Othello evaluation from nothing, by rounds of self-play and regression. See `docs/engine.md`.

mod regression;
mod self_play;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use clap::Parser;
use netdot::engine::othello::weights::Weights;
use netdot::engine::othello::{Engine, Plan};

use regression::Model;

/// Games, search depth, the empty squares from which play is perfect, and the share of each label that comes from the
/// rest of the game instead of the position's own search. That share falls as the search becomes worth trusting.
const ROUNDS: [(usize, u32, u32, f32); 8] = [
    (10_000, 1, 8, 1.0),
    (20_000, 1, 8, 1.0),
    (30_000, 2, 10, 0.97),
    (50_000, 2, 10, 0.95),
    (60_000, 3, 11, 0.9),
    (60_000, 3, 12, 0.88),
    (60_000, 4, 12, 0.85),
    (60_000, 4, 14, 0.85),
];

/// Each fit learns from the games of this many rounds.
const ROUNDS_KEPT: usize = 4;

#[derive(Parser)]
#[command(about = "Fit the Othello evaluation by self-play")]
struct Arguments {
    /// The weights file, written again after each round
    output: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> anyhow::Result<()> {
    let Arguments { output, seed } = Arguments::parse();
    let (mut rng, start) = (fastrand::Rng::with_seed(seed), Instant::now());
    let (mut model, mut rounds) = (Model::new(), Vec::new());
    for (round, (games, depth, solve_from, hindsight)) in ROUNDS.into_iter().enumerate() {
        let weights = Weights::read(model.file().leak()).context("The model wrote a file of another format.")?;
        let mut engine = Engine::new(weights, 1 << 20, rng.u64(..));
        let plan = Plan { depth, solve_from, whim: 0, ..Plan::SOLVE };
        let samples: Vec<_> =
            (0..games).flat_map(|_| self_play::game(&mut engine, plan, hindsight, &mut rng)).collect();
        let errors = model.errors(&samples);
        println!("round {}, {:.0?}: error on unseen games, last stage first: {errors:.2?}", round + 1, start.elapsed());

        rounds.push(samples);
        let recent = &rounds[rounds.len().saturating_sub(ROUNDS_KEPT.min(round / 2 + 1))..];
        model.fit(&recent.concat(), &mut rng);
        std::fs::write(&output, model.file()).with_context(|| format!("Cannot write {}", output.display()))?;
    }
    Ok(())
}
