//! The three ways of sitting at a program: its JSON console, its window, or through a person.

mod console;
mod event;
mod person;
mod profile;
mod window;

use std::net::{TcpListener, TcpStream};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::board::{Board, Edge, Role};
use super::target::{Mode, Target};
use super::wire::Wire;
use crate::outcome::Stop;
use crate::patience::{Patience, poll};
use crate::process::Process;
use crate::transcript::Transcript;
use person::Person;
use window::Window;

pub use console::Console;
pub use profile::Profile;

/// Another process may take a free port first, and a new window may miss a click.
const START_ATTEMPTS: usize = 3;

pub enum Seat {
    Console(Console),
    Window(Window),
    Person(Person),
}

pub struct FailedStart {
    pub stop: Stop,
    pub crash: Option<String>,
    pub stderr: Vec<String>,
    worth_retrying: bool,
}

impl<T: Into<Stop>> From<T> for FailedStart {
    fn from(stop: T) -> Self {
        Self { stop: stop.into(), crash: None, stderr: Vec::new(), worth_retrying: false }
    }
}

impl Seat {
    /// Starts the program in `role`, and connects with it.
    pub fn take(
        target: &Target,
        role: Role,
        name: Option<&str>,
        transcript: &Transcript,
    ) -> Result<(Self, TcpStream), FailedStart> {
        let start = || match &target.mode {
            Mode::Console { command } => Console::start(command, role, name, target.patience, transcript)
                .map(|(console, stream)| (Self::Console(console), stream)),
            Mode::Window { command, profile } => Window::start(command, profile, role, target, transcript)
                .map(|(window, stream)| (Self::Window(window), stream)),
            Mode::Person { connect, listen } => Person::start(*connect, *listen, role, target.patience, transcript)
                .map(|(person, stream)| (Self::Person(person), stream)),
        };
        for _ in 1..START_ATTEMPTS {
            match start() {
                Err(failed) if failed.worth_retrying => drop(transcript.take()),
                settled => return settled,
            }
        }
        start()
    }

    pub fn console(&mut self) -> Option<&mut Console> {
        match self {
            Self::Console(console) => Some(console),
            _ => None,
        }
    }

    pub fn given_name(&self) -> Option<String> {
        match self {
            Self::Console(console) => Some(console.name.clone()),
            _ => None,
        }
    }

    pub fn click(&mut self, edge: Edge, board: &Board) -> Result<(), Stop> {
        match self {
            Self::Console(console) => console.enter_move(edge, board),
            Self::Window(window) => window.click(edge),
            Self::Person(person) => person.click(edge, board),
        }
    }

    pub fn quit(&mut self) -> Result<(), Stop> {
        match self {
            Self::Console(console) => console.type_line("quit"),
            Self::Window(window) => window.quit()?,
            Self::Person(person) => person.quit()?,
        }
        Ok(())
    }

    /// How long to listen for something that must not come. Load can hide a fault, never invent one.
    pub fn quiet(&self, patience: Patience) -> Duration {
        patience.millis(if matches!(self, Self::Window(_)) { 600 } else { 150 })
    }

    /// When to click again if a move has not been sent.
    pub fn next_attempt(&self, deadline: Instant, patience: Patience) -> Instant {
        match self {
            Self::Window(_) => deadline.min(Instant::now() + patience.millis(1000)),
            _ => deadline,
        }
    }

    /// How the program died, if it has and that was not orderly.
    pub fn crash(&mut self, wire: &Wire, patience: Patience) -> Option<String> {
        // A dying program's socket and pipes close a moment before its status is known.
        let dying = wire.is_closed() || self.console().is_some_and(|console| console.is_mute());
        let grace = if dying { patience.millis(2000) } else { Duration::ZERO };
        let status = self.process()?.exit_status(Instant::now() + grace)?;
        let left = match self {
            Self::Console(console) => console.said_closed(),
            Self::Window(window) => window.has_quit,
            Self::Person(_) => false,
        };
        crash(status, left || wire.has_hung_up())
    }

    pub fn last_words(&mut self) -> Vec<String> {
        self.process().map(Process::last_words).unwrap_or_default()
    }

    fn process(&mut self) -> Option<&mut Process> {
        match self {
            Self::Console(console) => Some(&mut console.process),
            Self::Window(window) => Some(&mut window.process),
            Self::Person(_) => None,
        }
    }
}

fn crash(status: ExitStatus, may_fail: bool) -> Option<String> {
    let orderly = status.success() || (may_fail && status.code() == Some(1));
    (!orderly).then(|| status.to_string())
}

/// Waits for a client, for as long as there is `hope` of one.
fn accept(
    listener: &TcpListener,
    deadline: Instant,
    mut hope: impl FnMut() -> bool,
) -> Result<Option<TcpStream>, Stop> {
    listener.set_nonblocking(true)?;
    let attempt = || {
        let hopeful = hope();
        let stream = listener.accept().ok().map(|(stream, _)| stream);
        (stream.is_some() || !hopeful).then_some(stream)
    };
    Ok(poll(deadline, attempt).flatten())
}
