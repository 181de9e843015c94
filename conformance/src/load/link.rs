//! One connection of the load.

use std::fmt;
use std::io::{self, ErrorKind, Read, Write};

use mio::net::TcpStream;

use crate::transport::{Layer, Transport, tls};

/// The most that one connection may have sent and we have not dealt with.
const MAX_UNREAD: usize = 16 << 20;

/// What a link waits for before it can carry requests.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaits {
    Greeting,
    Secure,
    Handshake,
    Nothing,
}

pub struct Link {
    stream: TcpStream,
    layer: Layer,
    awaits: Awaits,
    /// The fingerprint to expect, until the handshake is over.
    key: Option<String>,
    /// What follows the last whole line.
    partial: Vec<u8>,
    unsent: Vec<u8>,
}

impl Link {
    /// The stream may still be connecting. `flush` begins a WebSocket once it is connected.
    pub fn new(stream: TcpStream, transport: Transport, host: &str, key: Option<&str>) -> Link {
        let mut unsent = Vec::new();
        let (layer, awaits, key) = match transport {
            Transport::Tcp => (Layer::Plain, Awaits::Nothing, None),
            Transport::Tls => (Layer::Plain, Awaits::Greeting, key.map(String::from)),
            Transport::WebSocket => (Layer::websocket(host, &mut unsent), Awaits::Handshake, None),
        };
        Link { stream, layer, awaits, key, partial: Vec::new(), unsent }
    }

    pub fn is_connected(&self) -> bool {
        self.stream.peer_addr().is_ok()
    }

    pub fn is_open(&self) -> bool {
        self.awaits == Awaits::Nothing
    }

    pub fn send(&mut self, lines: fmt::Arguments) -> io::Result<()> {
        self.layer.encode(format!("{lines}\n").as_bytes(), &mut self.unsent)?;
        self.flush()
    }

    /// A link has one short request out at a time, which always fits the socket's buffer.
    pub fn flush(&mut self) -> io::Result<()> {
        self.stream.write_all(&self.unsent).map(|()| self.unsent.clear())
    }

    /// The whole lines that have arrived. The server's last words go into the error if it `has_closed`.
    pub fn receive(&mut self, buffer: &mut [u8], has_closed: bool) -> io::Result<String> {
        let has_closed = self.fill(buffer)? || has_closed;
        let end = self.partial.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let rest = self.partial.split_off(end);
        let lines = String::from_utf8(std::mem::replace(&mut self.partial, rest)).map_err(io::Error::other)?;
        if has_closed {
            let after = lines.lines().last().map(|last| format!(" after {last:?}"));
            return Err(io::Error::other(format!("the server closed it{}", after.unwrap_or_default())));
        }
        if !self.is_open() {
            self.go_on_opening(&lines)?;
        }
        self.flush().map(|()| lines)
    }

    /// Empties the socket, and says whether TLS or the WebSocket has said goodbye.
    fn fill(&mut self, buffer: &mut [u8]) -> io::Result<bool> {
        for _ in 0..MAX_UNREAD / buffer.len() {
            let count = match self.stream.read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
                read => read?,
            };
            match self.layer.decode(&buffer[..count], &mut self.partial, &mut self.unsent) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(true),
                decoded => decoded?,
            }
            if self.partial.len() > MAX_UNREAD {
                break;
            }
            // A short read emptied the socket. Only Windows needs to hear `WouldBlock` before its next event.
            if count == 0 || count < buffer.len() && !cfg!(windows) {
                return Ok(false);
            }
        }
        Err(io::Error::other("the server sent a flood"))
    }

    fn go_on_opening(&mut self, lines: &str) -> io::Result<()> {
        for line in lines.lines() {
            match (self.awaits, line.split(' ').next()) {
                (Awaits::Greeting, Some("NetDot/1")) => {
                    self.awaits = Awaits::Secure;
                    self.send(format_args!("secure"))?;
                }
                (Awaits::Secure, Some("secure")) => {
                    self.awaits = Awaits::Handshake;
                    self.layer = Layer::tls(tls::call()?, &mut self.unsent)?;
                }
                _ => {}
            }
        }
        if self.awaits == Awaits::Handshake && self.layer.is_open() {
            if self.key.take().is_some_and(|key| Some(key) != self.layer.key()) {
                return Err(io::Error::new(ErrorKind::InvalidData, "the server has another key than its link"));
            }
            self.awaits = Awaits::Nothing;
        }
        Ok(())
    }
}
