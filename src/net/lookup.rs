//! Host names. The system's lookup blocks and cannot be cancelled, so each runs on a thread, and the threads are counted.

use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, OnceLock};

use dns_lookup::{AddrInfoHints, LookupErrorKind, SockType};
use mio::Waker;

/// A further name waits until one of these has ended.
pub const MAX_THREADS: usize = 4;

#[derive(Clone)]
pub enum Answer {
    /// With port 0.
    Found(Vec<SocketAddr>),
    Unknown,
    NoResolver,
}

pub type Ask = Arc<dyn Fn(&str) -> Answer + Send + Sync>;

pub fn ask_the_system(host: &str) -> Answer {
    let hints = AddrInfoHints { socktype: SockType::Stream.into(), ..AddrInfoHints::default() };
    match dns_lookup::getaddrinfo(Some(host), None, Some(hints)).map_err(|error| error.kind()) {
        Ok(found) => Answer::Found(found.flatten().map(|info| info.sockaddr).collect()),
        Err(LookupErrorKind::Again | LookupErrorKind::Fail | LookupErrorKind::System) => Answer::NoResolver,
        Err(_) => Answer::Unknown,
    }
}

struct Lookup {
    host: String,
    answer: Arc<OnceLock<Answer>>,
}

pub struct Resolver {
    waker: Arc<Waker>,
    ask: Ask,
    /// They outlive the dial that began them, so that the next dial of the same name need not start again.
    lookups: Vec<Lookup>,
}

impl Resolver {
    pub fn new(waker: Arc<Waker>, ask: Ask) -> Resolver {
        Resolver { waker, ask, lookups: Vec::new() }
    }

    /// Drops the answers that nobody came back for, which may be out of date.
    pub fn forget_answers(&mut self) {
        self.lookups.retain(|lookup| lookup.answer.get().is_none());
    }

    /// `None` means: ask again after the next wake.
    pub fn answer(&mut self, host: &str) -> Option<Answer> {
        if let Ok(ip) = host.parse::<IpAddr>() {
            return Some(Answer::Found(vec![SocketAddr::new(ip, 0)]));
        }
        if let Some(lookup) = self.lookups.iter().find(|lookup| lookup.host == host) {
            return lookup.answer.get().cloned();
        }
        self.forget_answers();
        if self.lookups.len() < MAX_THREADS {
            self.start(host.into());
        }
        None
    }

    fn start(&mut self, host: String) {
        let answer = Arc::new(OnceLock::new());
        self.lookups.push(Lookup { host: host.clone(), answer: answer.clone() });
        let (ask, waker) = (self.ask.clone(), self.waker.clone());
        std::thread::spawn(move || {
            answer.get_or_init(|| ask(&host));
            // Nobody listens if the player has quit meanwhile.
            let _ = waker.wake();
        });
    }
}
