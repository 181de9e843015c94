//! `netdot gtp`: the Othello engine behind the Go Text Protocol, version 2, as `gtp-rhino` speaks it.

mod clock;

use std::io::{BufRead, Read, Write, stdin, stdout};
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Args;

use self::clock::{Clock, TimeControl};
use crate::engine::othello::discs::Discs;
use crate::engine::{Computer, Level, Threads};
use crate::game::othello::{Board, Square};
use crate::game::{Game, Move, Player, Position, Variant};

#[derive(Args)]
pub struct Arguments {
    /// From 1 to 5
    #[arg(long, default_value_t = Level::TOP)]
    level: Level,
    /// The most milliseconds for a move [default: 1000, or a share of the clock in a timed game]
    #[arg(long, value_name = "MS")]
    think: Option<u32>,
    /// Makes the choices repeat, at levels 1 to 4
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// For level 5 [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<Threads>,
}

const LONGEST_LINE: usize = 4096;
const UNTIMED_THINK: Duration = Duration::from_secs(1);

/// The text of a success, or of a failure.
type Reply = Result<String, &'static str>;
type Handler = fn(&mut Session, &[&str]) -> Reply;

const SYNTAX_ERROR: &str = "syntax error";
const ILLEGAL_MOVE: &str = "illegal move";
const DONE: Reply = Ok(String::new());

const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |_, _| Ok("NetDot".into())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", |_, words| Ok(handler(words.first().ok_or(SYNTAX_ERROR)?).is_some().to_string())),
    ("list_commands", |_, _| Ok(COMMANDS.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("\n"))),
    ("quit", Session::quit),
    ("boardsize", Session::boardsize),
    ("clear_board", Session::clear_board),
    // GTP requires the command, but Othello has no komi.
    ("komi", |_, words| only::<f32>(words).and(DONE)),
    ("play", Session::play),
    ("genmove", Session::genmove),
    ("reg_genmove", |session, words| Ok(vertex(session.choose(only_colour(words)?)))),
    ("undo", Session::undo),
    ("time_settings", Session::time_settings),
    ("time_left", Session::time_left),
    ("final_score", Session::final_score),
    ("showboard", Session::showboard),
    ("list_games", |_, _| Ok("Othello".into())),
    ("set_game", |_, words| if words == ["othello"] { DONE } else { Err("unsupported game") }),
];

pub fn run(Arguments { level, think, seed, threads }: Arguments) -> anyhow::Result<()> {
    let computer = Computer::new(level, seed.unwrap_or_else(|| fastrand::u64(..)));
    let computer = computer.with_threads(threads.or(seed.map(|_| Threads::ONE)).unwrap_or_else(Threads::all));
    let mut session = Session {
        game: Game::new(Variant::Othello),
        passes: vec![0],
        computer,
        think: think.map(|milliseconds| Duration::from_millis(milliseconds.into())),
        control: None,
        clocks: [None; 2],
        ended: false,
    };
    let mut input = stdin().lock();
    while !session.ended {
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        ensure!(length <= LONGEST_LINE, "A command is longer than {LONGEST_LINE} bytes.");
        session.ended = length == 0;
        if let Some(response) = session.respond(&String::from_utf8_lossy(&line)) {
            writeln!(stdout(), "{response}\n")?;
        }
    }
    Ok(())
}

struct Session {
    game: Game,
    /// How many passes were played or generated before the first move, and after each one. `undo` counts them as moves.
    passes: Vec<u64>,
    computer: Computer,
    think: Option<Duration>,
    control: Option<TimeControl>,
    clocks: [Option<Clock>; 2],
    ended: bool,
}

impl Session {
    /// `None` for a line with no command.
    fn respond(&mut self, line: &str) -> Option<String> {
        let line = line.trim_start_matches('\u{feff}').split('#').next()?.to_ascii_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        let (id, words) = match words.split_first()? {
            (id, rest) if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            _ => ("", &words[..]),
        };
        let reply = words
            .first()
            .and_then(|name| handler(name))
            .ok_or("unknown command")
            .and_then(|handle| handle(self, &words[1..]));
        Some(match reply {
            Ok(text) if text.is_empty() => format!("={id}"),
            Ok(text) => format!("={id} {text}"),
            Err(text) => format!("?{id} {text}"),
        })
    }

    fn board(&self) -> &Board {
        let Position::Othello(board) = self.game.position() else { unreachable!("the game is Othello") };
        board
    }

    fn quit(&mut self, _: &[&str]) -> Reply {
        self.ended = true;
        DONE
    }

    fn boardsize(&mut self, words: &[&str]) -> Reply {
        if only::<u32>(words)? == 8 { self.clear_board(words) } else { Err("unacceptable size") }
    }

    fn clear_board(&mut self, _: &[&str]) -> Reply {
        self.game = Game::new(Variant::Othello);
        self.passes = vec![0];
        self.clocks = [self.control.map(TimeControl::start); 2];
        DONE
    }

