//! The results of a run, and the forms that they are written in.

mod detail;
mod html;
mod json;
mod junit;
mod terminal;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;

use crate::error::Error;
use crate::outcome::{Outcome, Verdict};
use crate::trial::Record;

pub use terminal::Ticker;

/// The kit's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    Failure = 1,
    CouldNotRun = 2,
    /// Nothing failed, but too little was seen for that to mean anything.
    Inconclusive = 3,
}

impl From<Exit> for ExitCode {
    fn from(status: Exit) -> Self {
        Self::from(status as u8)
    }
}

pub struct Results {
    pub suite: String,
    pub program: String,
    pub strict: bool,
    pub records: Vec<Record>,
    /// Trials left over when the run stopped early.
    pub not_run: usize,
    pub interrupted: bool,
    pub time: Duration,
}

impl Results {
    pub fn status(&self) -> Exit {
        if self.interrupted || self.count(Verdict::Error) > 0 {
            Exit::CouldNotRun
        } else if self.records.iter().any(|record| record.spoils_run(self.strict)) {
            Exit::Failure
        } else if self.judged_too_little() {
            Exit::Inconclusive
        } else {
            Exit::Success
        }
    }

    fn judged_too_little(&self) -> bool {
        let judged = self.records.len() - self.count(Verdict::Skipped);
        let hidden = self.records.iter().filter(|record| matches!(record.outcome, Outcome::Hidden(_))).count();
        judged <= hidden
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.records.iter().filter(|record| record.verdict() == verdict).count()
    }

    /// The records, case by case.
    fn cases(&self) -> impl Iterator<Item = &[Record]> {
        self.records.chunk_by(|a, b| a.label.case.id == b.label.case.id)
    }

    fn totals(&self) -> String {
        let mut parts: Vec<_> =
            Verdict::ALL.iter().map(|&verdict| format!("{} {verdict}", self.count(verdict))).collect();
        let matching = |test: fn(&Record) -> bool| self.records.iter().filter(|record| test(record)).count();
        let extras = [
            (matching(Record::is_known_failure), "known to fail"),
            (matching(Record::is_unexpected_pass), "passed unexpectedly"),
            (self.not_run, "not run"),
        ];
        parts.extend(extras.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")));
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (runs, cases) = (counted(self.records.len(), "run"), counted(self.cases().count(), "case"));
        format!("{runs} of {cases} in {:.1} s: {}", self.time.as_secs_f64(), parts.join(", "))
    }

    fn conclusion(&self) -> &'static str {
        let broken = self.count(Verdict::Fail) + self.count(Verdict::Crashed) > 0;
        match self.status() {
            Exit::CouldNotRun if self.interrupted => "The run was interrupted.",
            Exit::CouldNotRun => "The kit could not run every case.",
            Exit::Success if broken => "Only known failures occurred.",
            Exit::Inconclusive => "Too little could be checked to say whether the program conforms.",
            Exit::Success => "Every MUST that was checked holds.",
            Exit::Failure if broken => "The program does not conform.",
            Exit::Failure if self.records.iter().any(Record::is_unexpected_pass) => {
                "The known-failures file is out of date."
            }
            Exit::Failure => "A SHOULD is broken, which --strict counts as a failure.",
        }
    }
}

/// The record that speaks for a case: the first with the worst verdict.
fn worst(case: &[Record]) -> &Record {
    case.iter().rev().max_by_key(|record| record.verdict()).expect("a case has a record")
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Reports")]
pub struct Files {
    /// Write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write one self-contained HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

type Render = fn(&Results) -> String;

impl Files {
    /// Finds a bad path before the run and not after it, and leaves no stale report.
    pub fn create(&self) -> Result<(), Error> {
        self.wanted().try_for_each(|(path, _)| save(path, ""))
    }

    pub fn write(&self, report: &Results) -> Result<(), Error> {
        self.wanted().try_for_each(|(path, render)| save(path, &render(report)))
    }

    fn wanted(&self) -> impl Iterator<Item = (&Path, Render)> {
        let forms: [(_, Render); 3] =
            [(&self.junit, junit::render), (&self.json, json::render), (&self.html, html::render)];
        forms.into_iter().filter_map(|(path, render)| Some((path.as_deref()?, render)))
    }
}

fn save(path: &Path, text: &str) -> Result<(), Error> {
    fs::write(path, text).map_err(|cause| Error::Write { path: path.to_owned(), cause })
}
