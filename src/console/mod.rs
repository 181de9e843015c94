//! The terminal's front end: typed lines become commands, and events become text or JSON.

mod json;
mod text;
mod typed;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use linefeed::{DefaultTerminal, Interface, ReadResult, Signal};
pub use text::picture;

use crate::app::{self, Handle, Input, Launch, Options};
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

type Editor = Arc<Interface<DefaultTerminal>>;

pub fn run(launch: Launch, options: Options, format: Format) -> anyhow::Result<()> {
    let is_interactive = format == Format::Text && io::stdin().is_terminal() && io::stdout().is_terminal();
    // A terminal that cannot edit lines can still be typed at.
    let editor: Option<Editor> = is_interactive.then(|| Interface::new("netdot").ok()).flatten().map(Arc::new);
    let (events, backlog) = mpsc::sync_channel(BACKLOG);
    let (handle, thread) = app::spawn(launch, options, None, move |event| drop(events.send(event)))?;
    let printer = {
        let editor = editor.clone();
        std::thread::spawn(move || backlog.into_iter().for_each(|event| print(&event, format, editor.as_ref())))
    };

    let on_signal = handle.clone();
    ctrlc::set_handler(move || {
        on_signal.stop(Command::Suspend);
        // Output that nobody reads must not keep the program alive. The game is on disk already.
        std::thread::sleep(LAST_WORDS);
        std::process::exit(1);
    })?;
    match editor {
        Some(editor) => edit_lines(&editor, &handle, &printer)?,
        None => drop(std::thread::spawn(move || read_lines(&handle))),
    }
    let _ = printer.join();
    match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
        Closure::Failed(failure) => Err(failure.into()),
        Closure::Quit | Closure::PeerQuit(_) => Ok(()),
    }
}

fn print(event: &Event, format: Format, editor: Option<&Editor>) {
    let rendered = match format {
        Format::Text => text::render(event),
        Format::Json => json::render(event).map(|value| value.to_string()),
    };
    // A reader that has gone, such as `head`, is no reason to abandon the other player.
    let _ = rendered.map(|lines| match editor {
        Some(editor) => writeln!(editor, "{lines}"),
        None => writeln!(io::stdout(), "{lines}"),
    });
}

fn read_lines(handle: &Handle) {
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    while stdin.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line).is_ok_and(|count| count > 0) {
        if line.len() > MAX_LINE && !line.ends_with(b"\n") {
            handle.send(Input::Echo(Event::Refused(format!("A line is at most {MAX_LINE} bytes."))));
            let _ = stdin.skip_until(b'\n');
        } else if let Some(input) = typed::parse(&String::from_utf8_lossy(&line)) {
            handle.send(input);
        }
        line.clear();
    }
    handle.send(Input::End);
}

/// Reads in short steps, so that the terminal is given back as soon as the session closes.
fn edit_lines(editor: &Editor, handle: &Handle, printer: &JoinHandle<()>) -> io::Result<()> {
    editor.set_report_signal(Signal::Interrupt, true);
    editor.set_prompt("> ")?;
    while !printer.is_finished() {
        match editor.read_line_step(Some(Duration::from_millis(200)))? {
            Some(ReadResult::Input(line)) => {
                typed::parse(&line).into_iter().for_each(|input| handle.send(input));
                editor.add_history_unique(line);
            }
            Some(ReadResult::Eof) => handle.send(Input::End),
            Some(ReadResult::Signal(_)) => handle.stop(Command::Suspend),
            None => {}
        }
    }
    editor.cancel_read_line()
}
