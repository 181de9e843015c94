//! The program under test, and how to reach it.

use std::net::SocketAddr;
use std::sync::OnceLock;

use super::board::Role;
use super::game;
use super::geometry::Geometry;
use super::probe::Habits;
use super::script::Script;
use super::seat::Profile;
use super::wire::Delivery;
use crate::outcome::Outcome;
use crate::patience::Patience;

pub enum Mode {
    Console { command: Vec<String> },
    Window { command: Vec<String>, profile: Profile },
    Person { connect: SocketAddr, listen: SocketAddr },
}

pub struct Target {
    pub mode: Mode,
    pub geometry: Geometry,
    pub patience: Patience,
    habits: OnceLock<Result<Habits, String>>,
}

impl Target {
    pub fn new(mode: Mode, geometry: Geometry, patience: Patience) -> Self {
        Self { mode, geometry, patience, habits: OnceLock::new() }
    }

    pub fn has_console(&self) -> bool {
        matches!(self.mode, Mode::Console { .. })
    }

    /// Plays the script, or skips it if what it checks cannot be seen.
    pub fn judge(&self, script: &Script, delivery: Delivery) -> Outcome {
        if self.has_console() {
            return game::play(self, script, delivery, Habits::default());
        }
        if script.needs_console() {
            return Outcome::Skipped("only the JSON console shows this".into());
        }
        match self.habits(script.role) {
            Err(reason) => Outcome::Error(reason),
            Ok(habits) => match habits.hide(script) {
                Some(reason) => Outcome::Skipped(reason.into()),
                None => game::play(self, script, delivery, habits),
            },
        }
    }

    fn habits(&self, role: Role) -> Result<Habits, String> {
        self.habits.get_or_init(|| Habits::probe(self, role)).clone()
    }
}
