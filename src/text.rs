//! Words from people. They are cleaned on the way in, so they are safe on the wire, in a terminal and in a file.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

/// Stores a type as the text that `Display` writes and `FromStr` checks.
macro_rules! serde_as_text {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}
pub(crate) use serde_as_text;

/// `text` on one line: single spaces, and nothing that steers a terminal, hides or reverses the text around it.
pub fn printable(text: &str) -> String {
    let hidden = |c: char| {
        matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
            || c.is_control() && !c.is_whitespace()
    };
    text.replace(hidden, "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The whole letters of `text` that fit in `bytes`.
fn shortened(text: &str, bytes: usize) -> &str {
    let ends = text.grapheme_indices(true).map(|(start, letter)| start + letter.len());
    text[..ends.take_while(|&end| end <= bytes).last().unwrap_or(0)].trim_end()
}

/// The start of someone else's text, fit to stand in a sentence.
pub fn quoted(text: &str) -> String {
    let clean = printable(text);
    let start = shortened(&clean, 60);
    format!("\"{start}{}\"", if start.len() < clean.len() { "…" } else { "" })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("The text is empty.")]
    Empty,
    #[error("The text is longer than {0} bytes.")]
    TooLong(usize),
}

/// One printable, non-empty line of at most `MAX` bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text<const MAX: usize>(Arc<str>);

pub type Name = Text<256>;
pub type Chat = Text<1024>;

impl<const MAX: usize> Text<MAX> {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Name {
    /// `text` cut to length, or `fallback` if nothing printable is in it.
    pub fn or(text: &str, fallback: &'static str) -> Name {
        shortened(&printable(text), 256).parse().unwrap_or_else(|_| Text(fallback.into()))
    }

    /// Short enough to leave room for the sentence around it.
    pub fn brief(&self) -> String {
        match self.0.grapheme_indices(true).nth(20) {
            Some((end, _)) => format!("{}…", &self.0[..end]),
            None => self.to_string(),
        }
    }

    /// The letter that marks this player's boxes.
    pub fn initial(&self) -> String {
        let first = self.0.graphemes(true).next().unwrap_or_default();
        let capital = first.to_uppercase();
        if capital.graphemes(true).count() == 1 { capital } else { first.into() }
    }
}

impl<const MAX: usize> FromStr for Text<MAX> {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        match printable(text) {
            clean if clean.is_empty() => Err(TextError::Empty),
            clean if clean.len() > MAX => Err(TextError::TooLong(MAX)),
            clean => Ok(Text(clean.into())),
        }
    }
}

impl<const MAX: usize> fmt::Display for Text<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

serde_as_text!(Name);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_steers_a_terminal_survives() {
        assert_eq!(printable(" a\x1b[2J\tb\r\n\u{9b}c\u{202e}d\u{2028}e "), "a[2J b cd e");
    }

    #[test]
    fn a_long_name_is_cut_between_letters() {
        assert_eq!(Name::or(&"e\u{301}".repeat(100), "").as_str(), "e\u{301}".repeat(85));
        assert_eq!(Name::or("\u{200b} \x07", "Client").as_str(), "Client");
    }

    #[test]
    fn an_initial_is_one_whole_letter() {
        for (name, initial) in [("sam", "S"), ("李雷", "李"), ("e\u{301}va", "E\u{301}"), ("ßo", "ß"), ("👩‍🔬 x", "👩‍🔬")]
        {
            assert_eq!(Name::or(name, "").initial(), initial);
        }
    }
}
