//! `convert`: writes the games of a file in another format.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use clap::{Args, ValueEnum};

use super::WrongArguments;
use super::replay::{each_game, games_in};
use crate::record::Format;
use crate::text::printable;

#[derive(Args)]
pub struct Arguments {
    /// Games in any format that `replay` reads
    file: PathBuf,
    /// A new file [default: standard output]
    output: Option<PathBuf>,
    /// The format to write [default: by the output's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    #[value(aliases = ["netdot", "records"])]
    Record,
    Pgn,
    Ggf,
    Sgf,
}

pub fn run(Arguments { file, output, to }: Arguments) -> anyhow::Result<()> {
    let by_extension = || Target::from_str(output.as_ref()?.extension()?.to_str()?, true).ok();
    let unsaid = "Name the format with --to record, pgn, ggf or sgf, or give an output file with its extension.";
    let format = match to.or_else(by_extension).ok_or(WrongArguments(unsaid.into()))? {
        Target::Record => Format::Record,
        Target::Pgn => Format::Pgn,
        Target::Ggf => Format::Ggf,
        Target::Sgf => Format::Sgf,
    };
    let (games, mut text) = (games_in(&file)?, Vec::new());
    let converted = each_game(games, &mut text, |text, number, record| match record.written_as(format) {
        Some(written) => text.write_all(written.as_bytes()).map(Ok),
        None => Ok(Err(format!("Game {number}: Dots and Boxes can be written only with --to record."))),
    });
    match output {
        Some(path) if !text.is_empty() => create(&path, &text)?,
        _ => io::stdout().write_all(&text)?,
    }
    converted
}

/// A file that exists may be the only copy of its games, so it is never replaced.
fn create(path: &Path, text: &[u8]) -> anyhow::Result<()> {
    let shown = printable(&path.to_string_lossy());
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => anyhow!("{shown} exists already: remove it, or choose another name."),
        _ => anyhow!("Cannot write {shown}: {error}."),
    })?;
    file.write_all(text).and_then(|()| file.sync_all()).map_err(|error| {
        // Half a file would pass for a whole one.
        let _ = std::fs::remove_file(path);
        anyhow!("Cannot write {shown}: {error}.")
    })
}
