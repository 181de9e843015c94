//! Lines from a socket or a pipe, with deadlines and with bounded memory.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

const MAX_LINES: usize = 20_000;
const MAX_BYTES: u64 = 16 << 20;
pub const FLOOD: &str = "a flood: more than 20,000 lines or 16 MiB";

#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Line(String),
    Silence,
    Closed,
    Flood,
}

pub struct Lines {
    receiver: Receiver<Next>,
    closed: bool,
}

impl Lines {
    pub fn new(stream: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || forward(stream, &sender));
        Self { receiver, closed: false }
    }

    pub fn next(&mut self, deadline: Instant) -> Next {
        match self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(next) => next,
            Err(RecvTimeoutError::Timeout) => Next::Silence,
            Err(RecvTimeoutError::Disconnected) => {
                self.closed = true;
                Next::Closed
            }
        }
    }

    /// Whether `next` has reached the end of the stream.
    pub fn is_closed(&self) -> bool {
        self.closed
    }
}

fn forward(stream: impl Read, sender: &Sender<Next>) -> Option<()> {
    let mut reader = BufReader::new(stream).take(MAX_BYTES);
    for _ in 0..MAX_LINES {
        let mut bytes = Vec::new();
        reader.read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
        if reader.limit() == 0 {
            break;
        }
        let line = String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).to_owned();
        sender.send(Next::Line(line)).ok()?;
    }
    sender.send(Next::Flood).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patience::Patience;

    #[test]
    fn both_line_endings_are_removed() {
        let mut lines = Lines::new(&b"a  \r\n\nb\n"[..]);
        for text in ["a  ", "", "b"] {
            assert_eq!(lines.next(Patience::NORMAL.deadline()), Next::Line(text.into()));
        }
        assert_eq!(lines.next(Patience::NORMAL.deadline()), Next::Closed);
    }

    #[test]
    fn an_endless_line_is_a_flood() {
        let mut lines = Lines::new(std::io::repeat(b'x'));
        assert_eq!(lines.next(Patience::NORMAL.deadline()), Next::Flood);
    }
}
