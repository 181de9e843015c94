//! The classic protocol: a name, then `C x y` and `Q`.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, i64 as integer, space0, space1};
use nom::combinator::{eof, rest, value};
use nom::sequence::{delimited, preceded, separated_pair};

use super::native::HELLO;
use super::pixels::Pixel;
use super::{Parsed, whole};
use crate::text::Name;

/// Ends the name of a program that also speaks the native protocol.
const MARK: &str = "  ";

/// Each side's first line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Greeting {
    pub name: Name,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Marked,
    /// `N name`, from programs that need the same back.
    Prefixed,
}

impl Greeting {
    /// Any line is a name; an empty one becomes `fallback`.
    pub fn parse(line: &str, fallback: &'static str) -> Greeting {
        let (name, style) = match whole(prefixed_name, line) {
            _ if line.ends_with(MARK) => (line, Style::Marked),
            Some(name) => (name, Style::Prefixed),
            None => (line, Style::Plain),
        };
        Greeting { name: Name::or(name, fallback), style }
    }
}

impl fmt::Display for Greeting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.style {
            Style::Plain => write!(f, "{}", self.name),
            Style::Marked => write!(f, "{}{MARK}", self.name),
            Style::Prefixed => write!(f, "N {}", self.name),
        }
    }
}

fn prefixed_name(input: &str) -> Parsed<'_, &str> {
    preceded(tag("N "), rest).parse(input)
}

/// A line after the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    Click(Pixel),
    Quit,
}

/// A line that is not a `Message`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skipped {
    /// Blank, a repeated name, or a late hello.
    Harmless,
    Foreign,
}

impl Message {
    pub fn parse(line: &str) -> Result<Message, Skipped> {
        let pixel = separated_pair(integer, space1, integer).map(|(x, y)| Pixel { x, y });
        let click = delimited((char('C'), space1), pixel, space0).map(Message::Click);
        let quit = value(Message::Quit, (char('Q'), rest));
        whole(alt((click, quit)), line).ok_or_else(|| match whole(alt((eof, tag(HELLO), prefixed_name)), line.trim()) {
            Some(_) => Skipped::Harmless,
            None => Skipped::Foreign,
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Message::Click(Pixel { x, y }) => write!(f, "C {x} {y}"),
            Message::Quit => f.write_str("Q"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_is_a_name_whatever_it_starts_with() {
        for (line, name, style) in [
            ("Quentin", "Quentin", Style::Plain),
            ("C 1 2", "C 1 2", Style::Plain),
            ("N Otto", "Otto", Style::Prefixed),
            ("N Otto  ", "N Otto", Style::Marked),
            ("", "Client", Style::Plain),
        ] {
            assert_eq!(Greeting::parse(line, "Client"), Greeting { name: Name::or(name, ""), style });
        }
    }

    #[test]
    fn later_lines_are_clicks_quits_or_skipped() {
        assert_eq!(Message::parse("C  -3 411 "), Ok(Message::Click(Pixel { x: -3, y: 411 })));
        assert_eq!(Message::parse("Q 1 1"), Ok(Message::Quit));
        for line in ["", "N Otto", HELLO] {
            assert_eq!(Message::parse(line), Err(Skipped::Harmless));
        }
        for line in ["1,204,66", "Click 49 126", "C 1", "C 1 99999999999999999999"] {
            assert_eq!(Message::parse(line), Err(Skipped::Foreign));
        }
    }
}
