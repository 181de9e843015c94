//! The account of one trial that needs attention, as plain text for every report.

use crate::outcome::Finding;
use crate::trial::Record;

const CLAUSE_WIDTH: usize = 90;
const UNEXPECTED_PASS: &str = "passed, but is listed as a known failure: remove it from the file";

/// One line, or nothing for an ordinary pass.
pub fn summary(record: &Record) -> Option<String> {
    match record.outcome.finding() {
        Some(Finding { crash: Some(crash), .. }) => Some(format!("the program crashed ({crash})")),
        Some(Finding { clause, expected, actual, .. }) => {
            Some(format!("{}: expected {expected}; got {actual}", clause.id))
        }
        None if record.is_unexpected_pass() => Some(UNEXPECTED_PASS.into()),
        None => record.outcome.reason().map(String::from),
    }
}

/// Everything known, with at most `limit` lines from the end of the transcript.
pub fn full(record: &Record, limit: usize) -> String {
    let Some(finding) = record.outcome.finding() else {
        return summary(record).map_or_else(String::new, |line| line + "\n");
    };
    let left_out = finding.transcript.len().saturating_sub(limit);
    let note = (left_out > 0).then(|| format!("({left_out} earlier lines are in the report files)"));
    let transcript: Vec<_> =
        note.into_iter().chain(finding.transcript[left_out..].iter().map(ToString::to_string)).collect();

    let fields = [
        ("clause", wrap(&finding.clause.to_string())),
        ("step", finding.step.as_deref().unwrap_or("connecting").to_owned()),
        ("expected", finding.expected.clone()),
        ("actual", finding.actual.clone()),
        ("crash", finding.crash.clone().unwrap_or_default()),
        ("transcript", transcript.join("\n")),
        ("board", finding.board.clone()),
        ("stderr", finding.stderr.join("\n")),
        ("shrunk to", finding.shrunk.clone().unwrap_or_default()),
        ("rerun", record.rerun.clone()),
    ];
    let mut text = String::new();
    for (name, value) in fields {
        for (index, line) in value.lines().enumerate() {
            text += &format!("{:<12}{line}\n", if index == 0 { name } else { "" });
        }
    }
    text
}

fn wrap(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < CLAUSE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
