//! One of the kit's connections to the referee.

use std::collections::VecDeque;
use std::io;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::ledger::Ledger;
use super::listing::Page;
use super::view::View;
use crate::lines::{Lines, Next};
use crate::native::report::Report;
use crate::outcome::Stop;
use crate::patience::Patience;
use crate::transcript::{Speaker, Transcript};
use crate::transport::Channel;

const MAX_LINE: usize = 4096;
const HEARTBEAT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ping {
    /// The case wants its answer.
    Step,
    Heartbeat,
}

pub struct Client {
    name: String,
    pub channel: Channel,
    lines: Lines,
    transcript: Transcript,
    /// The start of a line that has been sent without its ending.
    unfinished: Vec<u8>,
    unanswered: VecDeque<Ping>,
    pub sends_heartbeats: bool,
    /// Taken just before the latest write.
    pub last_sent: Instant,
    pub view: Option<View>,
    pub page: Page,
}

impl Client {
    pub fn new(name: &str, stream: TcpStream, patience: Patience, transcript: Transcript) -> io::Result<Self> {
        let (channel, incoming) = Channel::new(stream, patience.timeout())?;
        transcript.record_for(name, Speaker::Peer, "(connects)");
        Ok(Self {
            name: name.into(),
            lines: Lines::new(incoming),
            channel,
            transcript,
            unfinished: Vec::new(),
            unanswered: VecDeque::new(),
            sends_heartbeats: false,
            last_sent: Instant::now(),
            view: None,
            page: Page::default(),
        })
    }

    /// Makes the handshake that follows `secure`, and returns the fingerprint of the referee's key.
    pub fn secure(&mut self, deadline: Instant) -> Result<String, Stop> {
        self.transcript.record_for(&self.name, Speaker::Peer, "(begins TLS)");
        self.channel.call_tls()?;
        self.channel.await_open(deadline).map_err(|actual| Stop::mismatch("a TLS 1.3 handshake", actual))?;
        self.channel.key().ok_or_else(|| Stop::mismatch("a certificate", "none that can be read"))
    }

    pub fn open_websocket(&mut self, host: &str, deadline: Instant) -> Result<(), Stop> {
        self.transcript.record_for(&self.name, Speaker::Peer, "(asks for a WebSocket)");
        self.channel.open_websocket(host)?;
        self.channel.await_open(deadline).map_err(|actual| Stop::mismatch("a WebSocket at /ws", actual))
    }

    pub fn write(&mut self, bytes: &[u8], ledger: &mut Ledger) {
        self.unfinished.extend(bytes);
        while let Some(end) = self.unfinished.iter().position(|&byte| byte == b'\n') {
            let line = String::from_utf8_lossy(&self.unfinished[..end]).into_owned();
            self.unfinished.drain(..=end);
            match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
                ref words @ (["ping"] | ["ping", "off"]) => {
                    self.unanswered.push_back(Ping::Step);
                    self.sends_heartbeats = words == ["ping"];
                }
                ["peek", ..] => self.page.is_peeking = true,
                _ => {}
            }
            ledger.note_request(&self.name, &line);
            self.transcript.record_for(&self.name, Speaker::Peer, &line);
        }
        self.write_unrecorded(bytes);
    }

    /// A client that has once pinged must go on, however long the case waits for something else.
    pub fn keep_alive(&mut self) {
        if self.sends_heartbeats && self.unfinished.is_empty() && self.last_sent.elapsed() >= HEARTBEAT {
            self.unanswered.push_back(Ping::Heartbeat);
            self.write_unrecorded(b"ping\n");
        }
    }

    pub fn write_unrecorded(&mut self, bytes: &[u8]) {
        self.last_sent = Instant::now();
        self.channel.write(bytes);
    }

    /// The next line, whatever protocol it is in.
    pub fn next(&mut self, deadline: Instant) -> Next {
        loop {
            let next = self.lines.next(deadline);
            match &next {
                Next::Line(line) => match Report::parse(line) {
                    Ok(Report::Pong) if self.unanswered.pop_front() == Some(Ping::Heartbeat) => continue,
                    // These would bury the rest. One that is wrong is shown with the finding.
                    Ok(Report::Board(_)) => {}
                    _ => self.transcript.record_for(&self.name, Speaker::Program, line),
                },
                Next::Closed => self.transcript.record_for(&self.name, Speaker::Program, "(closed)"),
                Next::Silence | Next::Flood => {}
            }
            return next;
        }
    }

    /// Holds a line to every clause that does not depend on the case.
    pub fn check<'a>(&mut self, line: &'a str, ledger: &mut Ledger) -> Result<Report<'a>, Stop> {
        if line.len() > MAX_LINE {
            return Err(Stop::mismatch("at most 4,096 bytes", format!("{} bytes: {line}", line.len())).under("N1.6"));
        }
        let report = Report::parse(line).map_err(|form| Stop::mismatch(form.to_string(), line).under("N1.6"))?;
        let tabs = usize::from(matches!(report, Report::Game { second: Some(_), .. }));
        if line.chars().filter(|c| c.is_control()).count() > tabs {
            return Err(Stop::mismatch("no control character", line).under("N2.3"));
        }
        self.page.note(&report, line)?;
        match (&report, &mut self.view) {
            (&Report::Table { id, terms }, view) => *view = Some(View::new(id, terms)),
            (Report::Lobby, view) => *view = None,
            (_, Some(view)) => view.note(&report, line)?,
            (
                Report::Board(_) | Report::Position(_) | Report::Watchers(_) | Report::Moves(_) | Report::Moved { .. },
                None,
            ) => {
                return Err(Stop::mismatch("no news of a game, at no table", line).under("N3.10"));
            }
            (_, None) => {}
        }
        ledger.note_report(&self.name, self.view.as_ref(), &report, line)?;
        Ok(report)
    }

    pub fn hang_up(self) {
        self.transcript.record_for(&self.name, Speaker::Peer, "(hangs up)");
    }
}
