//! Plays a match between two computer players, ours or other programs. See `docs/engine.md`.

mod contestant;

use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Parser;
use netdot::game::{Game, Move, Player, Position, Variant};

use contestant::{Contestant, Entry};

#[derive(Parser)]
#[command(about = "Play a match, each opening twice with the sides swapped")]
struct Arguments {
    /// othello, or a Dots size such as 5x5
    variant: Variant,
    /// A level from 1 to 5, greedy, gtp:COMMAND or lines:COMMAND
    first: Entry,
    second: Entry,
    #[arg(long, default_value_t = 100)]
    games: u32,
    /// Milliseconds of processor time a move
    #[arg(long, default_value_t = 100)]
    think: u64,
    /// Random moves that begin each game
    #[arg(long, default_value_t = 4)]
    opening: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print each game's score and moves
    #[arg(long)]
    show: bool,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let (mut rng, think) = (fastrand::Rng::with_seed(arguments.seed), Duration::from_millis(arguments.think));
    let (mut wins, mut draws, mut margin, mut clocks) = (0, 0, 0, [Duration::ZERO; 2]);
    let mut start = Game::new(arguments.variant);
    for round in 0..arguments.games {
        let first_plays = Player::BOTH[round as usize % 2];
        if first_plays == Player::One {
            start = opening(arguments.variant, arguments.opening, &mut rng)?;
        }
        let mut contestants = [arguments.first.enter(rng.u64(..))?, arguments.second.enter(rng.u64(..))?];
        let game = play(start.clone(), &mut contestants, first_plays, think, &mut clocks)?;
        let [own, other] = [first_plays, first_plays.other()].map(|side| i32::from(game.position().score()[side]));
        wins += u32::from(own > other);
        draws += u32::from(own == other);
        margin += own - other;
        if arguments.show {
            println!("{own}-{other} {}", game.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" "));
        }
    }
    let games = f64::from(arguments.games);
    println!(
        "{:.1}%: {wins} won, {draws} drawn, {} lost; mean margin {:+.1}; elapsed seconds a game {:.2} and {:.2}",
        (f64::from(wins) + f64::from(draws) / 2.0) * 100.0 / games,
        arguments.games - wins - draws,
        f64::from(margin) / games,
        clocks[0].as_secs_f64() / games,
        clocks[1].as_secs_f64() / games,
    );
    Ok(())
}

/// Random moves, but none that gives a box away.
fn opening(variant: Variant, length: usize, rng: &mut fastrand::Rng) -> anyhow::Result<Game> {
    let mut game = Game::new(variant);
    for _ in 0..length {
        let mut moves = game.position().legal_moves();
        moves.retain(|&mv| match (game.position(), mv) {
            (Position::Dots(board), Move::Line(line)) => {
                board.size().cells_beside(line).all(|cell| board.sides_drawn(cell) < 2)
            }
            _ => true,
        });
        game.play(rng.choice(moves).context("The opening is too long for this board.")?)?;
    }
    Ok(game)
}

fn play(
    mut game: Game,
    contestants: &mut [Box<dyn Contestant>; 2],
    first_plays: Player,
    think: Duration,
    clocks: &mut [Duration; 2],
) -> anyhow::Result<Game> {
    while let Some(mover) = game.position().turn() {
        let (seat, start) = (usize::from(mover != first_plays), Instant::now());
        let mv = contestants[seat].choose(&game, think)?;
        clocks[seat] += start.elapsed();
        game.play(mv).with_context(|| format!("Contestant {} played {mv}", seat + 1))?;
    }
    Ok(game)
}
