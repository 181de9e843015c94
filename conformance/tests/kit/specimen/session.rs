//! The specimen's protocol and console.

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::Fault;
use super::game::{self, Cell, Game};

pub fn emit(event: Value) {
    println!("{event}");
}

fn close(reason: &str, status: i32) -> ! {
    emit(json!({"event": "closed", "reason": reason}));
    std::process::exit(status)
}

pub struct Session {
    fault: Fault,
    stream: TcpStream,
    name: String,
    /// 0 or 1.
    me: usize,
    game: Game,
    started: bool,
    warned: bool,
    peer_x: Option<i64>,
    moved_last: bool,
}

impl Session {
    pub fn new(fault: Fault, stream: TcpStream, name: &str, me: usize) -> Self {
        let name = match fault {
            Fault::SendsWrongName => "Player",
            _ if name.is_empty() && fault != Fault::SendsEmptyName => "Player",
            _ => name,
        };
        let (name, game) = (name.to_owned(), Game::new(fault));
        let session =
            Self { fault, stream, name, me, game, started: false, warned: false, peer_x: None, moved_last: false };
        if fault != Fault::WaitsForName {
            session.send(&session.name);
        }
        session
    }

    fn send(&self, line: &str) -> bool {
        (&self.stream).write_all(format!("{line}\n").as_bytes()).is_ok()
    }

    pub fn peer_left(&self) {
        if self.game.is_over() || self.fault == Fault::DropLooksLikeQuit {
            close("peer-quit", 0);
        }
        close("lost", 1);
    }

    pub fn peer_line(&mut self, bytes: &[u8]) {
        if self.fault == Fault::DropsOnLatin1 && str::from_utf8(bytes).is_err() {
            close("lost", 1);
        }
        let text = String::from_utf8_lossy(bytes);
        let line = if self.fault == Fault::KeepsCarriageReturn { &text } else { text.trim_end_matches('\r') };
        let quits = if self.fault == Fault::OnlyBareQ { line == "Q" } else { line.starts_with('Q') };
        let click = line.strip_prefix("C ").and_then(|rest| rest.split_once(' '));

        if quits && (self.started || self.fault == Fault::TakesQuinnForQuit) {
            close("peer-quit", 0);
        } else if !self.started {
            self.start(line);
        } else if let Some((Ok(x), Ok(y))) = click.map(|(x, y)| (x.parse(), y.parse())) {
            self.peer_click(x, y);
        } else if self.fault == Fault::CrashesOnJunk {
            panic!("cannot parse {line}");
        } else if !std::mem::replace(&mut self.warned, true) {
            emit(json!({"event": "notice", "text": format!("This is not NetDot: {line}")}));
        }
    }

    fn start(&mut self, mut greeting: &str) {
        if self.fault == Fault::WaitsForName {
            self.send(&self.name);
        }
        if let Some(name) = greeting.strip_prefix("N ").filter(|_| self.fault != Fault::IgnoresNGreeting) {
            greeting = name;
            self.send(&format!("N {}", self.name));
        }
        self.started = true;
        let mut players = [&self.name, greeting.trim()];
        players.swap(0, self.me);
        emit(json!({
            "event": "started", "game": "dots", "size": [8, 8],
            "players": players, "you": self.me + 1, "protocol": "classic",
        }));
        match self.fault {
            Fault::PrintsDebugText => println!("connected!"),
            Fault::Chatters => drop(self.send("good luck")),
            Fault::FloodsTheConsole => loop {
                emit(json!({"event": "tick"}));
            },
            _ => {}
        }
        self.show();
    }

    fn peer_click(&mut self, x: i64, y: i64) {
        (self.peer_x, self.moved_last) = (Some(x), false);
        let mover = if self.fault == Fault::PeerMovesOutOfTurn { self.game.turn } else { 1 - self.me };
        if game::line_at(x, y, self.fault).is_some_and(|line| self.game.play(mover, line)) {
            self.show();
        }
    }

    pub fn command(&mut self, text: &str) {
        if ["quit", "close"].contains(&text) {
            if self.fault != Fault::QuitsSilently {
                self.send("Q");
            }
            close("quit", i32::from(self.fault == Fault::WrongExitStatus));
        }
        let line = match text.strip_prefix("click ").and_then(|point| point.split_once(' ')) {
            Some((x, y)) => game::line_at(x.parse().unwrap(), y.parse().unwrap(), Fault::None),
            None => game::named(text.trim_start_matches("move ")),
        };
        let mover = if self.fault == Fault::PlayerMovesOutOfTurn { self.game.turn } else { self.me };
        let legal = line.is_some_and(|line| self.game.play(mover, line));
        if let Some(line) = line.filter(|_| legal || self.fault == Fault::SendsEveryClick) {
            self.send_move(line);
        }
        if legal {
            self.show();
        } else {
            emit(json!({"event": "refused", "reason": "That is not a legal move."}));
        }
    }

    fn send_move(&mut self, line: Cell) {
        if std::mem::replace(&mut self.moved_last, true) && self.fault != Fault::SendsTooFast {
            thread::sleep(Duration::from_millis(50));
        }
        let (x, y) = game::point_on(line, self.fault);
        let x = x + i64::from(self.peer_x == Some(x) && self.fault != Fault::RepeatsX);
        let click = if self.fault == Fault::SendsCommas { format!("C {x},{y}") } else { format!("C {x} {y}") };
        if self.fault == Fault::FloodsTheWire {
            self.show();
            while self.send("ping") {}
        }
        self.send(&click);
    }

    fn show(&self) {
        let game = &self.game;
        let moves: Vec<_> = game.moves.iter().copied().map(game::name).collect();
        let turn = (!game.is_over()).then_some(game.turn + 1);
        emit(json!({"event": "state", "moves": moves, "score": game.score, "turn": turn}));
        if game.is_over() {
            emit(json!({"event": "over", "score": game.score, "winner": game.winner(), "reason": "finished"}));
        }
    }
}
