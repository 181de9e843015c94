//! The speed of the engines, in processor time: `cargo bench --no-default-features --bench engine`.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use netdot::engine::othello::weights::Weights;
use netdot::engine::othello::{Engine, Plan};
use netdot::engine::review::Review;
use netdot::engine::{Budget, Computer, Level, Resources, Threads, solve};
use netdot::game::{Game, Position};

const NEVER: &dyn Fn() -> bool = &|| false;

fn main() {
    vectors_against_portable();
    threads_against_one();
    dots_tables();
    for size in ["2x2", "2x3", "3x3", "3x4"] {
        let (solution, time) = timed(|| solve(&Position::start(size.parse().unwrap()), NEVER, &|_| ()));
        println!("empty {size}: {:+} in {time:.2?}", solution.unwrap().margin);
    }
    for variant in ["8x8", "othello"] {
        let review = |seed| {
            let mut review = Review::new(&game(variant, seed));
            timed(|| while review.step(NEVER).is_some() {}).1
        };
        println!("review of {variant}, slowest of 3 games: {:.1?}", (0..3).map(review).max().unwrap());
    }
    for variant in ["5x5", "8x8", "20x20", "othello"] {
        println!("level 5 on {variant}, longest delay past a deadline: {:.2?}", longest_delay(variant));
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = ThreadTime::now();
    (work(), start.elapsed())
}

/// A whole game of level 4 against itself.
fn game(variant: &str, seed: u64) -> Game {
    let (mut game, mut computer) = (Game::new(variant.parse().unwrap()), Computer::new(Level::new(4).unwrap(), seed));
    while let Some(mv) = computer.choose(game.position(), NEVER) {
        game.play(mv).unwrap();
    }
    game
}

fn vectors_against_portable() {
    let positions: Vec<Position> = (0..12).map(|seed| game("othello", seed).after(40).position().clone()).collect();
    let solve_all = |mut engine: Engine| {
        let solve = |position: &Position| match position {
            Position::Othello(board) => engine.think(board, Plan::SOLVE, &mut Budget::new(NEVER)),
            Position::Dots(_) => None,
        };
        timed(|| positions.iter().map(solve).collect::<Vec<_>>())
    };
    let engine = || Engine::new(Weights::fitted(), 16 << 20, 0);
    let ((found, time), (portably_found, portable_time)) = (solve_all(engine()), solve_all(engine().portable()));
    assert_eq!(found, portably_found);
    let ratio = portable_time.div_duration_f64(time);
    println!("12 Othello endings of 20 squares: {time:.2?}, {ratio:.1} times as fast as the portable path");
}

/// In elapsed time, so it needs an idle machine.
fn threads_against_one() {
    for (variant, moves) in [("othello", 37), ("4x4", 10)] {
        let games: Vec<Game> = (0..6).map(|seed| game(variant, seed).after(moves)).collect();
        let solve_all = |threads: Threads| {
            let (resources, start) = (Resources { threads, ..Resources::default() }, Instant::now());
            let margin = |game: &Game| resources.solve(game.position(), NEVER, &|_| ()).map(|solution| solution.margin);
            (games.iter().map(margin).collect::<Vec<_>>(), start.elapsed())
        };
        let ((alone, time_alone), (together, time)) = (solve_all(Threads::ONE), solve_all(Threads::all()));
        assert_eq!(alone, together);
        let (threads, ratio) = (Threads::all().count(), time_alone.div_duration_f64(time));
        println!("6 endings of {variant} on {threads} threads: {time:.2?}, {ratio:.2} times as fast as on one");
    }
}

fn dots_tables() {
    let files = [
        ("3x3", include_str!("../tests/data/dots-3x3-values.tsv")),
        ("8x8", include_str!("../tests/data/dots-8x8-endgames.tsv")),
    ];
    for (size, file) in files {
        let mut slowest = Duration::ZERO;
        for (drawn, _) in file.lines().filter_map(|line| line.split_once('\t')).skip(1) {
            let game =
                Game::replay(size.parse().unwrap(), drawn.split_whitespace().map(|mv| mv.parse().unwrap())).unwrap();
            slowest = slowest.max(timed(|| solve(game.position(), NEVER, &|_| ())).1);
        }
        println!("Dots table {size}, slowest position: {slowest:.2?}");
    }
}

fn longest_delay(variant: &str) -> Duration {
    const THINK: Duration = Duration::from_millis(10);
    let (game, mut computer) = (game(variant, 0), Computer::new(Level::TOP, 0));
    let delay = |count: usize| {
        let (before, start) = (game.after(count), ThreadTime::now());
        computer.choose(before.position(), &|| start.elapsed() >= THINK);
        start.elapsed().saturating_sub(THINK)
    };
    (0..game.plies().len()).map(delay).max().unwrap()
}
