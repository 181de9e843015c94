//! A client's end of a WebSocket, from its request on. It does no I/O.

use std::io::{self, ErrorKind, Read, Write};

use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

use super::http::{END_OF_HEAD, Request};

/// Of the answer's head, and of a message.
const MAX_BYTES: usize = 64 << 10;

/// The library clears this much before every read, which a load pays for with each move.
const READ_BUFFER: usize = 512;

pub struct Frames {
    /// The request, and as much of its answer as has come.
    opening: Option<(Request, Vec<u8>)>,
    context: WebSocketContext,
}

impl Frames {
    pub fn open(host: &str, wire: &mut Vec<u8>) -> Self {
        let request = Request::socket(host);
        wire.extend(request.head().bytes());
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER).write_buffer_size(0);
        let config = config.max_message_size(Some(MAX_BYTES)).max_frame_size(Some(MAX_BYTES));
        Self { opening: Some((request, Vec::new())), context: WebSocketContext::new(Role::Client, Some(config)) }
    }

    pub fn is_open(&self) -> bool {
        self.opening.is_none()
    }

    /// One message, without the last line's ending.
    pub fn encode(&mut self, lines: &[u8], wire: &mut Vec<u8>) -> io::Result<()> {
        let text = str::from_utf8(lines).map_err(|_| io::Error::other("a WebSocket carries only UTF-8"))?;
        let message = Message::text(text.strip_suffix('\n').unwrap_or(text));
        self.context.write(&mut Ends { input: &[], output: wire }, message).map_err(io::Error::other)
    }

    pub fn decode(&mut self, input: &[u8], lines: &mut Vec<u8>, wire: &mut Vec<u8>) -> io::Result<()> {
        let Some((request, answer)) = &mut self.opening else { return self.read_messages(input, lines, wire) };
        answer.extend(input);
        let Some(end) = answer.windows(END_OF_HEAD.len()).position(|bytes| bytes == END_OF_HEAD) else {
            return if answer.len() > MAX_BYTES { Err(invalid("an endless HTTP answer".into())) } else { Ok(()) };
        };
        let messages = answer.split_off(end + END_OF_HEAD.len());
        let head = String::from_utf8_lossy(answer);
        if !request.is_granted_by(&head) {
            return Err(invalid(format!("no WebSocket, but {:?}", head.lines().next().unwrap_or_default())));
        }
        self.opening = None;
        self.read_messages(&messages, lines, wire)
    }

    fn read_messages(&mut self, input: &[u8], lines: &mut Vec<u8>, wire: &mut Vec<u8>) -> io::Result<()> {
        let mut ends = Ends { input, output: wire };
        loop {
            match self.context.read(&mut ends) {
                Ok(Message::Text(text)) if text.contains('\n') || text.ends_with('\r') => {
                    return Err(invalid(format!("a message with a line ending: {:?}", text.as_str())));
                }
                Ok(Message::Text(text)) => {
                    lines.extend_from_slice(text.as_bytes());
                    lines.push(b'\n');
                }
                Ok(Message::Binary(_)) => return Err(invalid("a binary message".into())),
                Ok(Message::Close(_)) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                Err(error) => return Err(invalid(error.to_string())),
            }
        }
    }
}

fn invalid(what: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, what)
}

/// Stands in for the socket.
struct Ends<'a> {
    input: &'a [u8],
    output: &'a mut Vec<u8>,
}

impl Read for Ends<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.input.read(buffer)? {
            0 => Err(ErrorKind::WouldBlock.into()),
            count => Ok(count),
        }
    }
}

impl Write for Ends<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
