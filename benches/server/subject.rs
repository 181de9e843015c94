//! A server or a relay in its own process, and what Linux says that it uses.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use netdot_conformance::load::{Load, Shape};

const FOLLOWERS: u16 = 100;

/// Killed when dropped.
pub struct Subject {
    child: Child,
    address: String,
    is_relay: bool,
}

impl Subject {
    pub fn relay() -> Result<Subject> {
        Subject::spawn(Command::new(std::env::current_exe()?).arg("--relay"), true)
    }

    pub fn server(data: &Path) -> Result<Subject> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_netdot"));
        command.args(["serve", "--json", "--port", "0", "--bind", "127.0.0.1", "--data"]).arg(data);
        Subject::spawn(command.stderr(File::create(data.join("log"))?), false)
    }

    fn spawn(command: &mut Command, is_relay: bool) -> Result<Subject> {
        let mut subject = Subject { child: command.stdout(Stdio::piped()).spawn()?, address: String::new(), is_relay };
        let stdout = subject.child.stdout.take().context("no output")?;
        let listening: serde_json::Value =
            serde_json::from_str(&BufReader::new(stdout).lines().next().context("it did not start")??)?;
        subject.address = format!("127.0.0.1:{}", listening["port"]);
        Ok(subject)
    }

    pub fn load(&self, games: u32, dots: &str) -> Result<Load> {
        let size = dots.parse().map_err(anyhow::Error::msg)?;
        Ok(Load::start(&Shape {
            address: self.address.clone(),
            games,
            followers: FOLLOWERS,
            size,
            relay: self.is_relay,
        })?)
    }

    /// Of all its threads, in the kernel too.
    pub fn cpu(&self) -> Result<Duration> {
        let of_thread = |thread: std::io::Result<fs::DirEntry>| {
            let statistics = fs::read_to_string(thread?.path().join("schedstat"))?;
            Ok(Duration::from_nanos(statistics.split(' ').next().unwrap_or_default().parse()?))
        };
        fs::read_dir(format!("/proc/{}/task", self.child.id()))
            .context("this benchmark needs Linux")?
            .map(of_thread)
            .sum()
    }

    pub fn resident_kib(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
