//! Which cases to list or run.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::spec::Clause;
use crate::trial::Heading;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Suite {
    /// Dots and Boxes between two programs
    Classic,
    /// A server of the native protocol, with many clients
    Lobby,
    /// A client of the native protocol, with the kit as its referee
    Client,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Choosing cases")]
pub struct Selection {
    /// The protocol to test
    #[arg(long, value_enum, default_value = "classic")]
    pub suite: Suite,
    /// Take the .case files in DIR in place of the built-in cases
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Only names that contain TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Leave out names that contain TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    skip: Vec<String>,
    /// Only cases that cite this clause, such as C4.3; may be repeated
    #[arg(long, value_name = "ID", value_parser = Clause::find)]
    clause: Vec<&'static Clause>,
}

impl Selection {
    pub fn includes(&self, name: &str, case: &Heading) -> bool {
        let in_name = |text: &String| name.contains(text);
        (self.filter.is_empty() || self.filter.iter().any(in_name))
            && !self.skip.iter().any(in_name)
            && (self.clause.is_empty() || self.clause.iter().any(|clause| case.clauses.contains(clause)))
    }
}

/// The word for `value` on the command line.
pub fn word(value: &impl ValueEnum) -> String {
    value.to_possible_value().expect("no value is hidden").get_name().to_owned()
}
