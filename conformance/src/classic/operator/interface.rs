//! What every way of working a program offers to a playthrough.

use std::net::{TcpListener, TcpStream};
use std::process::ExitStatus;
use std::time::Instant;

use crate::classic::board::{Board, Edge, Role};
use crate::classic::case::{Shown, Sight};
use crate::classic::geometry::Geometry;
use crate::outcome::Stop;
use crate::patience::{Patience, poll};
use crate::process::Process;
use crate::transcript::Transcript;

/// How the program is to be started for one case.
pub struct Start<'a> {
    pub role: Role,
    pub name: Option<&'a str>,
    pub geometry: Geometry,
    pub patience: Patience,
    pub transcript: &'a Transcript,
}

pub type Connected = (Box<dyn Operator>, TcpStream);

pub trait Launcher {
    fn sight(&self) -> Sight;

    /// Starts the program afresh, and connects with it.
    fn launch(&self, start: &Start) -> Result<Connected, FailedStart>;
}

pub struct FailedStart {
    pub stop: Stop,
    pub crash: Option<String>,
    pub stderr: Vec<String>,
    pub worth_retrying: bool,
}

impl<T: Into<Stop>> From<T> for FailedStart {
    fn from(stop: T) -> Self {
        Self { stop: stop.into(), crash: None, stderr: Vec::new(), worth_retrying: false }
    }
}

/// In milliseconds, before the timeout multiplier.
#[derive(Clone, Copy)]
pub struct Pace {
    /// How long to listen for something that must not come. Load can hide a fault, never invent one.
    pub quiet: u64,
    /// When to click again if a move has not been sent.
    pub click_again: Option<u64>,
    /// Left between the player's move and the peer's answer: some programs send a move before they make it.
    pub before_answer: u64,
}

impl Pace {
    pub const PROMPT: Self = Self { quiet: 150, click_again: None, before_answer: 0 };
    pub const WINDOW: Self = Self { quiet: 600, click_again: Some(1000), before_answer: 300 };
}

/// Works the controls of one running program.
pub trait Operator {
    fn click(&mut self, edge: Edge, board: &Board) -> Result<(), Stop>;

    fn quit(&mut self) -> Result<(), Stop>;

    fn pace(&self) -> Pace {
        Pace::PROMPT
    }

    /// The name that the program was started with, if the kit chose it.
    fn given_name(&self) -> Option<String> {
        None
    }

    fn showing(&mut self) -> Option<&mut dyn Showing> {
        None
    }

    fn keyboard(&mut self) -> Option<&mut dyn Keyboard> {
        None
    }

    fn process(&mut self) -> Option<&mut Process> {
        None
    }

    /// Whether the program's output has ended.
    fn is_mute(&self) -> bool {
        false
    }

    /// Whether a program that has exited meant to.
    fn has_left(&mut self) -> bool {
        false
    }
}

/// What the program shows to its player.
pub trait Showing {
    fn await_board(&mut self, board: &Board) -> Result<(), Stop>;

    fn await_refusal(&mut self, expected: &str, board: &Board) -> Result<(), Stop>;

    fn expect(&mut self, shown: &Shown, board: &Board) -> Result<(), Stop>;
}

/// The program's standard input.
pub trait Keyboard {
    fn type_line(&mut self, line: &str);

    fn end_input(&mut self);
}

/// How the program died, unless that was orderly.
pub fn crash(status: ExitStatus, may_fail: bool) -> Option<String> {
    let orderly = status.success() || (may_fail && status.code() == Some(1));
    (!orderly).then(|| status.to_string())
}

/// Waits for a client, for as long as there is `hope` of one.
pub fn accept(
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
