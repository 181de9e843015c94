//! Connecting: the name is resolved on its own thread, and its addresses are tried in a staggered race.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Interest, Registry, Waker};

use super::WAKER;
use crate::wire::{Address, DialError};

/// The head start that each address gets before the next is tried as well.
const STAGGER: Duration = Duration::from_millis(250);

pub struct Dial {
    address: Address,
    resolving: Option<Receiver<Vec<SocketAddr>>>,
    untried: VecDeque<SocketAddr>,
    attempts: Vec<TcpStream>,
    next_attempt: Instant,
    give_up: Instant,
    was_refused: bool,
}

impl Dial {
    pub fn start(address: Address, give_up: Instant, waker: Arc<Waker>) -> Dial {
        let (sender, receiver) = mpsc::channel();
        let name = address.clone();
        std::thread::spawn(move || {
            let found = (name.host(), name.port()).to_socket_addrs().map(Vec::from_iter).unwrap_or_default();
            // Nobody listens if the player has quit meanwhile.
            let _ = sender.send(found);
            let _ = waker.wake();
        });
        Dial::awaiting(address, receiver, give_up)
    }

    fn awaiting(address: Address, found: Receiver<Vec<SocketAddr>>, give_up: Instant) -> Dial {
        let (untried, attempts) = Default::default();
        Dial { address, resolving: Some(found), untried, attempts, next_attempt: give_up, give_up, was_refused: false }
    }

    pub fn deadline(&self) -> Instant {
        if self.untried.is_empty() { self.give_up } else { self.next_attempt.min(self.give_up) }
    }

    /// `None` while it is still trying.
    pub fn advance(&mut self, registry: &Registry, now: Instant) -> Option<Result<TcpStream, DialError>> {
        if let Some(resolving) = &self.resolving {
            match resolving.try_recv() {
                Ok(found) if !found.is_empty() => (self.untried, self.resolving) = (found.into(), None),
                Err(_) if now < self.give_up => return None,
                _ => return Some(Err(DialError::UnknownHost(self.address.clone()))),
            }
        }
        for mut stream in std::mem::take(&mut self.attempts) {
            match (stream.take_error(), stream.peer_addr()) {
                (Ok(Some(error)) | Err(error), _) => self.note_failure(error.kind()),
                // Redialling a free port of this machine can, rarely, connect a socket to itself.
                (Ok(None), Ok(peer)) if stream.local_addr().is_ok_and(|own| own == peer) => self.was_refused = true,
                (Ok(None), Ok(_)) if registry.deregister(&mut stream).is_ok() => return Some(Ok(stream)),
                (Ok(None), _) => self.attempts.push(stream),
            }
        }
        while self.attempts.is_empty() || now >= self.next_attempt {
            let Some(address) = self.untried.pop_front() else { break };
            // Any event makes the poll look at every attempt, so they can share the waker's token.
            let watched = |mut stream| registry.register(&mut stream, WAKER, Interest::WRITABLE).map(|()| stream);
            match TcpStream::connect(address).and_then(watched) {
                Ok(stream) => {
                    self.attempts.push(stream);
                    self.next_attempt = now + STAGGER;
                }
                Err(error) => self.note_failure(error.kind()),
            }
        }
        let failure = if self.was_refused { DialError::Refused } else { DialError::Unanswered };
        (self.attempts.is_empty() || now >= self.give_up).then(|| Err(failure(self.address.clone())))
    }

    fn note_failure(&mut self, kind: ErrorKind) {
        self.was_refused |= kind == ErrorKind::ConnectionRefused;
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv6Addr, TcpListener};

    use super::*;
    use crate::net::Net;
    use crate::wire::LinkEvent;

    fn dial(found: Vec<SocketAddr>, patience: Duration) -> LinkEvent {
        let (sender, receiver) = mpsc::channel();
        sender.send(found).unwrap();
        let mut net = Net::new(0).unwrap();
        net.dial = Some(Dial::awaiting(name(), receiver, Instant::now() + patience));
        net.waker().wake().unwrap();
        std::iter::repeat_with(|| net.wait(None).map(|()| net.next_event()).unwrap()).flatten().next().unwrap()
    }

    fn name() -> Address {
        "den:1234".parse().unwrap()
    }

    #[test]
    fn a_listener_on_one_family_is_reached_whichever_comes_first() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let v4 = listener.local_addr().unwrap();
        let v6 = SocketAddr::new(Ipv6Addr::LOCALHOST.into(), v4.port());
        for found in [vec![v6, v4], vec![v4, v6]] {
            assert!(matches!(dial(found, Duration::from_secs(60)), LinkEvent::Dialled(_)));
        }
    }

    #[test]
    fn a_name_with_no_address_is_unknown() {
        assert_eq!(dial(vec![], Duration::from_secs(60)), LinkEvent::DialFailed(DialError::UnknownHost(name())));
    }

    /// Linux drops connection requests while a listener's queue is full, as a firewall would.
    #[cfg(target_os = "linux")]
    #[test]
    fn silence_ends_as_unanswered() {
        use socket2::{Domain, Socket, Type};

        let listener = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        listener.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
        listener.listen(0).unwrap();
        let address = listener.local_addr().unwrap().as_socket().unwrap();
        let _fills_the_queue = std::net::TcpStream::connect(address).unwrap();
        assert_eq!(
            dial(vec![address], Duration::from_millis(50)),
            LinkEvent::DialFailed(DialError::Unanswered(name()))
        );
    }
}
