//! The kit's own rules of Dots and Boxes.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;

/// The server is Player 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Role {
    Server,
    Client,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["server", "client"][self.index()])
    }
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Server, Self::Client];

    pub fn other(self) -> Self {
        match self {
            Self::Server => Self::Client,
            Self::Client => Self::Server,
        }
    }

    /// The place in a pair of names or scores.
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

/// A line of the board, from the dot at `column` and `row`, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub column: u8,
    pub row: u8,
    pub horizontal: bool,
}

impl Edge {
    pub fn across(column: u8, row: u8) -> Self {
        Self { column, row, horizontal: true }
    }

    pub fn down(column: u8, row: u8) -> Self {
        Self { column, row, horizontal: false }
    }

    /// The top, bottom, left and right of a box.
    pub fn around(column: u8, row: u8) -> [Self; 4] {
        [Self::across(column, row), Self::across(column, row + 1), Self::down(column, row), Self::down(column + 1, row)]
    }

    fn end(self) -> (u8, u8) {
        (self.column + u8::from(self.horizontal), self.row + u8::from(!self.horizontal))
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        [(self.column, self.row), self.end()]
            .iter()
            .try_for_each(|(column, row)| write!(f, "{}{}", char::from(b'a' + column), row + 1))
    }
}

impl FromStr for Edge {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |text: &str| {
            let column = text.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
            let digits = text[1..].split(|character: char| !character.is_ascii_digit()).next()?;
            let row = digits.parse::<u8>().ok().filter(|row| (1..=Size::MAX + 1).contains(row))? - 1;
            [Self::across(column, row), Self::down(column, row)].into_iter().find(|edge| edge.to_string() == text)
        };
        parse(&text.to_ascii_lowercase())
            .ok_or_else(|| format!("`{text}` is not a line: name two neighbouring dots, top or left first, as in a1b1"))
    }
}

/// In boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: u8,
    pub rows: u8,
}

impl Size {
    /// The alphabet names 26 columns of dots.
    const MAX: u8 = 25;

    pub fn contains(self, edge: Edge) -> bool {
        let (column, row) = edge.end();
        column <= self.columns && row <= self.rows
    }

    /// Every line, dot by dot in reading order.
    pub fn edges(self) -> impl Iterator<Item = Edge> {
        (0..=self.rows)
            .flat_map(move |row| (0..=self.columns).map(move |column| (column, row)))
            .flat_map(|(column, row)| [Edge::across(column, row), Edge::down(column, row)])
            .filter(move |&edge| self.contains(edge))
    }

    pub fn boxes(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.parse().ok().filter(|count| (2..=Self::MAX).contains(count));
        text.split_once(['x', 'X'])
            .and_then(|(columns, rows)| Some(Self { columns: side(columns)?, rows: side(rows)? }))
            .ok_or("expected columns and rows of boxes, each from 2 to 25, as in 8x8")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub score: [u16; 2],
    /// Nobody, once the game is over.
    pub turn: Option<Role>,
}

impl Standing {
    pub fn leader(self) -> Option<Role> {
        Role::BOTH.into_iter().find(|role| self.score[role.index()] > self.score[role.other().index()])
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    pub size: Size,
    moves: Vec<Edge>,
    /// Before the first move, and after each.
    standings: Vec<Standing>,
    owners: BTreeMap<(u8, u8), Role>,
}

impl Board {
    pub fn new(size: Size) -> Self {
        let start = Standing { score: [0, 0], turn: Some(Role::Server) };
        Self { size, moves: Vec::new(), standings: vec![start], owners: BTreeMap::new() }
    }

    pub fn moves(&self) -> &[Edge] {
        &self.moves
    }

    pub fn standing(&self) -> Standing {
        self.standings[self.moves.len()]
    }

    pub fn standing_after(&self, moves: usize) -> Option<Standing> {
        self.standings.get(moves).copied()
    }

    pub fn owner(&self, column: u8, row: u8) -> Option<Role> {
        self.owners.get(&(column, row)).copied()
    }

    pub fn is_drawn(&self, edge: Edge) -> bool {
        self.moves.contains(&edge)
    }

    pub fn allows(&self, role: Role, edge: Edge) -> bool {
        self.standing().turn == Some(role) && self.size.contains(edge) && !self.is_drawn(edge)
    }

    /// Draws the line if that is a legal move, and says whether it was.
    pub fn click(&mut self, role: Role, edge: Edge) -> bool {
        if !self.allows(role, edge) {
            return false;
        }
        let mut standing = Standing { turn: Some(role.other()), ..self.standing() };
        self.moves.push(edge);
        let before = if edge.horizontal {
            edge.row.checked_sub(1).map(|row| (edge.column, row))
        } else {
            edge.column.checked_sub(1).map(|column| (column, edge.row))
        };
        for (column, row) in before.into_iter().chain([(edge.column, edge.row)]) {
            if Edge::around(column, row).iter().all(|&side| self.is_drawn(side)) {
                self.owners.insert((column, row), role);
                standing.score[role.index()] += 1;
                standing.turn = Some(role);
            }
        }
        if self.owners.len() == self.size.boxes() {
            standing.turn = None;
        }
        self.standings.push(standing);
        true
    }

    /// Draws the line for whoever is to move, and says who that was.
    pub fn play(&mut self, edge: Edge) -> Option<Role> {
        self.standing().turn.filter(|&role| self.click(role, edge))
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn after(moves: &str) -> Board {
        let mut board = Board::new("2x2".parse().unwrap());
        for edge in moves.split(' ') {
            board.play(edge.parse().unwrap()).unwrap();
        }
        board
    }

    #[test]
    fn boxes_score_and_keep_the_turn() {
        for (moves, score, turn) in [
            ("a1b1", [0, 0], Some(Role::Client)),
            ("a1b1 b1c1 a2b2 b2c2 a1a2 b1b2", [0, 1], Some(Role::Client)),
            ("a1b1 b1c1 a2b2 b2c2 a1a2 c1c2 b1b2", [2, 0], Some(Role::Server)),
            ("a1b1 b1c1 a2b2 b2c2 a1a2 c1c2 a3b3 b1b2 b3c3 a2a3 c2c3 b2b3", [2, 2], None),
        ] {
            assert_eq!(after(moves).standing(), Standing { score, turn }, "{moves}");
        }
    }

    #[test]
    fn every_line_is_read_back_from_its_name() {
        for edge in "25x25".parse::<Size>().unwrap().edges() {
            assert_eq!(edge.to_string().parse(), Ok(edge));
        }
        for text in ["", "a1", "a1c1", "b1a1", "a0a1", "é1b1", "a255a256"] {
            assert!(text.parse::<Edge>().is_err(), "{text}");
        }
    }
}
