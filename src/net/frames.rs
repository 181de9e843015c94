//! Lines as WebSocket messages. It does no I/O.

use std::io::{self, ErrorKind, Read, Write};

use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

use crate::wire::{Hangup, LineBuffer, MAX_LINE};

/// A message may hold several lines.
const MAX_MESSAGE: usize = 4 * MAX_LINE;

/// Enough for a request, and small enough to keep for thousands of links.
const READ_BUFFER: usize = 256;

pub struct Frames(WebSocketContext);

/// What has come, and where output goes.
struct Buffers<'a> {
    input: &'a [u8],
    output: &'a mut Vec<u8>,
}

impl Read for Buffers<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.input.is_empty() { Err(ErrorKind::WouldBlock.into()) } else { self.input.read(bytes) }
    }
}

impl Write for Buffers<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Frames {
    pub fn new() -> Frames {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        Frames(WebSocketContext::new(Role::Server, Some(config)))
    }

    /// Adds the lines that `input` completes to `inbox`, and the answers to pings to `output`.
    pub fn read(&mut self, input: &[u8], inbox: &mut LineBuffer, output: &mut Vec<u8>) -> Result<(), Hangup> {
        let mut buffers = Buffers { input, output };
        loop {
            let text = match self.0.read(&mut buffers) {
                Ok(message @ (Message::Text(_) | Message::Binary(_))) => message.into_data(),
                // As an empty line, it counts towards the sender's rate.
                Ok(_) => Default::default(),
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                Err(Error::Capacity(_)) => return Err(Hangup::LineTooLong),
                Err(_) => return Err(Hangup::Dropped),
            };
            inbox.push(text.strip_suffix(b"\n").unwrap_or(&text));
            inbox.push(b"\n");
        }
    }

    /// Each line becomes a message, without its ending.
    pub fn write(&mut self, lines: &[u8], output: &mut Vec<u8>) {
        let mut buffers = Buffers { input: &[], output };
        for line in String::from_utf8_lossy(lines).lines() {
            // This fails only once the peer has closed.
            let _ = self.0.write(&mut buffers, Message::text(line));
        }
    }

    pub fn say_goodbye(&mut self, output: &mut Vec<u8>) {
        let _ = self.0.close(&mut Buffers { input: &[], output }, None);
    }
}
