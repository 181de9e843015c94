//! One case against one referee, from starting it to the verdict.

use std::ops::ControlFlow;
use std::time::Instant;

use super::case::{Case, Hosting};
use super::server::{Server, Target};
use super::stage::Stage;
use crate::outcome::{Finding, Mismatch, Outcome, Stop};
use crate::spec::Level;
use crate::transcript::{Transcript, printable};

/// Anybody may join a listed game, and so spoil a case through no fault of the server's.
const ATTEMPTS: usize = 3;

pub fn run(case: &Case, target: &Target) -> Outcome {
    if let Some((_, reason)) = case.unsuited.iter().find(|(transport, _)| *transport == target.transport) {
        return Outcome::Skipped(format!("not over {}: {reason}", target.transport));
    }
    let outcome = (0..ATTEMPTS).find_map(|_| attempt(case, target));
    outcome.unwrap_or_else(|| Outcome::Skipped("other clients kept joining the case's game".into()))
}

/// Nothing, if a stranger got in the way.
fn attempt(case: &Case, target: &Target) -> Option<Outcome> {
    let transcript = Transcript::default();
    let mut server = match Server::start(target, case.hosting) {
        Ok(server) => server,
        Err(Stop::Kit(reason) | Stop::Mismatch(Mismatch { actual: reason, .. })) => {
            return Some(Outcome::Error(reason));
        }
    };
    if let Some(reason) = case.needs_command().filter(|_| server.is_shared()) {
        return Some(Outcome::Skipped(reason.into()));
    }
    let listening = server.await_listening();
    if listening.is_err() && case.hosting == Hosting::Host {
        return Some(Outcome::Skipped("the program hosts no direct game".into()));
    }
    let mut stage = Stage::new(server, target, transcript.clone());
    let (step, stop) = match listening.map_err(|stop| (None, stop)).and_then(|()| play(case, &mut stage)) {
        Ok(ControlFlow::Break(reason)) => return Some(Outcome::Skipped(reason)),
        Ok(ControlFlow::Continue(())) if stage.cast.server.crash(Instant::now()).is_none() => {
            return Some(Outcome::Pass);
        }
        Ok(ControlFlow::Continue(())) => {
            (Some("the end of the case".into()), Stop::mismatch("a running server", "a crash"))
        }
        Err(stopped) => stopped,
    };
    let Mismatch { clause, expected, actual } = match stop {
        Stop::Kit(reason) => return Some(Outcome::Error(reason)),
        Stop::Mismatch(mismatch) => mismatch,
    };
    let (transcript, board) = (transcript.take(), stage.cast.picture());
    if stage.cast.met_a_stranger() {
        return None;
    }
    // Whatever follows from ignoring a SHOULD is no worse than ignoring it.
    let at_stake = case.heading.clauses[0];
    let clause = clause.filter(|_| at_stake.level == Level::Must || step.is_none()).unwrap_or(at_stake);
    let crash = stage.cast.server.crash(Instant::now() + target.patience.millis(200));
    let (expected, actual, stderr) = (printable(&expected), printable(&actual), stage.cast.server.last_words());
    let finding = Finding { clause, step, expected, actual, crash, transcript, board, stderr, shrunk: None };
    Some(Outcome::Broke(Box::new(finding)))
}

/// Breaks with the reason to skip the case, or fails with the step that went wrong.
fn play(case: &Case, stage: &mut Stage) -> Result<ControlFlow<String>, (Option<String>, Stop)> {
    for line in case.lines.iter().flat_map(|line| std::iter::repeat_n(line, line.times.get().into())) {
        let at = |stop| (Some(format!("{}:{}: {}", case.file, line.number, line.text)), stop);
        if let ControlFlow::Break(reason) = stage.perform(&line.step).map_err(at)? {
            return Ok(ControlFlow::Break(reason));
        }
    }
    Ok(ControlFlow::Continue(()))
}
