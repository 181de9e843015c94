//! The format that NetDot saves: a heading with the version, `Key: value` lines, and the moves.

use std::fmt;

use super::{Flaw, Record, lines, next_number, play};
use crate::game::{Ending, Game, Move, Outcome, Player};
use crate::text::{Name, quoted};

const VERSION: u32 = 1;
const MOVES_PER_LINE: usize = 12;

/// In lower case and without spaces.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_lowercase()
}

fn version(line: &str) -> Option<u32> {
    let starts_right = line.get(..6)?.eq_ignore_ascii_case("netdot");
    starts_right.then(|| squeezed(line).strip_prefix("netdotrecord")?.parse().ok())?
}

pub fn is_heading(line: &str) -> bool {
    version(line).is_some()
}

pub fn read(text: &str) -> impl Iterator<Item = Result<Record, Flaw>> {
    let mut lines = lines(text).filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
    std::iter::from_fn(move || {
        let version = lines.find_map(version)?;
        let body = std::iter::from_fn(|| lines.next_if(|line| !is_heading(line)));
        Some(match version {
            VERSION => read_body(body),
            _ => Err(Flaw::Unreadable(format!("It is in format {version}, which needs a newer NetDot."))),
        })
    })
}

fn read_body<'a>(mut lines: impl Iterator<Item = &'a str>) -> Result<Record, Flaw> {
    let (mut variant, mut date, mut outcome, mut names) = (None, None, None, ["", ""]);
    let first_moves = loop {
        let line = lines.next().ok_or_else(|| Flaw::Unreadable("It has no Moves line.".into()))?;
        let unreadable = || Flaw::Unreadable(format!("The line {} cannot be read.", quoted(line)));
        let (key, value) = line.split_once(':').ok_or_else(unreadable)?;
        match squeezed(key).as_str() {
            "game" => variant = Some(value.parse().map_err(|_| unreadable())?),
            "date" => date = Some(value.trim().parse().map_err(|_| unreadable())?),
            "result" => outcome = read_result(&squeezed(value)).ok_or_else(unreadable)?,
            "player1" => names[0] = value,
            "player2" => names[1] = value,
            "moves" => break value,
            _ => {}
        }
    };

    let mut game = Game::new(variant.ok_or_else(|| Flaw::Unreadable("It has no Game line.".into()))?);
    let kind = game.variant().kind();
    for mut rest in [first_moves.trim()].into_iter().chain(lines) {
        while !rest.is_empty() {
            let (mv, after) =
                kind.leading_move(rest).ok_or_else(|| Flaw::NotAMove(next_number(&game), quoted(rest)))?;
            play(&mut game, mv)?;
            rest = after.trim_start();
        }
    }
    if outcome.is_some_and(|stated| stated.ending == Ending::Finished && game.position().outcome() != outcome) {
        return Err(Flaw::Unreadable("Its moves do not lead to its result: some may be missing.".into()));
    }
    let names = Player::BOTH.map(|player| Name::or(names[player], kind.colour(player)));
    Ok(Record { names, date, outcome: game.position().outcome().or(outcome), game })
}

/// The score that ends the line is there for people; it follows from the moves.
fn read_result(squeezed: &str) -> Option<Option<Outcome>> {
    let mut parts = squeezed.split(',');
    let winner = match parts.next()? {
        "unfinished" => return Some(None),
        "draw" => None,
        wins => Some(wins.strip_prefix("player")?.strip_suffix("wins")?.parse().ok()?),
    };
    Some(Some(Outcome { winner, ending: Ending::from_word(parts.next()?)? }))
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "NetDot record {VERSION}\nGame: {}", self.game.variant())?;
        if let Some(date) = self.date {
            writeln!(f, "Date: {date}")?;
        }
        Player::BOTH.into_iter().try_for_each(|player| writeln!(f, "Player {player}: {}", self.names[player]))?;
        let result = match self.outcome {
            None => "unfinished".into(),
            Some(Outcome { winner: None, ending }) => format!("draw, {}", ending.word()),
            Some(Outcome { winner: Some(player), ending }) => format!("player {player} wins, {}", ending.word()),
        };
        let [one, two] = self.game.position().score();
        writeln!(f, "Result: {result}, {one}-{two}\nMoves:")?;
        let moves: Vec<String> = self.game.moves().map(|mv: Move| mv.to_string()).collect();
        moves.chunks(MOVES_PER_LINE).try_for_each(|line| writeln!(f, "{}", line.join(" ")))
    }
}
