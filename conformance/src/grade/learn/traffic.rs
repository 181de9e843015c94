//! The connection between two copies, seen from outside: the kit changes nothing about it.

use std::collections::HashMap;
use std::io::Read;

use etherparse::{SlicedPacket, TransportSlice};
use procfs::net::{TcpNetEntry, TcpState};
use socket2::{Domain, Protocol, Socket, Type};

use crate::classic::board::Role;
use crate::transcript::printable;

pub const PORT: u16 = 1234;
const EVERY_PROTOCOL: u16 = 3;
const MOST_BYTES: usize = 1 << 20;
const MOST_PACKETS_AT_ONCE: usize = 10_000;
const SHOWN_AT_EACH_END: usize = 30;

pub struct Sockets(Vec<TcpNetEntry>);

pub fn sockets() -> Sockets {
    Sockets([procfs::net::tcp(), procfs::net::tcp6()].into_iter().flatten().flatten().collect())
}

impl Sockets {
    pub fn listening(&self) -> Vec<u16> {
        self.0
            .iter()
            .filter(|socket| socket.state == TcpState::Listen)
            .map(|socket| socket.local_address.port())
            .collect()
    }

    /// Whether both ends of a connection to the game's port are open.
    pub fn are_connected(&self) -> bool {
        let open = || self.0.iter().filter(|socket| socket.state == TcpState::Established);
        open().any(|socket| socket.local_address.port() == PORT)
            && open().any(|socket| socket.remote_address.port() == PORT)
    }
}

#[derive(Clone, Default)]
pub struct Traffic {
    pieces: Vec<(Role, Vec<u8>)>,
    bytes: usize,
}

impl Traffic {
    pub fn add(&mut self, from: Role, bytes: &[u8]) {
        self.bytes += bytes.len();
        if self.bytes <= MOST_BYTES {
            self.pieces.push((from, bytes.to_vec()));
        }
    }

    /// A place to read on from later.
    pub fn end(&self) -> usize {
        self.pieces.len()
    }

    pub fn said_since(&self, start: usize, speaker: Role) -> String {
        let pieces = self.pieces[start..].iter().filter(|(from, _)| *from == speaker);
        String::from_utf8_lossy(&pieces.flat_map(|(_, bytes)| bytes).copied().collect::<Vec<_>>()).into_owned()
    }

    /// Its start and its end, for a report.
    pub fn excerpt(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for turn in self.pieces.chunk_by(|a, b| a.0 == b.0) {
            let bytes: Vec<_> = turn.iter().flat_map(|(_, bytes)| bytes).copied().collect();
            lines.extend(
                String::from_utf8_lossy(&bytes).lines().map(|line| format!("{}: {}", turn[0].0, printable(line))),
            );
        }
        let middle = SHOWN_AT_EACH_END..lines.len().saturating_sub(SHOWN_AT_EACH_END);
        if !middle.is_empty() {
            lines.splice(middle.clone(), [format!("({} more lines)", middle.len())]);
        }
        lines
    }
}

pub struct Tap {
    /// There is none without the right to open one, which the sandbox gives.
    socket: Option<Socket>,
    /// The sequence number that comes next, by source and destination port. Loopback shows each packet twice.
    expected: HashMap<(u16, u16), u32>,
    traffic: Traffic,
    /// Other ports that a connection was tried to.
    pub dialled: Vec<u16>,
}

impl Tap {
    pub fn open() -> Self {
        let protocol = Protocol::from(i32::from(EVERY_PROTOCOL.to_be()));
        let socket = Socket::new(Domain::PACKET, Type::DGRAM.nonblocking(), Some(protocol)).ok();
        Self { socket, expected: HashMap::new(), traffic: Traffic::default(), dialled: Vec::new() }
    }

    pub fn works(&self) -> bool {
        self.socket.is_some()
    }

    /// All that has been sent so far.
    pub fn traffic(&mut self) -> &Traffic {
        let mut packet = vec![0; 1 << 16];
        for _ in 0..MOST_PACKETS_AT_ONCE {
            match self.socket.as_mut().map(|socket| socket.read(&mut packet)) {
                Some(Ok(length)) => self.take(&packet[..length]),
                _ => break,
            }
        }
        &self.traffic
    }

    fn take(&mut self, packet: &[u8]) {
        let Ok(SlicedPacket { transport: Some(TransportSlice::Tcp(segment)), .. }) = SlicedPacket::from_ip(packet)
        else {
            return;
        };
        let ports = (segment.source_port(), segment.destination_port());
        let from = match ports {
            (PORT, _) => Role::Server,
            (_, PORT) => Role::Client,
            (_, other) => {
                if segment.syn() && !segment.ack() && self.dialled.is_empty() {
                    self.dialled.push(other);
                }
                return;
            }
        };
        let (payload, number) = (segment.payload(), segment.sequence_number());
        if payload.is_empty() {
            return;
        }
        let expected = self.expected.entry(ports).or_insert(number);
        if number.wrapping_sub(*expected).cast_signed() >= 0 {
            *expected = number.wrapping_add(payload.len() as u32);
            self.traffic.add(from, payload);
        }
    }
}
