//! A server or a relay in its own process, and what Linux says that it uses.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use netdot::wire::{Admission, Invite};
use netdot_conformance::load::{Load, Shape};
use netdot_conformance::transport::{Route, Transport};

const FOLLOWERS: u16 = 100;

/// Killed when dropped.
pub struct Subject {
    command: Command,
    child: Child,
    address: String,
    route: Route,
    is_relay: bool,
}

impl Subject {
    pub fn relay() -> Result<Subject> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("--relay");
        Subject::spawn(command, Transport::Tcp, true)
    }

    pub fn server(data: &Path) -> Result<Subject> {
        Subject::server_by(Transport::Tcp, data)
    }

    /// Its load comes by `transport`.
    pub fn server_by(transport: Transport, data: &Path) -> Result<Subject> {
        // Below the ports that Linux gives out, so that no client takes it during a restart.
        let is_free = |port: &u16| TcpListener::bind(("127.0.0.1", *port)).is_ok();
        let port = (20_000..30_000).find(is_free).context("no port is free")?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_netdot"));
        command.args(["serve", "--json", "--port", &port.to_string(), "--bind", "127.0.0.1", "--data"]).arg(data);
        command.env("NETDOT_HOME", data).stderr(File::create(data.join("log"))?);
        Subject::spawn(command, transport, false)
    }

    fn spawn(mut command: Command, transport: Transport, is_relay: bool) -> Result<Subject> {
        let (child, route) = (command.stdout(Stdio::piped()).spawn()?, Route { transport, web_port: None });
        let mut subject = Subject { command, child, address: String::new(), route, is_relay };
        let stdout = subject.child.stdout.as_mut().context("no output")?;
        let listening: serde_json::Value =
            serde_json::from_str(&BufReader::new(stdout).lines().next().context("it did not start")??)?;
        let by_port = || format!("127.0.0.1:{}", listening["port"]);
        subject.address = listening["invite"].as_str().map_or_else(by_port, String::from);
        Ok(subject)
    }

    /// Kills it, and starts it again without waiting for it to listen.
    pub fn restart(&mut self) -> Result<()> {
        self.child.kill()?;
        self.child.wait()?;
        self.child = self.command.spawn()?;
        Ok(())
    }

    pub fn load(&self, games: u32, dots: &str) -> Result<Load> {
        let size = dots.parse().map_err(anyhow::Error::msg)?;
        let shape = Shape {
            address: self.address.clone(),
            route: self.route,
            games,
            followers: FOLLOWERS,
            size,
            relay: self.is_relay,
        };
        Ok(match self.address.parse::<Invite>().ok().and_then(|link| link.admission) {
            Some(Admission::Invite(code)) => {
                Load::start_after(&shape, |index| format!("invite {code}\nenrol {index:032x} Load {index}"))?
            }
            _ => Load::start(&shape)?,
        })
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
