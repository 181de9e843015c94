//! How other threads reach the window, and how the window keeps off the disk.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::JoinHandle;

use slint::ComponentHandle;

use super::shell::Shell;
use super::ui::{App, Screen};

/// A sender waits when the window is this far behind, so that a flooding peer cannot fill the memory.
const BACKLOG: usize = 64;

pub type Letter = Box<dyn FnOnce(&mut Shell) + Send>;

#[derive(Clone)]
pub struct Mailer {
    letters: SyncSender<Letter>,
    ui: slint::Weak<App>,
}

pub fn channel(ui: &App) -> (Mailer, Receiver<Letter>) {
    let (letters, mailbox) = mpsc::sync_channel(BACKLOG);
    (Mailer { letters, ui: ui.as_weak() }, mailbox)
}

impl Mailer {
    /// Runs `letter` on the window's thread, unless the window has closed. Not to be called from that thread.
    pub fn post(&self, letter: impl FnOnce(&mut Shell) + Send + 'static) {
        if self.letters.send(Box::new(letter)).is_ok() {
            let _ = self.ui.upgrade_in_event_loop(|ui| ui.global::<Screen>().invoke_wake());
        }
    }
}

/// One thread that reads and writes files, in the order asked.
pub struct Disk {
    jobs: Sender<Box<dyn FnOnce() + Send>>,
    mailer: Mailer,
    thread: JoinHandle<()>,
}

impl Disk {
    pub fn spawn(mailer: Mailer) -> Disk {
        let (jobs, queue) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        Disk { jobs, mailer, thread: std::thread::spawn(move || queue.into_iter().for_each(|job| job())) }
    }

    /// Does `work` on the disk's thread, and then `then` on the window's.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Shell, T) + Send + 'static,
    ) {
        let mailer = self.mailer.clone();
        let _ = self.jobs.send(Box::new(move || {
            let result = work();
            mailer.post(move |shell| then(shell, result));
        }));
    }

    pub fn finish(self) {
        drop(self.jobs);
        let _ = self.thread.join();
    }
}
