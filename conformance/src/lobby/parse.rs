//! Reads the steps of a case.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::num::NonZeroU16;
use std::time::Duration;

use clap::ValueEnum;

use super::case::{Action, Case, Comparison, Hosting, Line, Resource, Step};
use super::listing::Section;
use super::pattern::{Pattern, Template, is_name, variable};
use crate::case_file::{self, Block};
use crate::error::Error;
use crate::source::Source;
use crate::transport::Transport;

pub fn parse(sources: &[Source]) -> Result<Vec<Case>, Error> {
    case_file::blocks(sources)?.iter().map(case).collect()
}

fn case(block: &Block) -> Result<Case, Error> {
    let (mut reader, mut lines) = (Reader::default(), Vec::new());
    let (mut hosting, mut unsuited) = (Hosting::Lobby, Vec::new());
    for &(number, text) in &block.lines {
        match words(&text.to_lowercase())[..] {
            ["with", "a", "short", "grace"] => hosting = Hosting::LobbyWithShortGrace,
            ["with", "a", "host"] => hosting = Hosting::Host,
            ["not", "over", ..] => {
                unsuited.extend(exclusions(text).map_err(|message| block.source.error(number, message))?)
            }
            _ => lines.push(reader.line(number, text).map_err(|message| block.source.error(number, message))?),
        }
    }
    if lines.is_empty() {
        return Err(block.has_no_step());
    }
    Ok(Case { heading: block.heading.clone(), file: block.source.name.clone(), hosting, unsuited, lines })
}

fn exclusions(text: &str) -> Result<Vec<(Transport, String)>, String> {
    let (start, reason) = text.split_once(':').ok_or("give a reason, as in `not over tls websocket: REASON`")?;
    start.split_whitespace().skip(2).map(|word| Ok((transport(word)?, reason.trim().into()))).collect()
}

