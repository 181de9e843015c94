//! Listening, also when the process has run out of descriptors.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Registry, Token};
use socket2::{Domain, Socket, Type};

use super::interfaces::on_own_link;
use crate::wire::MAX_LINE;

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error("Port {0} is already in use: close the program that has it, or choose another port.")]
    InUse(u16),
    #[error("Cannot listen on {0}: {1}.")]
    Other(SocketAddr, io::Error),
}

pub enum Call {
    Taken(TcpStream, IpAddr),
    /// The caller got the last line, for this reason.
    TurnedAway(io::Error),
}

pub struct Listener {
    socket: TcpListener,
    /// Only holds a descriptor, to be given up for a caller who would otherwise wait in the queue with no word.
    spare: Option<Socket>,
}

impl Listener {
    pub fn open(
        bind: Option<IpAddr>,
        port: u16,
        registry: &Registry,
        token: Token,
    ) -> Result<(Listener, SocketAddr), ListenError> {
        let has_ipv6 = || Socket::new(Domain::IPV6, Type::STREAM, None).is_ok();
        let any = || if has_ipv6() { Ipv6Addr::UNSPECIFIED.into() } else { Ipv4Addr::UNSPECIFIED.into() };
        let address = on_own_link(bind.unwrap_or_else(any), port);
        let open = || {
            let mut socket = bound(address)?;
            registry.register(&mut socket, token, Interest::READABLE)?;
            let listening = socket.local_addr()?;
            Ok((Listener { socket, spare: spare() }, listening))
        };
        open().map_err(|error: io::Error| match error.kind() {
            ErrorKind::AddrInUse => ListenError::InUse(port),
            _ => ListenError::Other(address, error),
        })
    }

    pub fn accept(&mut self, last_line: &[u8]) -> io::Result<Call> {
        self.spare = self.spare.take().or_else(spare);
        match self.socket.accept() {
            Ok((stream, peer)) => Ok(Call::Taken(stream, peer.ip())),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::ConnectionAborted) => Err(error),
            Err(cause) => {
                self.spare = None;
                let told = self.socket.accept().map(|(stream, _)| turn_away(stream, last_line));
                self.spare = spare();
                told.map(|()| Call::TurnedAway(cause))
            }
        }
    }
}

fn bound(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Lets a host listen again at once. On Windows it would let it share a port that is in use.
    socket.set_reuse_address(!cfg!(windows))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    Ok(TcpListener::from_std(socket.into()))
}

fn spare() -> Option<Socket> {
    Socket::new(Domain::IPV4, Type::STREAM, None).ok()
}

/// A caller who has gone already needs no answer, so failures do not matter.
fn turn_away(mut stream: TcpStream, last_line: &[u8]) {
    let _ = stream.write_all(last_line);
    // Closing on unread input would reset the link and lose the line.
    let _ = stream.read(&mut [0; MAX_LINE]);
}
