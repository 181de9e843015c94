//! A mock router. It passes callers on by copying bytes, so it needs no NAT in the kernel.

mod pcp;
mod upnp;

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;

use crate::PATIENCE;
use crate::home_network::{HOST, OUTSIDE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Pcp,
    NatPmp,
    Upnp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mood {
    #[default]
    Willing,
    Refusing,
    Silent,
    /// Its answers are rubbish, and by UPnP they never end.
    Babbling,
    /// By UPnP it takes only leases without an end.
    Permanent,
    /// By UPnP it names another machine as the place for requests.
    Misleading,
}

#[derive(Debug, Default)]
pub struct State {
    pub mood: Mood,
    pub address: &'static str,
    /// Outside ports that another machine has.
    pub taken: Vec<u16>,
    /// By inside port.
    pub mappings: BTreeMap<u16, Entry>,
    pub requests: usize,
}

#[derive(Debug)]
pub struct Entry {
    pub outside: u16,
    pub asked_seconds: u32,
    pub renewals: usize,
}

#[derive(Clone, Default)]
pub struct Gateway(Arc<(Mutex<State>, Condvar)>);

impl Gateway {
    pub fn start(protocol: Protocol) -> Gateway {
        let gateway = Gateway::default();
        gateway.state().address = OUTSIDE[0];
        gateway.also(protocol);
        gateway
    }

    pub fn also(&self, protocol: Protocol) {
        if protocol == Protocol::Upnp { upnp::start(self.clone()) } else { pcp::start(self.clone(), protocol) }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.0.lock().unwrap()
    }

    pub fn wait_until(&self, is_done: impl Fn(&State) -> bool) {
        let (state, _) = self.0.1.wait_timeout_while(self.state(), PATIENCE, |state| !is_done(state)).unwrap();
        assert!(is_done(&state), "{state:#?}");
    }

    fn handle<T>(&self, request: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state();
        state.requests += 1;
        self.0.1.notify_all();
        request(&mut state)
    }

    /// Opens the outside ports of the mappings that there are now.
    pub fn forward(&self) {
        let state = self.state();
        for (&inside, entry) in &state.mappings {
            let listener = TcpListener::bind((state.address, entry.outside)).unwrap();
            thread::spawn(move || listener.incoming().try_for_each(|caller| pass_on(caller?, inside)));
        }
    }
}

impl State {
    fn ip(&self) -> Ipv4Addr {
        self.address.parse().unwrap()
    }

    fn map(&mut self, inside: u16, outside: u16, asked_seconds: u32) -> u16 {
        let entry = self.mappings.entry(inside).and_modify(|entry| entry.renewals += 1);
        entry.or_insert(Entry { outside, asked_seconds, renewals: 0 }).outside
    }
}

fn pass_on(caller: TcpStream, inside: u16) -> io::Result<()> {
    let host = TcpStream::connect((HOST, inside))?;
    for (mut from, mut to) in [(caller.try_clone()?, host.try_clone()?), (host, caller)] {
        thread::spawn(move || io::copy(&mut from, &mut to).and_then(|_| to.shutdown(Shutdown::Write)));
    }
    Ok(())
}
