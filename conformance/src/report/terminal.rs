//! A line for each case as it finishes, then the failures in full.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use super::{Results, detail, worst};
use crate::outcome::Verdict;
use crate::trial::{Record, Trial};

const TRANSCRIPT_LINES: usize = 40;
const BOLD: Style = Style::new().bold();

pub struct Ticker<'a> {
    trials: &'a [Trial],
    /// How many records have been shown.
    shown: usize,
}

impl<'a> Ticker<'a> {
    pub fn new(trials: &'a [Trial]) -> Self {
        Self { trials, shown: 0 }
    }

    /// Shows the latest case if `records` now holds all its runs.
    pub fn advance(&mut self, records: &[Record]) {
        let case = &records[self.shown].label.case.id;
        if self.trials.get(records.len()).is_none_or(|next| next.label.case.id != *case) {
            self.show_case(records);
        }
    }

    pub fn finish(mut self, report: &Results) {
        if self.shown < report.records.len() {
            self.show_case(&report.records);
        }
        for case in report.cases() {
            let news = case.iter().rev().filter(|record| !record.is_known_failure());
            let fault = news.max_by_key(|record| record.verdict()).filter(|record| record.verdict() > Verdict::Pass);
            for record in fault.into_iter().chain(case.iter().find(|record| record.is_unexpected_pass())) {
                let (label, verdict) = (&record.label, badge(record.verdict()));
                print(&format!("\n{verdict} {BOLD}{}{BOLD:#}  {}", label.name(), label.case.title));
                detail::full(record, TRANSCRIPT_LINES).lines().for_each(|line| print(&format!("  {line}")));
            }
        }
        print(&format!("\n{}\n{BOLD}{}{BOLD:#}", report.totals(), report.conclusion()));
    }

    fn show_case(&mut self, records: &[Record]) {
        let case = &records[self.shown..];
        self.shown = records.len();
        let record = worst(case);
        let alike: Vec<_> = case
            .iter()
            .filter(|other| other.verdict() == record.verdict())
            .map(|other| other.label.variant.as_str())
            .collect();

        let mut text = record.outcome.reason().unwrap_or(&record.label.case.title).to_owned();
        if alike.len() < case.len() {
            text += &format!(" [{}]", alike.join(", "));
        }
        if record.is_known_failure() {
            text += " (known)";
        }
        let count = format!("{}/{}", records.len(), self.trials.len());
        print(&format!("{count:>7} {} {:<36} {text}", badge(record.verdict()), record.label.case.id));
    }
}

fn badge(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Pass => AnsiColor::Green.on_default(),
        Verdict::Skipped => Style::new().dimmed(),
        Verdict::Warning => AnsiColor::Yellow.on_default().bold(),
        Verdict::Fail | Verdict::Crashed | Verdict::Error => AnsiColor::Red.on_default().bold(),
    };
    format!("{style}{verdict:<7}{style:#}")
}

/// A closed pipe must not keep the run from cleaning up and writing its reports.
fn print(line: &str) {
    let _ = writeln!(anstream::stdout(), "{line}");
}
