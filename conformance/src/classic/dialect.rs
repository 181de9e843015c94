//! How messages are worded on the wire.

use super::board::Role;
use super::geometry::Point;

/// A line from the program, after its greeting.
#[derive(Debug, PartialEq, Eq)]
pub enum Message {
    Click(Point),
    /// It starts as a click does, and is none.
    BrokenClick(String),
    Quit,
    Other(String),
}

/// Each method takes the role of the speaker. Points are in the geometry that the program is tested with.
pub trait Dialect {
    fn greeting(&self, role: Role, name: &[u8]) -> Vec<Vec<u8>>;

    fn click(&self, role: Role, point: Point) -> String;

    fn read(&self, role: Role, line: String) -> Message;

    /// Whether it says anything before the first move.
    fn greets(&self, _role: Role) -> bool {
        true
    }

    /// Whether it sends the other side's moves back.
    fn echoes(&self, _role: Role) -> bool {
        false
    }

    /// The line that a program with this first line waits for before any move (C2.5).
    fn answer(&self, _first_line: &str, _name: &str) -> Option<String> {
        None
    }
}

pub struct Classic;

impl Dialect for Classic {
    fn greeting(&self, _: Role, name: &[u8]) -> Vec<Vec<u8>> {
        vec![name.to_vec()]
    }

    fn click(&self, _: Role, point: Point) -> String {
        point.to_string()
    }

    fn read(&self, _: Role, line: String) -> Message {
        match Point::from_click(&line) {
            Some(point) => Message::Click(point),
            None if line.starts_with("C ") => Message::BrokenClick(line),
            None if line.starts_with('Q') => Message::Quit,
            None => Message::Other(line),
        }
    }

    fn answer(&self, first_line: &str, name: &str) -> Option<String> {
        (first_line.starts_with("N ") && !first_line.ends_with("  ")).then(|| format!("N {name}"))
    }
}
