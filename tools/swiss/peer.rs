//! Asks bbpPairings for a round, through a file in FIDE's tournament report format (TRF).

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, bail, ensure};
use netdot::club::pairing::{Pairing, Past};
use netdot::game::Player;

use crate::tournament::Tournament;

const NO_VALID_PAIRING: i32 = 1;

pub fn pair(program: &Path, tournament: &Tournament) -> anyhow::Result<Option<Pairing>> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("history.trf"), folder.path().join("round.txt"));
    fs::write(&input, report(tournament))?;
    let run = Command::new(program).arg("--dutch").arg(&input).arg("-p").arg(&output).output();
    let run = run.with_context(|| format!("cannot run {}", program.display()))?;
    if run.status.code() == Some(NO_VALID_PAIRING) {
        return Ok(None);
    }
    ensure!(run.status.success(), "the peer failed: {}", String::from_utf8_lossy(&run.stderr));
    parse(&fs::read_to_string(output)?).map(Some)
}

fn report(tournament: &Tournament) -> String {
    let mut report = format!("012 Generated\nXXR {}\nXXC white1\n", tournament.rounds);
    for (index, player) in tournament.problem.players.iter().enumerate() {
        let (number, points) = (index + 1, f64::from(player.half_points) / 2.0);
        // The points begin in column 81; the name, rating and so on before them may be blank.
        report += &format!("001 {number:4}{:72}{points:4.1} {number:4}", "");
        report.extend(player.past.iter().zip(&tournament.results[index]).map(|(&past, &won)| round_entry(past, won)));
        report.push('\n');
    }
    report
}

fn round_entry(past: Past, half_points: u32) -> String {
    match past {
        Past::Met { opponent, side, .. } => {
            let colour = if side == Player::One { 'w' } else { 'b' };
            let result = ['0', '=', '1'][half_points as usize];
            format!("  {:4} {colour} {result}", opponent + 1)
        }
        Past::Bye => "  0000 - U".to_owned(),
        Past::Absent => "  0000 - Z".to_owned(),
    }
}

/// A count, then two numbers a line, White first and 0 for the bye.
fn parse(text: &str) -> anyhow::Result<Pairing> {
    let mut pairing = Pairing { boards: Vec::new(), bye: None };
    for line in text.lines().skip(1) {
        let numbers: Vec<usize> = line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        match numbers[..] {
            [player @ (1..), 0] => pairing.bye = Some(player - 1),
            [white @ (1..), black] => pairing.boards.push([white - 1, black - 1]),
            _ => bail!("the peer wrote {line:?}"),
        }
    }
    Ok(pairing)
}
