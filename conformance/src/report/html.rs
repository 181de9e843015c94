//! One page with no script and no outside resource.

use std::cmp::Reverse;

use quick_xml::escape::escape;

use super::{Results, detail, worst};
use crate::outcome::Verdict;
use crate::spec::Clause;
use crate::trial::Record;

pub fn render(report: &Results) -> String {
    let mut cases: Vec<_> = report.cases().collect();
    cases.sort_by_key(|case| Reverse(worst(case).verdict()));
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        suite = report.suite,
        program = escape(&report.program),
        conclusion = report.conclusion(),
        totals = report.totals(),
        cases = cases.into_iter().map(case).collect::<String>(),
        clauses = Clause::all().iter().filter_map(|clause| clause_row(clause, report)).collect::<String>(),
    )
}

fn badge(verdict: Verdict) -> String {
    format!(r#"<b class="badge {verdict}">{verdict}</b>"#)
}

fn case(records: &[Record]) -> String {
    let worst = worst(records);
    let heading = &worst.label.case;
    let links: String = heading.clause_ids().iter().map(|id| format!(r##" <a href="#{id}">{id}</a>"##)).collect();
    format!(
        "<details><summary>{} <code>{}</code> {}{links}</summary>\n{}</details>\n",
        badge(worst.verdict()),
        escape(&heading.id),
        escape(&heading.title),
        records.iter().map(|record| run(record, std::ptr::eq(record, worst))).collect::<String>(),
    )
}

fn run(record: &Record, open: bool) -> String {
    let known = if record.is_known_failure() { " (known)" } else { "" };
    let summary = escape(detail::summary(record).unwrap_or_default());
    let line = format!("{} <code>{}</code>{known} {summary}", badge(record.verdict()), record.label.variant);
    if record.outcome.finding().is_none() {
        return format!("<p>{line}</p>\n");
    }
    let (open, text) = (if open { " open" } else { "" }, escape(detail::full(record, usize::MAX)));
    format!("<details{open}><summary>{line}</summary><pre>{text}</pre></details>\n")
}

/// A clause takes the worst verdict that was blamed on it, and passes only if a case for it did.
fn clause_row(clause: &'static Clause, report: &Results) -> Option<String> {
    let verdicts = report.records.iter().filter_map(|record| {
        let cited = record.label.case.clauses.contains(&clause);
        match record.outcome.finding() {
            Some(finding) if finding.clause == clause => Some(record.verdict()),
            Some(_) => cited.then_some(Verdict::Skipped),
            None => cited.then(|| record.verdict()),
        }
    });
    let (verdict, text) = (badge(verdicts.max()?), escape(clause.to_string()));
    Some(format!("<tr id=\"{}\"><td>{verdict}</td><td>{text}</td></tr>\n", clause.id))
}
