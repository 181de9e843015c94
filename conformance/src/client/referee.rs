//! The kit's end of the connection. It answers the requests that no case is about, and keeps one game of Othello.

use std::io::Write;
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::time::Instant;

use crate::lines::{FLOOD, Lines, Next};
use crate::native::othello::{Board, Square};
use crate::outcome::Stop;
use crate::transcript::{Speaker, Transcript, printable};

pub const PLAYER_NAME: &str = "Tess";

pub struct Referee {
    listener: TcpListener,
    link: Option<(TcpStream, Lines)>,
    /// Those of this link that no step has waited for.
    requests: Vec<String>,
    /// While a request waits for a step to answer it, the answers to later ones wait here (N1.5).
    held: Option<Vec<String>>,
    pub is_silent: bool,
    /// The seat's, which is the client's latest choice if it has made one.
    token: String,
    seated_tokens: Vec<String>,
    game: u32,
    board: Board,
    moves: Vec<String>,
    transcript: Transcript,
}

fn random_token() -> String {
    format!("{:032x}", fastrand::u128(..))
}

impl Referee {
    pub fn new(transcript: &Transcript) -> Result<Self, Stop> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            listener,
            link: None,
            requests: Vec::new(),
            held: None,
            is_silent: false,
            token: random_token(),
            seated_tokens: Vec::new(),
            game: 0,
            board: Board::start(),
            moves: Vec::new(),
            transcript: transcript.clone(),
        })
    }

    pub fn address(&self) -> Result<SocketAddr, Stop> {
        Ok(self.listener.local_addr()?)
    }

    /// Takes a new connection in place of the old one, if one is waiting.
    pub fn accept(&mut self) -> Result<bool, Stop> {
        let Ok((stream, _)) = self.listener.accept() else {
            return Ok(false);
        };
        self.close();
        self.transcript.record(Speaker::Program, "(connects)");
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        self.link = Some((stream.try_clone()?, Lines::new(stream)));
        self.is_silent = false;
        Ok(true)
    }

    pub fn hang_up(&mut self) {
        self.transcript.record(Speaker::Peer, "(closes the connection)");
        self.close();
    }

    fn close(&mut self) {
        self.requests.clear();
        self.held = None;
        if let Some((stream, _)) = self.link.take() {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    /// `$token` stands for the seat's. A failed write shows as a request that never comes.
    pub fn send(&mut self, line: &str) {
        let line = line.replace("$token", &self.token);
        if let Some((stream, _)) = self.link.as_mut().filter(|_| !self.is_silent) {
            self.transcript.record(Speaker::Peer, &line);
            let _ = stream.write_all(format!("{line}\n").as_bytes());
        }
        if ["status ", "error ", "lobby"].iter().any(|end_of_answer| line.starts_with(end_of_answer)) {
            self.held.take().into_iter().flatten().for_each(|answer| self.send(&answer));
        }
    }

    fn send_in_order(&mut self, answer: &str) {
        match &mut self.held {
            Some(held) => held.push(answer.to_owned()),
            None => self.send(answer),
        }
    }

    /// Takes in what has been sent by now.
    pub fn listen(&mut self) -> Result<(), Stop> {
        while let Some((_, lines)) = &mut self.link {
            match lines.next(Instant::now()) {
                Next::Line(line) => self.answer(line)?,
                Next::Flood => return Err(Stop::mismatch("requests", FLOOD)),
                Next::Silence | Next::Closed => break,
            }
        }
        Ok(())
    }

    fn answer(&mut self, line: String) -> Result<(), Stop> {
        self.transcript.record(Speaker::Program, &line);
        match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["ping"] => self.send_in_order("pong"),
            ["name", _, ..] => self.send_in_order(&format!("name {PLAYER_NAME}")),
            ["list", ..] | ["follow", "on"] => self.send_in_order("games 0 of 0"),
            ["create" | "join" | "leave" | "move" | "resume", ..] => drop(self.held.get_or_insert_default()),
            ["token", token] if token.len() == 32 && token.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
                self.token = token.to_owned();
            }
            ["token", ..] => {
                return Err(Stop::mismatch("a token of 32 digits", format!("`{}`", printable(&line))).under("N13.1"));
            }
            _ => {}
        }
        self.requests.push(line);
        Ok(())
    }

    /// Removes and returns the first request that starts with the words of `start`.
    pub fn take(&mut self, start: &str) -> Option<String> {
        let words = |text: &str| text.to_lowercase().split_whitespace().map(String::from).collect::<Vec<_>>();
        let wanted = words(&start.replace("$token", &self.token));
        let index = self.requests.iter().position(|request| words(request).starts_with(&wanted))?;
        Some(self.requests.remove(index))
    }

    /// Answers a `create`, and lets an opponent join.
    pub fn begin_game(&mut self) -> Result<(), Stop> {
        if self.seated_tokens.contains(&self.token) {
            if self.take("token $token").is_some() {
                return Err(Stop::mismatch("a new token for a new seat", "that of the last one").under("N13.1"));
            }
            self.token = random_token();
        }
        self.take("token");
        self.seated_tokens.push(self.token.clone());
        (self.game, self.board, self.moves) = (self.game + 1, Board::start(), Vec::new());
        self.send(&format!("created {}", self.game));
        self.send_seat();
        self.send("status 0 waiting score 2 2");
        self.send_snapshot();
        Ok(())
    }

    fn send_seat(&mut self) {
        self.send(&format!("table {} othello 8x8", self.game));
        self.send("seat 1 $token");
        self.send(&format!("player 1 {PLAYER_NAME}"));
    }

    pub fn send_snapshot(&mut self) {
        self.send_seat();
        self.send("player 2 Kit");
        if !self.moves.is_empty() {
            self.send(&format!("moves {}", self.moves.join(" ")));
        }
        self.send_status();
    }

    fn send_status(&mut self) {
        let (event, [first, second]) = (self.moves.len() + 1, self.board.score());
        let turn = self.board.turn().expect("`play` ends no game");
        self.send(&format!("status {event} turn {turn} score {first} {second}"));
    }

    pub fn play(&mut self, square: Square, tells: bool) -> Result<(), Stop> {
        let (mover, mut board) = (self.board.turn().expect("`play` ends no game"), self.board);
        if board.play(square).is_none() || board.turn() != Some(mover.other()) {
            return Err(Stop::Kit(format!("the case's move {square} is not legal, or does not pass the turn")));
        }
        self.board = board;
        self.moves.push(square.to_string());
        if tells {
            self.send(&format!("moved {mover} {square}"));
            self.send_status();
        }
        Ok(())
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        self.close();
    }
}
