//! Progress as it goes, and the class table.

use std::cmp::Reverse;
use std::io::Write;

use anstyle::{AnsiColor, Style};

use super::gradebook::{Gradebook, Row};
use crate::grade::sheet::{CHECKS, Grade};
use crate::transcript::printable;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub fn begin(count: usize) {
    print(&format!("Grading {count} submission{}.", if count == 1 { "" } else { "s" }));
}

pub fn doing(name: &str, step: &str) {
    let _ = writeln!(anstream::stderr(), "{DIM}{}: {step}{DIM:#}", printable(name));
}

pub fn graded(gradebook: &Gradebook, index: usize) {
    let Row { name, sheet } = &gradebook.rows[index];
    let mut lines = vec![format!(
        "\n{}/{} {BOLD}{}{BOLD:#} ({:.0} s, {:.0} s of CPU): {}",
        gradebook.graded,
        gradebook.rows.len(),
        printable(name),
        sheet.seconds,
        sheet.cpu_seconds,
        sheet.protocol.sentence()
    )];
    let mut said = Vec::new();
    let mut worst_first = CHECKS;
    worst_first.sort_by_key(|check| Reverse(sheet.grade(check)));
    for check in worst_first {
        let grade = sheet.grade(check);
        for reason in sheet.reasons(check) {
            if !said.contains(&reason.sentence) {
                said.push(reason.sentence);
                let badge = styled(grade, grade.word(), 12);
                lines.push(format!("  {badge} {check:<8} {} {}", reason.clause.id, reason.sentence));
                let output = reason.evidence.iter().flat_map(|evidence| &evidence.output);
                lines.extend(output.take(6).map(|line| format!("{DIM}      {line}{DIM:#}")));
            }
        }
    }
    lines.extend(sheet.remarks.iter().map(|remark| format!("  {remark}")));
    lines.extend(sheet.forms.iter().map(|(purpose, form)| format!("  {purpose}: {form}")));
    if !sheet.interop.is_empty() {
        lines.push(format!("  with the kit as the other program: {}", sheet.interop_totals()));
    }
    print(&lines.join("\n"));
}

pub fn table(gradebook: &Gradebook) {
    let names: Vec<_> = gradebook.rows.iter().map(|row| printable(&row.name)).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let heading = CHECKS.map(|check| format!("{check:<8}")).join(" ");
    print(&format!("\n{BOLD}{:width$}  {heading} protocol{BOLD:#}", ""));
    for (name, row) in names.iter().zip(&gradebook.rows) {
        let cells = CHECKS.map(|check| match row.sheet.grade(check) {
            Grade::Inconclusive => styled(Grade::Inconclusive, "?", 8),
            grade => styled(grade, grade.word(), 8),
        });
        print(&format!("{name:width$}  {} {}", cells.join(" "), row.sheet.protocol.word()));
    }
    print(&format!("\n{}", gradebook.summary()));
}

fn styled(grade: Grade, text: &str, width: usize) -> String {
    let style = match grade {
        Grade::Pass => AnsiColor::Green.on_default(),
        Grade::Inconclusive => AnsiColor::Yellow.on_default(),
        Grade::Fail => AnsiColor::Red.on_default().bold(),
    };
    format!("{style}{text:<width$}{style:#}")
}

/// A closed pipe must not keep the run from writing its reports.
fn print(text: &str) {
    let _ = writeln!(anstream::stdout(), "{text}");
}
