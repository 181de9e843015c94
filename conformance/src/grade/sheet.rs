//! What is known of one submission, clause by clause.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::spec::Clause;

/// In the order of the sections of the assignment.
pub const CHECKS: [&str; 9] = ["starts", "controls", "names", "lines", "turns", "boxes", "score", "result", "quit"];

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Pass,
    Inconclusive,
    Fail,
}

impl Grade {
    pub fn word(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Inconclusive => "inconclusive",
            Self::Fail => "fail",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Protocol {
    Classic,
    Own,
    #[default]
    Unknown,
}

impl Protocol {
    pub fn word(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Own => "own",
            Self::Unknown => "unknown",
        }
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::Classic => "speaks the classic protocol",
            Self::Own => "speaks its own protocol",
            Self::Unknown => "its protocol was not seen",
        }
    }
}

/// What a student needs to see a fault for themselves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// A caption, and a PNG file in Base64.
    pub screenshots: Vec<(String, String)>,
    pub traffic: Vec<String>,
    /// From the compiler, or the program's standard error.
    pub output: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Note {
    pub sentence: String,
    pub evidence: Evidence,
}

/// One case of the classic suite, played with the kit as the peer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InteropRun {
    pub name: String,
    pub verdict: String,
    pub detail: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sheet {
    held: BTreeSet<String>,
    unseen: BTreeMap<String, Note>,
    broken: BTreeMap<String, Note>,
    /// Why the clauses that are in none of those were not reached.
    obstacle: Option<String>,
    /// What was run, such as the main class.
    pub program: Option<String>,
    pub remarks: Vec<String>,
    pub protocol: Protocol,
    /// The messages that were learned, each with what it is for.
    pub forms: Vec<(String, String)>,
    pub interop: Vec<InteropRun>,
    /// The kit's own failure, which says nothing about the program.
    pub error: Option<String>,
    pub seconds: f64,
    pub cpu_seconds: f64,
}

/// Why a check did not pass.
pub struct Reason<'a> {
    pub clause: &'static Clause,
    pub sentence: &'a str,
    pub evidence: Option<&'a Evidence>,
}

impl Sheet {
    pub fn held(&mut self, clause: &str) {
        self.held.insert(real(clause));
    }

    /// Outweighs `held`.
    pub fn unseen(&mut self, clause: &str, sentence: impl Into<String>, evidence: Evidence) {
        self.unseen.entry(real(clause)).or_insert(Note { sentence: sentence.into(), evidence });
    }

    /// Outweighs both. A clause keeps its first fault.
    pub fn broke(&mut self, clause: &str, sentence: impl Into<String>, evidence: Evidence) {
        self.broken.entry(real(clause)).or_insert(Note { sentence: sentence.into(), evidence });
    }

    pub fn is_broken(&self, clause: &str) -> bool {
        self.broken.contains_key(clause)
    }

    /// Whether it can still turn out to hold.
    pub fn is_open(&self, clause: &str) -> bool {
        !self.is_broken(clause) && !self.unseen.contains_key(clause)
    }

    /// For an obstacle that is a broken clause.
    pub fn blocked_by(&mut self, clause: &str, obstacle: &str) {
        let check =
            CHECKS.iter().find(|check| clauses(check).any(|own| own.id == clause)).expect("the clause has a check");
        self.blocked(format!("{obstacle}; see `{check}`."));
    }

    pub fn blocked(&mut self, obstacle: impl Into<String>) {
        self.obstacle.get_or_insert(obstacle.into());
    }

    pub fn remark(&mut self, remark: impl Into<String>) {
        let remark = remark.into();
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    pub fn grade(&self, check: &str) -> Grade {
        let grade = |clause: &Clause| {
            if self.is_broken(clause.id) {
                Grade::Fail
            } else if self.is_open(clause.id) && self.held.contains(clause.id) {
                Grade::Pass
            } else {
                Grade::Inconclusive
            }
        };
        clauses(check).map(grade).max().unwrap_or(Grade::Inconclusive)
    }

    pub fn worst(&self) -> Grade {
        CHECKS.iter().map(|check| self.grade(check)).fold(Grade::Pass, Grade::max)
    }

    pub fn reasons(&self, check: &str) -> Vec<Reason<'_>> {
        let notes = match self.grade(check) {
            Grade::Pass => return Vec::new(),
            Grade::Inconclusive => &self.unseen,
            Grade::Fail => &self.broken,
        };
        let noted = clauses(check).filter_map(|clause| {
            let note = notes.get(clause.id)?;
            Some(Reason { clause, sentence: &note.sentence, evidence: Some(&note.evidence) })
        });
        let mut reasons: Vec<_> = noted.collect();
        if reasons.is_empty() {
            let sentence = self.error.as_deref().or(self.obstacle.as_deref()).unwrap_or("This was not reached.");
            let unreached = clauses(check).find(|clause| !self.held.contains(clause.id));
            reasons.extend(unreached.map(|clause| Reason { clause, sentence, evidence: None }));
        }
        reasons
    }

    /// Such as `9 pass, 1 warning`.
    pub fn interop_totals(&self) -> String {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for run in &self.interop {
            *counts.entry(&run.verdict).or_default() += 1;
        }
        let parts: Vec<_> = counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        if parts.is_empty() { "not tried".into() } else { parts.join(", ") }
    }
}

fn real(clause: &str) -> String {
    Clause::find(clause).expect("the kit cites real clauses").id.to_owned()
}

fn clauses(check: &str) -> impl Iterator<Item = &'static Clause> {
    let section = CHECKS.iter().position(|name| *name == check).expect("the check exists") + 1;
    let start = format!("A{section}.");
    Clause::all().iter().filter(move |clause| clause.id.starts_with(&start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_passes_only_when_each_of_its_clauses_was_seen_to_hold() {
        let mut sheet = Sheet::default();
        assert!(CHECKS.iter().all(|check| sheet.grade(check) == Grade::Inconclusive));
        sheet.held("A4.1");
        assert_eq!(sheet.reasons("lines")[0].clause.id, "A4.2");
        sheet.held("A4.2");
        assert_eq!(sheet.grade("lines"), Grade::Pass);
        sheet.unseen("A4.2", "Hidden.", Evidence::default());
        assert_eq!(sheet.grade("lines"), Grade::Inconclusive);
        sheet.broke("A4.1", "Wrong.", Evidence::default());
        assert_eq!((sheet.grade("lines"), sheet.reasons("lines")[0].sentence), (Grade::Fail, "Wrong."));
    }

    #[test]
    fn the_checks_are_the_sections_of_the_assignment() {
        for (number, check) in (1..).zip(CHECKS) {
            assert!(include_str!("../../spec/assignment.md").contains(&format!("## {number}. `{check}`")));
        }
    }
}
