//! The NetDot conformance kit.
//!
//! A suite turns its cases into `Trial`s. The runner, the results and the reports know only
//! trials and the clauses of the specification, and nothing of any protocol.

mod case_file;
mod classic;
mod cli;
mod client;
mod error;
#[cfg(all(feature = "grade", target_os = "linux"))]
mod grade;
mod known_failures;
mod lines;
pub mod load;
mod lobby;
pub mod native;
mod outcome;
mod patience;
mod process;
mod report;
mod runner;
mod selection;
mod source;
mod spec;
mod transcript;
pub mod transport;
mod trial;

pub use cli::Cli;
pub use report::Exit;
