//! The kinds of player that can enter a match. Each is started afresh for each game.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use netdot::engine::{Computer, Level};
use netdot::game::{Game, Move, Player};

pub trait Contestant {
    fn choose(&mut self, game: &Game, think: Duration) -> Result<Move>;
}

#[derive(Clone)]
pub enum Entry {
    Level(Level),
    Greedy,
    Gtp(String),
    Lines(String),
}

impl FromStr for Entry {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Entry, Self::Err> {
        match text.split_once(':') {
            Some(("gtp", command)) => Ok(Entry::Gtp(command.into())),
            Some(("lines", command)) => Ok(Entry::Lines(command.into())),
            None if text == "greedy" => Ok(Entry::Greedy),
            _ => text.parse().map(Entry::Level),
        }
    }
}

impl Entry {
    pub fn enter(&self, seed: u64) -> Result<Box<dyn Contestant>> {
        Ok(match self {
            Entry::Level(level) => Box::new(Computer::new(*level, seed)),
            Entry::Greedy => Box::new(Greedy(fastrand::Rng::with_seed(seed))),
            Entry::Gtp(command) => Box::new(Gtp::start(command)?),
            Entry::Lines(command) => Box::new(LineProgram(Program::start(command)?)),
        })
    }
}

impl Contestant for Computer {
    fn choose(&mut self, game: &Game, think: Duration) -> Result<Move> {
        // Processor time, so that a busy machine does not change the result.
        let start = ThreadTime::now();
        Computer::choose(self, game.position(), &|| start.elapsed() >= think).context("The game is over.")
    }
}

/// A beginner, who takes the most boxes or discs that one move can, and otherwise moves at random.
struct Greedy(fastrand::Rng);

impl Contestant for Greedy {
    fn choose(&mut self, game: &Game, _think: Duration) -> Result<Move> {
        let mover = game.position().turn().context("The game is over.")?;
        let score_after = |&mv: &Move| {
            let mut next = game.position().clone();
            next.play(mv).ok().map(|()| next.score()[mover])
        };
        let mut moves = game.position().legal_moves();
        self.0.shuffle(&mut moves);
        moves.into_iter().max_by_key(score_after).context("There is no move.")
    }
}

/// An Othello program that passes by itself. Its thinking time is set by its own command line.
struct Gtp {
    program: Program,
    moves_known: usize,
}

impl Gtp {
    fn start(command: &str) -> Result<Gtp> {
        let mut gtp = Gtp { program: Program::start(command)?, moves_known: 0 };
        gtp.ask("boardsize 8")?;
        gtp.ask("clear_board")?;
        Ok(gtp)
    }

    fn ask(&mut self, command: &str) -> Result<String> {
        let answer = self.program.ask(command)?;
        answer
            .strip_prefix('=')
            .map(str::to_owned)
            .with_context(|| format!("`{command}` was answered with `{answer}`."))
    }
}

impl Contestant for Gtp {
    fn choose(&mut self, game: &Game, _think: Duration) -> Result<Move> {
        let colour = |player: Player| ["black", "white"][player];
        for ply in &game.plies()[self.moves_known..] {
            self.ask(&format!("play {} {}", colour(ply.by), ply.mv))?;
        }
        self.moves_known = game.plies().len() + 1;
        let mover = game.position().turn().context("The game is over.")?;
        Ok(self.ask(&format!("genmove {}", colour(mover)))?.parse()?)
    }
}

/// A program that reads `SIZE MILLISECONDS MOVE...`, with all moves so far, and answers with one move.
struct LineProgram(Program);

impl Contestant for LineProgram {
    fn choose(&mut self, game: &Game, think: Duration) -> Result<Move> {
        let moves: String = game.moves().map(|mv| format!(" {mv}")).collect();
        Ok(self.0.ask(&format!("{} {}{moves}", game.variant().size(), think.as_millis()))?.parse()?)
    }
}

struct Program {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Program {
    fn start(command: &str) -> Result<Program> {
        let mut words = command.split_whitespace();
        let mut child = Command::new(words.next().context("The command is empty.")?)
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("Cannot start `{command}`"))?;
        let output = BufReader::new(child.stdout.take().context("The program has no output.")?).lines();
        Ok(Program { child, output })
    }

    /// The next line that is not blank.
    fn ask(&mut self, line: &str) -> Result<String> {
        writeln!(self.child.stdin.as_mut().context("The program has no input.")?, "{line}")?;
        let answer = self.output.find(|answer| !answer.as_ref().is_ok_and(|text| text.trim().is_empty()));
        Ok(answer.with_context(|| format!("The program ended on `{line}`."))??)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
