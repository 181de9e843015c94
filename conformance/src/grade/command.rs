//! The `grade` command: one exam for each submission, side by side.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use clap::Args;

use super::class::{self, Submission};
use super::exam::{Interop, News, Order};
use super::report::{Files, Gradebook, terminal};
use super::sandbox::{Confinement, Sandbox};
use super::sheet::Sheet;
use crate::classic::operator::Profile;
use crate::error::Error;
use crate::patience::Patience;
use crate::process::{self, Process};
use crate::report::Exit;
use crate::source::Source;

#[derive(Debug, Args)]
#[command(after_help = "Exit status: 0 if every check passes, 1 if one fails, 2 if the kit could not run,
3 if none fails but one is inconclusive.")]
pub struct Options {
    /// A folder with a subfolder, zip or jar for each submission; or one submission
    folder: PathBuf,
    /// Take FOLDER as one submission, whatever it holds
    #[arg(long)]
    one: bool,
    /// How many submissions are graded at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    jobs: Option<u8>,
    /// How many cases to play with the kit as the other program; they fail no grade
    #[arg(long, value_enum, default_value = "brief")]
    interop: Interop,
    /// A TOML file that says where the controls or the board are, if the kit cannot find them
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Let submissions read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    share: Vec<PathBuf>,
    /// Run the submissions with all your rights, one at a time, on this machine's port 1234
    #[arg(long, conflicts_with_all = ["jobs", "share"])]
    no_sandbox: bool,
    /// Multiply every wait, and the limit on time
    #[arg(long, value_name = "FACTOR", default_value = "1")]
    timeout_multiplier: Patience,
    #[command(flatten)]
    reports: Files,
}

impl Options {
    pub(crate) fn execute(&self) -> Result<Exit, Error> {
        let submissions = class::submissions(&self.folder, self.one)?;
        let profile = self.profile.as_deref().map(|path| Profile::parse(&Source::read(path)?)).transpose()?;
        let confinement = if self.no_sandbox { Confinement::None } else { Confinement::Sandbox };
        let sandbox = Sandbox::new(confinement, &self.share, &self.folder)?;

        // The reports are whole at every moment, so an interruption only has to wait for a write to end.
        let gradebook = Arc::new(Mutex::new(Gradebook::new(submissions.iter().map(|one| one.name.clone()))));
        self.reports.write(&lock(&gradebook))?;
        let interrupted = Arc::clone(&gradebook);
        let _ = ctrlc::set_handler(move || {
            let _no_more_writes = lock(&interrupted);
            process::abort(Exit::CouldNotRun as i32)
        });

        terminal::begin(submissions.len());
        let next = AtomicUsize::new(0);
        let work = || {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(submission) = submissions.get(index) else {
                    return Ok(());
                };
                let sheet = self.examine(submission, &sandbox, profile.clone());
                let mut gradebook = lock(&gradebook);
                gradebook.enter(index, sheet);
                terminal::graded(&gradebook, index);
                self.reports.write(&gradebook)?;
            }
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs()).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("a worker does not panic"))
        })?;
        let gradebook = lock(&gradebook);
        terminal::table(&gradebook);
        Ok(gradebook.status())
    }

    fn jobs(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        if self.no_sandbox { 1 } else { self.jobs.map_or_else(cores, usize::from) }
    }

    fn examine(&self, submission: &Submission, sandbox: &Sandbox, profile: Option<Profile>) -> Sheet {
        let start = Instant::now();
        let (mut words, path) = sandbox.examiner(&submission.path);
        let order = Order {
            submission: path.display().to_string(),
            confinement: sandbox.confinement,
            interop: self.interop,
            patience: self.timeout_multiplier,
            profile,
        };
        words.extend(["examine".into(), serde_json::to_string(&order).expect("an order is plain data")]);
        let mut sheet = follow(&words, &submission.name).unwrap_or_else(|cause| {
            let mut sheet = Sheet::default();
            sheet.error = Some(format!("The kit could not grade this: {cause}"));
            sheet
        });
        sheet.seconds = start.elapsed().as_secs_f64();
        sheet
    }
}

/// Runs an examiner, and shows its progress. It keeps the limit on time itself.
fn follow(words: &[String], name: &str) -> Result<Sheet, String> {
    let mut examiner = Process::spawn(words, Stdio::piped()).map_err(|stop| stop.to_string())?;
    let output = BufReader::new(examiner.take_stdout().expect("standard output is piped"));
    for line in output.lines().map_while(Result::ok) {
        match serde_json::from_str(&line).map_err(|cause| cause.to_string())? {
            News::Doing(step) => terminal::doing(name, &step),
            News::Done(sheet) => return Ok(*sheet),
        }
    }
    Err(examiner.last_words().join(" "))
}

fn lock(gradebook: &Mutex<Gradebook>) -> MutexGuard<'_, Gradebook> {
    gradebook.lock().unwrap_or_else(PoisonError::into_inner)
}
