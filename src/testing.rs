//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::dots::Size;
use crate::game::{Game, Variant};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1234), failure_persistence: None, ..ProptestConfig::default() }
}

/// The game after `moves`, which are separated by spaces.
pub fn play(variant: &str, moves: &str) -> Game {
    Game::replay(variant.parse().unwrap(), moves.split_whitespace().map(|mv| mv.parse().unwrap())).unwrap()
}

pub fn any_size() -> impl Strategy<Value = Size> {
    (1..=Size::MAX_SIDE, 1..=Size::MAX_SIDE).prop_map(|(columns, rows)| Size::new(columns, rows).unwrap())
}

/// Random legal games of either kind, finished or not.
pub fn any_game() -> impl Strategy<Value = Game> {
    let variant = prop_oneof![Just(Variant::Othello), any_size().prop_map(Variant::Dots)];
    (variant, any::<u64>(), 0..150_usize).prop_map(|(variant, seed, length)| {
        let (mut game, mut rng) = (Game::new(variant), fastrand::Rng::with_seed(seed));
        for _ in 0..length {
            let Some(mv) = rng.choice(game.position().legal_moves()) else { break };
            game.play(mv).unwrap();
        }
        game
    })
}
