//! The classic suite. The kit is the peer, and also works the program's controls as its player.
//!
//! A case is read by `parse`, fitted to a role by `script` and played by `playthrough`. There `umpire`
//! judges the wire and `operator` what the program shows, both against the rules in `board`.

pub(crate) mod board;
pub(crate) mod case;
pub(crate) mod dialect;
pub(crate) mod geometry;
pub(crate) mod habits;
mod judge;
pub(crate) mod operator;
mod options;
mod parse;
pub(crate) mod picture;
pub(crate) mod playthrough;
mod probe;
mod random;
pub(crate) mod script;
pub(crate) mod target;
mod umpire;
pub(crate) mod wire;
mod words;

use std::path::Path;
use std::sync::Arc;

use crate::case_file::{self, case_files};
use crate::error::Error;
use crate::outcome::Outcome;
use crate::patience::Patience;
use crate::selection::word;
use crate::trial::{Heading, Label, Plan, Trial};
use board::Role;
use case::Case;
use geometry::Geometry;
use judge::Judge;
use random::RandomGame;
use script::Script;
use wire::Delivery;

pub use options::Options;

const BUILT_IN: &[(&str, &str)] = case_files!("classic":
    "greeting.case",
    "framing.case",
    "clicks.case",
    "rules.case",
    "games.case",
    "leaving.case",
    "junk.case",
    "console.case"
);

pub(crate) fn cases(folder: Option<&Path>) -> Result<Vec<Case>, Error> {
    parse::parse(&case_file::sources(folder, BUILT_IN)?, Geometry::STANDARD)
}

pub fn headings(folder: Option<&Path>) -> Result<Vec<Heading>, Error> {
    Ok(cases(folder)?.into_iter().map(|case| case.heading).collect())
}

pub fn plan(options: &Options, folder: Option<&Path>, command: &[String], patience: Patience) -> Result<Plan, Error> {
    let judge = Arc::new(Judge::new(options.launcher(command)?, options.geometry(), patience));
    let planner = Planner { options, judge: &judge };
    let mut trials: Vec<_> = cases(folder)?.into_iter().flat_map(|case| planner.scripted(case)).collect();
    let games = options.games(folder.is_none());
    trials.extend((0..games).flat_map(|game| planner.random(u64::from(options.seed) + u64::from(game))));
    Ok(Plan { trials, parallel: judge.has_console() })
}

struct Planner<'a> {
    options: &'a Options,
    judge: &'a Arc<Judge>,
}

impl Planner<'_> {
    fn scripted(&self, case: Case) -> Vec<Trial> {
        let case = Arc::new(case);
        let mut deliveries = case.deliveries.clone().unwrap_or_else(|| self.deliveries());
        deliveries.retain(|way| self.options.delivery.is_empty() || self.options.delivery.contains(way));
        let mut trials = Vec::new();
        for role in self.roles(&case.roles) {
            for &delivery in &deliveries {
                let label = self.label(case.heading.clone(), role, delivery);
                let (case, judge) = (Arc::clone(&case), Arc::clone(self.judge));
                let run = move || match Script::new(&case, role, judge.geometry) {
                    Ok(script) => judge.play(&script, delivery),
                    Err(misfit) => Outcome::Skipped(format!("does not fit this board: {}", misfit.message)),
                };
                trials.push(Trial { label, run: Box::new(run) });
            }
        }
        trials
    }

    fn random(&self, seed: u64) -> Vec<Trial> {
        let deliveries = self.deliveries();
        let delivery = deliveries[seed as usize % deliveries.len()];
        let trial = |role| {
            let game = RandomGame { seed, role, geometry: self.judge.geometry };
            let mut label = self.label(game.heading(), role, delivery);
            label.arguments.extend(["--seed".into(), seed.to_string(), "--games".into(), "1".into()]);
            let judge = Arc::clone(self.judge);
            Trial { label, run: Box::new(move || game.run(judge.patience, |script| judge.play(script, delivery))) }
        };
        self.roles(&[Role::Server, Role::Client]).into_iter().map(trial).collect()
    }

    fn roles(&self, roles: &[Role]) -> Vec<Role> {
        roles.iter().copied().filter(|&role| self.options.role.is_none_or(|only| only == role)).collect()
    }

    /// For cases that name none. Starting a window is slow, so there the framing cases suffice.
    fn deliveries(&self) -> Vec<Delivery> {
        match &self.options.delivery[..] {
            [] if self.judge.has_console() => Delivery::USUAL.to_vec(),
            [] => vec![Delivery::Whole],
            chosen => chosen.to_vec(),
        }
    }

    fn label(&self, case: Heading, role: Role, delivery: Delivery) -> Label {
        let mut arguments = self.options.arguments();
        arguments.extend(["--delivery".into(), word(&delivery)]);
        Label { case, variant: format!("{}/{}", word(&role), word(&delivery)), arguments }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Clause;

    #[test]
    fn every_clause_has_a_case() {
        let cases = [headings(None).unwrap(), crate::client::headings(None).unwrap()].concat();
        for clause in Clause::all().iter().filter(|clause| clause.id.starts_with(['C', 'D'])) {
            assert!(cases.iter().any(|case| case.clauses.contains(&clause)), "{} has no case", clause.id);
        }
    }

    #[test]
    fn every_case_file_is_built_in() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/classic");
        assert_eq!(headings(Some(&folder)).unwrap().len(), headings(None).unwrap().len());
    }

    #[test]
    fn a_case_that_runs_without_a_console_ends_by_checking_the_wire() {
        use case::Action::{PlayerPlays, PlayerTries, Sent};
        for case in cases(None).unwrap() {
            let is_seen = |&role: &Role| {
                let script = Script::new(&case, role, Geometry::STANDARD).unwrap();
                script.needs() > case::Sight::Wire
                    || matches!(script.actions.last(), Some((_, PlayerPlays(_) | PlayerTries(_) | Sent(_))))
            };
            assert!(case.roles.iter().any(is_seen), "{} could pass unseen", case.heading.id);
        }
    }
}
