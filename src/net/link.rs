//! One connection's buffers.

use std::io::{ErrorKind, Read, Write};
use std::net::Shutdown;
use std::time::Duration;

use mio::event::Event;
use mio::net::TcpStream;
use socket2::{SockRef, TcpKeepalive};

use crate::wire::{Hangup, LineBuffer, Overlong};

const READ_SIZE: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Life {
    Open,
    /// The owner has been told that nothing more will come.
    Ended,
    /// Input is read and dropped: closing on unread input would reset the link and lose our last lines.
    Closing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Input {
    Drained,
    Waiting,
    /// The end follows whatever is waiting.
    Ending,
    Finished,
}

pub struct Link {
    stream: TcpStream,
    inbox: LineBuffer,
    outbox: Vec<u8>,
    life: Life,
    input: Input,
    has_read_this_round: bool,
    has_given_a_line: bool,
    pub pauses: u8,
}

impl Link {
    pub fn new(stream: TcpStream) -> Link {
        // Keepalive finds a vanished peer that sends no heartbeats, in about half a minute.
        let probe = Duration::from_secs(5);
        let keepalive = TcpKeepalive::new().with_time(3 * probe).with_interval(probe).with_retries(3);
        // A link works without these, only less promptly.
        let _ = stream.set_nodelay(true);
        let _ = SockRef::from(&stream).set_tcp_keepalive(&keepalive);
        #[cfg(target_os = "linux")]
        let _ = SockRef::from(&stream).set_tcp_user_timeout(Some(6 * probe));
        let inbox = LineBuffer::default();
        Link {
            stream,
            inbox,
            outbox: Vec::new(),
            life: Life::Open,
            input: Input::Drained,
            has_read_this_round: false,
            has_given_a_line: false,
            pauses: 0,
        }
    }

    /// Says whether the link has newly become worth reading.
    pub fn note_readiness(&mut self, event: &Event) -> bool {
        let before = self.input;
        match before {
            Input::Finished => {}
            _ if event.is_read_closed() || event.is_error() => self.input = Input::Ending,
            Input::Drained if event.is_readable() => self.input = Input::Waiting,
            _ => {}
        }
        before == Input::Drained && self.input != before
    }

    pub fn note_end(&mut self) {
        self.input = Input::Finished;
    }

    /// Reads at most once a round. A hangup is reported once, after the lines before it.
    pub fn next_line(&mut self) -> Result<Option<String>, Hangup> {
        if self.life == Life::Closing {
            self.read();
            self.inbox = LineBuffer::default();
        }
        while self.life == Life::Open && self.pauses == 0 {
            if !self.has_given_a_line && self.inbox.starts_with_tls() {
                return Err(self.end(Hangup::Foreign));
            }
            match self.inbox.next_line() {
                Ok(Some(line)) => {
                    self.has_given_a_line = true;
                    return Ok(Some(line));
                }
                Err(Overlong) => return Err(self.end(Hangup::LineTooLong)),
                Ok(None) if self.input == Input::Finished => return Err(self.end(Hangup::Dropped)),
                Ok(None) if self.input == Input::Drained || self.has_read_this_round => break,
                Ok(None) => self.read(),
            }
        }
        Ok(None)
    }

    /// Says whether the link needs another round.
    pub fn end_round(&mut self) -> bool {
        self.has_read_this_round = false;
        let is_read = self.life == Life::Closing || self.life == Life::Open && self.pauses == 0;
        is_read && matches!(self.input, Input::Waiting | Input::Ending)
    }

    /// Reads one round's share. A short read proves nothing: only after `WouldBlock` does mio promise another event.
    fn read(&mut self) {
        let (mut bytes, mut filled) = ([0; READ_SIZE], 0);
        self.has_read_this_round = true;
        while filled < READ_SIZE && matches!(self.input, Input::Waiting | Input::Ending) {
            match self.stream.read(&mut bytes[filled..]) {
                Ok(0) => self.note_end(),
                Ok(count) => filled += count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.input = Input::Drained,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(_) => self.note_end(),
            }
        }
        self.inbox.push(&bytes[..filled]);
    }

    fn end(&mut self, hangup: Hangup) -> Hangup {
        self.life = Life::Ended;
        hangup
    }

    pub fn queue(&mut self, bytes: &[u8]) {
        self.outbox.extend_from_slice(bytes);
    }

    pub fn unsent(&self) -> usize {
        self.outbox.len()
    }

    pub fn has_unsent(&self) -> bool {
        !self.outbox.is_empty()
    }

    pub fn flush(&mut self) {
        while self.has_unsent() {
            match self.stream.write(&self.outbox) {
                Ok(count) => drop(self.outbox.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                // The reading side sees the same failure, after the lines that came before it.
                Err(_) => self.outbox.clear(),
            }
        }
        self.outbox.shrink_to(128);
        if self.life == Life::Closing {
            let _ = self.stream.shutdown(Shutdown::Write);
        }
    }

    /// Drops the output of a peer that does not read, and says whether the owner has yet to hear of an end.
    pub fn give_up(&mut self) -> bool {
        self.outbox = Vec::new();
        let _ = self.stream.shutdown(Shutdown::Both);
        let was_open = self.life == Life::Open;
        if was_open {
            self.life = Life::Ended;
        }
        was_open
    }

    pub fn close(&mut self) {
        self.life = Life::Closing;
    }

    /// Closed, with everything sent and the peer's end seen.
    pub fn is_spent(&self) -> bool {
        self.life == Life::Closing && self.input == Input::Finished && !self.has_unsent()
    }
}
