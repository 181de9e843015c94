//! The mock router's PCP (RFC 6887) and NAT-PMP (RFC 6886). It speaks one, and refuses the other's version.

use std::net::UdpSocket;

use super::{Gateway, Mood, Protocol, State};
use crate::home_network::ROUTER;

/// Short, so that a renewal comes soon.
const GRANTED_SECONDS: u32 = 4;

const UNSUPPORTED_VERSION: u8 = 1;
const NOT_AUTHORIZED: u8 = 2;

pub fn start(gateway: Gateway, protocol: Protocol) {
    let socket = UdpSocket::bind((ROUTER, 5351)).unwrap();
    std::thread::spawn(move || {
        let mut buffer = [0; 1100];
        while let Ok((length, client)) = socket.recv_from(&mut buffer) {
            if let Some(answer) = gateway.handle(|state| answer(state, protocol, &buffer[..length])) {
                socket.send_to(&answer, client).unwrap();
            }
        }
    });
}

fn answer(state: &mut State, protocol: Protocol, request: &[u8]) -> Option<Vec<u8>> {
    let (version, operation) = (request[0], request[1] | 0x80);
    Some(match (state.mood, protocol, version) {
        (Mood::Silent, ..) => return None,
        (Mood::Babbling, ..) => vec![0xff; 1400],
        (_, Protocol::Pcp, 2) => pcp(state, request),
        (_, Protocol::Pcp, _) => [&[2, operation, 0, UNSUPPORTED_VERSION][..], &[0; 20]].concat(),
        (_, _, 0) => nat_pmp(state, request),
        _ => vec![0, operation, 0, UNSUPPORTED_VERSION, 0, 0, 0, 0],
    })
}

fn pcp(state: &mut State, request: &[u8]) -> Vec<u8> {
    let (result, outside, seconds) = map(state, &request[40..44], &request[4..8]);
    let address = state.ip().to_ipv6_mapped().octets();
    [&[2, 0x81, 0, result][..], &seconds, &[0; 16], &request[24..42], &outside, &address].concat()
}

fn nat_pmp(state: &mut State, request: &[u8]) -> Vec<u8> {
    if request[1] == 0 {
        return [[0, 0x80, 0, 0], [0; 4], state.ip().octets()].concat();
    }
    let (result, outside, seconds) = map(state, &request[4..8], &request[8..12]);
    [&[0, request[1] | 0x80, 0, result][..], &[0; 4], &request[4..6], &outside, &seconds].concat()
}

/// Takes the inside and outside ports and a lifetime. Returns the result, the outside port and the lifetime.
fn map(state: &mut State, ports: &[u8], seconds: &[u8]) -> (u8, [u8; 2], [u8; 4]) {
    let [inside, wanted] = [0, 2].map(|at| u16::from_be_bytes([ports[at], ports[at + 1]]));
    match u32::from_be_bytes(seconds.try_into().unwrap()) {
        0 => {
            state.mappings.remove(&inside);
            (0, [0; 2], [0; 4])
        }
        _ if state.mood == Mood::Refusing => (NOT_AUTHORIZED, [0; 2], [0; 4]),
        seconds => {
            let free = if state.taken.contains(&wanted) { wanted + 10_000 } else { wanted };
            (0, state.map(inside, free, seconds).to_be_bytes(), GRANTED_SECONDS.to_be_bytes())
        }
    }
}
