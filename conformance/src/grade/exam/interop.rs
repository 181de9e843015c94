//! The classic suite's cases, with the kit as the peer in the program's dialect, judged by wire and screen.

use std::time::Duration;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::course::Acquaintance;
use super::operator::ScreenLauncher;
use super::room::Room;
use crate::classic::board::Role;
use crate::classic::case::{Case, Sight};
use crate::classic::habits::Habits;
use crate::classic::script::Script;
use crate::classic::target::Target;
use crate::classic::wire::Delivery;
use crate::classic::{self, playthrough};
use crate::grade::desk::watch;
use crate::grade::sheet::{Grade, InteropRun, Protocol, Sheet};
use crate::patience::Patience;

const BRIEF: [&str; 10] = [
    "greeting/shows-name",
    "framing/split",
    "framing/clicks-joined",
    "framing/crlf",
    "clicks/sends-borders",
    "clicks/four-sides",
    "rules/two-boxes-stacked",
    "rules/player-takes-chain",
    "rules/peer-clicks-out-of-turn",
    "leaving/player-quits-in-turn",
];
/// The cases that start like these mean something in any dialect. The others are about the classic one's wording.
const IN_ANY_DIALECT: [&str; 7] = [
    "rules/",
    "games/",
    "framing/split",
    "framing/clicks-joined",
    "clicks/sends-",
    "clicks/four-sides",
    "leaving/player-quits",
];
/// No brief case starts later than this in an exam.
const BRIEF_UNTIL: Duration = Duration::from_secs(150);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Interop {
    /// No case
    None,
    /// Up to ten cases, in one role each
    Brief,
    /// Every case that a screen can show, in both roles
    Full,
}

impl Interop {
    /// What is added to an exam's limit on time.
    pub fn allowance(self) -> Duration {
        Duration::from_secs(if self == Self::Full { 30 * 60 } else { 0 })
    }

    fn roles(self, case: &Case) -> Vec<Role> {
        match (self, BRIEF.iter().position(|id| *id == case.heading.id)) {
            (Self::Full, _) => case.roles.clone(),
            (Self::Brief, Some(index)) => vec![case.roles[index % case.roles.len()]],
            _ => Vec::new(),
        }
    }
}

pub fn run(room: &Room, known: &Acquaintance, depth: Interop, patience: Patience, sheet: &mut Sheet, doing: fn(&str)) {
    let Some((dialect, geometry)) = &known.learned.dialect else {
        return;
    };
    let launcher = ScreenLauncher { room, boards: &known.boards };
    let target = Target { launcher: &launcher, dialect: &**dialect, geometry: *geometry, patience };
    let texts_are_read = ["names", "score", "result"].iter().all(|check| sheet.grade(check) != Grade::Inconclusive);
    let sight = if texts_are_read { Sight::Screen } else { Sight::Wire };
    let has_quit_line = sheet.forms.iter().any(|(purpose, _)| purpose == "quit");
    let applies = |case: &Case| {
        let id = &case.heading.id;
        let is_general =
            IN_ANY_DIALECT.iter().any(|start| id.starts_with(start)) && (has_quit_line || !id.starts_with("leaving/"));
        known.learned.protocol == Protocol::Classic || is_general
    };
    let cases = classic::cases(None).expect("the built-in cases are valid");
    let scripts = cases
        .iter()
        .filter(|case| applies(case))
        .flat_map(|case| depth.roles(case).into_iter().filter_map(|role| Script::new(case, role, *geometry).ok()));
    let scripts: Vec<_> = scripts.filter(|script| script.needs() <= sight).collect();
    for (index, script) in scripts.iter().enumerate() {
        let name = format!("{}/{}", script.case.heading.id, script.role);
        if index % 10 == 0 {
            doing(&format!("with the kit as the other program, case {} of {}", index + 1, scripts.len()));
        }
        if watch::breach().is_some() || (depth == Interop::Brief && watch::now() > BRIEF_UNTIL) {
            sheet.interop.push(InteropRun { name, verdict: "skipped".into(), detail: Some("the time was up".into()) });
            continue;
        }
        let delivery = script.case.deliveries.as_ref().map_or(Delivery::Whole, |deliveries| deliveries[0]);
        let outcome = playthrough::play(target, script, delivery, Habits::default());
        let found = outcome
            .finding()
            .map(|found| format!("{}: expected {}; got {}", found.clause.id, found.expected, found.actual));
        let detail = found.or(outcome.reason().map(String::from));
        sheet.interop.push(InteropRun { name, verdict: outcome.verdict().to_string(), detail });
    }
}
