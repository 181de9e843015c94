//! The network thread: it runs one session on sockets and timers, with the computer's thinking and saving beside it.

mod announcing;
mod bot;
mod keeper;
mod launch;
mod runner;
mod thinker;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

pub use launch::Launch;
use mio::Waker;

use crate::engine::Level;
use crate::net::{DEFAULT_MAX_UNSENT, Net};
use crate::session::{Closure, Command, Event};

/// Commands that may wait their turn. A console's input is read no further ahead than this.
const TYPE_AHEAD: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The computer plays this player's seat.
    pub bot: Option<Level>,
    pub seed: u64,
    /// The most that the computer thinks about a move.
    pub think: Duration,
    /// A console's input is typed ahead and can end, and its bot quits when the game is over.
    pub is_console: bool,
    /// A waiting host is shown to nearby players.
    pub announce: bool,
}

impl Options {
    pub const THINK: Duration = Duration::from_millis(900);

    pub fn for_window() -> Options {
        Options { bot: None, seed: fastrand::u64(..), think: Options::THINK, is_console: false, announce: false }
    }
}

/// What the window shows first.
pub enum Opening {
    FirstScreen,
    Play(Launch, Options),
    /// The games in a file.
    Review(PathBuf),
}

/// From a front end, in order.
#[derive(Debug)]
pub enum Input {
    Command(Command),
    Hint,
    /// Comes back as it is, after the answers to earlier input.
    Echo(Event),
    End,
}

/// Talks to a running app, from any thread. Once the app has closed, input is dropped.
#[derive(Clone)]
pub struct Handle {
    inputs: SyncSender<Input>,
    stops: Sender<Command>,
    waker: Arc<Waker>,
}

impl Handle {
    /// Waits while the queue is full.
    pub fn send(&self, input: Input) {
        let _ = self.inputs.send(input);
        let _ = self.waker.wake();
    }

    /// Never waits: with the queue full, the input is dropped.
    pub fn try_send(&self, input: Input) {
        let _ = self.inputs.try_send(input);
        let _ = self.waker.wake();
    }

    /// `Quit` or `Suspend`, ahead of the queue.
    pub fn stop(&self, command: Command) {
        let _ = self.stops.send(command);
        let _ = self.waker.wake();
    }
}

/// Starts the thread, which first lets `previous` finish and so free its port. `sink` is called on that thread.
pub fn spawn(
    launch: Launch,
    options: Options,
    previous: Option<JoinHandle<Closure>>,
    sink: impl FnMut(Event) + Send + 'static,
) -> io::Result<(Handle, JoinHandle<Closure>)> {
    let net = Net::new(DEFAULT_MAX_UNSENT)?;
    let ((inputs, input_queue), (stops, stop_queue)) = (mpsc::sync_channel(TYPE_AHEAD), mpsc::channel());
    let handle = Handle { inputs, stops, waker: net.waker() };
    let thread = std::thread::Builder::new().name("network".into()).spawn(move || {
        let _ = previous.map(JoinHandle::join);
        let sink = announcing::while_waiting(&launch, &options, sink);
        runner::run(launch, options, net, (input_queue, stop_queue), sink)
    })?;
    Ok((handle, thread))
}
