//! `replay`: checks and shows saved or imported games.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::json;

use crate::console::picture;
use crate::engine::review::{Mistake, Review, Verdict};
use crate::game::Game;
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
    /// Judge every move, and name the mistakes
    #[arg(long, alias = "analyze")]
    analyse: bool,
    /// Write each game as a transcript, one a line
    #[arg(long, conflicts_with_all = ["json", "steps", "analyse"])]
    transcript: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let text = store::read_text(&arguments.file)?;
    let (mut out, mut games, mut bad) = (BufWriter::new(io::stdout().lock()), 0, 0);
    for read in record::read_all(&text) {
        games += 1;
        match read {
            Ok(record) if arguments.transcript => writeln!(out, "{}", record.transcript())?,
            Ok(record) => {
                let verdicts = arguments.analyse.then(|| out.flush().map(|()| analyse(&record.game))).transpose()?;
                match arguments.json {
                    true => write_json(&mut out, &record, verdicts)?,
                    false => write_text(&mut out, games, &record, verdicts, arguments.steps)?,
                }
            }
            Err(error) => {
                out.flush()?;
                writeln!(io::stderr(), "{error}")?;
                bad += 1;
            }
        }
    }
    out.flush()?;
    anyhow::ensure!(games > 0, record::NO_GAME);
    anyhow::ensure!(bad == 0, "{bad} of {games} games could not be read.");
    Ok(())
}

/// A verdict on each move, in the order of play.
fn analyse(game: &Game) -> Vec<Verdict> {
    let progress = ProgressBar::new(game.plies().len() as u64).with_finish(ProgressFinish::AndClear);
    let mut review = Review::new(game);
    let mut verdicts: Vec<Verdict> = progress.wrap_iter(std::iter::from_fn(|| review.step(&|| false))).collect();
    verdicts.reverse();
    verdicts
}

fn write_json(out: &mut impl Write, record: &Record, verdicts: Option<Vec<Verdict>>) -> io::Result<()> {
    let position = record.game.position();
    let mut line = json!({
        "game": record.game.variant().kind().word(),
        "moves": record.game.moves().map(|mv| mv.to_string()).collect::<Vec<_>>(),
        "score": position.score(),
        "finished": position.turn().is_none(),
    });
    let judged = |Verdict { value, exact, mistake, .. }| {
        let (cost, better) = mistake.map(|Mistake { cost, better }| (cost.round() as i32, better.to_string())).unzip();
        json!({"value": value.map(|value: f32| value.round() as i32), "exact": exact, "cost": cost, "better": better})
    };
    if let Some(verdicts) = verdicts {
        line["analysis"] = verdicts.into_iter().map(judged).collect();
    }
    writeln!(out, "{line}")
}

fn write_text(
    out: &mut impl Write,
    number: usize,
    record: &Record,
    verdicts: Option<Vec<Verdict>>,
    steps: bool,
) -> io::Result<()> {
    let Record { game, names: names @ [one, two], date, .. } = record;
    let date = date.map(|date| date.to_zoned(jiff::tz::TimeZone::system()).strftime(", %F %R").to_string());
    writeln!(out, "Game {number}: {}, {one} against {two}{}", game.variant().title(), date.unwrap_or_default())?;
    if verdicts.is_some() {
        writeln!(out, "The value is the lead of {one} before the move: = exact, ~ estimated, ? unknown.")?;
    }
    if steps || verdicts.is_some() {
        for (index, ply) in game.plies().iter().enumerate() {
            let verdict = verdicts.as_ref().map(|verdicts| verdict_text(verdicts[index])).unwrap_or_default();
            writeln!(out, "{:3}. {:6} {}{verdict}", index + 1, ply.mv.to_string(), names[ply.by])?;
            if steps {
                writeln!(out, "{}\n", picture(&game.after(index + 1), names, false))?;
            }
        }
    } else {
        writeln!(out, "{}", record.transcript())?;
    }
    if !steps {
        writeln!(out, "{}", picture(game, names, false))?;
    }
    writeln!(out, "{}\n", record.result())
}

fn verdict_text(Verdict { value, exact, mistake, .. }: Verdict) -> String {
    let (sign, about) = if exact { ('=', "") } else { ('~', "about ") };
    let mistake = mistake.map(|Mistake { cost, better }| format!("  loses {about}{cost:.0}; better was {better}"));
    let value = value.map_or("?".into(), |value| format!("{sign}{:+}", value.round() as i32));
    format!("  {value}{}", mistake.unwrap_or_default())
}
