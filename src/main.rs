use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    netdot::cli::Cli::parse().run()
}
