//! The referee under test, and how to reach it.

use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::process::Stdio;
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::case::Hosting;
use crate::lines::{Lines, Next};
use crate::outcome::Stop;
use crate::patience::Patience;
use crate::process::Process;

pub struct Target {
    pub reach: Reach,
    pub patience: Patience,
    pub longest_wait: Duration,
}

pub enum Reach {
    /// Every address of the name that was given.
    Address(Vec<SocketAddr>),
    /// Started afresh for each case.
    Command(Vec<String>),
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
    Listening { port: u16 },
}

pub struct Server {
    addresses: Vec<SocketAddr>,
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
        let (addresses, program) = match &target.reach {
            Reach::Address(addresses) => (addresses.clone(), None),
            Reach::Command(command) => {
                let arguments = match hosting {
                    Hosting::Lobby => "serve --port 0 --bind 127.0.0.1 --json",
                    Hosting::LobbyWithShortGrace => "serve --port 0 --bind 127.0.0.1 --json --grace 1",
                    Hosting::Host => "host --port 0 --bind 127.0.0.1 --name Hal --game othello --json",
                };
                let words: Vec<_> = command.iter().cloned().chain(arguments.split(' ').map(String::from)).collect();
                (Vec::new(), Some(Program { process: Process::spawn(&words, Stdio::piped())?, words, events: None }))
            }
        };
        Ok(Self { addresses, patience: target.patience, program })
    }

    pub fn await_listening(&mut self) -> Result<(), Stop> {
        let Some(program) = &mut self.program else { return Ok(()) };
        let events = program.events.insert(Lines::new(program.process.take_stdout().expect("the output is piped")));
        let patience = self.patience.for_starting();
        let deadline = patience.deadline();
        let actual = loop {
            match events.next(deadline) {
                Next::Line(line) => {
                    if let Ok(Event::Listening { port }) = serde_json::from_str(&line) {
                        self.addresses = vec![(Ipv4Addr::LOCALHOST, port).into()];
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

    pub fn connect(&self) -> Result<TcpStream, Stop> {
        let mut failure = "no address".to_owned();
        for address in &self.addresses {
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
