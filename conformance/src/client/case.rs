//! A case as it is written.

use serde_json::{Map, Value};

use crate::case_file::{self, Block};
use crate::error::Error;
use crate::native::othello::Square;
use crate::source::Source;
use crate::trial::Heading;

/// The fields that an event must have.
pub type Properties = Map<String, Value>;

pub struct Case {
    pub heading: Heading,
    /// The case is skipped for a program that does not ask for `secure`.
    pub needs_encryption: bool,
    /// Each with its file, line and text.
    pub steps: Vec<(String, Step)>,
}

#[derive(Clone, Debug)]
pub enum Step {
    /// With this subcommand.
    Starts(&'static str),
    /// Starts with a link in place of the address.
    Follows(LinkTo),
    /// Starts `lobby`, and is greeted.
    OpensLobby,
    /// Types `create`, and is seated as Player 1 against an opponent.
    GetsGame,
    Types(String),
    Sends(String),
    SendsSnapshot,
    /// Makes a move, and says whether the client is told.
    Moves(Square, bool),
    /// A request that starts with these words, and the seconds that it may take.
    Hears(String, Option<u16>),
    HearsNo(String),
    HearsOnlySecure,
    /// No name, token or secret.
    HearsNothingPrivateInPlain,
    /// How `secure` is answered from now on.
    Shows(Showing),
    HangsUp,
    FallsSilent,
    ConnectsAgain,
    SeesNoResume,
    Prints(Properties),
    PrintsNo(Properties),
    /// With this word, which may be empty.
    Complains(String),
}

#[derive(Clone, Copy, Debug)]
pub enum LinkTo {
    Lobby,
    Game,
    Host,
}

#[derive(Clone, Copy, Debug)]
pub enum Showing {
    Nothing,
    /// The one in its links.
    OwnKey,
    OtherKey,
}

pub fn parse(sources: &[Source]) -> Result<Vec<Case>, Error> {
    case_file::blocks(sources)?.into_iter().map(case).collect()
}

fn case(block: Block) -> Result<Case, Error> {
    let (mut steps, mut needs_encryption) = (Vec::new(), false);
    for &(number, text) in &block.lines {
        if text.to_lowercase().split_whitespace().eq("only if the program asks for secure".split(' ')) {
            needs_encryption = true;
            continue;
        }
        let step = step(text).map_err(|message| block.source.error(number, message))?;
        if steps.is_empty() != matches!(step, Step::Starts(_) | Step::Follows(_) | Step::OpensLobby) {
            return Err(block.source.error(number, "the first step, and no other, starts the program"));
        }
        steps.push((format!("{}:{number}: {text}", block.source.name), step));
    }
    if steps.is_empty() {
        return Err(block.has_no_step());
    }
    Ok(Case { heading: block.heading, needs_encryption, steps })
}

fn step(text: &str) -> Result<Step, String> {
    let written: Vec<_> = text.split_whitespace().collect();
    let lower: Vec<_> = written.iter().map(|word| word.to_lowercase()).collect();
    let from = |index: usize| {
        (0..index).fold(text, |rest, _| rest.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim_start()))
    };
    let fields = |index| serde_json::from_str(from(index)).map_err(|cause| format!("expected a JSON object: {cause}"));
    Ok(match lower.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["player", "starts", "lobby"] => Step::Starts("lobby"),
        ["player", "starts", "join"] => Step::Starts("join"),
        ["player", "follows", "a", "link", "to", "a", "lobby"] => Step::Follows(LinkTo::Lobby),
        ["player", "follows", "a", "link", "to", "a", "game"] => Step::Follows(LinkTo::Game),
        ["player", "follows", "a", "link", "to", "a", "host"] => Step::Follows(LinkTo::Host),
        ["player", "opens", "a", "lobby"] => Step::OpensLobby,
        ["player", "gets", "a", "game"] => Step::GetsGame,
        ["player", "types", _, ..] => Step::Types(from(2).into()),
        ["referee", "sends", "a", "snapshot"] => Step::SendsSnapshot,
        ["referee", "sends", _, ..] => Step::Sends(from(2).trim_matches('"').into()),
        ["referee", verb @ ("confirms" | "records"), square] => Step::Moves(square.parse()?, verb == "confirms"),
        ["referee", "shows", "no", "key"] => Step::Shows(Showing::Nothing),
        ["referee", "shows", "its", "key"] => Step::Shows(Showing::OwnKey),
        ["referee", "shows", "another", "key"] => Step::Shows(Showing::OtherKey),
        ["referee", "hears", "only", "secure"] => Step::HearsOnlySecure,
        ["referee", "hears", "nothing", "private", "in", "plain", "text"] => Step::HearsNothingPrivateInPlain,
        ["referee", "hears", "no", _, ..] => Step::HearsNo(from(3).into()),
        ["referee", "hears", _, .., "within", seconds] => {
            let seconds = seconds.parse().map_err(|_| format!("`{seconds}` is not a number of seconds"))?;
            Step::Hears(written[2..written.len() - 2].join(" "), Some(seconds))
        }
        ["referee", "hears", _, ..] => Step::Hears(from(2).into(), None),
        ["referee", "hangs", "up"] => Step::HangsUp,
        ["referee", "falls", "silent"] => Step::FallsSilent,
        ["referee", "sees", "no", "resume"] => Step::SeesNoResume,
        ["program", "connects", "again"] => Step::ConnectsAgain,
        ["program", "prints", "no", _, ..] => Step::PrintsNo(fields(3)?),
        ["program", "prints", _, ..] => Step::Prints(fields(2)?),
        ["program", "complains"] => Step::Complains(String::new()),
        ["program", "complains", "of", word] => Step::Complains(word.into()),
        _ => return Err(format!("`{text}` is not a step")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_reported_by_file_and_line() {
        for (steps, message) in [
            ("referee hangs up", "a.case:3: the first step, and no other, starts the program"),
            ("Player  starts JOIN\nreferee confirms z9", "a.case:4: a square is a1 to h8"),
            ("player starts join\nprogram prints [1]", "a.case:4: expected a JSON object"),
            ("player sings", "a.case:3: `player sings` is not a step"),
        ] {
            let source = Source::new("a.case", &format!("case a: A\nclauses N13.1\n{steps}"));
            let error = parse(&[source]).err().unwrap().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
