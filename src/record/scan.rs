//! Finds the games in a text, and hands each to the reader of its format. A text may mix them.
//!
//! Every reader takes its game off the front of the text, and always takes something.

use super::properties::{self, Properties};
use super::transcript::Transcripts;
use super::{Read, ggf, own, pgn, quest, sgf};

pub fn games(mut text: &str) -> impl Iterator<Item = Read> {
    let mut transcripts = Transcripts::default();
    std::iter::from_fn(move || {
        loop {
            skip_blanks(&mut text);
            if text.is_empty() {
                return transcripts.finish();
            }
            if opens_format(text) {
                return transcripts.finish().or_else(|| Some(read_format(&mut text)));
            }
            if let Some(read) = transcripts.read_line(&mut text) {
                return Some(read);
            }
        }
    })
}

fn read_format(text: &mut &str) -> Read {
    if pgn::opens(text) {
        pgn::read(text)
    } else if properties::opens(text) {
        let properties = Properties::take(text);
        if sgf::claims(&properties) { sgf::read(&properties) } else { ggf::read(&properties) }
    } else if quest::opens(text) {
        quest::read(text)
    } else {
        own::read(text)
    }
}

/// Whether a game in some format other than a transcript starts here.
pub fn opens_format(text: &str) -> bool {
    pgn::opens(text) || properties::opens(text) || quest::opens(text) || own::opens(text)
}

/// Files joined end to end have a BOM in the middle.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// Skips white space, and lines that start with `#` or `%`.
pub fn skip_blanks(text: &mut &str) {
    *text = text.trim_start_matches(is_blank);
    while text.starts_with(['#', '%']) {
        take_line(text);
        *text = text.trim_start_matches(is_blank);
    }
}

/// Whichever line ending the file has.
pub fn take_line<'a>(text: &mut &'a str) -> &'a str {
    take(text, text.find(['\n', '\r']).unwrap_or(text.len()))
}

/// Up to the end of the line, or to where a game in brackets starts on it.
pub fn take_piece<'a>(text: &mut &'a str) -> &'a str {
    let is_end = |&(index, mark): &(usize, &str)| match mark {
        "(" => index > 0 && properties::opens(&text[index..]),
        "[" => index > 0 && pgn::opens(&text[index..]),
        _ => true,
    };
    let end = text.match_indices(['\n', '\r', '(', '[']).find(is_end).map_or(text.len(), |(index, _)| index);
    take(text, end)
}

fn take<'a>(text: &mut &'a str, length: usize) -> &'a str {
    let (taken, rest) = text.split_at(length);
    *text = rest;
    taken.trim_matches(is_blank)
}

/// Drops the backslashes that protect the next letter.
pub fn unescaped(text: &str) -> String {
    let mut letters = text.chars();
    std::iter::from_fn(|| letters.next().and_then(|c| if c == '\\' { letters.next() } else { Some(c) })).collect()
}

pub fn escaped(text: &str, special: &[char]) -> String {
    text.chars().flat_map(|c| (c == '\\' || special.contains(&c)).then_some('\\').into_iter().chain([c])).collect()
}
