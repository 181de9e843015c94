//! One case against one client, from starting it to the verdict.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::case::{Case, LinkTo, Properties, Step};
use super::console::{Console, has_fields};
use super::referee::{PLAYER_NAME, Referee};
use crate::outcome::{Finding, Mismatch, Outcome, Stop};
use crate::patience::{Patience, poll};
use crate::transcript::{Transcript, printable};

const GREETING: &str = "NetDot/1 lobby";
/// How long to listen for something that must not come. Load can hide a fault, never invent one.
const QUIET_MILLIS: u64 = 500;
/// The silence after which a client takes its link as lost (N13.2).
const SILENCE: Duration = Duration::from_secs(12);

struct Stage {
    referee: Referee,
    console: Console,
    patience: Patience,
}

pub fn run(case: &Case, command: &[String], patience: Patience) -> Outcome {
    if case.needs_encryption && !asks_for_secure(command, patience).unwrap_or(true) {
        return Outcome::Skipped("the program does not ask for `secure`, which is optional".into());
    }
    let transcript = Transcript::default();
    let mut stage = match Stage::new(&case.steps[0].1, command, patience, &transcript) {
        Ok(stage) => stage,
        Err(stop) => return Outcome::Error(stop.to_string()),
    };
    let mut steps = case.steps.iter().enumerate();
    let (index, Mismatch { clause, expected, actual }) =
        match steps.find_map(|(index, (_, step))| Some((index, stage.perform(step).err()?))) {
            None => return Outcome::Pass,
            Some((_, Stop::Kit(reason))) => return Outcome::Error(reason),
            Some((index, Stop::Mismatch(mismatch))) => (index, mismatch),
        };
    let status = stage.console.process.exit_status(Instant::now() + patience.millis(200));
    if matches!(case.steps[index].1, Step::Follows(_)) && status.is_some_and(|status| status.code() == Some(2)) {
        return Outcome::Skipped("the program takes no link, which is optional".into());
    }
    Outcome::Broke(Box::new(Finding {
        clause: clause.unwrap_or(case.heading.clauses[0]),
        step: (index > 0).then(|| case.steps[index].0.clone()),
        expected,
        actual,
        crash: status.filter(|status| !matches!(status.code(), Some(0..=2))).map(|status| status.to_string()),
        transcript: transcript.take(),
        board: String::new(),
        stderr: stage.console.process.last_words(),
        shrunk: None,
    }))
}

/// Starts the program once more, to see its first request. If that fails, so will the case, which says why.
fn asks_for_secure(command: &[String], patience: Patience) -> Result<bool, Stop> {
    let start = Step::Starts("lobby");
    let mut stage = Stage::new(&start, command, patience, &Transcript::default())?;
    stage.perform(&start)?;
    stage.referee.send(GREETING);
    stage.watch(patience.timeout(), |stage| Ok(!stage.referee.heard.is_empty()))?;
    Ok(stage.referee.take("secure").is_some())
}

impl Stage {
    fn new(first: &Step, command: &[String], patience: Patience, transcript: &Transcript) -> Result<Self, Stop> {
        let referee = Referee::new(patience, transcript)?;
        let (subcommand, address) = match *first {
            Step::Follows(LinkTo::Host) => ("join", referee.link_to(LinkTo::Host)?),
            Step::Follows(to) => ("lobby", referee.link_to(to)?),
            Step::Starts(subcommand) => (subcommand, referee.address()?.to_string()),
            _ => ("lobby", referee.address()?.to_string()),
        };
        let arguments = format!("{subcommand} {address} --name {PLAYER_NAME} --json");
        Ok(Self { console: Console::start(command, &arguments, transcript)?, referee, patience })
    }

