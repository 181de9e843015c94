//! A blocking connection that can take on a layer while another thread reads it.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Layer;
use super::tls::{self, Key};
use crate::patience::poll;

/// The sending half. Dropping it ends the connection.
pub struct Channel(Shared);

/// The receiving half. A handshake goes on only while this is being read.
pub struct Incoming {
    stream: TcpStream,
    shared: Shared,
    decoded: VecDeque<u8>,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<State>>);

struct State {
    stream: TcpStream,
    layer: Layer,
    /// Why nothing more can be read.
    end: Option<io::Error>,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// A peer that has stopped reading shows that by not answering, so errors are dropped.
    fn put(&mut self, wire: &[u8]) {
        let _ = self.stream.write_all(wire);
    }
}

impl Channel {
    /// Begins in plain text. No write blocks for longer than `timeout`.
    pub fn new(stream: TcpStream, timeout: Duration) -> io::Result<(Self, Incoming)> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(timeout))?;
        let state = State { stream: stream.try_clone()?, layer: Layer::Plain, end: None };
        let shared = Shared(Arc::new(state.into()));
        Ok((Self(shared.clone()), Incoming { stream, shared, decoded: VecDeque::new() }))
    }

    pub fn write(&self, lines: &[u8]) {
        let (mut state, mut wire) = (self.0.lock(), Vec::new());
        if state.layer.encode(lines, &mut wire).is_ok() {
            state.put(&wire);
        }
    }

    /// Begins a client's handshake, once the referee has answered `secure`.
    pub fn call_tls(&self) -> io::Result<()> {
        self.add_layer(|wire| Layer::tls(tls::call()?, wire))
    }

    /// Answers `secure`, and is ready for the handshake before the client can begin it.
    pub(crate) fn answer_tls(&self, key: &Key) -> io::Result<()> {
        self.add_layer(|wire| wire.write_all(b"secure\n").and_then(|()| Layer::tls(key.answer()?, wire)))
    }

    pub(crate) fn open_websocket(&self, host: &str) -> io::Result<()> {
        self.add_layer(|wire| Ok(Layer::websocket(host, wire)))
    }

    fn add_layer(&self, begin: impl FnOnce(&mut Vec<u8>) -> io::Result<Layer>) -> io::Result<()> {
        let (mut state, mut wire) = (self.0.lock(), Vec::new());
        state.layer = begin(&mut wire)?;
        state.put(&wire);
        Ok(())
    }

    /// Waits for the handshake to end, or says what happened in its place.
    pub fn await_open(&self, deadline: Instant) -> Result<(), String> {
        let outcome = poll(deadline, || {
            let state = self.0.lock();
            if state.layer.is_open() { Some(Ok(())) } else { state.end.as_ref().map(|end| Err(end.to_string())) }
        });
        outcome.unwrap_or_else(|| Err("no answer in time".into()))
    }

    /// The fingerprint of the referee's key.
    pub fn key(&self) -> Option<String> {
        self.0.lock().layer.key()
    }

    /// What the other end got wrong in TLS or on the WebSocket, if that ended the connection.
    pub(crate) fn fault(&self) -> Option<String> {
        self.0.lock().end.as_ref().filter(|end| end.kind() == ErrorKind::InvalidData).map(io::Error::to_string)
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        let _ = self.0.lock().stream.shutdown(Shutdown::Both);
    }
}

impl Read for Incoming {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut input = [0; 4096];
        while self.decoded.is_empty() && self.shared.lock().end.is_none() {
            let read = self.stream.read(&mut input);
            let (mut state, mut lines, mut wire) = (self.shared.lock(), Vec::new(), Vec::new());
            state.end = match read {
                Ok(0) => Some(io::Error::other("the connection closed")),
                Ok(count) => state.layer.decode(&input[..count], &mut lines, &mut wire).err(),
                Err(error) => Some(error).filter(|error| error.kind() != ErrorKind::Interrupted),
            };
            state.put(&wire);
            self.decoded.extend(lines);
        }
        self.decoded.read(buffer)
    }
}
