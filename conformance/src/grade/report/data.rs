//! The reports that programs read.

use serde_json::{Map, Value, json};

use super::gradebook::{Gradebook, Row};
use crate::grade::sheet::CHECKS;

const FORMAT_VERSION: u32 = 1;

pub fn json(gradebook: &Gradebook) -> String {
    let document = json!({
        "version": FORMAT_VERSION,
        "complete": gradebook.graded == gradebook.rows.len(),
        "submissions": gradebook.rows.iter().map(submission).collect::<Value>(),
    });
    format!("{document:#}\n")
}

fn submission(Row { name, sheet }: &Row) -> Value {
    let checks: Map<_, _> = CHECKS.iter().map(|&check| (check.into(), sheet.grade(check).word().into())).collect();
    let reasons = CHECKS.iter().flat_map(|&check| {
        sheet.reasons(check).into_iter().map(move |reason| {
            json!({
                "check": check,
                "clause": reason.clause.id,
                "message": reason.sentence,
                "output": reason.evidence.map_or(&[][..], |evidence| &evidence.output),
            })
        })
    });
    json!({
        "name": name,
        "protocol": sheet.protocol.word(),
        "checks": checks,
        "reasons": reasons.collect::<Value>(),
        "remarks": sheet.remarks,
        "program": sheet.program,
        "forms": sheet.forms.iter().map(|(purpose, form)| (purpose.clone(), json!(form))).collect::<Map<_, _>>(),
        "interop": sheet.interop,
        "error": sheet.error,
        "seconds": sheet.seconds,
        "cpu_seconds": sheet.cpu_seconds,
    })
}

pub fn csv(gradebook: &Gradebook) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut write = |cells: Vec<&str>| writer.write_record(cells.into_iter().map(inert)).expect("rows are alike");
    write([&["name", "protocol"][..], &CHECKS, &["interop", "reasons"]].concat());
    for Row { name, sheet } in &gradebook.rows {
        let mut reasons: Vec<_> =
            CHECKS.iter().flat_map(|check| sheet.reasons(check)).map(|reason| reason.sentence).collect();
        reasons.dedup();
        let grades = CHECKS.map(|check| sheet.grade(check).word());
        write([&[name, sheet.protocol.word()][..], &grades, &[&sheet.interop_totals(), &reasons.join(" ")]].concat());
    }
    String::from_utf8(writer.into_inner().expect("memory takes every write")).expect("the cells are text")
}

/// Keeps a spreadsheet from running the cell as a formula.
fn inert(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text_in_a_spreadsheet() {
        let text = csv(&Gradebook::new(["=1+1, \"x\"".to_owned()].into_iter()));
        assert!(text.lines().nth(1).unwrap().starts_with(r#""'=1+1, ""x""",unknown,inconclusive,"#), "{text}");
    }
}
