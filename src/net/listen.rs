//! Listening, and the addresses at which others can reach this machine.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use mio::Interest;
use mio::net::TcpListener;
use socket2::{Domain, Socket, Type};

use super::{LISTENER, Net};

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error("Port {0} is already in use: close the program that has it, or choose another port.")]
    InUse(u16),
    #[error("Cannot listen on {0}: {1}.")]
    Other(SocketAddr, io::Error),
}

impl Net {
    /// Listens on `bind`, or on every address of both families. Returns where, with the port that 0 became.
    pub fn listen(&mut self, bind: Option<IpAddr>, port: u16) -> Result<SocketAddr, ListenError> {
        let has_ipv6 = || Socket::new(Domain::IPV6, Type::STREAM, None).is_ok();
        let any = || if has_ipv6() { Ipv6Addr::UNSPECIFIED.into() } else { Ipv4Addr::UNSPECIFIED.into() };
        let address = SocketAddr::new(bind.unwrap_or_else(any), port);
        self.open_listener(address).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => ListenError::InUse(port),
            _ => ListenError::Other(address, error),
        })
    }

    fn open_listener(&mut self, address: SocketAddr) -> io::Result<SocketAddr> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // Lets a host listen again at once. On Windows it would let it share a port that is in use.
        socket.set_reuse_address(!cfg!(windows))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(4096)?;
        let mut listener = TcpListener::from_std(socket.into());
        self.poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        self.listener.insert(listener).local_addr()
    }
}

/// What to tell someone who should connect to `listening`, the likeliest first.
pub fn own_addresses(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|found| !found.is_loopback() && !found.is_link_local());
    interfaces.retain(|found| listening.is_ipv6() || found.ip().is_ipv4());
    interfaces.sort_by_key(|found| (!found.is_oper_up(), found.ip().is_ipv6(), found.index));
    let mut addresses: Vec<IpAddr> = interfaces.iter().map(if_addrs::Interface::ip).take(3).collect();
    if addresses.is_empty() {
        addresses.push(Ipv4Addr::LOCALHOST.into());
    }
    addresses.into_iter().map(|ip| SocketAddr::new(ip, listening.port())).collect()
}
