//! One connection's buffers.

use std::io::{ErrorKind, Read, Write};
use std::net::Shutdown;
use std::time::Duration;

use mio::event::Event;
use mio::net::TcpStream;
use socket2::{SockRef, TcpKeepalive};

use super::frames::Frames;
use super::layers::Layers;
use super::tls::Tls;
use crate::ids::Fingerprint;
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

/// What a link has for its owner.
pub enum Heard {
    Line(String),
    Secured(Fingerprint),
}

pub struct Link {
    stream: TcpStream,
    layers: Layers,
    life: Life,
    input: Input,
    /// Why no more lines can come, though bytes may.
    breakdown: Option<Hangup>,
    /// The owner has yet to be told the key of the referee that it dialled.
    awaits_key: bool,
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
        Link {
            stream,
            layers: Layers::default(),
            life: Life::Open,
            input: Input::Drained,
            breakdown: None,
            awaits_key: false,
            has_read_this_round: false,
            has_given_a_line: false,
            pauses: 0,
        }
    }

    /// `unread` followed the request for the WebSocket.
    pub fn speak_websocket(&mut self, tls: Option<Tls>, unread: &[u8]) {
        (self.layers.frames, self.has_given_a_line, self.input) = (Some(Frames::new().into()), true, Input::Waiting);
        self.layers.tls = tls.map(Box::new);
        // TLS may hold more that the web server did not ask it for.
        self.breakdown = self.layers.take_plain(unread).and_then(|()| self.layers.take_in(&[])).err();
    }

    /// What is queued goes out plain, and all that follows encrypted.
    pub fn secure(&mut self, tls: Tls, has_dialled: bool) {
        // Anyone on the way could have put these there, so they must never pass for encrypted lines.
        if !std::mem::take(&mut self.layers.inbox).is_empty() {
            self.breakdown = Some(Hangup::Dropped);
        }
        (self.layers.tls, self.awaits_key) = (Some(tls.into()), has_dialled);
    }

    pub fn is_handshaking(&self) -> bool {
        self.layers.tls.as_ref().is_some_and(|tls| tls.is_handshaking())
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
    pub fn next(&mut self) -> Result<Option<Heard>, Hangup> {
        if self.life == Life::Closing {
            self.read();
        }
        while self.life == Life::Open && self.pauses == 0 {
            if self.awaits_key && !self.is_handshaking() {
                self.awaits_key = false;
                let key = self.layers.tls.as_ref().and_then(|tls| tls.peer_key());
                return key.map(|key| Some(Heard::Secured(key))).ok_or_else(|| self.end(Hangup::Dropped));
            }
            if !self.has_given_a_line && self.layers.inbox.starts_with_tls() {
                return Err(self.end(Hangup::Foreign));
            }
            match self.layers.inbox.next_line() {
                Ok(Some(line)) => {
                    self.has_given_a_line = true;
                    return Ok(Some(Heard::Line(line)));
                }
                Err(Overlong) => return Err(self.end(Hangup::LineTooLong)),
                Ok(None) if self.breakdown.is_some() || self.input == Input::Finished => {
                    return Err(self.end(self.breakdown.unwrap_or(Hangup::Dropped)));
                }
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
        if self.life == Life::Open {
            self.breakdown = self.layers.take_in(&bytes[..filled]).err();
        }
    }

    fn end(&mut self, hangup: Hangup) -> Hangup {
        self.life = Life::Ended;
        hangup
    }

    pub fn queue(&mut self, bytes: &[u8]) {
        self.layers.queue(bytes);
    }

    pub fn unsent(&self) -> usize {
        self.layers.unsent()
    }

    pub fn has_unsent(&self) -> bool {
        self.unsent() > 0
    }

    pub fn flush(&mut self) {
        let output = self.layers.output();
        while !output.is_empty() {
            match self.stream.write(output) {
                Ok(count) => drop(output.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                // The reading side sees the same failure, after the lines that came before it.
                Err(_) => output.clear(),
            }
        }
        self.layers.shrink();
        if self.life == Life::Closing {
            let _ = self.stream.shutdown(Shutdown::Write);
        }
    }

    /// Drops the output of a peer that does not read, and says whether the owner has yet to hear of an end.
    pub fn give_up(&mut self) -> bool {
        *self.layers.output() = Vec::new();
        let _ = self.stream.shutdown(Shutdown::Both);
        let was_open = self.life == Life::Open;
        if was_open {
            self.life = Life::Ended;
        }
        was_open
    }

    pub fn close(&mut self) {
        if std::mem::replace(&mut self.life, Life::Closing) != Life::Closing {
            self.layers.inbox = LineBuffer::default();
            self.layers.say_goodbye();
        }
    }

    /// Closed, with everything sent and the peer's end seen.
    pub fn is_spent(&self) -> bool {
        self.life == Life::Closing && self.input == Input::Finished && !self.has_unsent()
    }
}
