//! Standard input and output as lines: edited at a prompt on a terminal that can do that, and else read plainly.

mod prompt;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use prompt::Prompt;

use crate::wire::MAX_LINE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    /// Without its line ending.
    Line(String),
    /// A line of more than `MAX_LINE` bytes was skipped.
    TooLong,
    End,
    /// Ctrl+C at the prompt. Without a prompt it arrives as a signal.
    Interrupt,
}

/// Holds a prompt for as long as lines are edited. Whoever draws holds the lock, and nobody holds it while waiting.
#[derive(Clone)]
struct Screen(Arc<Mutex<Option<Prompt>>>);

impl Screen {
    fn lock(&self) -> MutexGuard<'_, Option<Prompt>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Dropping it gives the terminal back at once, though a read is under way.
pub struct Terminal(Screen);

impl Terminal {
    /// Calls `on_input` on a thread of its own, and reads no further while that blocks.
    pub fn open(edit_lines: bool, on_input: impl FnMut(Typed) + Send + 'static) -> Terminal {
        // A terminal that cannot edit lines can still be typed at.
        let prompt = (edit_lines && can_edit()).then(Prompt::open).and_then(Result::ok);
        let is_editing = prompt.is_some();
        let screen = Screen(Arc::new(Mutex::new(prompt)));
        let shared = screen.clone();
        thread::spawn(move || if is_editing { read_keys(&shared, on_input) } else { read_lines(on_input) });
        Terminal(screen)
    }

    /// Prints `text` and a line ending, above the line that is being typed.
    pub fn print(&self, text: &str) {
        // A reader that has gone, such as `head`, is no reason to abandon the other player.
        let _ = match &*self.0.lock() {
            Some(prompt) => prompt.print_above(text),
            None => writeln!(io::stdout(), "{text}"),
        };
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        *self.0.lock() = None;
    }
}

fn can_edit() -> bool {
    #[cfg(windows)]
    let takes_escapes = crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    let takes_escapes = std::env::var_os("TERM").is_some_and(|term| !term.is_empty() && term != "dumb");
    takes_escapes && io::stdin().is_terminal() && io::stdout().is_terminal()
}

fn read_keys(screen: &Screen, mut on_input: impl FnMut(Typed)) {
    while let Ok(event) = crossterm::event::read() {
        let Some(typed) = screen.lock().as_mut().map(|prompt| prompt.handle(&event)) else { return };
        typed.into_iter().for_each(&mut on_input);
    }
    on_input(Typed::End);
}

fn read_lines(mut on_input: impl FnMut(Typed)) {
    let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
    let with_ending = (MAX_LINE + "\r\n".len()) as u64;
    while stdin.by_ref().take(with_ending).read_until(b'\n', &mut bytes).is_ok_and(|count| count > 0) {
        let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() <= MAX_LINE {
            on_input(Typed::Line(String::from_utf8_lossy(line).into_owned()));
        } else {
            on_input(Typed::TooLong);
            if !bytes.ends_with(b"\n") {
                // A failure here also ends the next read.
                let _ = stdin.skip_until(b'\n');
            }
        }
        bytes.clear();
    }
    on_input(Typed::End);
}
