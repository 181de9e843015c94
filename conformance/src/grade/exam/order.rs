//! What `grade` asks of an examiner, and what it hears back.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use rlimit::Resource;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::build::{Unbuilt, build};
use super::course::Course;
use super::interop::{self, Interop};
use super::room::Room;
use crate::classic::operator::Profile;
use crate::grade::desk::{Trouble, watch};
use crate::grade::sandbox::Confinement;
use crate::grade::sheet::{Evidence, Sheet};
use crate::patience::Patience;
use crate::report::Exit;

const TIME_LIMIT: Duration = Duration::from_secs(8 * 60);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    pub(crate) submission: String,
    pub(crate) confinement: Confinement,
    pub(crate) interop: Interop,
    pub(crate) patience: Patience,
    pub(crate) profile: Option<Profile>,
}

/// One line of an examiner's output.
#[derive(Serialize, Deserialize)]
pub enum News {
    Doing(String),
    Done(Box<Sheet>),
}

impl FromStr for Order {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(text)
    }
}

fn tell(news: &News) {
    println!("{}", serde_json::to_string(news).expect("news is plain data"));
}

fn doing(step: &str) {
    tell(&News::Doing(step.to_owned()));
}

impl Order {
    pub(crate) fn execute(&self) -> Exit {
        watch::start(TIME_LIMIT + self.interop.allowance(), self.patience);
        let mut sheet = Sheet::default();
        let outcome = self.examine(&mut sheet);
        match (watch::breach(), outcome) {
            // What was graded before the kit became the peer stands.
            (Some(breach), _) if !sheet.interop.is_empty() => sheet.remark(breach),
            (Some(breach), _) => {
                sheet.broke("A1.4", breach, Evidence::default());
                sheet.blocked_by("A1.4", "The program passed a limit");
            }
            (None, Err(trouble)) => sheet.error = Some(format!("The kit could not grade this: {trouble}")),
            (None, Ok(())) => {}
        }
        sheet.cpu_seconds = watch::cpu_seconds();
        tell(&News::Done(Box::new(sheet)));
        Exit::Success
    }

    fn examine(&self, sheet: &mut Sheet) -> Result<(), Trouble> {
        self.limit_resources()?;
        let folder = TempDir::new()?;
        doing("building");
        let launch = match build(Path::new(&self.submission), folder.path(), self.confinement, sheet) {
            Ok(launch) => launch,
            Err(Unbuilt::Kit(trouble)) => return Err(trouble),
            Err(Unbuilt::Wrong(sentence, output)) => {
                sheet.broke("A1.1", sentence, Evidence { output, ..Evidence::default() });
                sheet.blocked_by("A1.1", "The program could not be started");
                return Ok(());
            }
        };
        let room = Room::new(launch, self.confinement, self.profile.clone())?;
        let acquaintance = Course::new(&room, sheet, doing).run()?;
        sheet.held("A1.4");
        if let Some(acquaintance) = acquaintance {
            interop::run(&room, &acquaintance, self.interop, self.patience, sheet, doing);
        }
        Ok(())
    }

    /// The watch sees only totals, five times a second. These hold at once, and every program inherits them.
    fn limit_resources(&self) -> Result<(), Trouble> {
        let processes =
            (self.confinement == Confinement::Sandbox).then_some((Resource::NPROC, 2 * watch::MOST_THREADS));
        for (resource, most) in
            [(Resource::DATA, 2 * watch::MOST_BYTES), (Resource::CORE, 0)].into_iter().chain(processes)
        {
            let most = most.min(resource.get_hard()?);
            resource.set(most, most)?;
        }
        Ok(())
    }
}
