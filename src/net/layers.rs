//! What lies between a link's lines and its socket's bytes: nothing, TLS, WebSocket, or both. It does no I/O.

use super::frames::Frames;
use super::tls::Tls;
use crate::wire::{Hangup, LineBuffer};

/// What an idle link keeps of a buffer.
const KEPT: usize = 128;

#[derive(Default)]
pub struct Layers {
    pub tls: Option<Box<Tls>>,
    pub frames: Option<Box<Frames>>,
    pub inbox: LineBuffer,
    /// Output that is yet to be encrypted. It gathers, so that a round's lines share a record.
    unsealed: Vec<u8>,
    /// Output as it goes to the socket.
    wire: Vec<u8>,
}

impl Layers {
    /// The lines before an error are in the inbox.
    pub fn take_in(&mut self, bytes: &[u8]) -> Result<(), Hangup> {
        let Some(tls) = &mut self.tls else { return self.take_plain(bytes) };
        let mut plain = Vec::new();
        let opened = tls.open(bytes, &mut plain).map_err(|_| Hangup::Dropped);
        tls.seal(&[], &mut self.wire);
        self.take_plain(&plain).and(opened)
    }

    pub fn take_plain(&mut self, bytes: &[u8]) -> Result<(), Hangup> {
        let output = if self.tls.is_some() { &mut self.unsealed } else { &mut self.wire };
        match &mut self.frames {
            Some(frames) => return frames.read(bytes, &mut self.inbox, output),
            None => self.inbox.push(bytes),
        }
        Ok(())
    }

    pub fn queue(&mut self, lines: &[u8]) {
        let output = if self.tls.is_some() { &mut self.unsealed } else { &mut self.wire };
        match &mut self.frames {
            Some(frames) => frames.write(lines, output),
            None => output.extend_from_slice(lines),
        }
    }

    pub fn unsent(&self) -> usize {
        self.unsealed.len() + self.wire.len()
    }

    /// What to write to the socket, and then to drain.
    pub fn output(&mut self) -> &mut Vec<u8> {
        if let Some(tls) = &mut self.tls {
            tls.seal(&self.unsealed, &mut self.wire);
            self.unsealed.clear();
        }
        &mut self.wire
    }

    pub fn shrink(&mut self) {
        self.unsealed.shrink_to(KEPT);
        self.wire.shrink_to(KEPT);
    }

    pub fn say_goodbye(&mut self) {
        if let Some(frames) = &mut self.frames {
            frames.say_goodbye(if self.tls.is_some() { &mut self.unsealed } else { &mut self.wire });
        }
        self.output();
        if let Some(tls) = &mut self.tls {
            tls.say_goodbye();
            tls.seal(&[], &mut self.wire);
        }
    }
}
