//! The program under test, and how to reach it.

use super::case::Sight;
use super::dialect::Dialect;
use super::geometry::Geometry;
use super::operator::{Connected, FailedStart, Launcher, Start};
use crate::patience::Patience;

/// Another process may take a free port first, and a new window may miss a click.
const START_ATTEMPTS: usize = 3;

#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub launcher: &'a dyn Launcher,
    pub dialect: &'a dyn Dialect,
    pub geometry: Geometry,
    pub patience: Patience,
}

impl Target<'_> {
    pub fn sight(self) -> Sight {
        self.launcher.sight()
    }

    pub fn launch(self, start: &Start) -> Result<Connected, FailedStart> {
        for _ in 1..START_ATTEMPTS {
            match self.launcher.launch(start) {
                Err(failed) if failed.worth_retrying => drop(start.transcript.take()),
                settled => return settled,
            }
        }
        self.launcher.launch(start)
    }
}
