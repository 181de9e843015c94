//! The command line.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::error::Error;
use crate::known_failures::KnownFailures;
use crate::outcome::Verdict;
use crate::patience::Patience;
use crate::report::{self, Exit, Results, Ticker};
use crate::selection::{Selection, Suite, word};
use crate::source::Source;
use crate::trial::{Label, Record};
use crate::{classic, client, load, lobby, process, runner};

/// A program that connects in none of this many first trials is not tried any further.
const HOPELESS: usize = 8;

const EXAMPLES: &str = "\
Examples:
  netdot-conformance grade submissions --html grades.html        a class, by its windows (Linux)
  netdot-conformance run -- python3 dots.py                      a program with the JSON console
  netdot-conformance run --profile swing.toml -- java NetDot     a window, clicked by xdotool
  netdot-conformance run --manual --filter rules/                a window, clicked by you
  netdot-conformance run --suite lobby -- netdot                 a lobby server, started for each case
  netdot-conformance run --suite lobby --server localhost:3030   one that is running
  netdot-conformance run --suite client -- netdot                a client of the native protocol

Exit status: 0 if every MUST holds, 1 if one fails or the program crashes, 2 if the kit could not run,
3 if it could check too little.";

/// Tests whether a program speaks the NetDot protocols, and shows where it does not.
#[derive(Debug, Parser)]
#[command(name = "netdot-conformance", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Test a program
    #[command(after_help = EXAMPLES)]
    Run(Box<Run>),
    /// Grade programs by their windows: a whole class, or one submission
    #[cfg(all(feature = "grade", target_os = "linux"))]
    Grade(crate::grade::Options),
    /// What `grade` starts inside each sandbox
    #[cfg(all(feature = "grade", target_os = "linux"))]
    #[command(hide = true)]
    Examine { order: crate::grade::Order },
    /// Show the cases and the clauses that they cite
    List(Selection),
    /// Play many checked games at once against a lobby server, and time them
    Load(load::Options),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    Manual { folder: PathBuf },
}

#[derive(Debug, Args)]
struct Run {
    /// The program to test, with its own arguments
    #[arg(last = true)]
    command: Vec<String>,
    /// Count a broken SHOULD as a failure
    #[arg(long)]
    strict: bool,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Print no results: the exit status and the report files tell them
    #[arg(long, short)]
    quiet: bool,
    /// Cases that are expected not to pass, one per line
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// Multiply every wait; an answer normally has 10 seconds
    #[arg(long, value_name = "FACTOR", default_value = "1")]
    timeout_multiplier: Patience,
    /// How many cases run at once, where the program has no window
    #[arg(long, short, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..=64))]
    jobs: u8,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    classic: classic::Options,
    #[command(flatten)]
    lobby: lobby::Options,
    #[command(flatten)]
    reports: report::Files,
}

impl Cli {
    /// Does what the arguments say, printing as it goes.
    pub fn execute(self) -> Exit {
        let result = match self.command {
            Command::Run(run) => run.execute(),
            #[cfg(all(feature = "grade", target_os = "linux"))]
            Command::Grade(options) => options.execute(),
            #[cfg(all(feature = "grade", target_os = "linux"))]
            Command::Examine { order } => Ok(order.execute()),
            Command::List(selection) => list(&selection),
            Command::Load(options) => Ok(options.execute()),
            Command::Completions { shell } => Ok(print_completions(shell)),
            Command::Manual { folder } => write_manual(&folder),
        };
        result.unwrap_or_else(|error| {
            eprintln!("netdot-conformance: {error}");
            Exit::CouldNotRun
        })
    }
}

fn list(selection: &Selection) -> Result<Exit, Error> {
    let mut cases = match selection.suite {
        Suite::Classic => classic::headings(selection.cases.as_deref())?,
        Suite::Client => client::headings(selection.cases.as_deref())?,
        Suite::Lobby => lobby::headings(selection.cases.as_deref())?,
    };
    cases.retain(|case| selection.includes(&case.id, case));
    let width = cases.iter().map(|case| case.id.len()).max().ok_or_else(nothing_selected)?;
    for case in cases {
        let clauses = case.clause_ids().join(" ");
        // A closed pipe only means that the reader has seen enough.
        let _ = writeln!(std::io::stdout(), "{:width$}  {clauses:14}  {}", case.id, case.title);
    }
    Ok(Exit::Success)
}

fn print_completions(shell: clap_complete::Shell) -> Exit {
    // The generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "netdot-conformance", &mut script);
    let _ = std::io::stdout().write_all(&script);
    Exit::Success
}

fn write_manual(folder: &Path) -> Result<Exit, Error> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|cause| Error::Write { path: folder.into(), cause })?;
    Ok(Exit::Success)
}

