//! What stands between the lines and the socket. It does no I/O: bytes that are to be sent are added to `wire`.

use std::io::{self, BufRead, ErrorKind, Write};

use rustls::Connection;

use super::frames::Frames;
use super::tls;

pub enum Layer {
    Plain,
    Tls(Box<Connection>),
    WebSocket(Box<Frames>),
}

impl Layer {
    pub fn tls(mut connection: Connection, wire: &mut Vec<u8>) -> io::Result<Self> {
        connection.set_buffer_limit(None);
        flush(&mut connection, wire)?;
        Ok(Self::Tls(connection.into()))
    }

    pub fn websocket(host: &str, wire: &mut Vec<u8>) -> Self {
        Self::WebSocket(Frames::open(host, wire).into())
    }

    /// Whether its handshake is over.
    pub fn is_open(&self) -> bool {
        match self {
            Self::Plain => true,
            Self::Tls(connection) => !connection.is_handshaking(),
            Self::WebSocket(frames) => frames.is_open(),
        }
    }

    /// The fingerprint of the other end's key.
    pub fn key(&self) -> Option<String> {
        if let Self::Tls(connection) = self { tls::peer_fingerprint(connection) } else { None }
    }

    pub fn encode(&mut self, lines: &[u8], wire: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Plain => wire.write_all(lines),
            Self::Tls(connection) => connection.writer().write_all(lines).and_then(|()| flush(connection, wire)),
            Self::WebSocket(frames) => frames.encode(lines, wire),
        }
    }

    /// Fails with `UnexpectedEof` at the other end's goodbye, and with `InvalidData` at its mistake.
    /// `lines` has all that came before either.
    pub fn decode(&mut self, input: &[u8], lines: &mut Vec<u8>, wire: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Plain => lines.write_all(input),
            Self::Tls(connection) => decrypt(connection, input, lines).and(flush(connection, wire)),
            Self::WebSocket(frames) => frames.decode(input, lines, wire),
        }
    }
}

fn decrypt(connection: &mut Connection, mut input: &[u8], lines: &mut Vec<u8>) -> io::Result<()> {
    while !input.is_empty() {
        connection.read_tls(&mut input)?;
        let state = connection.process_new_packets();
        let mut reader = connection.reader();
        while let Ok(text @ [_, ..]) = reader.fill_buf() {
            let count = lines.write(text)?;
            reader.consume(count);
        }
        if state.map_err(|error| io::Error::new(ErrorKind::InvalidData, format!("TLS: {error}")))?.peer_has_closed() {
            return Err(ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(())
}

fn flush(connection: &mut Connection, wire: &mut Vec<u8>) -> io::Result<()> {
    while connection.wants_write() {
        connection.write_tls(wire)?;
    }
    Ok(())
}
