//! One page with no script and no outside resource.

use quick_xml::escape::escape;

use super::gradebook::{Gradebook, Row};
use crate::grade::sheet::{CHECKS, Evidence, Grade, Reason, Sheet};

pub fn render(gradebook: &Gradebook) -> String {
    let rows = || gradebook.rows.iter().enumerate();
    format!(
        include_str!("page.html"),
        style = concat!(include_str!("../../report/page.css"), include_str!("page.css")),
        summary = gradebook.summary(),
        checks = CHECKS.map(|check| format!("<th>{check}</th>")).concat(),
        rows = rows().map(|(index, row)| table_row(index, row)).collect::<String>(),
        sections = rows().map(|(index, row)| section(index, row)).collect::<String>(),
    )
}

fn badge(grade: Grade) -> String {
    let word = grade.word();
    let text = if grade == Grade::Inconclusive { "?" } else { word };
    format!(r#"<b class="badge {word}" title="{word}">{text}</b>"#)
}

fn table_row(index: usize, Row { name, sheet }: &Row) -> String {
    let cells = CHECKS.map(|check| match sheet.grade(check) {
        Grade::Pass => format!("<td>{}</td>", badge(Grade::Pass)),
        grade => format!(r##"<td><a href="#s{index}-{check}">{}</a></td>"##, badge(grade)),
    });
    format!(
        "<tr><th><a href=\"#s{index}\">{}</a></th>{}<td>{}</td><td>{}</td></tr>\n",
        escape(name),
        cells.concat(),
        sheet.protocol.word(),
        sheet.interop_totals()
    )
}

fn section(index: usize, Row { name, sheet }: &Row) -> String {
    let mut html = format!("<section id=\"s{index}\"><h2>{} <a href=\"#top\">to the table</a></h2>\n", escape(name));
    if let Some(program) = &sheet.program {
        html += &format!("<p>Ran <code>{}</code>; graded in {:.0} s.</p>\n", escape(program), sheet.seconds);
    }
    for check in CHECKS {
        for (number, reason) in sheet.reasons(check).iter().enumerate() {
            // A link to something inside a closed `details` opens it.
            let id = if number == 0 { format!(" id=\"s{index}-{check}\"") } else { String::new() };
            html += &details(check, sheet.grade(check), reason, &id);
        }
    }
    html.extend(sheet.remarks.iter().map(|remark| format!("<p>{}</p>\n", escape(remark))));
    html + &protocol(sheet) + "</section>\n"
}

fn details(check: &str, grade: Grade, reason: &Reason, id: &str) -> String {
    format!(
        "<details><summary>{} <code>{check}</code> {}</summary>\n\
         <div class=\"reason\"{id}><blockquote>{}</blockquote>\n{}</div></details>\n",
        badge(grade),
        escape(reason.sentence),
        escape(reason.clause.to_string()),
        reason.evidence.map(evidence).unwrap_or_default(),
    )
}

fn evidence(evidence: &Evidence) -> String {
    let figures = evidence.screenshots.iter().map(|(caption, png)| {
        let caption = escape(caption);
        format!(r#"<figure><figcaption>{caption}</figcaption><img alt="{caption}" src="data:image/png;base64,{png}"></figure>"#)
    });
    let mut html = format!("<div class=\"shots\">{}</div>\n", figures.collect::<String>());
    for (heading, lines) in [("Output", &evidence.output), ("Traffic", &evidence.traffic)] {
        if !lines.is_empty() {
            html += &format!("<h4>{heading}</h4><pre>{}</pre>\n", escape(lines.join("\n")));
        }
    }
    html
}

fn protocol(sheet: &Sheet) -> String {
    let row = |first: &str, second: &str| format!("<tr><td>{}</td><td>{second}</td></tr>\n", escape(first));
    let forms = sheet.forms.iter().map(|(purpose, form)| row(purpose, &format!("<code>{}</code>", escape(form))));
    let runs = sheet.interop.iter().map(|run| {
        let detail = escape(run.detail.as_deref().unwrap_or_default());
        row(&run.verdict, &format!("<code>{}</code> {detail}", escape(&run.name)))
    });
    format!(
        "<details><summary>Not graded: {}. With the kit as the other program: {}.</summary>\n\
         <div class=\"reason\"><table>{}</table><table>{}</table></div></details>\n",
        sheet.protocol.sentence(),
        sheet.interop_totals(),
        forms.collect::<String>(),
        runs.collect::<String>(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_student_wrote_stays_text() {
        let (mut sheet, markup) = (Sheet::default(), || "<script>".to_owned());
        sheet.broke(
            "A1.1",
            markup(),
            Evidence { traffic: vec![markup()], output: vec![markup()], screenshots: vec![] },
        );
        sheet.program = Some(markup());
        sheet.forms.push(("move".into(), markup()));
        let mut gradebook = Gradebook::new([markup()].into_iter());
        gradebook.enter(0, sheet);
        let page = render(&gradebook);
        assert_eq!((page.matches("<script").count(), page.matches("&lt;script&gt;").count()), (0, 7));
    }
}
