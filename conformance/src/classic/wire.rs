//! The kit's end of the connection.

use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use clap::ValueEnum;

use super::board::Role;
use super::dialect::{Dialect, Message};
use super::geometry::Point;
use crate::lines::{FLOOD, Lines, Next};
use crate::outcome::Stop;
use crate::patience::Patience;
use crate::transcript::{Speaker, Transcript, printable};

pub const PEER_NAME: &str = "Kit";
/// A longer line is split into this many pieces, and a shorter one into single bytes.
const MOST_PIECES: usize = 24;
const BETWEEN_PIECES: Duration = Duration::from_millis(1);

/// How the peer's bytes reach the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Delivery {
    /// One line per write
    Whole,
    /// A byte at a time
    Split,
    /// Consecutive lines in one write
    Joined,
    /// One line per write, ending in CRLF
    Crlf,
    /// A byte at a time, ending in CRLF
    SplitCrlf,
}

impl Delivery {
    pub const USUAL: [Self; 4] = [Self::Whole, Self::Split, Self::Joined, Self::Crlf];
}

pub struct Wire<'a> {
    dialect: &'a dyn Dialect,
    /// The program's.
    role: Role,
    /// Gone once the peer has hung up.
    stream: Option<TcpStream>,
    incoming: Lines,
    unsent: Vec<u8>,
    name: Option<String>,
    /// The peer's moves that the program is yet to send back.
    unechoed: Vec<String>,
    pub delivery: Delivery,
    patience: Patience,
    transcript: Transcript,
}

impl<'a> Wire<'a> {
    pub fn new(
        stream: TcpStream,
        dialect: &'a dyn Dialect,
        role: Role,
        delivery: Delivery,
        patience: Patience,
        transcript: Transcript,
    ) -> Result<Self, Stop> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(patience.timeout()))?;
        let incoming = Lines::new(stream.try_clone()?);
        let name = (!dialect.greets(role)).then(String::new);
        Ok(Self {
            dialect,
            role,
            stream: Some(stream),
            incoming,
            unsent: Vec::new(),
            name,
            unechoed: Vec::new(),
            delivery,
            patience,
            transcript,
        })
    }

    pub fn greet(&mut self, name: &[u8]) {
        for line in self.dialect.greeting(self.role.other(), name) {
            self.send(&line, "");
        }
    }

    pub fn click(&mut self, point: Point, remark: &str) {
        let line = self.dialect.click(self.role.other(), point);
        self.send(line.as_bytes(), remark);
        self.unechoed.extend(self.dialect.echoes(self.role).then_some(line));
    }

    /// Sends a line, with a `remark` for the transcript.
    pub fn send(&mut self, line: &[u8], remark: &str) {
        let ending: &[u8] = if matches!(self.delivery, Delivery::Crlf | Delivery::SplitCrlf) { b"\r\n" } else { b"\n" };
        self.transcript.record(Speaker::Peer, &format!("{}{remark}", String::from_utf8_lossy(line)));
        self.queue(&[line, ending].concat());
    }

    pub fn send_unfinished(&mut self, bytes: &[u8]) {
        self.transcript.record(Speaker::Peer, &format!("{}  (no line ending)", String::from_utf8_lossy(bytes)));
        self.queue(bytes);
    }

    fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        if self.delivery != Delivery::Joined {
            self.flush();
        }
    }

    /// A failed write is not reported here: the next read finds the connection closed.
    pub fn flush(&mut self) {
        let bytes = std::mem::take(&mut self.unsent);
        let Some(stream) = &mut self.stream else {
            return;
        };
        let _ = match self.delivery {
            Delivery::Split | Delivery::SplitCrlf => {
                bytes.chunks(bytes.len().div_ceil(MOST_PIECES).max(1)).try_for_each(|piece| {
                    thread::sleep(BETWEEN_PIECES);
                    stream.write_all(piece)
                })
            }
            _ => stream.write_all(&bytes),
        };
    }

    pub fn hang_up(&mut self) {
        self.flush();
        self.transcript.record(Speaker::Peer, "(closes the connection)");
        self.close(Shutdown::Both);
    }

    pub fn reset(&mut self) -> Result<(), Stop> {
        self.flush();
        self.transcript.record(Speaker::Peer, "(resets the connection)");
        if let Some(stream) = &self.stream {
            socket2::SockRef::from(stream).set_linger(Some(Duration::ZERO))?;
        }
        // Only wakes the reading thread, so that no orderly close goes out before the reset.
        self.close(Shutdown::Read);
        Ok(())
    }

    fn close(&mut self, how: Shutdown) {
        if let Some(stream) = self.stream.take() {
            let _ = stream.shutdown(how);
        }
    }

    pub fn has_hung_up(&self) -> bool {
        self.stream.is_none()
    }

    pub fn is_closed(&self) -> bool {
        self.incoming.is_closed()
    }

    /// The program's first line, once it has come.
    pub fn name(&mut self) -> Result<String, Stop> {
        if let Some(name) = &self.name {
            return Ok(name.clone());
        }
        let expected = "the player's name as the first line";
        let name = self
            .line(self.patience.deadline(), expected)
            .and_then(|line| line.ok_or_else(|| Stop::mismatch(expected, self.patience.silence())))
            .map_err(|stop| stop.under("C2.1"))?;
        self.transcript.record(Speaker::Program, &name);
        if let Some(answer) = self.dialect.answer(&name, PEER_NAME) {
            self.send(answer.as_bytes(), "");
            self.flush();
        }
        Ok(self.name.insert(name).clone())
    }

    /// The next message, if one comes in time. `expected` names it in case the connection ends.
    pub fn receive(&mut self, deadline: Instant, expected: &str) -> Result<Option<Message>, Stop> {
        self.name()?;
        let Some(line) = self.line(deadline, expected)? else {
            return Ok(None);
        };
        self.transcript.record(Speaker::Program, &line);
        if let Some(index) = self.unechoed.iter().position(|sent| *sent == line) {
            self.unechoed.remove(index);
            return self.receive(deadline, expected);
        }
        match self.dialect.read(self.role, line.clone()) {
            click @ Message::Click(_) if self.dialect.echoes(self.role.other()) => {
                self.send(line.as_bytes(), "  (sent back)");
                self.flush();
                Ok(Some(click))
            }
            Message::BrokenClick(line) => {
                Err(Stop::mismatch("`C x y` with two integers", format!("`{}`", printable(&line))).under("C3.1"))
            }
            message => Ok(Some(message)),
        }
    }

    fn line(&mut self, deadline: Instant, expected: &str) -> Result<Option<String>, Stop> {
        self.flush();
        match self.incoming.next(deadline) {
            Next::Line(line) => Ok(Some(line)),
            Next::Silence => Ok(None),
            Next::Closed => Err(Stop::mismatch(expected, "a closed connection")),
            Next::Flood => Err(Stop::mismatch(expected, FLOOD)),
        }
    }
}

impl Drop for Wire<'_> {
    fn drop(&mut self) {
        self.close(Shutdown::Both);
    }
}