fn transport(word: &str) -> Result<Transport, String> {
    Transport::from_str(word, true).map_err(|_| format!("`{word}` is not one of tcp, tls and websocket"))
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Knows which clients and variables exist so far.
#[derive(Default)]
struct Reader {
    connected: BTreeSet<String>,
    variables: BTreeSet<String>,
}

impl Reader {
    fn line(&mut self, number: usize, text: &str) -> Result<Line, String> {
        let repeated = text.split_once(" times:").and_then(|(count, step)| Some((count.parse().ok()?, step.trim())));
        let (times, step) = repeated.unwrap_or((NonZeroU16::MIN, text));
        // Not every step can follow itself.
        if times.get() > 1 {
            self.step(step)?;
        }
        let step = self.step(step)?.ok_or_else(|| format!("`{text}` is not a step"))?;
        Ok(Line { number, text: text.to_owned(), times, step })
    }

    fn step(&mut self, text: &str) -> Result<Option<Step>, String> {
        Ok(Some(match words(&text.to_lowercase())[..] {
            ["choose", name] => {
                let name = variable(name)?;
                self.variables.insert(name.clone());
                Step::ChooseToken(name)
            }
            ["check", left, sign, right] => Step::Check(self.comparison(left, sign, right)?),
            ["only", "if", "the", "server", "knows", request] => Step::OnlyIfKnown(request.into()),
            ["only", "if", "there", "is", "a", "page"] => Step::OnlyIfPage,
            ["only", "if", "there", "is", "an", "invite"] => {
                self.variables.extend(["invite", "port"].map(String::from));
                Step::OnlyIfInvite
            }
            ["read", link] if link.starts_with('$') => {
                let link = self.template(link)?;
                self.variables.extend(["k", "s", "g", "p"].map(String::from));
                Step::ReadLink(link)
            }
            ["a", resource @ ("page" | "socket"), "is", answer @ ("granted" | "refused"), ref rest @ ..]
                if matches!(rest, [] | ["with", _, ..]) =>
            {
                let resource = if resource == "page" { Resource::Page } else { Resource::Socket };
                let headers = self.template((0..5).fold(text, |rest, _| first_word(rest).1))?;
                Step::Http { resource, headers, granted: answer == "granted" }
            }
            ["a", "slow", "request", "is", "cut", "off"] => Step::SlowRequest,
            ["only", "if", left, sign, right] => Step::OnlyIf(self.comparison(left, sign, right)?),
            ["wait", millis, "ms"] => {
                let millis: u16 = millis.parse().map_err(|_| format!("`{millis}` is not a number up to 65535"))?;
                Step::Wait(Duration::from_millis(millis.into()))
            }
            ["wait", "out", name] => Step::WaitOut(self.known(variable(name)?)?),
            ["the", "server", "restarts"] => {
                self.connected.clear();
                Step::Restart
            }
            ["the", "host", "types", ref typed @ ..] => Step::HostTypes(typed.join(" ")),
            _ => return self.step_of_clients(text),
        }))
    }

    fn step_of_clients(&mut self, text: &str) -> Result<Option<Step>, String> {
        let (mut clients, mut rest) = (Vec::new(), text);
        loop {
            let word;
            (word, rest) = first_word(rest);
            let names = word.split(',').filter(|name| !name.is_empty());
            clients.extend(names.map(str::to_lowercase));
            if !word.ends_with(',') {
                break;
            }
        }
        if clients.is_empty() || !clients.iter().all(|name| is_name(name)) {
            return Ok(None);
        }
        let (verb, rest) = first_word(rest);
        let (verb, lower) = (verb.to_lowercase(), rest.to_lowercase());
        let step = match (verb.strip_suffix('s').unwrap_or(&verb), &words(&lower)[..]) {
            ("start", _) => {
                let pair = clients.clone().try_into().map_err(|_| "two clients start a game")?;
                self.variables.extend(["id".into(), "code".into()]);
                Step::Start(pair, lower)
            }
            ("play", ["to", "the", "end"]) => Step::PlayToTheEnd(clients.clone()),
            ("play", moves @ [_, ..]) => Step::Play(clients.clone(), moves.iter().map(|&word| word.into()).collect()),
            ("race", _) => {
                let (winner, others) = rest.split_once(" else ").ok_or("write a race like `race table else error`")?;
                Step::Race { clients: clients.clone(), winner: self.pattern(winner)?, others: self.pattern(others)? }
            }
            (verb, words) => match self.action(verb, words, rest)? {
                Some(action) => Step::Each(clients.clone(), action),
                None => return Ok(None),
            },
        };
        clients.into_iter().try_for_each(|name| self.follow(name, &step))?;
        Ok(Some(step))
    }

    fn action(&mut self, verb: &str, words: &[&str], rest: &str) -> Result<Option<Action>, String> {
        Ok(Some(match (verb, words) {
            (">", _) => Action::Write(self.template(&format!("{rest}\n"))?),
            ("<", ["...", ..]) => Action::SkipTo(self.pattern(first_word(rest).1)?),
            ("<", _) => Action::Expect(self.pattern(rest)?),
            ("write", [_, ..]) => Action::Write(self.template(rest)?),
            ("trickle", [_, ..]) => Action::Trickle(self.template(rest)?),
            ("connect" | "arrive" | "visit", [] | ["by", _]) => {
                let by = words.last().map(|word| transport(word)).transpose()?;
                match verb {
                    "connect" => Action::Connect(by),
                    "arrive" => Action::Arrive(by),
                    _ => Action::Visit(by),
                }
            }
            ("call", []) => Action::Call,
            ("hear", ["nothing"]) => Action::HearNothing,
            ("see", ["no", "moves"]) => Action::SeeMoves(Vec::new()),
            ("see", ["moves", moves @ ..]) => Action::SeeMoves(moves.iter().map(|&word| word.into()).collect()),
            ("see", ["a", "board"]) => Action::SeeBoard(true),
            ("see", ["no", "board"]) => Action::SeeBoard(false),
            ("find", ["no", "game", id]) => Action::FindNo(self.known(variable(id)?)?),
            ("find", ["game", id, entry @ ..]) => {
                let section = if entry.contains(&"playing") { Section::Playing } else { Section::Open };
                Action::Find(self.known(variable(id)?)?, section, self.pattern(rest)?)
            }
            ("see", ["key", name]) => {
                let name = variable(name)?;
                self.variables.insert(name.clone());
                Action::SeeKey(name)
            }
            ("offer", ["tls", "1.2"]) => Action::OfferOldTls,
            ("get", ["cut", "off"]) => Action::GetCutOff,
            ("hang", ["up"]) => Action::HangUp,
            ("get", ["closed"]) => Action::GetClosed,
            ("time", ["out"]) => Action::TimeOut,
            _ => return Ok(None),
        }))
    }

    /// Checks that the client can take the step, and notes whether it is connected afterwards.
    fn follow(&mut self, name: String, step: &Step) -> Result<(), String> {
        match (step, self.connected.contains(&name)) {
            (Step::Each(_, Action::Connect(_) | Action::Arrive(_) | Action::Visit(_) | Action::Call), true) => {
                return Err(format!("{name} is already connected"));
            }
            (
                Step::Each(_, Action::Connect(_) | Action::Arrive(_) | Action::Visit(_) | Action::Call)
                | Step::Start(..),
                _,
            ) => {
                self.connected.insert(name.clone());
            }
            (_, false) => return Err(format!("{name} is not connected: put `{name} arrives` first")),
            (
                Step::Each(
                    _,
                    Action::HangUp | Action::GetClosed | Action::GetCutOff | Action::OfferOldTls | Action::TimeOut,
                ),
                _,
            ) => {
                self.connected.remove(&name);
            }
            _ => {}
        }
        self.variables.insert(name);
        Ok(())
    }

    fn known(&self, name: String) -> Result<String, String> {
        if self.variables.contains(&name) { Ok(name) } else { Err(format!("${name} has no value yet")) }
    }

    fn template(&self, text: &str) -> Result<Template, String> {
        let template: Template = text.parse()?;
        template.variables().try_for_each(|name| self.known(name.into()).map(drop))?;
        Ok(template)
    }

    fn pattern(&mut self, text: &str) -> Result<Pattern, String> {
        let pattern: Pattern = text.parse()?;
        self.variables.extend(pattern.variables().map(String::from));
        Ok(pattern)
    }

    fn comparison(&self, left: &str, sign: &str, right: &str) -> Result<Comparison, String> {
        let (ordering, holds) = match sign {
            "<" => (Ordering::Less, true),
            ">" => (Ordering::Greater, true),
            "=" => (Ordering::Equal, true),
            "!=" => (Ordering::Equal, false),
            _ => return Err(format!("`{sign}` is not one of <, >, = and !=")),
        };
        Ok(Comparison { left: self.template(left)?, ordering, holds, right: self.template(right)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_step_is_reported_by_file_and_line() {
        for (step, message) in [
            ("ann dances", "`ann dances` is not a step"),
            ("bo > list", "bo is not connected"),
            ("ann connects", "ann is already connected"),
            ("2 times: ann hangs up", "ann is not connected"),
            ("ann > join $id", "$id has no value yet"),
            ("ann < statsu 1", "no report starts with `statsu`"),
            ("ann <", "say which report is expected"),
            (r"ann > say \q", "the escapes are"),
            ("ann > say {x*}", "write a repetition like"),
            ("ann starts dots", "two clients start a game"),
            ("bo connects by post", "`post` is not one of tcp"),
            ("not over tls", "give a reason"),
            ("check 1 ~ 2", "`~` is not one of"),
        ] {
            let source = Source::new("x.case", &format!("case a: A\nclauses N1.1\nann arrives\n{step}"));
            let error = parse(&[source]).unwrap_err().to_string();
            assert!(error.starts_with(&format!("x.case:4: {message}")), "{error}");
        }
    }

    #[test]
    fn steps_are_read_in_either_case_and_with_any_spacing() {
        let text =
            "\u{feff}case a: A\r\nclauses n1.1\r\n\tWith a  Host\r\nAnn,BO,  cy\tCall\r\n2 times: ann >  Ping\r\n";
        let case = parse(&[Source::new("x.case", text)]).unwrap().remove(0);
        assert_eq!((case.hosting, case.lines[1].times.get()), (Hosting::Host, 2));
        assert!(matches!(&case.lines[0].step, Step::Each(clients, Action::Call) if clients == &["ann", "bo", "cy"]));
    }
}
