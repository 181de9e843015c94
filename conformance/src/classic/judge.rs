//! Plays each script whose point can be seen, and skips the rest.

use std::sync::OnceLock;

use super::case::Sight;
use super::dialect::Classic;
use super::geometry::Geometry;
use super::habits::Habits;
use super::operator::Launcher;
use super::script::Script;
use super::target::Target;
use super::wire::Delivery;
use super::{playthrough, probe};
use crate::outcome::Outcome;
use crate::patience::Patience;

pub struct Judge {
    launcher: Box<dyn Launcher + Send + Sync>,
    pub geometry: Geometry,
    pub patience: Patience,
    habits: OnceLock<Result<Habits, String>>,
}

impl Judge {
    pub fn new(launcher: Box<dyn Launcher + Send + Sync>, geometry: Geometry, patience: Patience) -> Self {
        Self { launcher, geometry, patience, habits: OnceLock::new() }
    }

    pub fn has_console(&self) -> bool {
        self.launcher.sight() == Sight::Console
    }

    pub fn play(&self, script: &Script, delivery: Delivery) -> Outcome {
        let Self { geometry, patience, .. } = *self;
        let target = Target { launcher: &*self.launcher, dialect: &Classic, geometry, patience };
        if script.needs() > target.sight() {
            return Outcome::Skipped("only the JSON console shows this".into());
        }
        if self.has_console() {
            return playthrough::play(target, script, delivery, Habits::default());
        }
        match self.habits.get_or_init(|| probe::habits(target, script.role)) {
            Err(reason) => Outcome::Error(reason.clone()),
            Ok(habits) => match habits.hide(script) {
                Some(reason) => Outcome::Hidden(reason.into()),
                None => playthrough::play(target, script, delivery, *habits),
            },
        }
    }
}
