//! `replay`: checks and shows saved or imported games.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::console::picture;
use crate::record::{self, Record};
use crate::store;

#[derive(Args)]
pub struct Arguments {
    /// Saved games, Othello transcripts or GGF
    file: PathBuf,
    /// One JSON object for each game
    #[arg(long)]
    json: bool,
    /// Show the board after every move
    #[arg(long, conflicts_with = "json")]
    steps: bool,
    /// Write each game as a transcript, one a line
    #[arg(long, conflicts_with_all = ["json", "steps"])]
    transcript: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let text = store::read_text(&arguments.file)?;
    let (mut out, mut games, mut bad) = (BufWriter::new(io::stdout().lock()), 0, 0);
    for read in record::read_all(&text) {
        games += 1;
        match read {
            Ok(record) if arguments.transcript => writeln!(out, "{}", record.transcript())?,
            Ok(record) if arguments.json => write_json(&mut out, &record)?,
            Ok(record) => write_text(&mut out, games, &record, arguments.steps)?,
            Err(error) => {
                out.flush()?;
                writeln!(io::stderr(), "{error}")?;
                bad += 1;
            }
        }
    }
    out.flush()?;
    anyhow::ensure!(games > 0, "The file holds no game: NetDot reads its own records, Othello transcripts and GGF.");
    anyhow::ensure!(bad == 0, "{bad} of {games} games could not be read.");
    Ok(())
}

fn write_json(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let position = record.game.position();
    let line = json!({
        "game": record.game.variant().kind().word(),
        "moves": record.game.moves().map(|mv| mv.to_string()).collect::<Vec<_>>(),
        "score": position.score(),
        "finished": position.turn().is_none(),
    });
    writeln!(out, "{line}")
}

fn write_text(out: &mut impl Write, number: usize, record: &Record, steps: bool) -> io::Result<()> {
    let Record { game, names, date, .. } = record;
    let date = date.map(|date| date.to_zoned(jiff::tz::TimeZone::system()).strftime(", %F %R").to_string());
    writeln!(
        out,
        "Game {number}: {}, {} against {}{}",
        game.variant().title(),
        names[0],
        names[1],
        date.unwrap_or_default()
    )?;
    if steps {
        for (ply, number) in game.plies().iter().zip(1..) {
            writeln!(out, "\n{number}. {} {}\n{}", names[ply.by], ply.mv, picture(&game.after(number), names, false))?;
        }
    } else {
        writeln!(out, "{}\n{}", record.transcript(), picture(game, names, false))?;
    }
    writeln!(out, "{}\n", record.result())
}
