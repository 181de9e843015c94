//! The program under test: what is typed at it, and the events that it prints.

use std::process::Stdio;
use std::time::Instant;

use super::case::Properties;
use crate::lines::{FLOOD, Lines, Next};
use crate::outcome::Stop;
use crate::process::Process;
use crate::transcript::{Speaker, Transcript, printable};

pub struct Console {
    pub process: Process,
    output: Lines,
    pub events: Vec<Properties>,
    /// How many events earlier steps have waited for, or passed over.
    read: usize,
    transcript: Transcript,
}

pub fn has_fields(event: &Properties, wanted: &Properties) -> bool {
    wanted.iter().all(|(name, value)| event.get(name) == Some(value))
}

impl Console {
    pub fn start(command: &[String], arguments: &str, transcript: &Transcript) -> Result<Self, Stop> {
        transcript.record(Speaker::Player, &format!("starts the program with: {arguments}"));
        let words: Vec<_> = command.iter().cloned().chain(arguments.split(' ').map(String::from)).collect();
        let mut process = Process::spawn(&words, Stdio::piped())?;
        let output = Lines::new(process.take_stdout().expect("standard output is piped"));
        Ok(Self { process, output, events: Vec::new(), read: 0, transcript: transcript.clone() })
    }

    pub fn type_line(&mut self, line: &str) {
        self.transcript.record(Speaker::Player, &format!("types: {line}"));
        self.process.type_line(line);
    }

    /// Takes in what has been printed by now.
    pub fn listen(&mut self) -> Result<(), Stop> {
        loop {
            let line = match self.output.next(Instant::now()) {
                Next::Line(line) => line,
                Next::Flood => return Err(Stop::mismatch("events", FLOOD)),
                Next::Silence | Next::Closed => return Ok(()),
            };
            self.transcript.record(Speaker::Event, &line);
            let malformed = |_| Stop::mismatch("a JSON event", format!("`{}`", printable(&line))).under("D2");
            self.events.push(serde_json::from_str(&line).map_err(malformed)?);
        }
    }

    /// Reads on to the first event that fits, if it has come.
    pub fn take(&mut self, fits: impl Fn(&Properties) -> bool) -> bool {
        let found = self.events[self.read..].iter().position(fits);
        self.read += found.map_or(0, |index| index + 1);
        found.is_some()
    }

    pub fn has_ended(&self) -> bool {
        self.output.is_closed()
    }
}
