//! The kit's end of the connection. It answers the requests that no case is about, and keeps one game of Othello.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Instant;

use super::case::{LinkTo, Showing};
use crate::lines::{FLOOD, Lines, Next};
use crate::native::othello::{Board, Square};
use crate::outcome::Stop;
use crate::patience::Patience;
use crate::transcript::{Speaker, Transcript, printable};
use crate::transport::Channel;
use crate::transport::tls::Key;

pub const PLAYER_NAME: &str = "Tess";

/// The fields of a link to a game, and of one to a host. The cases know them too.
const GAME: &str = "g=7&";
const SECRET: &str = "s=opensesame&";

const UNKNOWN: &str = "error unknown-command The kit does not know that request.";

/// The requests that N15.6 keeps out of plain text.
const PRIVATE: [&str; 4] = ["name", "token", "resume", "invite"];

pub struct Referee {
    listener: TcpListener,
    /// The page's port in links. Nothing answers there.
    page: TcpListener,
    key: Key,
    pub showing: Showing,
    link: Option<(Channel, Lines)>,
    /// This link's lines are requests: the referee has greeted, or has switched.
    is_native: bool,
    is_encrypted: bool,
    /// All the requests of this link.
    pub heard: Vec<String>,
    /// The first private request that came in plain text, on any link.
    pub exposed: Option<String>,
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
    patience: Patience,
    transcript: Transcript,
}

fn random_token() -> String {
    format!("{:032x}", fastrand::u128(..))
}

impl Referee {
    pub fn new(patience: Patience, transcript: &Transcript) -> Result<Self, Stop> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            listener,
            page: TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?,
            key: Key::generate()?,
            showing: Showing::Nothing,
            link: None,
            is_native: false,
            is_encrypted: false,
            heard: Vec::new(),
            exposed: None,
            requests: Vec::new(),
            held: None,
            is_silent: false,
            token: random_token(),
            seated_tokens: Vec::new(),
            game: 0,
            board: Board::start(),
            moves: Vec::new(),
            patience,
            transcript: transcript.clone(),
        })
    }

    pub fn address(&self) -> Result<SocketAddr, Stop> {
        Ok(self.listener.local_addr()?)
    }

    pub fn link_to(&self, to: LinkTo) -> Result<String, Stop> {
        let field = match to {
            LinkTo::Lobby => "",
            LinkTo::Game => GAME,
            LinkTo::Host => SECRET,
        };
        let (page, port) = (self.page.local_addr()?, self.address()?.port());
        Ok(format!("http://{page}/#k={}&{field}later=1&p={port}", self.key.fingerprint))
    }

    /// Takes a new connection in place of the old one, if one is waiting.
    pub fn accept(&mut self) -> Result<bool, Stop> {
        let Ok((stream, _)) = self.listener.accept() else {
            return Ok(false);
        };
        self.close();
        self.transcript.record(Speaker::Program, "(connects)");
        stream.set_nonblocking(false)?;
        let (channel, incoming) = Channel::new(stream, self.patience.timeout())?;
        self.link = Some((channel, Lines::new(incoming)));
        self.is_silent = false;
        Ok(true)
    }

    pub fn hang_up(&mut self) {
        self.transcript.record(Speaker::Peer, "(closes the connection)");
        self.close();
    }

    fn close(&mut self) {
        self.requests.clear();
        self.heard.clear();
        (self.link, self.held, self.is_native, self.is_encrypted) = (None, None, false, false);
    }

    /// `$token` stands for the seat's. A failed write shows as a request that never comes.
    pub fn send(&mut self, line: &str) {
        let line = line.replace("$token", &self.token);
        if let Some((channel, _)) = self.link.as_ref().filter(|_| !self.is_silent) {
            self.transcript.record(Speaker::Peer, &line);
            channel.write(format!("{line}\n").as_bytes());
            self.is_native |= line.starts_with("NetDot/1");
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
        let lower = line.to_lowercase();
        let words: Vec<_> = lower.split_whitespace().collect();
        let is_private = words.first().is_some_and(|verb| PRIVATE.contains(verb));
        if is_private && !self.is_encrypted {
            self.exposed.get_or_insert_with(|| line.clone());
        }
        if self.is_native || is_private {
            self.heard.push(line.clone());
        }
        match words[..] {
            _ if !self.is_native => {}
            [] | ["board", "on" | "off"] | ["follow", "off"] => {}
            ["secure"] if self.is_silent => {}
            ["secure"] => self.secure()?,
            ["invite", _] if self.is_encrypted => {}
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
            _ => self.send_in_order(UNKNOWN),
        }
        self.requests.push(line);
        Ok(())
    }

    fn secure(&mut self) -> Result<(), Stop> {
        let key = match self.showing {
            Showing::Nothing => None,
            Showing::OwnKey => Some(self.key.clone()),
            Showing::OtherKey => Some(Key::generate()?),
        };
        match key.zip(self.link.as_ref()) {
            None => self.send_in_order(UNKNOWN),
            Some(_) if self.heard.len() > 1 => self.send_in_order("error not-now Only the first request can be this."),
            Some((key, (channel, _))) => {
                self.transcript.record(Speaker::Peer, &format!("secure  (and TLS with the key {})", key.fingerprint));
                channel.answer_tls(&key)?;
                self.is_encrypted = true;
            }
        }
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
