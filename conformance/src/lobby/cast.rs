//! The clients of one case: sending by name, and waiting for what is expected.

use std::collections::BTreeMap;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::client::Client;
use super::ledger::Ledger;
use super::pattern::{Pattern, Variables};
use super::server::Server;
use super::view::View;
use crate::lines::{FLOOD, Next};
use crate::native::report::Report;
use crate::outcome::Stop;
use crate::patience::Patience;
use crate::transcript::Transcript;

/// How often a wait is broken to send heartbeats.
const TICK: Duration = Duration::from_millis(500);

pub const CLOSED: &str = "the connection closed";

pub struct Cast {
    pub server: Server,
    pub variables: Variables,
    pub patience: Patience,
    clients: BTreeMap<String, Client>,
    ledger: Ledger,
    transcript: Transcript,
    /// The client that was last read from.
    latest: String,
}

impl Cast {
    pub fn new(server: Server, patience: Patience, transcript: Transcript) -> Self {
        let (variables, clients, ledger, latest) = Default::default();
        Self { server, variables, patience, clients, ledger, transcript, latest }
    }

    pub fn connect(&mut self, name: &str, stream: TcpStream) -> Result<(), Stop> {
        let client = Client::new(name, stream, self.patience, self.transcript.clone())?;
        self.clients.insert(name.into(), client);
        Ok(())
    }

    pub fn is_connected(&self, name: &str) -> bool {
        self.clients.contains_key(name)
    }

    pub fn client(&mut self, name: &str) -> &mut Client {
        self.clients.get_mut(name).expect("the case was checked when it was read")
    }

    pub fn view(&self, name: &str) -> Result<&View, Stop> {
        self.clients[name].view.as_ref().ok_or_else(|| Stop::Kit(format!("the case has not brought {name} to a table")))
    }

    pub fn remove(&mut self, name: &str) -> Option<Client> {
        self.clients.remove(name)
    }

    pub fn restart_server(&mut self) -> Result<(), Stop> {
        // The clients go second, so that the server learns of nothing before it is killed.
        let restarted = self.server.restart();
        self.clients.clear();
        restarted
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) {
        self.clients.get_mut(name).into_iter().for_each(|client| client.write(bytes, &mut self.ledger));
    }

    pub fn send(&mut self, name: &str, line: &str) {
        self.write(name, format!("{line}\n").as_bytes());
    }

    pub fn wait(&mut self, time: Duration) {
        let end = Instant::now() + time;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            self.clients.values_mut().for_each(Client::keep_alive);
            std::thread::sleep(left.min(TICK));
        }
    }

    /// The next line unchecked, or what came in its place.
    pub fn next_line(&mut self, name: &str, deadline: Instant) -> Result<String, String> {
        name.clone_into(&mut self.latest);
        loop {
            self.clients.values_mut().for_each(Client::keep_alive);
            match self.client(name).next(deadline.min(Instant::now() + TICK)) {
                Next::Line(line) => return Ok(line),
                Next::Silence if Instant::now() < deadline => {}
                Next::Silence => return Err(self.patience.silence()),
                Next::Closed => return Err(self.client(name).channel.fault().unwrap_or_else(|| CLOSED.into())),
                Next::Flood => return Err(FLOOD.into()),
            }
        }
    }

    /// Waits for the end of a connection, whatever comes before it.
    pub fn await_cut(&mut self, name: &str) -> Result<(), Stop> {
        let deadline = self.patience.deadline();
        while self.next_line(name, deadline).is_ok() {}
        match self.remove(name).map(|mut client| client.next(Instant::now())) {
            Some(Next::Closed) => Ok(()),
            _ => Err(Stop::mismatch(format!("the end of {name}'s connection"), self.patience.silence())),
        }
    }

    /// Checks a line, and says whether it is of a kind that a case passes over unless it asks for it.
    pub fn check(&mut self, name: &str, line: &str) -> Result<bool, Stop> {
        let client = self.clients.get_mut(name).expect("the line came from this client");
        Ok(match client.check(line, &mut self.ledger)? {
            Report::Error { code: "limit", .. } => {
                return Err(Stop::Kit(format!("the server is at a limit: {line:?}")));
            }
            Report::Seat { token, .. } => {
                self.variables.entry(name.into()).or_insert_with(|| token.into());
                false
            }
            report => matches!(
                report,
                Report::Board(_) | Report::Position(_) | Report::Moves(_) | Report::Watchers(_) | Report::Unknown
            ),
        })
    }

    /// The next report that a case has to account for.
    pub fn next_report(&mut self, name: &str, wanted: &Pattern, deadline: Instant) -> Result<String, Stop> {
        loop {
            let line = self.next_line(name, deadline).map_err(|actual| self.mismatch(name, wanted, &actual))?;
            if !self.check(name, &line)? || wanted.is_about(&line) {
                return Ok(line);
            }
        }
    }

    pub fn expect(&mut self, name: &str, wanted: &Pattern) -> Result<(), Stop> {
        self.expect_by(name, wanted, self.patience.deadline())
    }

    pub fn expect_by(&mut self, name: &str, wanted: &Pattern, deadline: Instant) -> Result<(), Stop> {
        let line = self.next_report(name, wanted, deadline)?;
        if wanted.matches(&line, &mut self.variables) { Ok(()) } else { Err(self.mismatch(name, wanted, &line)) }
    }

    /// Passes over other reports, but not over a refusal.
    pub fn skip_to(&mut self, name: &str, wanted: &Pattern) -> Result<(), Stop> {
        let deadline = self.patience.deadline();
        loop {
            let line = self.next_report(name, wanted, deadline)?;
            if wanted.matches(&line, &mut self.variables) {
                return Ok(());
            }
            if matches!(Report::parse(&line), Ok(Report::Error { .. })) {
                return Err(self.mismatch(name, wanted, &line));
            }
        }
    }

    pub fn mismatch(&self, name: &str, wanted: &Pattern, actual: &str) -> Stop {
        Stop::mismatch(format!("{name} < {}", wanted.describe(&self.variables)), actual)
    }

    /// The board of the client that was last read from, as the rules have it.
    pub fn picture(&self) -> String {
        let view = self.clients.get(&self.latest).and_then(|client| client.view.as_ref());
        view.map_or_else(String::new, |view| {
            format!("{}\nafter the moves that {} was told of", view.position.rows(false).join("\n"), self.latest)
        })
    }

    /// Ends the case. The news of a stranger may still be unread.
    pub fn met_a_stranger(&mut self) -> bool {
        self.server.is_shared() && {
            self.close_all();
            self.ledger.met_a_stranger()
        }
    }

    fn close_all(&mut self) {
        let names: Vec<_> = self.clients.keys().cloned().collect();
        names.iter().for_each(|name| self.send(name, "\nclose"));
        let deadline = Instant::now() + self.patience.millis(2000);
        for name in &names {
            while let Ok(line) = self.next_line(name, deadline) {
                let _ = self.check(name, &line);
            }
        }
        self.clients.clear();
    }
}

/// Leaves no game behind on a server that goes on running.
impl Drop for Cast {
    fn drop(&mut self) {
        if !self.server.is_shared() {
            return;
        }
        self.close_all();
        for token in self.ledger.unfinished().into_values() {
            if self.server.connect().and_then(|stream| self.connect(&token, stream)).is_ok() {
                self.send(&token, &format!("resume {token}"));
            }
        }
        self.close_all();
    }
}
