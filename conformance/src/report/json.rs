use serde_json::{Map, Value, json};

use super::Results;
use crate::outcome::Verdict;
use crate::trial::Record;

const FORMAT_VERSION: u32 = 1;

pub fn render(report: &Results) -> String {
    let totals: Map<_, _> =
        Verdict::ALL.iter().map(|&verdict| (verdict.to_string(), report.count(verdict).into())).collect();
    let document = json!({
        "version": FORMAT_VERSION,
        "suite": report.suite,
        "program": report.program,
        "strict": report.strict,
        "status": report.status() as u8,
        "seconds": report.time.as_secs_f64(),
        "totals": totals,
        "not_run": report.not_run,
        "results": report.records.iter().map(result).collect::<Value>(),
    });
    format!("{document:#}\n")
}

fn result(record: &Record) -> Value {
    json!({
        "name": record.label.name(),
        "case": record.label.case.id,
        "title": record.label.case.title,
        "clauses": record.label.case.clause_ids(),
        "verdict": record.verdict(),
        "known_failure": record.known,
        "reason": record.outcome.reason(),
        "finding": record.outcome.finding(),
        "seconds": record.time.as_secs_f64(),
        "rerun": record.rerun,
    })
}
