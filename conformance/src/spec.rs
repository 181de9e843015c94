//! The index of numbered clauses, read from the specification itself.

use std::fmt;
use std::sync::LazyLock;

use serde::Serialize;

const DOCUMENTS: [&str; 4] = [
    include_str!("../spec/classic.md"),
    include_str!("../spec/driver.md"),
    include_str!("../spec/native.md"),
    include_str!("../spec/assignment.md"),
];

static CLAUSES: LazyLock<Vec<Clause>> = LazyLock::new(|| {
    DOCUMENTS.iter().flat_map(|document| document.split("\n- **")).filter_map(Clause::parse).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Level {
    Must,
    Should,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Clause {
    pub id: &'static str,
    pub level: Level,
    pub text: String,
}

impl Clause {
    pub fn all() -> &'static [Self] {
        &CLAUSES
    }

    pub fn find(id: &str) -> Result<&'static Self, String> {
        let found = CLAUSES.iter().find(|clause| clause.id.eq_ignore_ascii_case(id));
        found.ok_or_else(|| format!("the specification has no clause `{id}`"))
    }

    /// Reads a list item that starts like `C1.2 MUST** The server`.
    fn parse(item: &'static str) -> Option<Self> {
        let (heading, rest) = item.split_once("** ")?;
        let (id, level) = match heading.split_once(' ')? {
            (id, "MUST") => (id, Level::Must),
            (id, "SHOULD") => (id, Level::Should),
            _ => return None,
        };
        let paragraph: Vec<_> = rest.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
        Some(Self { id, level, text: paragraph.join(" ") })
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = match self.level {
            Level::Must => "MUST",
            Level::Should => "SHOULD",
        };
        write!(f, "{} {level}: {}", self.id, self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_numbered_clause_is_indexed_once() {
        let count = |mark| DOCUMENTS.iter().map(|text| text.matches(mark).count()).sum::<usize>();
        let ids: std::collections::BTreeSet<_> = Clause::all().iter().map(|clause| clause.id).collect();
        assert_eq!(ids.len(), count("MUST**") + count("SHOULD**"));
    }

    #[test]
    fn a_clause_keeps_its_continuation_lines_and_no_more() {
        let clause = Clause::parse("X1 SHOULD** One\n  two.\n\n## Next").unwrap();
        assert_eq!(clause.to_string(), "X1 SHOULD: One two.");
    }
}
