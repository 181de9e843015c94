//! Watches every process of an exam: keeps them within limits, and keeps the clock that all waits use.
//!
//! That clock leaves out the time that those processes spend waiting for a core, so a busy machine makes an exam
//! slower and changes no verdict.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use procfs::process::{Process, Stat, all_processes};

use super::trouble::Trouble;
use crate::patience::Patience;

pub const MOST_BYTES: u64 = 2 << 30;
pub const MOST_THREADS: u64 = 1000;
const TICK: Duration = Duration::from_millis(200);
/// However busy the machine is, the clock runs at this share of real time.
const SLOWEST: f64 = 0.05;

static NOW_MICROS: AtomicU64 = AtomicU64::new(0);
static CPU_TICKS: AtomicU64 = AtomicU64::new(0);
static BREACH: OnceLock<String> = OnceLock::new();

pub fn now() -> Duration {
    Duration::from_micros(NOW_MICROS.load(Ordering::Relaxed))
}

pub fn cpu_seconds() -> f64 {
    CPU_TICKS.load(Ordering::Relaxed) as f64 / procfs::ticks_per_second() as f64
}

/// The limit that was passed, after which everything is killed.
pub fn breach() -> Option<&'static str> {
    BREACH.get().map(String::as_str)
}

/// Repeats `attempt`, ever less often, until it yields a value or `millis` have passed on the clock.
pub fn until<T>(millis: u64, mut attempt: impl FnMut() -> Result<Option<T>, Trouble>) -> Result<Option<T>, Trouble> {
    let deadline = now() + Duration::from_millis(millis) + TICK / 2;
    let mut pause = Duration::from_millis(2);
    loop {
        let expired = now() >= deadline;
        let value = attempt();
        if let Some(breach) = breach() {
            return Err(Trouble::kit(breach));
        }
        if expired || !matches!(value, Ok(None)) {
            return value;
        }
        thread::sleep(pause);
        pause = (pause * 3 / 2).min(Duration::from_millis(100));
    }
}

/// Whether `condition` comes true in time.
pub fn eventually(millis: u64, mut condition: impl FnMut() -> Result<bool, Trouble>) -> Result<bool, Trouble> {
    Ok(until(millis, || Ok(condition()?.then_some(())))?.is_some())
}

pub fn pause(millis: u64) -> Result<(), Trouble> {
    eventually(millis, || Ok(false)).map(drop)
}

pub fn start(time_limit: Duration, patience: Patience) {
    thread::spawn(move || {
        let (mut delays, mut cpu, mut last) = (HashMap::new(), HashMap::new(), Instant::now());
        loop {
            thread::sleep(TICK);
            let family = family();
            let passed = std::mem::replace(&mut last, Instant::now()).elapsed();
            let fair = passed.saturating_sub(new_delay(&family, &mut delays)).max(passed.mul_f64(SLOWEST));
            let scaled = fair.div_f64(patience.millis(1000).as_secs_f64());
            NOW_MICROS.fetch_add(scaled.as_micros() as u64, Ordering::Relaxed);
            cpu.extend(family.iter().map(|(_, stat)| ((stat.pid, stat.starttime), stat.utime + stat.stime)));
            CPU_TICKS.store(cpu.values().sum(), Ordering::Relaxed);

            if let Some(limit) = passed_limit(&family, time_limit) {
                BREACH.get_or_init(|| limit);
            }
            for (_, stat) in family.iter().skip(1).filter(|_| breach().is_some()) {
                let _ = kill(Pid::from_raw(stat.pid), Signal::SIGKILL);
            }
        }
    });
}

/// This process, and then its descendants.
fn family() -> Vec<(Process, Stat)> {
    let with_stat = |process: Process| process.stat().ok().map(|stat| (process, stat));
    let everyone = all_processes().into_iter().flatten().flatten().filter_map(with_stat);
    let (mut family, mut others): (Vec<_>, Vec<_>) =
        everyone.partition(|(_, stat)| stat.pid == std::process::id().cast_signed());
    let mut next = 0;
    while let Some(parent) = family.get(next).map(|(_, stat)| stat.pid) {
        family.extend(others.extract_if(.., |(_, stat)| stat.ppid == parent));
        next += 1;
    }
    family
}

/// How long the threads have waited for a core since the last call.
fn new_delay(family: &[(Process, Stat)], delays: &mut HashMap<i32, u64>) -> Duration {
    let threads = family.iter().flat_map(|(process, _)| process.tasks().into_iter().flatten().flatten());
    let totals = threads.filter_map(|thread| Some((thread.tid, thread.schedstat().ok()?.run_delay)));
    let before = std::mem::replace(delays, totals.collect());
    let growth = delays.iter().map(|(thread, total)| total.saturating_sub(before.get(thread).copied().unwrap_or(0)));
    Duration::from_nanos(growth.sum())
}

fn passed_limit(family: &[(Process, Stat)], time_limit: Duration) -> Option<String> {
    let bytes: u64 = family.iter().map(|(_, stat)| stat.rss * procfs::page_size()).sum();
    let threads: u64 = family.iter().map(|(_, stat)| stat.num_threads.unsigned_abs()).sum();
    if bytes > MOST_BYTES {
        Some(format!("It was stopped for using more than {} GiB of memory.", MOST_BYTES >> 30))
    } else if threads > MOST_THREADS {
        Some(format!("It was stopped for running more than {MOST_THREADS} threads."))
    } else {
        (now() > time_limit).then(|| format!("It was stopped after {} minutes.", time_limit.as_secs() / 60))
    }
}
