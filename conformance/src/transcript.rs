//! What happened in one trial, in the order that the kit saw it.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use serde::Serialize;

const KEPT_AT_EACH_END: usize = 80;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    /// The kit, on the wire.
    Peer,
    /// The program under test, on the wire.
    Program,
    /// What is typed or clicked at the program.
    Player,
    /// The program's standard output.
    Event,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    from: Speaker,
    /// Which connection, where the kit has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    client: Option<String>,
    text: String,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(client) = &self.client {
            return write!(
                f,
                "{client:<5} {} {}",
                if matches!(self.from, Speaker::Peer) { '>' } else { '<' },
                self.text
            );
        }
        let label = match self.from {
            Speaker::Peer => "peer sends",
            Speaker::Program => "program sends",
            Speaker::Player => "player",
            Speaker::Event => "program prints",
        };
        write!(f, "{label:<14}  {}", self.text)
    }
}

/// Clones write to the same transcript.
#[derive(Clone, Default)]
pub struct Transcript(Rc<RefCell<Vec<Entry>>>);

impl Transcript {
    pub fn record(&self, from: Speaker, text: &str) {
        self.0.borrow_mut().push(Entry { from, client: None, text: printable(text) });
    }

    pub fn record_for(&self, client: &str, from: Speaker, text: &str) {
        self.0.borrow_mut().push(Entry { from, client: Some(client.into()), text: printable(text) });
    }

    pub fn take(&self) -> Vec<Entry> {
        self.0.take()
    }
}

/// A program's line, made short and harmless for a terminal or XML.
pub fn printable(text: &str) -> String {
    let length = text.chars().count();
    let left_out = KEPT_AT_EACH_END..length.saturating_sub(KEPT_AT_EACH_END);
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        if left_out.contains(&index) {
            shown.extend((index == left_out.start).then_some('…'));
        } else if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("é\x1b[2J\r"), "é\\u{1b}[2J\\r");
    }

    #[test]
    fn a_long_line_keeps_both_ends() {
        let shown = printable(&format!("a{}z", "李".repeat(500)));
        assert_eq!(shown, format!("a{0}…{0}z", "李".repeat(79)));
    }
}
