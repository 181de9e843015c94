//! Runs a `Service` on sockets, with its journal. It decides nothing.

mod committer;
mod workers;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use committer::Committer;
use workers::Workers;

use crate::lobby::{Lobby, Service, Task};
use crate::net::Net;
use crate::store::StoreError;
use crate::store::journal::Journal;

pub struct Server {
    net: Net,
    service: Service,
    committer: Committer,
    workers: Workers,
    stop: &'static AtomicBool,
}

impl Server {
    /// It will serve until `stop` is set and the net is woken.
    pub fn new(net: Net, journal: Journal, lobby: Lobby, stop: &'static AtomicBool) -> Server {
        let (committer, workers) = (Committer::spawn(journal, net.waker(), stop), Workers::new(net.waker()));
        Server { net, service: Service::new(lobby), committer, workers, stop }
    }

    /// Stores what the lobby starts with, a new club's invite above all, before anyone is told of it.
    pub fn settle(&mut self) -> Result<(), StoreError> {
        self.service.handle_timeout(Instant::now());
        self.send_out();
        self.wait_for_the_disk()
    }

    /// If a commit fails, nothing that waited on it is sent.
    pub fn run(mut self) -> anyhow::Result<()> {
        while !self.stop.load(Ordering::Relaxed) {
            self.net.wait(self.service.deadline())?;
            if let Some(recalled) = self.committer.poll() {
                self.service.handle_committed(recalled?, Instant::now());
                self.send_out();
            }
            while let Some(finished) = self.workers.poll() {
                self.service.handle_finished(finished, Instant::now());
            }
            self.take_events()?;
            self.service.handle_timeout(Instant::now());
            self.send_out();
        }
        self.wait_for_the_disk()?;
        self.net.shut_down()?;
        self.committer.finish();
        Ok(())
    }

    fn take_events(&mut self) -> Result<(), StoreError> {
        let now = Instant::now();
        while let Some(event) = self.net.next_event() {
            self.service.handle_link(event, now);
            self.do_tasks();
            if self.service.is_backed_up() {
                self.service.handle_timeout(Instant::now());
                self.send_out();
                self.wait_for_the_disk()?;
            }
        }
        Ok(())
    }

    fn wait_for_the_disk(&mut self) -> Result<(), StoreError> {
        while self.service.is_committing() {
            let recalled = self.committer.wait()?;
            self.service.handle_committed(recalled, Instant::now());
            self.send_out();
        }
        Ok(())
    }

    fn send_out(&mut self) {
        self.do_tasks();
        self.net.flush();
    }

    fn do_tasks(&mut self) {
        while let Some(task) = self.service.poll_task() {
            match task {
                Task::Send(link, bytes) => self.net.send(link, bytes),
                Task::Secure(link) => self.net.answer_securely(link),
                Task::Close(link) => self.net.close(link),
                Task::Pause(link, until) => self.net.pause(link, until),
                Task::Resume(link) => self.net.resume(link),
                Task::Commit(commit) => self.committer.submit(*commit),
                Task::Work(job) => self.workers.submit(job),
            }
        }
    }
}
