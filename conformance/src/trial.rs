//! What a suite hands to the runner, and what comes back.

use std::time::Duration;

use crate::outcome::{Outcome, Verdict};
use crate::spec::Clause;

/// What a case is about.
#[derive(Clone, Debug)]
pub struct Heading {
    pub id: String,
    pub title: String,
    /// Never empty. The first is the one at stake.
    pub clauses: Vec<&'static Clause>,
}

impl Heading {
    pub fn clause_ids(&self) -> Vec<&'static str> {
        self.clauses.iter().map(|clause| clause.id).collect()
    }
}

/// One case in one variant, such as a role and a way of delivering bytes.
#[derive(Clone, Debug)]
pub struct Label {
    pub case: Heading,
    pub variant: String,
    /// The suite's own arguments that bring this trial about again.
    pub arguments: Vec<String>,
}

impl Label {
    pub fn name(&self) -> String {
        format!("{}/{}", self.case.id, self.variant)
    }
}

pub struct Trial {
    pub label: Label,
    pub run: Box<dyn Fn() -> Outcome + Send + Sync>,
}

pub struct Plan {
    pub trials: Vec<Trial>,
    /// Whether trials may run at the same time.
    pub parallel: bool,
}

pub struct Record {
    pub label: Label,
    pub outcome: Outcome,
    pub time: Duration,
    /// The command line that runs this trial alone.
    pub rerun: String,
    /// Listed in the known-failures file.
    pub known: bool,
}

impl Record {
    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict()
    }

    pub fn is_unexpected_pass(&self) -> bool {
        self.known && self.verdict() == Verdict::Pass
    }

    pub fn never_connected(&self) -> bool {
        self.outcome.finding().is_some_and(|finding| finding.step.is_none())
    }

    pub fn is_known_failure(&self) -> bool {
        self.known && self.outcome.finding().is_some()
    }

    /// Whether this makes the whole run unsuccessful.
    pub fn spoils_run(&self, strict: bool) -> bool {
        match self.verdict() {
            Verdict::Skipped => false,
            Verdict::Pass => self.known,
            Verdict::Warning => strict && !self.known,
            Verdict::Fail | Verdict::Crashed => !self.known,
            Verdict::Error => true,
        }
    }
}
