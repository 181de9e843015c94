//! The referee under test, and how to reach it.

use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::ops::ControlFlow::{self, Break, Continue};
use std::process::Stdio;
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::case::Hosting;
use crate::lines::{Lines, Next};
use crate::outcome::Stop;
use crate::patience::Patience;
use crate::process::Process;
use crate::transport::Transport;

pub struct Target {
    pub reach: Reach,
    pub transport: Transport,
    pub patience: Patience,
    pub longest_wait: Duration,
}

pub enum Reach {
    Address(Doors),
    /// Started afresh for each case.
    Command(Vec<String>),
}

#[derive(Clone, Default)]
pub struct Doors {
    /// Every address of the name that was given.
    pub game: Vec<SocketAddr>,
    /// Empty if no page is known.
    pub page: Vec<SocketAddr>,
    /// The fingerprint in the link that was given.
    pub key: Option<String>,
}

impl Reach {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Address(_) => "address",
            Self::Command(_) => "command",
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Event {
    Listening { port: u16, web: Option<u16>, invite: Option<String> },
}

pub struct Server {
    doors: Doors,
    hosting: Hosting,
    /// The link that the program printed.
    pub invite: Option<String>,
    patience: Patience,
    program: Option<Program>,
}

struct Program {
    words: Vec<String>,
    process: Process,
    /// Read to the end, so that the program never blocks on a full pipe.
    events: Option<Lines>,
}

impl Server {
    pub fn start(target: &Target, hosting: Hosting) -> Result<Self, Stop> {
        let (doors, program) = match &target.reach {
            Reach::Address(doors) => (doors.clone(), None),
            Reach::Command(command) => {
                let arguments = match hosting {
                    Hosting::Lobby => "serve --port 0 --bind 127.0.0.1 --json",
                    Hosting::LobbyWithShortGrace => "serve --port 0 --bind 127.0.0.1 --json --grace 1",
                    Hosting::Host => "host --port 0 --bind 127.0.0.1 --name Hal --game othello --json",
                };
                let words: Vec<_> = command.iter().cloned().chain(arguments.split(' ').map(String::from)).collect();
                (
                    Doors::default(),
                    Some(Program { process: Process::spawn(&words, Stdio::piped())?, words, events: None }),
                )
            }
        };
        Ok(Self { doors, hosting, invite: None, patience: target.patience, program })
    }

    pub fn await_listening(&mut self) -> Result<(), Stop> {
        let Some(program) = &mut self.program else { return Ok(()) };
        let events = program.events.insert(Lines::new(program.process.take_stdout().expect("the output is piped")));
        let patience = self.patience.for_starting();
        let deadline = patience.deadline();
        let actual = loop {
            match events.next(deadline) {
                Next::Line(line) => {
                    if let Ok(Event::Listening { port, web, invite }) = serde_json::from_str(&line) {
                        let local = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
                        self.doors =
                            Doors { game: vec![local(port)], page: web.map(local).into_iter().collect(), key: None };
                        self.invite = invite;
                        return Ok(());
                    }
                }
                Next::Silence => break patience.silence(),
                Next::Closed | Next::Flood => break "the end of its output".into(),
            }
        };
        Err(Stop::mismatch("a `listening` event", actual).under("N14.1"))
    }

    /// Kills the program, and starts it again on what it has stored.
    pub fn restart(&mut self) -> Result<(), Stop> {
        if let Some(Program { words, process, .. }) = self.program.take() {
            self.program = Some(Program { process: process.restart(&words, Stdio::piped())?, words, events: None });
        }
        self.await_listening()
    }

    pub fn is_host(&self) -> bool {
        self.hosting == Hosting::Host
    }

    pub fn port(&self) -> Option<u16> {
        self.doors.game.first().map(SocketAddr::port)
    }

    pub fn key(&self) -> Option<&str> {
        self.doors.key.as_deref()
    }

    /// Breaks with the reason to skip a case that needs the page.
    pub fn has_page(&self) -> ControlFlow<String> {
        match self.doors.page[..] {
            [] if self.is_shared() => Break("needs the page's port: pass --web-port, or a link with http://".into()),
            [] => Break("the program serves no page, which is optional".into()),
            _ => Continue(()),
        }
    }

    pub fn connect(&self) -> Result<TcpStream, Stop> {
        self.connect_to(&self.doors.game)
    }

    /// Also gives the `Host` to ask for. An IP address is one that every server takes (N16.5).
    pub fn connect_to_page(&self) -> Result<(TcpStream, String), Stop> {
        let stream = self.connect_to(&self.doors.page)?;
        let host = stream.peer_addr()?.to_string();
        Ok((stream, host))
    }

    fn connect_to(&self, addresses: &[SocketAddr]) -> Result<TcpStream, Stop> {
        let mut failure = "no address".to_owned();
        for address in addresses {
            match TcpStream::connect_timeout(address, self.patience.timeout()) {
                Ok(stream) => return Ok(stream),
                Err(cause) => failure = format!("cannot connect to {address}: {cause}"),
            }
        }
        Err(if self.program.is_some() { Stop::mismatch("a connection", failure) } else { Stop::Kit(failure) })
    }

    /// Whether the server outlives the case.
    pub fn is_shared(&self) -> bool {
        self.program.is_none()
    }

    pub fn type_line(&mut self, line: &str) {
        self.program.iter_mut().for_each(|program| program.process.type_line(line));
    }

    /// How the program died, if it does so by `deadline`.
    pub fn crash(&mut self, deadline: Instant) -> Option<String> {
        let status = self.program.as_mut()?.process.exit_status(deadline)?;
        (!status.success()).then(|| status.to_string())
    }

    pub fn last_words(&mut self) -> Vec<String> {
        self.program.as_mut().map(|program| program.process.last_words()).unwrap_or_default()
    }
}
