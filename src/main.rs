use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // With no arguments it is the window. With some it may be a command that prints, started from a shortcut.
    #[cfg(windows)]
    if std::env::args_os().len() > 1 {
        netdot::windows_console::open_if_missing();
    }
    netdot::cli::Cli::parse().run()
}
