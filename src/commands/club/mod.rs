//! `club`: the organiser's desk, for a terminal or a script.

mod line;
mod text;

use std::io::Write;

use clap::Args;
use line::DeskLine;

use super::serve::DataFolder;
use crate::lobby::Order;

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    order: Order,
    #[command(flatten)]
    data: DataFolder,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
}

pub fn run(Arguments { mut order, data, json }: Arguments) -> anyhow::Result<()> {
    let (mut desk, mut out) = (DeskLine::open(&data.path()?)?, std::io::stdout().lock());
    loop {
        let rows = desk.ask(&order)?;
        for row in &rows {
            if json { writeln!(out, "{row}")? } else { write!(out, "{}", text::render(&order, row))? }
        }
        // Games come a page at a time.
        match (&mut order, rows.last()) {
            (Order::Games { before, .. }, Some(last)) => *before = last["id"].as_u64(),
            _ => return Ok(()),
        }
    }
}
