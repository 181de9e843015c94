//! `netdot solve`: the result of perfect play from a position.

use std::cell::Cell;
use std::io::{IsTerminal, Write, stderr, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::{ArgGroup, Args};
use serde::Serialize;

use super::{GameChoice, WrongArguments};
use crate::engine::othello::discs::Discs;
use crate::engine::{self, Bounds, Solution};
use crate::game::dots::Size;
use crate::game::{Game, Kind, Player, Position, othello};

#[derive(Args)]
#[command(group(ArgGroup::new("start").required(true).args(["moves", "position"])))]
pub struct Arguments {
    /// dots (the default) or othello
    #[arg(long, value_name = "G")]
    game: Option<Kind>,
    /// Boxes, columns by rows [default: 8x8]
    #[arg(long, value_name = "CxR")]
    size: Option<Size>,
    /// The moves so far, with or without spaces; "" for the empty board
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
    /// An Othello board: 64 of X, O and -, row by row, then X or O for the side to move
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

struct Problem {
    position: Position,
    /// Whose margin is asked for. In Othello this side may have no move.
    side: Player,
}

#[derive(Serialize)]
struct Answer {
    margin: i32,
    /// A move, `pass`, or nothing once the game is over.
    best: Option<String>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let problem = problem(&arguments)?;
    let answer = problem.answer()?;
    let text = match &answer.best {
        _ if arguments.json => serde_json::to_string(&answer)?,
        Some(best) => format!("Best move for Player {}: {best}. Margin: {:+}.", problem.side.number(), answer.margin),
        None => format!("The game is over. Margin for Player {}: {:+}.", problem.side.number(), answer.margin),
    };
    Ok(writeln!(stdout(), "{text}")?)
}

fn problem(arguments: &Arguments) -> Result<Problem, WrongArguments> {
    let kind = arguments.game.unwrap_or(if arguments.position.is_some() { Kind::Othello } else { Kind::Dots });
    let variant = GameChoice { game: kind, size: arguments.size }.variant()?;
    match (&arguments.position, kind) {
        (Some(text), Kind::Othello) => read_position(text),
        (Some(_), Kind::Dots) => Err("--position is an Othello board; give a Dots position with --moves.".into()),
        (None, _) => read_moves(Game::new(variant), arguments.moves.as_deref().unwrap_or_default()),
    }
    .map_err(WrongArguments)
}

fn read_moves(mut game: Game, mut text: &str) -> Result<Problem, String> {
    let kind = game.variant().kind();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if text.is_empty() {
            let side = game.position().turn().or(game.plies().last().map(|ply| ply.by.other())).unwrap_or(Player::One);
            return Ok(Problem { position: game.position().clone(), side });
        }
        let number = game.plies().len() + 1;
        let unreadable = || {
            let word: String = text.chars().take_while(|c| !c.is_whitespace()).take(8).collect();
            format!("Move {number}, at {word:?}, is not a move in {}.", kind.word())
        };
        let (mv, rest) = kind.leading_move(text).ok_or_else(unreadable)?;
        game.play(mv).map_err(|illegal| format!("Move {number}: {illegal}"))?;
        text = rest;
    }
}

fn read_position(text: &str) -> Result<Problem, String> {
    let owner = |mark: char| match mark.to_ascii_uppercase() {
        'X' => Ok(Some(Player::One)),
        'O' => Ok(Some(Player::Two)),
        '-' => Ok(None),
        _ => Err(format!("A position is written with X, O and -, but this one has {mark:?}.")),
    };
    let marks: Vec<_> = text.chars().filter(|c| !c.is_whitespace()).map(owner).collect::<Result<_, _>>()?;
    let Some((squares, &[Some(side)])) = marks.split_at_checked(64) else {
        return Err("A position is 64 squares, and then X or O for the side to move.".into());
    };
    let discs =
        |player: Player| (0..64).filter(|&square| squares[square] == Some(player)).map(|square| 1 << square).sum();
    Ok(Problem { position: Position::Othello(othello::Board::new(Player::BOTH.map(discs), side)), side })
}

impl Problem {
    fn answer(&self) -> anyhow::Result<Answer> {
        Ok(match (self.position.turn(), &self.position) {
            (None, Position::Dots(_)) => Answer { margin: 0, best: None },
            (None, Position::Othello(board)) => {
                Answer { margin: Discs::seen_by(board, self.side).final_margin(), best: None }
            }
            (Some(mover), _) if mover == self.side => {
                let Solution { margin, best } = self.search(1)?;
                Answer { margin, best: Some(best.to_string()) }
            }
            (Some(_), _) => Answer { margin: -self.search(-1)?.margin, best: Some("pass".into()) },
        })
    }

    /// Solves for whoever really moves. `sign` turns their margins into those of `side`, for showing progress.
    fn search(&self, sign: i32) -> anyhow::Result<Solution> {
        static STOP: AtomicBool = AtomicBool::new(false);
        ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed))?;
        let progress = Progress::new();
        let halt = || {
            progress.show_if_due();
            STOP.load(Ordering::Relaxed)
        };
        let report = |Bounds { lower, upper }| {
            let (a, b) = (lower * sign, upper * sign);
            progress.known.set(Some(Bounds { lower: a.min(b), upper: a.max(b) }));
        };
        let solution = engine::solve(&self.position, &halt, &report);
        progress.erase();
        solution.with_context(|| format!("Stopped after {}.", progress.state()))
    }
}

/// A line on standard error every two seconds, which a terminal shows in one place.
struct Progress {
    start: Instant,
    shown: Cell<u32>,
    known: Cell<Option<Bounds>>,
}

impl Progress {
    const INTERVAL: Duration = Duration::from_secs(2);
    const WIDTH: usize = 64;

    fn new() -> Progress {
        Progress { start: Instant::now(), shown: Cell::new(0), known: Cell::new(None) }
    }

    fn state(&self) -> String {
        let seconds = self.start.elapsed().as_secs();
        match self.known.get() {
            Some(Bounds { lower, upper }) => format!("{seconds} s, with the margin between {lower:+} and {upper:+}"),
            None => format!("{seconds} s, with nothing proved yet"),
        }
    }

    fn show_if_due(&self) {
        if self.start.elapsed() >= Progress::INTERVAL * (self.shown.get() + 1) {
            self.shown.update(|shown| shown + 1);
            let line = format!("Solving for {}.", self.state());
            let line = if stderr().is_terminal() { format!("{line:0$}\r", Progress::WIDTH) } else { line + "\n" };
            // The answer is still wanted if nobody reads this.
            let _ = stderr().write_all(line.as_bytes());
        }
    }

    fn erase(&self) {
        if self.shown.get() > 0 && stderr().is_terminal() {
            let _ = write!(stderr(), "\r{:1$}\r", "", Progress::WIDTH);
        }
    }
}
