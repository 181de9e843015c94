//! How fast a large base opens and answers, and how soon the analysis board has its first values.
//!
//! `cargo bench --no-default-features --bench study`

use std::cell::Cell;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use netdot::app::Collection;
use netdot::engine::analysis::Analyst;
use netdot::game::{Game, Variant};
use netdot::record::{Format, Record};
use netdot::store::collection;

/// The whole of WTHOR.
const GAMES: usize = 130_000;

/// As multiples of the time that the rules alone take for all those games, which is a third of a second.
const MAX_OPENING: f64 = 15.0;
const MAX_ANSWER: f64 = 0.15;
const MAX_FIRST_VALUES: f64 = 0.3;

fn random_game(variant: Variant, rng: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(variant);
    while let Some(mv) = rng.choice(game.position().legal_moves()) {
        game.play(mv).expect("the move is legal");
    }
    game
}

fn time<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

/// The longest that `work` takes for any position of `game`.
fn slowest(game: &Game, mut work: impl FnMut(&Game)) -> Duration {
    let after = |moves: usize| Game::replay(game.variant(), game.moves().take(moves)).expect("the moves are legal");
    (0..game.plies().len()).map(after).map(|game| time(|| work(&game)).0).max().unwrap_or_default()
}

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let games: Vec<Game> = (0..GAMES).map(|_| random_game(Variant::Othello, &mut rng)).collect();
    let (rules, _) =
        time(|| games.iter().flat_map(|game| black_box(Game::replay(Variant::Othello, game.moves()))).count());
    println!("{GAMES} games by the rules alone: {rules:.0?}");
    let report = |name: &str, took: Duration, limit: f64| {
        let ratio = took.div_duration_f64(rules);
        println!("{name:32} {took:8.1?}, {ratio:.3} times that");
        assert!(ratio <= limit, "{name} is too slow");
    };

    let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    let text: String = games.iter().flat_map(|game| Record::bare(game.clone()).written_as(Format::Pgn)).collect();
    std::fs::write(&file, text).expect("the file can be written");
    let (opening, loaded) =
        time(|| collection::load(&Collection::File(file.path().into()), &mut |_| ControlFlow::Continue(())));
    let base = loaded.expect("the file can be read").base;
    assert_eq!(base.len(), GAMES);
    report("Opening them from PGN", opening, MAX_OPENING);
    let answer = slowest(&games[0], |game| assert!(base.statistics("black", game.position()).results.games > 0));
    report("The slowest answer", answer, MAX_ANSWER);

    for variant in ["othello", "dots 5x5", "dots 8x8", "dots 20x20"] {
        let (game, mut analyst) =
            (random_game(variant.parse().expect("it is a variant"), &mut rng), Analyst::default());
        let first_values = slowest(&game, |game| {
            let has_reported = Cell::new(false);
            analyst.analyse(game.position(), None, &|| has_reported.get(), &mut |_| has_reported.set(true));
        });
        report(&format!("The slowest values, {variant}"), first_values, MAX_FIRST_VALUES);
    }
}
