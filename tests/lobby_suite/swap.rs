//! Stands in front of one of the real server's ports, and exchanges some bytes for others. It knows no lines, so it
//! serves where TLS or a WebSocket is in the way.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::thread;

use crate::support::Peer;

/// The bytes must come in one read, as one short write does on loopback.
#[derive(Clone, Copy)]
pub enum Swap {
    /// The server hears the second bytes in place of the first.
    Hears(&'static [u8], &'static [u8]),
    Says(&'static [u8], &'static [u8]),
    /// The same as `Hears`, and then the server hears no more of that connection.
    CutsAt(&'static [u8], &'static [u8]),
}

/// Returns the port that stands in for `port`.
pub fn before(port: u16, swap: Swap) -> u16 {
    let (listener, _) = Peer::listener();
    let own_port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let Ok(server) = TcpStream::connect(("127.0.0.1", port)) else { continue };
            let is_outward = matches!(swap, Swap::Says(..));
            carry(&client, &server, Some(swap).filter(|_| !is_outward));
            carry(&server, &client, Some(swap).filter(|_| is_outward));
        }
    });
    own_port
}

fn carry(from: &TcpStream, to: &TcpStream, swap: Option<Swap>) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let (mut buffer, mut is_deaf) = (vec![0; 1 << 16], false);
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let mut bytes = if is_deaf { Vec::new() } else { buffer[..count].to_vec() };
            let find = |old: &[u8]| bytes.windows(old.len()).position(|window| window == old);
            match swap {
                Some(Swap::Hears(old, new) | Swap::Says(old, new)) => {
                    if let Some(at) = find(old) {
                        bytes = [&bytes[..at], new, &bytes[at + old.len()..]].concat();
                    }
                }
                Some(Swap::CutsAt(old, new)) => {
                    if let Some(at) = find(old) {
                        (bytes, is_deaf) = ([&bytes[..at], new].concat(), true);
                    }
                }
                None => {}
            }
            let _ = to.write_all(&bytes);
        }
        let _ = to.shutdown(Shutdown::Write);
    });
}