    fn time_settings(&mut self, words: &[&str]) -> Reply {
        let [main, period, moves] = words else { return Err(SYNTAX_ERROR) };
        self.control = TimeControl::new(seconds(main)?, seconds(period)?, only(&[moves])?);
        self.clocks = [self.control.map(TimeControl::start); 2];
        DONE
    }

    fn time_left(&mut self, words: &[&str]) -> Reply {
        let [side, left, moves] = words else { return Err(SYNTAX_ERROR) };
        self.clocks[colour(side)?] = Some(self.control.unwrap_or_default().clock(seconds(left)?, only(&[moves])?));
        DONE
    }

    /// Makes a move, or a pass for `None`.
    fn advance(&mut self, side: Player, choice: Option<Move>) -> Reply {
        match choice {
            Some(mv) => {
                self.game.play_as(side, mv).or(Err(ILLEGAL_MOVE))?;
                self.passes.push(0);
            }
            None if self.board().turn() == Some(side) => return Err(ILLEGAL_MOVE),
            None => self.passes[self.game.plies().len()] += 1,
        }
        DONE
    }

    /// Passes are automatic, but one that is sent for a side that is not to move does no harm.
    fn play(&mut self, words: &[&str]) -> Reply {
        let [side, vertex] = words else { return Err(SYNTAX_ERROR) };
        let choice = if *vertex == "pass" { None } else { Some(only(&[vertex])?) };
        self.advance(colour(side)?, choice)
    }

    /// `None` for a side that is not to move.
    fn choose(&mut self, side: Player) -> Option<Move> {
        if self.board().turn() != Some(side) {
            return None;
        }
        let share = self.clocks[side].map(|clock| clock.share(Discs::seen_by(self.board(), side).empties()));
        let think = [self.think, share].into_iter().flatten().min().unwrap_or(UNTIMED_THINK);
        let start = Instant::now();
        self.computer.choose(self.game.position(), &|| start.elapsed() >= think)
    }

    fn genmove(&mut self, words: &[&str]) -> Reply {
        let (side, start) = (only_colour(words)?, Instant::now());
        let choice = self.choose(side);
        self.advance(side, choice)?;
        // A controller need not send `time_left`.
        self.clocks[side] = self.clocks[side].map(|clock| clock.after_move(start.elapsed()));
        Ok(vertex(choice))
    }

    fn undo(&mut self, _: &[&str]) -> Reply {
        let moves = self.game.plies().len();
        if self.passes[moves] > 0 {
            self.passes[moves] -= 1;
        } else {
            self.game = self.game.after(moves.checked_sub(1).ok_or("cannot undo")?);
            self.passes.pop();
        }
        DONE
    }

    fn final_score(&mut self, _: &[&str]) -> Reply {
        match Discs::seen_by(self.board(), Player::One).final_margin() {
            _ if self.board().turn().is_some() => Err("cannot score"),
            0 => Ok("0".into()),
            margin @ 1.. => Ok(format!("B+{margin}")),
            margin => Ok(format!("W+{}", -margin)),
        }
    }

    fn showboard(&mut self, _: &[&str]) -> Reply {
        let board = self.board();
        let mut text =
            board.turn().map_or("Game over", |mover| ["Black (X) to move", "White (O) to move"][mover]).to_owned();
        text += "\n  a b c d e f g h";
        for square in Square::all() {
            if square.column() == 0 {
                text += &format!("\n{}", square.row() + 1);
            }
            text += board.owner(square).map_or(" .", |owner| [" X", " O"][owner]);
        }
        Ok(text)
    }
}

fn handler(name: &str) -> Option<Handler> {
    COMMANDS.iter().find(|(known, _)| *known == name).map(|(_, handler)| *handler)
}

fn only<T: std::str::FromStr>(words: &[&str]) -> Result<T, &'static str> {
    let [word] = words else { return Err(SYNTAX_ERROR) };
    word.parse().or(Err(SYNTAX_ERROR))
}

/// Some controllers send fractions, and a time below zero once the flag has fallen.
fn seconds(word: &str) -> Result<Duration, &'static str> {
    let seconds = only::<f32>(&[word])?.clamp(0.0, u32::MAX as f32);
    Duration::try_from_secs_f32(seconds).or(Err(SYNTAX_ERROR))
}

fn only_colour(words: &[&str]) -> Result<Player, &'static str> {
    colour(&only::<String>(words)?)
}

fn colour(word: &str) -> Result<Player, &'static str> {
    match word {
        "b" | "black" => Ok(Player::One),
        "w" | "white" => Ok(Player::Two),
        _ => Err(SYNTAX_ERROR),
    }
}

fn vertex(choice: Option<Move>) -> String {
    choice.map_or("pass".into(), |mv| mv.to_string().to_ascii_uppercase())
}
