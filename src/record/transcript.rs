//! Othello as plain text: `f5d6c3` or `1. F5 D6 2. C3`, from the start or after a board. That covers Edax's `.obf`.
//!
//! Each line is a game of its own, unless it can only go on with the game above, or its move number says that it does.

mod line;

use line::{Attempt, Line};

use super::Read;
use super::draft::Draft;
use super::position::leading_board;
use super::scan::{opens_format, skip_blanks, take_piece};
use crate::game::Variant;

/// The latest game, which the next line may yet go on with.
struct Open {
    read: Read<Draft>,
    is_wrapped: bool,
    /// Its number was not 1, so the numbers count games and not moves.
    is_listed: bool,
    /// A word after the moves so far, which would stand among them if more came.
    remark: Option<String>,
}

#[derive(Default)]
pub struct Transcripts {
    open: Option<Open>,
}

impl Transcripts {
    /// Takes a line off `text`. Returns the game before it, if the line starts a new one.
    pub fn read_line(&mut self, text: &mut &str) -> Option<Read> {
        let open = match leading_board(text) {
            Some(Ok((set_up, after))) => {
                *text = after;
                let mut draft = Draft::new(Variant::Othello);
                draft.set_up(set_up);
                // After a semicolon, Edax lists what each move is worth.
                let moves = take_piece(text).split(';').next().unwrap_or_default();
                Open::new(Line::new(moves).played_on(draft).read)
            }
            Some(Err(error)) => {
                take_piece(text);
                Open::new(Err(error))
            }
            None => {
                let joined = take_joined(text);
                let line = Line::new(&joined);
                if line.may_go_on() && self.open.as_mut().is_some_and(|open| open.take_in(&line, text)) {
                    return None;
                }
                Open {
                    is_listed: line.move_number() > Some(1),
                    remark: line.remark(),
                    ..Open::new(line.as_new_game()?)
                }
            }
        };
        let finished = self.finish();
        self.open = Some(open);
        finished
    }

    pub fn finish(&mut self) -> Option<Read> {
        self.open.take().map(|open| open.read.map(Draft::finish))
    }
}

impl Open {
    fn new(read: Read<Draft>) -> Open {
        Open { read, is_wrapped: false, is_listed: false, remark: None }
    }

    /// Adds `line` to this game if that is where it belongs. `later` is the text after it.
    fn take_in(&mut self, line: &Line, later: &str) -> bool {
        match &self.read {
            Ok(draft) if draft.is_over() || draft.stated.is_some() => return false,
            Ok(draft) => {
                let joined = line.played_on(draft.clone());
                if !self.goes_on_with(line, draft, &joined, later) {
                    return false;
                }
                self.read = self.remark.take().map_or(joined.read, |word| Err(draft.not_a_move(&word)));
                self.remark = line.remark();
            }
            Err(_) if self.has_remains_in(line) => {}
            Err(_) => return false,
        }
        self.is_wrapped = true;
        true
    }

    fn goes_on_with(&self, line: &Line, draft: &Draft, joined: &Attempt, later: &str) -> bool {
        let (number, alone) = (line.move_number(), line.alone());
        let is_numbered_so =
            !self.is_listed && number.is_some_and(|number| number > 1 && draft.may_be_numbered(number));
        match (&joined.read, &alone.read) {
            (Ok(_), Err(_)) => true,
            (Err(_), Ok(_)) => false,
            (Ok(_), Ok(_)) if number.is_some() => is_numbered_so,
            (Ok(joined), Ok(_)) => self.is_wrapped || only_goes_on(joined, later),
            // The line is faulty either way, and the error goes to the game that it fits better.
            (Err(_), Err(_)) if alone.moves > 0 || joined.moves > 0 => joined.moves > alone.moves,
            (Err(_), Err(_)) => is_numbered_so || self.is_wrapped || line.is_only_broken(),
        }
    }

    /// Whether `line` is the rest of this game, which has been reported already.
    fn has_remains_in(&self, line: &Line) -> bool {
        let alone = line.alone();
        match line.move_number() {
            Some(..=1) => false,
            Some(_) if self.is_wrapped => alone.moves <= 2,
            Some(_) => !self.is_listed && alone.moves == 0,
            None => self.is_wrapped && alone.moves == 0,
        }
    }
}

/// Whether the next line of `later` goes on with `draft`, and could not start a game. Then the text is wrapped.
fn only_goes_on(draft: &Draft, mut later: &str) -> bool {
    skip_blanks(&mut later);
    let line = Line::new(if opens_format(later) { "" } else { take_piece(&mut later) });
    line.may_go_on() && line.alone().read.is_err() && line.played_on(draft.clone()).read.is_ok()
}

/// A line, and the next ones too for as long as a wrap has cut a move in two.
fn take_joined(text: &mut &str) -> String {
    let mut joined = String::from(take_piece(text));
    loop {
        let next = text.trim_start();
        let ends_in_column = matches!(joined.as_bytes(), [.., b'1'..=b'8', b'a'..=b'h' | b'A'..=b'H']);
        if !ends_in_column || !next.starts_with(|c| ('1'..='8').contains(&c)) || next[1..].starts_with('.') {
            return joined;
        }
        *text = next;
        joined += take_piece(text);
    }
}
