//! How one trial ended.

use std::fmt;

use serde::Serialize;

use crate::spec::{Clause, Level};
use crate::transcript::Entry;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Skipped,
    Pass,
    Warning,
    Fail,
    Crashed,
    Error,
}

impl Verdict {
    pub const ALL: [Self; 6] = [Self::Pass, Self::Warning, Self::Fail, Self::Crashed, Self::Skipped, Self::Error];
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Skipped => "skipped",
            Self::Pass => "pass",
            Self::Warning => "warning",
            Self::Fail => "fail",
            Self::Crashed => "crashed",
            Self::Error => "error",
        })
    }
}

#[derive(Debug)]
pub enum Outcome {
    Pass,
    Skipped(String),
    /// Skipped because of what the program does, though this mode could otherwise have seen it.
    Hidden(String),
    Broke(Box<Finding>),
    /// The kit's own failure, which says nothing about the program.
    Error(String),
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Pass => Verdict::Pass,
            Self::Skipped(_) | Self::Hidden(_) => Verdict::Skipped,
            Self::Error(_) => Verdict::Error,
            Self::Broke(finding) if finding.crash.is_some() => Verdict::Crashed,
            Self::Broke(finding) if finding.clause.level == Level::Should => Verdict::Warning,
            Self::Broke(_) => Verdict::Fail,
        }
    }

    pub fn finding(&self) -> Option<&Finding> {
        match self {
            Self::Broke(finding) => Some(finding),
            _ => None,
        }
    }

    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Skipped(reason) | Self::Hidden(reason) | Self::Error(reason) => Some(reason),
            _ => None,
        }
    }
}

/// Where a program left the specification.
#[derive(Debug, Serialize)]
pub struct Finding {
    pub clause: &'static Clause,
    /// The file, line and text of the step that was running. None if the program never connected.
    pub step: Option<String>,
    pub expected: String,
    pub actual: String,
    /// How the program died, if it did.
    pub crash: Option<String>,
    pub transcript: Vec<Entry>,
    pub board: String,
    pub stderr: Vec<String>,
    /// A short case that shows the same fault as a random game.
    pub shrunk: Option<String>,
}

/// Why a trial cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("expected {}; got {}", .0.expected, .0.actual)]
    Mismatch(Mismatch),
    #[error("{0}")]
    Kit(String),
}

#[derive(Debug)]
pub struct Mismatch {
    /// The clause at fault, where that is plain whatever the case is about.
    pub clause: Option<&'static Clause>,
    pub expected: String,
    pub actual: String,
}

impl Stop {
    pub fn mismatch(expected: impl Into<String>, actual: impl Into<String>) -> Self {
        Self::Mismatch(Mismatch { clause: None, expected: expected.into(), actual: actual.into() })
    }

    pub fn under(mut self, clause: &str) -> Self {
        if let Self::Mismatch(mismatch) = &mut self {
            mismatch.clause.get_or_insert(Clause::find(clause).expect("the kit cites real clauses"));
        }
        self
    }
}

impl From<std::io::Error> for Stop {
    fn from(cause: std::io::Error) -> Self {
        Self::Kit(cause.to_string())
    }
}
