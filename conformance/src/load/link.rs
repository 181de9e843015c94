//! One connection of the load.

use std::fmt;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{self, IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use mio::net::TcpStream;
use mio::{Interest, Registry, Token};
use socket2::{Domain, Socket, Type};

use super::{LoadError, PATIENCE};

/// The most that one connection may have sent and we have not dealt with.
const MAX_UNREAD: usize = 16 << 20;

pub struct Link {
    stream: TcpStream,
    /// What follows the last whole line.
    partial: Vec<u8>,
}

impl Link {
    /// One after another, so that the server accepts them in this order. A link's token is its index.
    pub fn open_many(address: &str, count: usize, registry: &Registry) -> Result<Vec<Link>, LoadError> {
        let mut found: Option<SocketAddr> = None;
        let mut open = |index| {
            let stream = match found {
                Some(found) => connect(found, index % 2 == 1),
                None => net::TcpStream::connect(address),
            }?;
            found = Some(stream.peer_addr()?);
            stream.set_nodelay(true)?;
            stream.set_nonblocking(true)?;
            let mut stream = TcpStream::from_std(stream);
            registry.register(&mut stream, Token(index), Interest::READABLE)?;
            Ok(Link { stream, partial: Vec::new() })
        };
        let failed = |index: usize, cause| LoadError::Connect { number: index + 1, address: address.into(), cause };
        (0..count).map(|index| open(index).map_err(|cause| failed(index, cause))).collect()
    }

    /// A link has one short request out at a time, which always fits the socket's buffer.
    pub fn send(&mut self, lines: fmt::Arguments) -> io::Result<()> {
        self.stream.write_all(format!("{lines}\n").as_bytes())
    }

    /// The whole lines that have arrived. The server's last words go into the error if it `has_closed`.
    pub fn receive(&mut self, buffer: &mut [u8], has_closed: bool) -> io::Result<String> {
        while self.partial.len() < MAX_UNREAD {
            let count = match self.stream.read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
                read => read?,
            };
            self.partial.extend_from_slice(&buffer[..count]);
            // A short read emptied the socket. Only Windows needs to hear `WouldBlock` before its next event.
            if count == 0 || count < buffer.len() && !cfg!(windows) {
                let end = self.partial.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
                let rest = self.partial.split_off(end);
                let lines = String::from_utf8(std::mem::replace(&mut self.partial, rest)).map_err(io::Error::other)?;
                return match lines.lines().last() {
                    _ if !has_closed => Ok(lines),
                    Some(last) => Err(io::Error::other(format!("the server closed it after {last:?}"))),
                    None => Err(io::Error::other("the server closed it")),
                };
            }
        }
        Err(io::Error::other("the server sent a flood"))
    }
}

/// Linux gives even ports to `connect` and odd ones to `bind`, and is very slow once either half is used up.
fn connect(address: SocketAddr, binds_first: bool) -> io::Result<net::TcpStream> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if binds_first {
        let any: IpAddr = if address.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
        socket.bind(&SocketAddr::new(any, 0).into())?;
    }
    // Frees the port at once on closing, for the next run.
    socket.set_linger(Some(Duration::ZERO))?;
    socket.connect_timeout(&address.into(), PATIENCE)?;
    Ok(socket.into())
}
