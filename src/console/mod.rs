//! The terminal's front end: typed lines become commands, and events become text or JSON.

mod json;
pub mod terminal;
mod text;
mod typed;

use std::sync::mpsc;
use std::time::Duration;

use terminal::{Terminal, Typed};
pub use text::picture;

use crate::app::{self, Input, Launch, Options};
use crate::session::{Closure, Command, Event};
use crate::wire::MAX_LINE;

/// Events that may wait for a slow reader before play waits too: more than the longest game has.
const BACKLOG: usize = 2048;

/// How long after a signal the session has to say goodbye.
const LAST_WORDS: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
}

pub fn run(launch: Launch, options: Options, format: Format) -> anyhow::Result<()> {
    let (events, backlog) = mpsc::sync_channel(BACKLOG);
    let (handle, thread) = app::spawn(launch, options, None, move |event| drop(events.send(event)))?;

    let on_signal = handle.clone();
    ctrlc::set_handler(move || {
        on_signal.stop(Command::Suspend);
        // Output that nobody reads must not keep the program alive. The game is on disk already.
        std::thread::sleep(LAST_WORDS);
        std::process::exit(1);
    })?;
    let terminal = Terminal::open(format == Format::Text, move |input| match input {
        Typed::Line(line) => typed::parse(&line).into_iter().for_each(|input| handle.send(input)),
        Typed::TooLong => handle.send(Input::Echo(Event::Refused(format!("A line is at most {MAX_LINE} bytes.")))),
        Typed::End => handle.send(Input::End),
        Typed::Interrupt => handle.stop(Command::Suspend),
    });
    backlog.into_iter().filter_map(|event| render(&event, format)).for_each(|lines| terminal.print(&lines));
    drop(terminal);
    match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
        Closure::Failed(failure) => Err(failure.into()),
        Closure::Quit | Closure::PeerQuit(_) => Ok(()),
    }
}

fn render(event: &Event, format: Format) -> Option<String> {
    match format {
        Format::Text => text::render(event),
        Format::Json => json::render(event).map(|value| value.to_string()),
    }
}
