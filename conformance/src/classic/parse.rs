//! Reads case files.

use std::str::FromStr;

use clap::ValueEnum;

use super::board::{Edge, Role};
use super::case::{Action, Case, Line, Sent, Shown, Step};
use super::geometry::{Geometry, Point};
use super::script::Script;
use super::wire::PEER_NAME;
use super::words::{self, QUOTED};
use crate::case_file::{self, Block};
use crate::error::Error;
use crate::selection::word;
use crate::source::Source;

/// Reads the cases, and checks each against the rules on the board that they were written for.
pub fn parse(sources: &[Source], geometry: Geometry) -> Result<Vec<Case>, Error> {
    case_file::blocks(sources)?.iter().map(|block| case(block, geometry)).collect()
}

fn case(block: &Block, geometry: Geometry) -> Result<Case, Error> {
    let source = block.source;
    let mut case = Case {
        heading: block.heading.clone(),
        file: source.name.clone(),
        roles: vec![Role::Server, Role::Client],
        deliveries: None,
        player_name: None,
        wire_only: false,
        lines: Vec::new(),
    };
    for &(number, text) in &block.lines {
        read_line(&mut case, number, text).map_err(|message| source.error(number, message))?;
    }
    if case.lines.is_empty() {
        return Err(block.has_no_step());
    }
    for &role in &case.roles {
        Script::new(&case, role, geometry).map_err(|misfit| {
            source.error(misfit.line, format!("{} (with the program as {})", misfit.message, word(&role)))
        })?;
    }
    Ok(case)
}

fn read_line(case: &mut Case, number: usize, text: &str) -> Result<(), String> {
    let found = words::split(text)?;
    let words: Vec<_> = found.words.iter().map(String::as_str).collect();
    match words[..] {
        ["roles", ref roles @ ..] => case.roles = each(roles, choice)?,
        ["delivery", ref ways @ ..] => case.deliveries = Some(each(ways, choice)?),
        ["player", "is", "called", QUOTED] => case.player_name = Some(utf8(&found.quoted)?),
        ["judged", "by", "the", "wire"] => case.wire_only = true,
        _ => {
            let step = step(&words, found.quoted)?.ok_or_else(|| format!("`{text}` is not a step"))?;
            case.lines.push(Line { number, text: text.to_owned(), step });
        }
    }
    Ok(())
}

fn step(words: &[&str], quoted: Vec<u8>) -> Result<Option<Step>, String> {
    let edges = |names| each(names, Edge::from_str);
    Ok(Some(match *words {
        ["give", "the", "turn", "to", "the", side] => Step::GiveTurn(choice(side)?),
        ["both", "play", "every", "line"] => Step::PlayEveryLine,
        ["both", "play", "to", "a", fate] => Step::PlayTo(choice(fate)?),
        ["both", "play", ref names @ ..] => Step::Plays(None, edges(names)?),
        [side, "plays", ref names @ ..] => Step::Plays(Some(choice(side)?), edges(names)?),
        ["peer", "clicks", x, y] => {
            Step::PeerClicks(Point { x: number::<i32>(x)?.into(), y: number::<i32>(y)?.into() })
        }
        ["expect", "score", "player", player, "peer", peer] => {
            Step::ExpectScore { player: number(player)?, peer: number(peer)? }
        }
        ["expect", "turn", side] => Step::ExpectTurn(choice(side)?),
        ["expect", "result", fate] => Step::ExpectFate(choice(fate)?),
        ["expect", ref what @ ..] => return Ok(expectation(what, &quoted)?.map(Step::Do)),
        _ => return Ok(action(words, quoted)?.map(Step::Do)),
    }))
}

fn action(words: &[&str], quoted: Vec<u8>) -> Result<Option<Action>, String> {
    Ok(Some(match *words {
        ["peer", "greets"] => Action::PeerGreets(PEER_NAME.into()),
        ["peer", "greets", QUOTED] => Action::PeerGreets(quoted),
        ["peer", "sends", QUOTED] => Action::PeerSends(quoted),
        ["peer", "writes", QUOTED] => Action::PeerWrites(quoted),
        ["peer", "hangs", "up"] => Action::PeerHangsUp,
        ["peer", "resets"] => Action::PeerResets,
        ["player", "tries", name] => Action::PlayerTries(name.parse()?),
        ["player", "hurries", ref names @ ..] => Action::PlayerHurries(each(names, Edge::from_str)?),
        ["player", "types", QUOTED] => Action::PlayerTypes(utf8(&quoted)?, None),
        ["player", "types", QUOTED, "for", name] => Action::PlayerTypes(utf8(&quoted)?, Some(name.parse()?)),
        ["player", "quits"] => Action::PlayerQuits,
        ["player", "ends", "input"] => Action::PlayerEndsInput,
        _ => return Ok(None),
    }))
}

