//! The command line.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::app::Opening;
use crate::commands::{WrongArguments, backup, club, convert, gtp, play, replay, serve, solve};

/// Dots and Boxes and Othello for two. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "netdot", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Wait for another player, as START does
    Host(play::Host),
    /// Connect to a waiting player, as CONNECT does
    Join(play::Join),
    /// Play at one screen, against a person or the computer
    Local(play::Local),
    /// Connect to a lobby server
    Lobby(play::Lobby),
    /// Go on with a game that was left in progress
    Resume(play::Resume),
    /// Run a lobby server
    Serve(serve::Arguments),
    /// Run a club from its server's machine: members, tournaments, results
    Club(club::Arguments),
    /// Copy a lobby server's journal, also while the server runs
    Backup(backup::Arguments),
    /// Check and show saved or imported games
    Replay(replay::Arguments),
    /// Write the games of a file as NetDot records, PGN, GGF or SGF
    Convert(convert::Arguments),
    /// Find the result of perfect play from a position
    Solve(solve::Arguments),
    /// Run the Othello engine, speaking GTP
    Gtp(gtp::Arguments),
    /// Open saved or imported games for review in the window
    Review {
        /// Games in any format that `replay` reads
        file: PathBuf,
    },
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    Manual { folder: PathBuf },
}

impl Cli {
    pub fn run(self) -> ExitCode {
        let result = match self.command {
            None => play::open(Opening::FirstScreen),
            Some(Command::Host(arguments)) => play::host(arguments),
            Some(Command::Join(arguments)) => play::join(arguments),
            Some(Command::Local(arguments)) => play::local(arguments),
            Some(Command::Lobby(arguments)) => play::lobby(arguments),
            Some(Command::Resume(arguments)) => play::resume(arguments),
            Some(Command::Serve(arguments)) => serve::run(arguments),
            Some(Command::Club(arguments)) => club::run(arguments),
            Some(Command::Backup(arguments)) => backup::run(arguments),
            Some(Command::Replay(arguments)) => replay::run(arguments),
            Some(Command::Convert(arguments)) => convert::run(arguments),
            Some(Command::Solve(arguments)) => solve::run(arguments),
            Some(Command::Gtp(arguments)) => gtp::run(arguments),
            Some(Command::Review { file }) => play::open(Opening::Review(file)),
            Some(Command::Completions { shell }) => print_completions(shell),
            Some(Command::Manual { folder }) => write_manual(&folder),
        };
        // A reader that has seen enough, such as `head`, is no failure.
        let is_real = |error: &anyhow::Error| {
            error.downcast_ref::<std::io::Error>().is_none_or(|io| io.kind() != ErrorKind::BrokenPipe)
        };
        let Some(error) = result.err().filter(is_real) else { return ExitCode::SUCCESS };
        let _ = writeln!(std::io::stderr(), "{error}");
        #[cfg(windows)]
        crate::windows_console::show_if_unseen(&error.to_string());
        ExitCode::from(if error.is::<WrongArguments>() { 2 } else { 1 })
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "netdot", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

fn write_manual(folder: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|error| anyhow::anyhow!("Cannot write the manual into {}: {error}.", folder.display()))
}