fn nothing_selected() -> Error {
    Error::Usage("no case matches; `netdot-conformance list` shows them all".into())
}

impl Run {
    fn execute(&self) -> Result<Exit, Error> {
        let cases = self.selection.cases.as_deref();
        if let (Suite::Classic | Suite::Client, Some(option)) =
            (&self.selection.suite, self.lobby.only_for_this_suite())
        {
            return Err(Error::Usage(format!("{option} needs --suite lobby")));
        }
        let mut plan = match self.selection.suite {
            Suite::Classic => classic::plan(&self.classic, cases, &self.command, self.timeout_multiplier)?,
            Suite::Client => client::plan(cases, &self.command, self.timeout_multiplier)?,
            Suite::Lobby => lobby::plan(&self.lobby, cases, &self.command, self.timeout_multiplier)?,
        };
        let known = match &self.known_failures {
            Some(path) => KnownFailures::parse(&Source::read(path)?, &plan.trials)?,
            None => KnownFailures::default(),
        };
        plan.trials.retain(|trial| self.selection.includes(&trial.label.name(), &trial.label.case));
        if plan.trials.is_empty() {
            return Err(nothing_selected());
        }
        self.reports.create()?;

        let start = Instant::now();
        let report = Arc::new(Mutex::new(Results {
            suite: word(&self.selection.suite),
            program: shell_line(&self.command),
            strict: self.strict,
            records: Vec::new(),
            not_run: plan.trials.len(),
            interrupted: false,
            time: Duration::ZERO,
        }));
        report_when_interrupted(Arc::clone(&report), self.reports.clone());

        let mut progress = (!self.quiet).then(|| Ticker::new(&plan.trials));
        let jobs = if plan.parallel { self.jobs.into() } else { 1 };
        runner::run(&plan.trials, jobs, |label, outcome, time| {
            let (rerun, known) = (self.rerun(label), known.contains(&label.name()));
            let mut report = report.lock().unwrap_or_else(PoisonError::into_inner);
            report.records.push(Record { label: label.clone(), outcome, time, rerun, known });
            report.not_run -= 1;
            report.time = start.elapsed();
            progress.iter_mut().for_each(|progress| progress.advance(&report.records));
            if self.should_stop(&report.records) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });

        let report = report.lock().unwrap_or_else(PoisonError::into_inner);
        progress.into_iter().for_each(|progress| progress.finish(&report));
        self.reports.write(&report)?;
        Ok(report.status())
    }

    fn should_stop(&self, records: &[Record]) -> bool {
        let Some((last, earlier)) = records.split_last() else {
            return false;
        };
        let never_reached =
            last.verdict() == Verdict::Error && earlier.iter().all(|record| record.verdict() == Verdict::Skipped);
        let hopeless = records.len() == HOPELESS && records.iter().all(Record::never_connected);
        never_reached || hopeless || (self.fail_fast && last.spoils_run(self.strict))
    }

    fn rerun(&self, label: &Label) -> String {
        let suite = word(&self.selection.suite);
        let mut words = vec![kit_name(), "run".into(), "--suite".into(), suite];
        if let Some(folder) = &self.selection.cases {
            words.extend(["--cases".into(), folder.display().to_string()]);
        }
        if self.timeout_multiplier != Patience::NORMAL {
            words.extend(["--timeout-multiplier".into(), self.timeout_multiplier.to_string()]);
        }
        words.extend(self.strict.then(|| "--strict".into()));
        words.extend(label.arguments.iter().cloned());
        words.extend(["--filter".into(), label.name()]);
        if !self.command.is_empty() {
            words.push("--".into());
            words.extend(self.command.iter().cloned());
        }
        shell_line(&words)
    }
}

fn report_when_interrupted(report: Arc<Mutex<Results>>, files: report::Files) {
    // This fails only if an earlier run in this process has set a handler.
    let _ = ctrlc::set_handler(move || {
        // Held to the end, so that no program which is killed now is recorded as having crashed.
        let mut report = report.lock().unwrap_or_else(PoisonError::into_inner);
        report.interrupted = true;
        if let Err(error) = files.write(&report) {
            eprintln!("netdot-conformance: {error}");
        }
        process::abort(Exit::CouldNotRun as i32)
    });
}

/// The path that the kit was started by, unless it runs as a library inside another program.
fn kit_name() -> String {
    let name = env!("CARGO_PKG_NAME");
    let started_as = std::env::args_os().next().map(PathBuf::from);
    let path = started_as.filter(|path| path.file_stem().is_some_and(|stem| stem == name));
    path.map_or_else(|| name.to_owned(), |path| path.display().to_string())
}

fn shell_line(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).expect("arguments hold no NUL")
}
