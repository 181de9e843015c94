//! Opens the load's connections. A link's token is its index.

use std::io::{self, ErrorKind};
use std::net::{self, IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use mio::net::TcpStream;
use mio::{Interest, Registry, Token};
use socket2::{Domain, Socket, Type};

use super::{Link, LoadError, PATIENCE};
use crate::transport::{Destination, Route, Transport};

pub struct Dialler {
    address: String,
    /// Whichever of the name's addresses answered first.
    found: Option<SocketAddr>,
    transport: Transport,
    key: Option<String>,
}

impl Dialler {
    pub fn new(address: &str, route: Route) -> Result<Dialler, LoadError> {
        let Destination { game, page, key } = route.destination(address).map_err(LoadError::Address)?;
        let address = page.filter(|_| route.transport == Transport::WebSocket).unwrap_or(game);
        Ok(Dialler { address, found: None, transport: route.transport, key })
    }

    /// Waits for the connection, so that the server accepts them in order.
    pub fn connect(&mut self, index: usize, registry: &Registry) -> Result<Link, LoadError> {
        let mut connect = || {
            let socket = match self.found {
                Some(found) => {
                    socket(found, index).and_then(|new| new.connect_timeout(&found.into(), PATIENCE).map(|()| new))?
                }
                None => net::TcpStream::connect(&self.address)?.into(),
            };
            self.found = socket.peer_addr()?.as_socket();
            let mut link = self.link(socket, index, Interest::READABLE, registry)?;
            link.flush().map(|()| link)
        };
        connect().map_err(|cause| LoadError::Connect { number: index + 1, address: self.address.clone(), cause })
    }

    /// Does not wait. The link's first event says how it went.
    pub fn redial(&self, index: usize, registry: &Registry) -> io::Result<Link> {
        let address = self.found.ok_or(ErrorKind::NotConnected)?;
        let socket = socket(address, index)?;
        socket.set_nonblocking(true)?;
        // "In progress" has no portable name, and a real failure comes again as an event or as silence.
        if let Some(refusal) =
            socket.connect(&address.into()).err().filter(|error| error.kind() == ErrorKind::ConnectionRefused)
        {
            return Err(refusal);
        }
        // Only on a WebSocket does the client speak first.
        let speaks_first = self.transport == Transport::WebSocket;
        self.link(
            socket,
            index,
            if speaks_first { Interest::READABLE | Interest::WRITABLE } else { Interest::READABLE },
            registry,
        )
    }

    fn link(&self, socket: Socket, index: usize, interest: Interest, registry: &Registry) -> io::Result<Link> {
        socket.set_tcp_nodelay(true)?;
        socket.set_nonblocking(true)?;
        let mut stream = TcpStream::from_std(socket.into());
        registry.register(&mut stream, Token(index), interest)?;
        let host = self.found.map(|found| found.to_string()).unwrap_or_default();
        Ok(Link::new(stream, self.transport, &host, self.key.as_deref()))
    }
}

/// Linux gives even ports to `connect` and odd ones to `bind`, and is very slow once either half is used up.
fn socket(to: SocketAddr, index: usize) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(to), Type::STREAM, None)?;
    if index % 2 == 1 {
        let any: IpAddr = if to.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
        socket.bind(&SocketAddr::new(any, 0).into())?;
    }
    // Frees the port at once on closing, for the next run.
    socket.set_linger(Some(Duration::ZERO))?;
    Ok(socket)
}
