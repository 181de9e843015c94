//! The Generic Game Format of the GGS Othello server: `(;GM[Othello]PB[Ann]…B[f5//0.2]W[d6];)`.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::{alpha1, anychar, char, multispace0};
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{Flaw, Record, next_number, pass, play};
use crate::game::{Ending, Game, Illegal, Outcome, Player, Variant};
use crate::text::{Name, quoted};

const OPENING: &str = "(;";
const STANDARD_START: &str = "8---------------------------o*------*o---------------------------*";

fn property(input: &str) -> IResult<&str, (&str, &str), ()> {
    let value = recognize(many0_count(alt((is_not("\\[]"), recognize((char('\\'), anychar))))));
    (preceded(multispace0, alpha1), delimited((multispace0, char('[')), value, char(']'))).parse(input)
}

pub fn is_in(text: &str) -> bool {
    text.split(OPENING).skip(1).any(|game| property(game).is_ok())
}

pub fn read(mut text: &str) -> impl Iterator<Item = Result<Record, Flaw>> {
    std::iter::from_fn(move || {
        text = text.split_once(OPENING)?.1;
        Some(read_game(&mut text))
    })
}

fn read_game(text: &mut &str) -> Result<Record, Flaw> {
    let mut record = Record::bare(Game::new(Variant::Othello));
    let unsupported = |what: &str| Err(Flaw::Unreadable(format!("{what}, which NetDot does not play.")));
    while let Ok((rest, (key, value))) = property(text) {
        *text = rest;
        let plain = value.split_whitespace().collect::<String>().to_lowercase();
        match key.to_uppercase().as_str() {
            "GM" if plain != "othello" && plain != "reversi" => {
                return unsupported(&format!("It is {}", quoted(value)));
            }
            "TY" if plain.contains('a') => return unsupported("It is anti-Othello"),
            "BO" if plain.replace('x', "*") != STANDARD_START => return unsupported("It has another board or start"),
            "PB" => record.names[0] = Name::or(value, "Black"),
            "PW" => record.names[1] = Name::or(value, "White"),
            "DT" => record.date = read_date(value.trim()),
            "RE" => record.outcome = read_forfeit(&plain),
            "B" => read_move(&mut record.game, Player::One, &plain)?,
            "W" => read_move(&mut record.game, Player::Two, &plain)?,
            _ => {}
        }
    }
    if (multispace0::<_, ()>, char(';'), multispace0, tag(")")).parse(*text).is_err() {
        return Err(Flaw::Unreadable(format!("It breaks off before move {}.", next_number(&record.game))));
    }
    Ok(Record { outcome: record.game.position().outcome().or(record.outcome), ..record })
}

/// A move is followed by an evaluation and a time: `f5/1.5/0.2`.
fn read_move(game: &mut Game, player: Player, value: &str) -> Result<(), Flaw> {
    match value.split('/').next().unwrap_or_default() {
        "pa" | "pass" => pass(game),
        _ if game.position().turn() == Some(player.other()) => {
            Err(Flaw::Illegal(next_number(game), Illegal::NotYourTurn))
        }
        mv => play(game, mv.parse().map_err(|_| Flaw::NotAMove(next_number(game), quoted(mv)))?),
    }
}

/// Seconds since 1970, or `2003.12.15_13:24:03.MST`, whose zone is too ambiguous to use.
fn read_date(value: &str) -> Option<Timestamp> {
    let written = || DateTime::strptime("%Y.%m.%d_%T", value.get(..19)?).ok()?.to_zoned(TimeZone::UTC).ok();
    value.parse().ok().and_then(|seconds| Timestamp::from_second(seconds).ok()).or_else(|| Some(written()?.timestamp()))
}

/// Black's margin, and after a colon how the game ended early: `-64.00:r`.
fn read_forfeit(value: &str) -> Option<Outcome> {
    let (margin, how) = value.split_once(':')?;
    let ending = [("r", Ending::Resigned), ("t", Ending::Time)].into_iter().find(|&(letter, _)| letter == how)?.1;
    Some(Outcome::forfeit(if margin.starts_with('-') { Player::One } else { Player::Two }, ending))
}
