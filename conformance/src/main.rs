use std::process::ExitCode;

use clap::Parser;
use netdot_conformance::Cli;

fn main() -> ExitCode {
    Cli::parse().execute().into()
}
