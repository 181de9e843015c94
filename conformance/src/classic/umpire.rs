//! Judges what the program sends.

use std::time::{Duration, Instant};

use super::board::Edge;
use super::case::Sent;
use super::dialect::Message;
use super::geometry::{Geometry, Point};
use super::wire::Wire;
use crate::outcome::Stop;
use crate::patience::Patience;
use crate::transcript::printable;

const UPGRADE_REQUEST: &str = "NetDot/1";

pub struct Umpire<'a> {
    pub wire: Wire<'a>,
    geometry: Geometry,
    patience: Patience,
    /// The name that the program was started with, if the kit chose it.
    given_name: Option<String>,
    peer_name: Vec<u8>,
    peer_click: Option<Point>,
    /// Each move of the player, with the peer's latest click before it.
    moves: Vec<(Point, Option<Point>)>,
    /// Lines that were clicked to no effect. Sending those breaks only a SHOULD.
    excused: Vec<Edge>,
    useless_click: Option<Point>,
    other_lines: Vec<String>,
}

impl<'a> Umpire<'a> {
    pub fn new(wire: Wire<'a>, geometry: Geometry, patience: Patience, given_name: Option<String>) -> Self {
        Self {
            wire,
            geometry,
            patience,
            given_name,
            peer_name: Vec::new(),
            peer_click: None,
            moves: Vec::new(),
            excused: Vec::new(),
            useless_click: None,
            other_lines: Vec::new(),
        }
    }

    pub fn greet(&mut self, name: &[u8]) {
        self.peer_name = name.to_vec();
        self.wire.greet(name);
    }

    pub fn click(&mut self, point: Point, remark: &str) {
        self.peer_click = Some(point);
        self.wire.click(point, remark);
    }

    pub fn excuse(&mut self, edge: Edge) {
        self.excused.push(edge);
    }

    /// Says whether a click on `edge` came in time.
    pub fn receive_move(&mut self, edge: Edge, deadline: Instant) -> Result<bool, Stop> {
        let expected = format!("a click on {edge}");
        while let Some(message) = self.wire.receive(deadline, &expected)? {
            match message {
                Message::Click(point) if self.geometry.readings(point).contains(&edge) => {
                    self.moves.push((point, self.peer_click));
                    return Ok(true);
                }
                Message::Click(point) if !self.is_excused(point) => {
                    let hint = if self.moves.is_empty() { self.origin_hint(point, edge) } else { String::new() };
                    return Err(Stop::mismatch(expected, self.describe(point) + &hint).under("C3.2"));
                }
                other => self.tolerate(other, &expected)?,
            }
        }
        Ok(false)
    }

    pub fn missing_move(&self, edge: Edge) -> Stop {
        let expected = format!("the program to let its player draw {edge}, and to send that click");
        match self.other_lines.last() {
            Some(line) => Stop::mismatch(expected, format!("no click; the last other line was `{}`", printable(line))),
            None => Stop::mismatch(expected, self.patience.silence()),
        }
    }

    /// Listens for a while, in which no move may come.
    pub fn hear_no_move(&mut self, quiet: Duration, expected: &str) -> Result<(), Stop> {
        let deadline = Instant::now() + quiet;
        while let Some(message) = self.wire.receive(deadline, expected)? {
            self.tolerate(message, expected)?;
        }
        Ok(())
    }

    pub fn expect(&mut self, sent: &Sent, quiet: Duration) -> Result<(), Stop> {
        let quote = |line: &str| format!("`{}`", printable(line));
        let (expected, fault) = match sent {
            Sent::Name => return self.expect_name(),
            Sent::NameAnswer => {
                let answer = self.name_answer()?;
                return self.wait_for(&quote(&answer), |umpire, _| {
                    umpire.other_lines.iter().any(|line| line.trim() == answer)
                });
            }
            Sent::Quit => return self.wait_for("`Q`", |_, quit| quit),
            Sent::NoUselessClick => {
                let expected = "nothing sent for a refused click";
                self.hear_no_move(quiet, expected)?;
                (expected, self.useless_click.map(|point| self.describe(point)))
            }
            Sent::NoOtherLine => {
                let mut allowed = Vec::new();
                if self.peer_name.ends_with(b"  ") {
                    allowed.push(UPGRADE_REQUEST.to_owned());
                } else if self.peer_name.starts_with(b"N ") {
                    allowed.push(self.name_answer()?);
                }
                let stray = self.other_lines.iter().find(|line| allowed.pop().is_none_or(|once| once != line.trim()));
                ("only the name, clicks and Q", stray.map(|line| quote(line)))
            }
            Sent::SafePoints => {
                let found = self.moves.iter().find(|&&(point, _)| !self.geometry.is_safe(point));
                ("points near a line's middle and just inside a box", found.map(|&(point, _)| self.describe(point)))
            }
            Sent::FreshX => {
                let found = self.moves.iter().find(|(point, before)| before.is_some_and(|before| before.x == point.x));
                ("an x other than that of the peer's latest click", found.map(|&(point, _)| self.describe(point)))
            }
        };
        fault.map_or(Ok(()), |actual| Err(Stop::mismatch(expected, actual)))
    }

    fn expect_name(&mut self) -> Result<(), Stop> {
        let line = self.wire.name()?;
        let actual = format!("`{}`", printable(&line));
        match self.given_name.as_deref().map(str::trim).filter(|name| !name.is_empty()) {
            Some(name) if line.trim() != name => Err(Stop::mismatch(format!("the name `{name}`"), actual)),
            None if line.trim().is_empty() => Err(Stop::mismatch("a name", "an empty line").under("C2.4")),
            _ => Ok(()),
        }
    }

    fn name_answer(&mut self) -> Result<String, Stop> {
        let name = self.wire.name()?;
        Ok(format!("N {}", name.strip_prefix("N ").unwrap_or(&name).trim()))
    }

    /// Reads until `done`, which is also told whether `Q` has just come.
    fn wait_for(&mut self, expected: &str, done: impl Fn(&Self, bool) -> bool) -> Result<(), Stop> {
        let deadline = self.patience.deadline();
        while !done(self, false) {
            match self.wire.receive(deadline, expected)? {
                None => return Err(Stop::mismatch(expected, self.patience.silence())),
                Some(Message::Quit) if done(self, true) => break,
                Some(message) => self.tolerate(message, expected)?,
            }
        }
        Ok(())
    }

    /// Notes a message that a wise peer would skip, and stops at any other.
    fn tolerate(&mut self, message: Message, expected: &str) -> Result<(), Stop> {
        match message {
            Message::Other(line) | Message::BrokenClick(line) => self.other_lines.push(line),
            Message::Click(point) if self.is_excused(point) => self.useless_click = Some(point),
            Message::Click(point) => return Err(Stop::mismatch(expected, self.describe(point))),
            Message::Quit => return Err(Stop::mismatch(expected, "`Q`")),
        }
        Ok(())
    }

    fn is_excused(&self, point: Point) -> bool {
        self.geometry.readings(point).iter().any(|edge| self.excused.contains(edge))
    }

    fn describe(&self, point: Point) -> String {
        let lines: Vec<_> = self.geometry.readings(point).iter().map(Edge::to_string).collect();
        format!("`{point}`, which means {}", lines.join(" or "))
    }

    fn origin_hint(&self, point: Point, edge: Edge) -> String {
        let fits = |&origin: &i64| Geometry { origin, ..self.geometry }.readings(point) == [edge];
        let origin = [0, self.geometry.pitch].into_iter().find(fits);
        origin.map_or_else(String::new, |origin| format!("; it would be right with --origin {origin}"))
    }
}
