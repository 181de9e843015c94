//! Two connections that play one game after another, and check all that they are told about it.

use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::script::Script;
use super::{Link, LoadError};
use crate::native::Player;
use crate::native::report::{Phase, Report, Status};

/// Both players have heard what the pair asked for.
pub enum Progress {
    Started,
    Moved { latency: Duration, ends_game: bool },
}

/// What one player is to hear next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaits {
    Nothing,
    Move,
    Status,
}

pub struct Pair {
    script: Rc<Script>,
    is_relayed: bool,
    /// The step to play next, once the game has started.
    step: Option<usize>,
    event: u64,
    awaits: [Awaits; 2],
    asked: Instant,
    tokens: [String; 2],
}

impl Pair {
    pub fn new(script: Rc<Script>, is_relayed: bool) -> Self {
        let (step, awaits) = (is_relayed.then_some(0), [Awaits::Nothing; 2]);
        Self { script, is_relayed, step, event: 0, awaits, asked: Instant::now(), tokens: Default::default() }
    }

    pub fn begin(&mut self, script: Rc<Script>) {
        *self = Self::new(script, self.is_relayed);
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn has_started(&self) -> bool {
        self.step.is_some()
    }

    pub fn token(&self, side: usize) -> &str {
        &self.tokens[side]
    }

    /// Checks the end of the snapshot that a player has resumed with.
    pub fn check_resumed(&self, status: Status, line: &str) -> Result<(), LoadError> {
        let (phase, score) = self.status_after(self.step.and_then(|next| next.checked_sub(1)));
        if (status.event, status.phase, status.score) == (self.event, phase, score) {
            return Ok(());
        }
        Err(wrong(format!("`status {} {phase} score {} {}` as before", self.event, score[0], score[1]), line))
    }

    /// For a new game, or for the next move.
    pub fn ask(&mut self, links: &mut [Link]) -> io::Result<()> {
        self.asked = Instant::now();
        let Some(step) = self.step.map(|step| &self.script.steps[step]) else {
            self.awaits = [Awaits::Status; 2];
            return links[0].send(format_args!("leave\ncreate {}", self.script.terms));
        };
        self.awaits = [Awaits::Move; 2];
        links[step.by.index()].send(format_args!("move {} {}", step.notation, self.event))
    }

    pub fn hear(&mut self, side: usize, line: &str, links: &mut [Link]) -> Result<Option<Progress>, LoadError> {
        let step = self.step.map(|step| &self.script.steps[step]);
        let is_right = match (read(line)?, self.awaits[side], step) {
            (_, Awaits::Move, Some(step)) if self.is_relayed => {
                self.awaits[side] = Awaits::Nothing;
                line.split(' ').nth(1) == Some(&step.notation)
            }
            (Report::Moved { player, notation }, Awaits::Move, Some(step)) => {
                self.awaits[side] = Awaits::Status;
                (player, notation) == (step.by, &step.notation)
            }
            (Report::Seat { token, .. }, ..) => {
                token.clone_into(&mut self.tokens[side]);
                return Ok(None);
            }
            (Report::Created { id, .. }, Awaits::Status, None) => {
                links[1].send(format_args!("leave\njoin {id}"))?;
                return Ok(None);
            }
            (Report::Status(Status { phase: Phase::Waiting, .. }), Awaits::Status, None) => return Ok(None),
            (Report::Status(status), Awaits::Status, _) => {
                self.awaits[side] = Awaits::Nothing;
                let agrees = self.awaits[1 - side] != Awaits::Nothing || status.event == self.event;
                self.event = status.event;
                agrees && (status.phase, status.score) == self.status_after(self.step)
            }
            (Report::Moved { .. } | Report::Status(_) | Report::Created { .. }, ..) => false,
            _ => return Ok(None),
        };
        if !is_right {
            return Err(wrong(self.expectation(), line));
        }
        Ok((self.awaits == [Awaits::Nothing; 2]).then(|| self.advance()))
    }

    fn advance(&mut self) -> Progress {
        match *self.step.insert(self.step.map_or(0, |step| step + 1)) {
            0 => Progress::Started,
            played => Progress::Moved { latency: self.asked.elapsed(), ends_game: played == self.script.steps.len() },
        }
    }

    /// With no step, at the start of the game.
    fn status_after(&self, step: Option<usize>) -> (Phase, [u16; 2]) {
        let step = step.map(|step| &self.script.steps[step]);
        step.map_or((Phase::Turn(Player::One), self.script.opening_score), |step| (step.phase, step.score))
    }

    fn expectation(&self) -> String {
        let (phase, [one, two]) = self.status_after(self.step);
        let moves = self.script.steps.iter().take(self.step.map_or(0, |step| step + 1));
        let moves: String = moves.map(|step| format!(" {}", step.notation)).collect();
        format!("each move once and `{phase} score {one} {two}` for both players in {}:{moves}", self.script.terms)
    }
}

/// Any report but an error.
pub fn read(line: &str) -> Result<Report<'_>, LoadError> {
    match Report::parse(line) {
        Ok(Report::Error { .. }) => Err(wrong("no error", line)),
        read => read.map_err(|malformed| wrong(malformed, line)),
    }
}

fn wrong(expected: impl ToString, line: &str) -> LoadError {
    LoadError::Wrong { expected: expected.to_string(), line: line.chars().take(200).collect() }
}
