//! The file of cases that a program is known not to pass.

use crate::error::Error;
use crate::source::Source;
use crate::trial::Trial;

#[derive(Default)]
pub struct KnownFailures(Vec<String>);

impl KnownFailures {
    /// Each line is a trial's name, or the start of one up to a slash, and perhaps a comment.
    pub fn parse(source: &Source, trials: &[Trial]) -> Result<Self, Error> {
        let entries = source.lines().map(|(number, line)| {
            let entry = line.split('#').next().unwrap_or(line).trim().to_lowercase();
            // The variant may be one that this run leaves out, so only the case is checked.
            let mut cases = trials.iter().map(|trial| &trial.label.case.id);
            if cases.any(|case| covers(&entry, case) || covers(case, &entry)) {
                Ok(entry)
            } else {
                Err(source.error(number, format!("there is no case `{entry}`")))
            }
        });
        entries.collect::<Result<_, _>>().map(Self)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.iter().any(|entry| covers(entry, name))
    }
}

fn covers(start: &str, name: &str) -> bool {
    name.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
