//! Every submission's sheet, graded or not yet.

use crate::grade::sheet::{Grade, Sheet};
use crate::report::Exit;

pub struct Row {
    pub name: String,
    pub sheet: Sheet,
}

pub struct Gradebook {
    pub rows: Vec<Row>,
    pub graded: usize,
}

impl Gradebook {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        let mut sheet = Sheet::default();
        sheet.blocked("The run has not graded this submission.");
        Self { rows: names.map(|name| Row { name, sheet: sheet.clone() }).collect(), graded: 0 }
    }

    pub fn enter(&mut self, index: usize, sheet: Sheet) {
        self.rows[index].sheet = sheet;
        self.graded += 1;
    }

    pub fn status(&self) -> Exit {
        if self.rows.iter().any(|row| row.sheet.error.is_some()) {
            return Exit::CouldNotRun;
        }
        match self.rows.iter().map(|row| row.sheet.worst()).max() {
            Some(Grade::Pass) => Exit::Success,
            Some(Grade::Fail) => Exit::Failure,
            _ => Exit::Inconclusive,
        }
    }

    pub fn summary(&self) -> String {
        let count = |grade| self.rows.iter().filter(|row| row.sheet.worst() == grade).count();
        format!(
            "Graded {} of {}: {} with every check passed, {} with a failure, {} inconclusive.",
            self.graded,
            self.rows.len(),
            count(Grade::Pass),
            count(Grade::Fail),
            count(Grade::Inconclusive)
        )
    }
}
