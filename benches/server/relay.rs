//! The baseline: it pairs connections as they come, and sends whatever one says to both. No rules, nothing stored.

use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use socket2::{Domain, Socket, Type};

const LISTENER: Token = Token(usize::MAX);

pub fn run() -> io::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    socket.set_nonblocking(true)?;
    socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into())?;
    socket.listen(4096)?;
    let (mut listener, mut poll) = (TcpListener::from_std(socket.into()), Poll::new()?);
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    println!("{}", serde_json::json!({"port": listener.local_addr()?.port()}));

    let (mut streams, mut events, mut buffer) = (Vec::<TcpStream>::new(), Events::with_capacity(1024), [0; 4096]);
    loop {
        poll.poll(&mut events, None)?;
        for event in &events {
            if event.token() == LISTENER {
                while let Ok((mut stream, _)) = listener.accept() {
                    stream.set_nodelay(true)?;
                    poll.registry().register(&mut stream, Token(streams.len()), Interest::READABLE)?;
                    streams.push(stream);
                }
                continue;
            }
            let Token(from) = event.token();
            // A pair has one short line under way at a time, so one read takes it all.
            let count = match streams[from].read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => continue,
                read => read?,
            };
            [from, from ^ 1].into_iter().try_for_each(|to| streams[to].write_all(&buffer[..count]))?;
        }
    }
}
