//! The input as things that happen. A line's first byte says what, and its second to which of four connections.

use std::time::Duration;

use netdot::app::Order;
use netdot::console::typed;
use netdot::ids::Entropy;
use netdot::wire::{Hangup, LineBuffer, MAX_LINE};

pub enum Step {
    /// `+`
    Connect(usize),
    /// `-`, or a line that is too long.
    Hangup(usize, Hangup),
    /// `~`, for as many quarter seconds as the square of the second byte.
    Wait(Duration),
    /// `!`, which kills the program and starts it on what it has stored.
    Restart,
    /// `#`, which fills the disk or frees it.
    ToggleDisk,
    /// `:`, and what the player types.
    Order(Order),
    /// Any other byte, and what arrives.
    Line(usize, String),
}

pub fn steps(bytes: &[u8]) -> impl Iterator<Item = Step> {
    bytes.split_inclusive(|&byte| byte == b'\n').filter_map(|line| {
        let (&[what, which], rest) = line.split_first_chunk()?;
        let (slot, mut buffer) = (usize::from(which % 4), LineBuffer::default());
        buffer.push(rest);
        Some(match (what, buffer.next_line()) {
            (b'+', _) => Step::Connect(slot),
            (b'-', _) => Step::Hangup(slot, Hangup::Dropped),
            (b'~', _) => Step::Wait(Duration::from_millis(250) * u32::from(which).pow(2)),
            (b'!', _) => Step::Restart,
            (b'#', _) => Step::ToggleDisk,
            (_, Err(_)) => Step::Hangup(slot, Hangup::LineTooLong),
            (b':', Ok(line)) => Step::Order(typed::parse(&line?)?),
            (_, Ok(line)) => Step::Line(slot, line?),
        })
    })
}

/// Tokens that the fuzzer can guess.
pub fn counting() -> Entropy {
    let mut count = 0;
    Box::new(move || {
        count += 1;
        count
    })
}

pub fn check_line(line: &str) {
    assert!(line.len() <= MAX_LINE && !line.contains(|c: char| c.is_control() && c != '\t'), "{line:?}");
}
