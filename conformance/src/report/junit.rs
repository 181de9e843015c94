//! JUnit XML. A test fails or errs there exactly when it spoils the run.

use quick_xml::escape::escape;

use super::{Exit, Results, detail};
use crate::outcome::Verdict;
use crate::trial::Record;

pub fn render(report: &Results) -> String {
    let count = |name| report.records.iter().filter(|record| element(record, report.strict) == Some(name)).count();
    let whole_run = whole_run_error(report);
    let totals = format!(
        r#"name="{}" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3}""#,
        report.suite,
        report.records.len() + usize::from(whole_run.is_some()),
        count("failure"),
        count("error") + usize::from(whole_run.is_some()),
        count("skipped"),
        report.time.as_secs_f64(),
    );
    let cases: String = report.records.iter().map(|record| test_case(record, report)).chain(whole_run).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites>\n<testsuite {totals}>\n{cases}</testsuite>\n</testsuites>\n"
    )
}

/// A run that was cut short, or saw too little, must not look green.
fn whole_run_error(report: &Results) -> Option<String> {
    let (suite, message) = (&report.suite, report.conclusion());
    (report.interrupted || report.status() == Exit::Inconclusive).then(|| {
        format!("<testcase classname=\"{suite}\" name=\"the whole run\"><error message=\"{message}\"/></testcase>\n")
    })
}

fn element(record: &Record, strict: bool) -> Option<&'static str> {
    match (record.verdict(), record.spoils_run(strict)) {
        (Verdict::Crashed | Verdict::Error, true) => Some("error"),
        (_, true) => Some("failure"),
        (Verdict::Pass, false) => None,
        (Verdict::Warning, false) => Some("system-out"),
        (_, false) => Some("skipped"),
    }
}

fn test_case(record: &Record, report: &Results) -> String {
    let verdict = record.verdict();
    let message = escape(detail::summary(record).unwrap_or_default());
    let text = escape(detail::full(record, usize::MAX));
    let body = match element(record, report.strict) {
        None => String::new(),
        Some("system-out") => format!("<system-out>{verdict}\n{text}</system-out>"),
        Some("skipped") => format!(r#"<skipped message="{message}"/>"#),
        Some(name) => format!(r#"<{name} type="{verdict}" message="{message}">{text}</{name}>"#),
    };
    format!(
        "<testcase classname=\"{}\" name=\"{}\" time=\"{:.3}\">{body}</testcase>\n",
        report.suite,
        escape(record.label.name()),
        record.time.as_secs_f64(),
    )
}
