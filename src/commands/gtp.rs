//! `netdot gtp`: the Othello engine behind the Go Text Protocol, version 2, as `gtp-rhino` speaks it.

use std::io::{BufRead, Read, Write, stdin, stdout};
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Args;

use crate::engine::othello::discs::Discs;
use crate::engine::{Computer, Level};
use crate::game::othello::{Board, Square};
use crate::game::{Game, Move, Player, Position, Variant};

#[derive(Args)]
pub struct Arguments {
    /// From 1 to 5
    #[arg(long, default_value_t = Level::TOP)]
    level: Level,
    /// The most milliseconds for a move
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    think: u32,
    /// Makes the choices repeat, at levels 1 to 4
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

const LONGEST_LINE: usize = 4096;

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
    ("reg_genmove", |session, words| Ok(vertex(session.choose(words)?))),
    ("undo", Session::undo),
    ("final_score", Session::final_score),
    ("showboard", Session::showboard),
    ("list_games", |_, _| Ok("Othello".into())),
    ("set_game", |_, words| if words == ["othello"] { DONE } else { Err("unsupported game") }),
];

pub fn run(Arguments { level, think, seed }: Arguments) -> anyhow::Result<()> {
    let computer = Computer::new(level, seed.unwrap_or_else(|| fastrand::u64(..)));
    let mut session = Session {
        game: Game::new(Variant::Othello),
        computer,
        think: Duration::from_millis(think.into()),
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
    computer: Computer,
    think: Duration,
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
        DONE
    }

    /// Passes are automatic, but one that is sent for a side that is not to move does no harm.
    fn play(&mut self, words: &[&str]) -> Reply {
        let [side, vertex] = words else { return Err(SYNTAX_ERROR) };
        let side = colour(side)?;
        match *vertex {
            "pass" if self.board().turn() == Some(side) => Err(ILLEGAL_MOVE),
            "pass" => DONE,
            _ => self.game.play_as(side, vertex.parse().or(Err(SYNTAX_ERROR))?).or(Err(ILLEGAL_MOVE)).and(DONE),
        }
    }

    /// `None` for a side that is not to move.
    fn choose(&mut self, words: &[&str]) -> Result<Option<Move>, &'static str> {
        let [side] = words else { return Err(SYNTAX_ERROR) };
        if self.board().turn() != Some(colour(side)?) {
            return Ok(None);
        }
        let start = Instant::now();
        Ok(self.computer.choose(self.game.position(), &|| start.elapsed() >= self.think))
    }

    fn genmove(&mut self, words: &[&str]) -> Reply {
        let choice = self.choose(words)?;
        if let Some(mv) = choice {
            self.game.play(mv).or(Err(ILLEGAL_MOVE))?;
        }
        Ok(vertex(choice))
    }

    fn undo(&mut self, _: &[&str]) -> Reply {
        self.game = self.game.after(self.game.plies().len().checked_sub(1).ok_or("cannot undo")?);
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
