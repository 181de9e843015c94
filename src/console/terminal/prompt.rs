//! The line that is being typed. It keeps to one row and scrolls sideways, so drawing it needs no screen size but a width.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::Duration;

use crossterm::cursor::MoveToColumn;
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::Typed;
use crate::wire::MAX_LINE;

const PROMPT: &str = "> ";
const MAX_HISTORY: usize = 100;

/// For a terminal that gives its width as 0, as a serial line does.
const USUAL_COLUMNS: u16 = 80;

/// The terminal is in raw mode for as long as this lives.
pub struct Prompt {
    line: Input,
    /// Keys were dropped because the line was full, so it must not be taken for what was meant.
    has_overflowed: bool,
    /// Newest first.
    history: VecDeque<String>,
    /// The entry of `history` that the line came from, and what had been typed before.
    recalled: Option<(usize, String)>,
}

impl Prompt {
    pub fn open() -> io::Result<Prompt> {
        terminal::enable_raw_mode()?;
        let prompt = Prompt { line: Input::default(), has_overflowed: false, history: VecDeque::new(), recalled: None };
        prompt.draw("")?;
        Ok(prompt)
    }

    pub fn print_above(&self, text: &str) -> io::Result<()> {
        self.draw(&(text.replace('\n', "\r\n") + "\r\n"))
    }

    pub fn handle(&mut self, event: &Event) -> Option<Typed> {
        let mut above = String::new();
        let key = event.as_key_press_event().map(|key| (key.code, key.modifiers == KeyModifiers::CONTROL));
        match key {
            // Ctrl+J is a line feed, which ends the lines that were typed before raw mode began, and a script's.
            Some((KeyCode::Enter, _) | (KeyCode::Char('j'), true)) => return Some(self.submit()),
            Some((KeyCode::Char('c'), true)) => return Some(Typed::Interrupt),
            Some((KeyCode::Char('d'), true)) if self.line.value().is_empty() => return Some(Typed::End),
            Some((KeyCode::Char('d'), true)) => self.edit(InputRequest::DeleteNextChar),
            Some((KeyCode::Char('l'), true)) => {
                above = format!("{}{}", Clear(ClearType::All), crossterm::cursor::MoveTo(0, 0))
            }
            #[cfg(unix)]
            Some((KeyCode::Char('z'), true)) => drop(suspend()),
            Some((KeyCode::Up, _) | (KeyCode::Char('p'), true)) => self.recall_older(),
            Some((KeyCode::Down, _) | (KeyCode::Char('n'), true)) => self.recall_newer(),
            _ => to_input_request(event).into_iter().for_each(|request| self.edit(request)),
        }
        // A paste is drawn once, at its end.
        if !above.is_empty() || !event::poll(Duration::from_micros(100)).unwrap_or(false) {
            let _ = self.draw(&above);
        }
        None
    }

    fn edit(&mut self, request: InputRequest) {
        let adds = matches!(request, InputRequest::InsertChar(_) | InputRequest::Yank);
        if adds && self.line.value().len() > MAX_LINE {
            self.has_overflowed = true;
        } else if !matches!(request, InputRequest::InsertChar(c) if c.is_control()) {
            self.line.handle(request);
            self.has_overflowed &= !self.line.value().is_empty();
        }
    }

    fn submit(&mut self) -> Typed {
        let line = self.line.value_and_reset();
        self.recalled = None;
        let _ = self.print_above(&format!("{PROMPT}{line}"));
        if std::mem::take(&mut self.has_overflowed) || line.len() > MAX_LINE {
            return Typed::TooLong;
        }
        if !line.trim().is_empty() && self.history.front() != Some(&line) {
            self.history.push_front(line.clone());
            self.history.truncate(MAX_HISTORY);
        }
        Typed::Line(line)
    }

    fn recall_older(&mut self) {
        let older = self.recalled.as_ref().map_or(0, |(index, _)| index + 1);
        if let Some(entry) = self.history.get(older) {
            let draft = self.recalled.take().map_or_else(|| self.line.value().into(), |(_, draft)| draft);
            (self.line, self.recalled) = (Input::new(entry.clone()), Some((older, draft)));
        }
    }

    fn recall_newer(&mut self) {
        match self.recalled.take() {
            Some((0, draft)) => self.line = Input::new(draft),
            Some((index, draft)) => {
                (self.line, self.recalled) = (Input::new(self.history[index - 1].clone()), Some((index - 1, draft)));
            }
            None => {}
        }
    }

    /// Replaces the prompt's row with `above`, and draws the prompt after that.
    fn draw(&self, above: &str) -> io::Result<()> {
        // The last column stays free, since writing there may wrap.
        let room = usize::from(columns()).saturating_sub(PROMPT.len() + 1).max(1);
        let scroll = self.line.visual_scroll(room);
        let (mut shown, mut column) = (String::new(), 0);
        for letter in self.line.value().graphemes(true) {
            if column >= scroll && column + letter.width() <= scroll + room {
                shown += letter;
            }
            column += letter.width();
        }
        let cursor = MoveToColumn((PROMPT.len() + self.line.visual_cursor().saturating_sub(scroll)) as u16);
        replace_row(&format!("{above}{PROMPT}{shown}{cursor}"))
    }
}

impl Drop for Prompt {
    fn drop(&mut self) {
        let _ = release();
    }
}

fn columns() -> u16 {
    #[cfg(unix)]
    let columns = terminal::window_size().map(|size| size.columns);
    #[cfg(not(unix))]
    let columns = terminal::size().map(|(columns, _)| columns);
    columns.ok().filter(|&columns| columns > 0).unwrap_or(USUAL_COLUMNS)
}

fn replace_row(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(format!("\r{}{text}", Clear(ClearType::UntilNewLine)).as_bytes())?;
    stdout.flush()
}

fn release() -> io::Result<()> {
    terminal::disable_raw_mode().and(replace_row(""))
}

/// Does what Ctrl+Z does outside raw mode, and returns when the shell brings the program back.
#[cfg(unix)]
fn suspend() -> io::Result<()> {
    use signal_hook::consts::SIGTSTP;

    release()?;
    let stopped = signal_hook::low_level::raise(SIGTSTP);
    terminal::enable_raw_mode().and(stopped)
}
