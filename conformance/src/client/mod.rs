//! The client suite. The kit is the referee of a program that speaks the native protocol, and works its console.

mod case;
mod console;
mod referee;
mod trial;

use std::path::Path;

use crate::case_file::{self, case_files};
use crate::error::Error;
use crate::patience::Patience;
use crate::trial::{Heading, Label, Plan, Trial};
use case::Case;

const BUILT_IN: &[(&str, &str)] = case_files!("client": "reading.case", "greeting.case", "trust.case", "links.case");

fn cases(folder: Option<&Path>) -> Result<Vec<Case>, Error> {
    case::parse(&case_file::sources(folder, BUILT_IN)?)
}

pub fn headings(folder: Option<&Path>) -> Result<Vec<Heading>, Error> {
    Ok(cases(folder)?.into_iter().map(|case| case.heading).collect())
}

pub fn plan(folder: Option<&Path>, command: &[String], patience: Patience) -> Result<Plan, Error> {
    if command.is_empty() {
        return Err(Error::Usage("name the program after `--`".into()));
    }
    let trials = cases(folder)?.into_iter().map(|case| {
        let label = Label { case: case.heading.clone(), variant: "command".into(), arguments: Vec::new() };
        let command = command.to_vec();
        Trial { label, run: Box::new(move || trial::run(&case, &command, patience)) }
    });
    Ok(Plan { trials: trials.collect(), parallel: true })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_cases_are_those_in_the_folder() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/client");
        assert_eq!(cases(Some(&folder)).unwrap().len(), cases(None).unwrap().len());
    }
}
