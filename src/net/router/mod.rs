//! Asks the router to let callers from the internet in, on a thread of its own.

mod gateway;
mod leases;
mod pcp;
mod upnp;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use leases::Leases;
use mio::Waker;
use tokio::sync::watch;
use tokio::time::sleep;

use crate::wire::Reach;

/// How long the program's end may wait for the router.
const LAST_WORDS: Duration = Duration::from_secs(3);

/// Between two tries to remove a mapping.
const REMOVAL_RETRY: Duration = Duration::from_secs(3);

/// Where the game listens, and the page's port.
type Ports = (SocketAddr, Option<u16>);

#[derive(Clone, Copy, Default)]
struct Wish {
    /// Its reports carry this, so that none is taken for the answer to a later wish.
    number: u64,
    ports: Option<Ports>,
}

/// Dropping it removes the mappings, and waits a moment for that.
pub struct Mapper {
    wish: Wish,
    /// `None` only while it is dropped.
    wishes: Option<watch::Sender<Wish>>,
    reports: Receiver<(u64, Reach)>,
    awaited: Option<u64>,
}

impl Mapper {
    /// `waker` is woken for each report.
    pub fn start(waker: Arc<Waker>) -> io::Result<Mapper> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let ((wishes, wished), (sender, reports)) = (watch::channel(Wish::default()), mpsc::channel());
        let worker = Worker { leases: Leases::default(), reports: sender, waker };
        std::thread::Builder::new().name("router".into()).spawn(move || runtime.block_on(worker.run(wished)))?;
        Ok(Mapper { wish: Wish::default(), wishes: Some(wishes), reports, awaited: None })
    }

    /// With ports, each renewal is reported as `On` or `Failed`. With none, `Off` is, once the mappings are gone.
    pub fn ask(&mut self, ports: Option<Ports>) {
        self.wish = Wish { number: self.wish.number + 1, ports };
        self.awaited = Some(self.wish.number);
        self.wishes.iter().for_each(|wishes| _ = wishes.send(self.wish));
    }

    /// Removes the mappings, and reports nothing more.
    pub fn hang_up(&mut self) {
        self.ask(None);
        self.awaited = None;
    }

    pub fn next_report(&mut self) -> Option<Reach> {
        self.reports.try_iter().find(|(number, _)| Some(*number) == self.awaited).map(|(_, reach)| reach)
    }
}

impl Drop for Mapper {
    fn drop(&mut self) {
        self.wishes = None;
        let give_up = Instant::now() + LAST_WORDS;
        // The channel closes when the worker has ended.
        while self.reports.recv_timeout(give_up.saturating_duration_since(Instant::now())).is_ok() {}
    }
}

struct Worker {
    leases: Leases,
    reports: Sender<(u64, Reach)>,
    waker: Arc<Waker>,
}

impl Worker {
    async fn run(mut self, mut wishes: watch::Receiver<Wish>) {
        loop {
            let wish = *wishes.borrow_and_update();
            let changed = tokio::select! {
                changed = wishes.changed() => changed,
                () = self.fulfil(wish) => wishes.changed().await,
            };
            if changed.is_err() {
                return self.leases.remove().await;
            }
        }
    }

    /// It may be dropped at any `await`.
    async fn fulfil(&mut self, wish: Wish) {
        self.leases.remove().await;
        let Some(ports) = wish.ports else {
            while !self.leases.is_empty() {
                sleep(REMOVAL_RETRY).await;
                self.leases.remove().await;
            }
            return self.report(wish, Reach::Off);
        };
        loop {
            let mapping = self.leases.refresh(ports).await;
            self.report(wish, mapping.map_or_else(Reach::Failed, Reach::On));
            sleep(self.leases.time_to_refresh()).await;
        }
    }

    /// Neither call can fail while the owner is there to care.
    fn report(&self, wish: Wish, reach: Reach) {
        let _ = self.reports.send((wish.number, reach));
        let _ = self.waker.wake();
    }
}