fn expectation(words: &[&str], quoted: &[u8]) -> Result<Option<Action>, String> {
    Ok(Some(match *words {
        ["name"] => Action::Sent(Sent::Name),
        ["n", "answer"] => Action::Sent(Sent::NameAnswer),
        ["q"] => Action::Sent(Sent::Quit),
        ["no", "useless", "click"] => Action::Sent(Sent::NoUselessClick),
        ["no", "other", "line"] => Action::Sent(Sent::NoOtherLine),
        ["safe", "points"] => Action::Sent(Sent::SafePoints),
        ["fresh", "x"] => Action::Sent(Sent::FreshX),
        ["peer", "name", QUOTED] => Action::Shown(Shown::PeerName(utf8(quoted)?)),
        ["refusal"] => Action::Shown(Shown::Refusal),
        ["notice", QUOTED] => Action::Shown(Shown::Notice(utf8(quoted)?)),
        ["no", "notice", QUOTED] => Action::Shown(Shown::NoNotice(utf8(quoted)?)),
        ["closed", reason @ ("quit" | "peer-quit" | "lost" | "error")] => Action::Shown(Shown::Closed(reason.into())),
        ["exit", status] => Action::Shown(Shown::Exit(number(status)?)),
        _ => return Ok(None),
    }))
}

fn each<T>(words: &[&str], read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    if words.is_empty() {
        return Err("the list is empty".into());
    }
    words.iter().map(|word| read(word.trim_end_matches(','))).collect()
}

fn choice<T: ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        let choices: Vec<_> = T::value_variants().iter().map(word).collect();
        format!("`{text}` is not one of {}", choices.join(", "))
    })
}

fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("`{text}` is not a whole number in range"))
}

fn utf8(bytes: &[u8]) -> Result<String, String> {
    String::from_utf8(bytes.to_vec()).map_err(|_| "this text must be UTF-8".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: &str = "case a: A\nclauses C4.2\nroles server\npeer greets\n";

    #[test]
    fn a_malformed_case_is_reported_by_file_and_line() {
        for (rest, message) in [
            ("player dances", "x.case:5: `player dances` is not a step"),
            ("player plays a1c1", "x.case:5: `a1c1` is not a line"),
            ("clauses C9.9", "x.case:5: the specification has no clause"),
            ("peer sends \"Q", "x.case:5: the closing quote is missing"),
            ("peer sends \"C 25 10\"", "x.case:5: write a click as"),
            ("peer plays a1b1", "x.case:5: it is the player's turn"),
            ("player plays j1j2", "x.case:5: j1j2 is not on the 8x8 board"),
            ("player tries a1b1", "x.case:5: a1b1 is a legal move"),
            ("peer clicks 10 10", "x.case:5: the click is equally near two sides"),
            ("peer clicks -9 25", "x.case:5: a click off the board"),
            ("peer clicks 25 10\nplayer plays a2b2", "x.case:6: the peer's click on a1b1 may still be on its way"),
            ("\nexpect score player 1 peer 0", "x.case:6: by the rules the score is player 0 peer 0"),
            ("case b: B\npeer greets", "x.case:5: the case cites no clause"),
            (START, "x.case:5: there is already a case `a`"),
        ] {
            let error =
                parse(&[Source::new("x.case", &format!("{START}{rest}"))], Geometry::STANDARD).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }

    #[test]
    fn capitals_crlf_and_a_byte_order_mark_are_read() {
        let text = "\u{feff}Case A/b : Title\r\n\r\n\tCLAUSES c4.2, C4.3\r\n Peer  Greets # hello\r\n";
        let cases = parse(&[Source::new("x.case", text)], Geometry::STANDARD).unwrap();
        assert_eq!((cases[0].heading.id.as_str(), cases[0].heading.clause_ids()), ("a/b", vec!["C4.2", "C4.3"]));
    }
}