    fn perform(&mut self, step: &Step) -> Result<(), Stop> {
        let (timeout, quiet) = (self.patience.timeout(), self.patience.millis(QUIET_MILLIS));
        match step {
            Step::Starts(_) => {
                self.await_connection(self.patience.for_starting().timeout()).map_err(|stop| stop.under("D10"))?
            }
            Step::Follows(_) => self.await_connection(self.patience.for_starting().timeout())?,
            Step::OpensLobby => {
                self.perform(&Step::Starts("lobby"))?;
                self.referee.send(GREETING);
                self.await_event("connected").map_err(|stop| stop.under("D10"))?;
            }
            Step::GetsGame => {
                self.console.type_line("create");
                self.await_request("create", timeout).map_err(|stop| stop.under("D10"))?;
                self.referee.begin_game()?;
                self.await_event("started")?;
                self.await_event("state")?;
            }
            Step::Types(line) => self.console.type_line(line),
            Step::Sends(line) => self.referee.send(line),
            Step::SendsSnapshot => self.referee.send_snapshot(),
            &Step::Moves(square, tells) => self.referee.play(square, tells)?,
            Step::Hears(start, seconds) => {
                self.await_request(
                    start,
                    seconds.map_or(timeout, |seconds| self.patience.millis(1000 * u64::from(seconds))),
                )?;
            }
            Step::HearsNo(start) => {
                self.forbid(&format!("`{start}`"), quiet, |stage| Ok(stage.referee.take(start).is_some()))?
            }
            Step::HearsOnlySecure => self.forbid("request but `secure`", quiet, |stage| {
                Ok(stage.referee.heard.iter().any(|request| !request.trim().eq_ignore_ascii_case("secure")))
            })?,
            Step::HearsNothingPrivateInPlain => {
                if let Some(request) = &self.referee.exposed {
                    return Err(Stop::mismatch("no name, token or secret in plain text", printable(request)));
                }
            }
            &Step::Shows(showing) => self.referee.showing = showing,
            Step::HangsUp => self.referee.hang_up(),
            Step::FallsSilent => self.referee.is_silent = true,
            Step::ConnectsAgain => {
                self.await_connection(if self.referee.is_silent { SILENCE + timeout } else { timeout })?;
                self.referee.send(GREETING);
            }
            Step::SeesNoResume => self.forbid("`resume`", 6 * quiet, |stage| {
                if stage.referee.accept()? {
                    stage.referee.send(GREETING);
                }
                Ok(stage.referee.take("resume").is_some())
            })?,
            Step::Prints(fields) => {
                self.require(&describe(fields), timeout, |stage| {
                    Ok(stage.console.take(|event| has_fields(event, fields)))
                })?;
            }
            Step::PrintsNo(fields) => self.forbid(&describe(fields), quiet, |stage| {
                Ok(stage.console.events.iter().any(|event| has_fields(event, fields)))
            })?,
            Step::Complains(word) => self.await_complaint(word)?,
        }
        Ok(())
    }

    fn await_connection(&mut self, limit: Duration) -> Result<(), Stop> {
        self.require("a connection", limit, |stage| stage.referee.accept())
    }

    fn await_request(&mut self, start: &str, limit: Duration) -> Result<(), Stop> {
        self.require(&format!("the request `{start}`"), limit, |stage| Ok(stage.referee.take(start).is_some()))
    }

    fn await_event(&mut self, name: &str) -> Result<(), Stop> {
        self.perform(&Step::Prints(Properties::from_iter([("event".to_owned(), name.into())])))
    }

    /// In a notice or a refusal, or on standard error by a program that gives up.
    fn await_complaint(&mut self, word: &str) -> Result<(), Stop> {
        let has_word = |text: &str| text.to_lowercase().contains(word);
        let complains = |event: &Properties| {
            let text = match event.get("event").and_then(Value::as_str) {
                Some("notice") => event.get("text"),
                Some("refused") => event.get("reason"),
                _ => None,
            };
            text.and_then(Value::as_str).is_some_and(has_word)
        };
        let expected =
            if word.is_empty() { "a message to the player".into() } else { format!("a message that says `{word}`") };
        self.require(&expected, self.patience.timeout(), |stage| {
            let gave_up =
                stage.console.has_ended() && stage.console.process.last_words().iter().any(|line| has_word(line));
            Ok(stage.console.take(complains) || gave_up)
        })
    }

    fn require(
        &mut self,
        what: &str,
        limit: Duration,
        has_come: impl Fn(&mut Self) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let mut has_come_in_time = false;
        self.watch(limit, |stage| {
            has_come_in_time = has_come(stage)?;
            Ok(has_come_in_time
                || (stage.console.has_ended() && stage.console.process.exit_status(Instant::now()).is_some()))
        })?;
        let actual =
            if self.console.has_ended() { "the end of the program".into() } else { format!("none within {limit:.1?}") };
        has_come_in_time.then_some(()).ok_or_else(|| Stop::mismatch(what, actual))
    }

    fn forbid(
        &mut self,
        what: &str,
        limit: Duration,
        has_come: impl Fn(&mut Self) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        if self.watch(limit, has_come)? { Err(Stop::mismatch(format!("no {what}"), "one")) } else { Ok(()) }
    }

    /// Keeps answering the client until `done`, and says whether that came in time.
    fn watch(&mut self, limit: Duration, mut done: impl FnMut(&mut Self) -> Result<bool, Stop>) -> Result<bool, Stop> {
        let attempt = || {
            let is_done = self.console.listen().and_then(|()| self.referee.listen()).and_then(|()| done(self));
            is_done.map(|is_done| is_done.then_some(())).transpose()
        };
        Ok(poll(Instant::now() + limit, attempt).transpose()?.is_some())
    }
}

fn describe(fields: &Properties) -> String {
    printable(&format!("event with {}", Value::from(fields.clone())))
}
