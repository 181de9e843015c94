//! How fast each format is read, against playing the same moves by the rules alone.
//!
//! `cargo bench --no-default-features --bench records`

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use netdot::game::{Game, Move, Variant};
use netdot::record::{self, Format, Record, wthor};

/// A year of WTHOR.
const GAMES: usize = 2010;

/// Reading may cost this many times the rules alone, and ten times the games this many times as much.
const MAX_AGAINST_RULES: f64 = 15.0;
const MAX_FOR_TENFOLD: f64 = 13.0;

fn random_game(rng: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(Variant::Othello);
    while let Some(mv) = rng.choice(game.position().legal_moves()) {
        game.play(mv).expect("the move is legal");
    }
    game
}

fn wthor_entry(record: &Record) -> Vec<u8> {
    let code = |mv: Move| if let Move::Square(at) = mv { 10 * (at.row() + 1) + at.column() + 1 } else { 0 };
    let mut entry = vec![0, 0, 1, 0, 2, 0, record.game.position().score()[0] as u8, 0];
    entry.extend(record.game.moves().map(code));
    entry.resize(68, 0);
    entry
}

/// The least of five runs, each of which must come to `games`.
fn time(games: usize, count: impl Fn() -> usize) -> Duration {
    let run = |_| {
        let start = ThreadTime::now();
        assert_eq!(count(), games);
        start.elapsed()
    };
    (0..5).map(run).min().unwrap_or_default()
}

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let records: Vec<Record> = (0..GAMES).map(|_| Record::bare(random_game(&mut rng))).collect();
    let replay = |record: &Record| black_box(Game::replay(Variant::Othello, record.game.moves())).ok();
    let rules = time(GAMES, || records.iter().filter_map(replay).count());
    println!("{GAMES} games by the rules alone: {rules:.1?}");

    let report = |name: &str, read: &dyn Fn(usize) -> Duration| {
        let (once, tenfold) = (read(1), read(10));
        let (against_rules, growth) = (once.div_duration_f64(rules), tenfold.div_duration_f64(once));
        println!(
            "{name:10} {once:7.1?}, {against_rules:4.1} times the rules; ten times the games take {growth:.1} times that"
        );
        assert!(against_rules <= MAX_AGAINST_RULES && growth <= MAX_FOR_TENFOLD, "{name} is too slow");
    };
    let report_text = |name: &str, text: String| {
        report(name, &|copies| {
            let text = text.repeat(copies);
            time(copies * GAMES, || record::read_all(&text).flatten().count())
        });
    };
    report_text("Transcript", records.iter().map(|record| record.transcript() + "\n").collect());
    for format in [Format::Record, Format::Pgn, Format::Ggf, Format::Sgf] {
        report_text(&format!("{format:?}"), records.iter().filter_map(|record| record.written_as(format)).collect());
    }
    let entries: Vec<u8> = records.iter().flat_map(wthor_entry).collect();
    report("WTHOR", &|copies| {
        let file = [vec![0; 16], entries.repeat(copies)].concat();
        time(copies * GAMES, || wthor::read(&file, &[], &[]).flatten().count())
    });
}
