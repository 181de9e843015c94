//! Dots and Boxes.

use std::fmt;

use super::{Illegal, Player};

/// A board's boxes, from 1 × 1 to 20 × 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    columns: u8,
    rows: u8,
}

/// A box, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Across,
    Down,
}

/// The line that runs across or down from a dot, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub column: u8,
    pub row: u8,
    pub direction: Direction,
}

impl Size {
    pub const MAX_SIDE: u8 = 20;
    pub const CLASSIC: Size = Size { columns: 8, rows: 8 };

    pub fn new(columns: u8, rows: u8) -> Option<Size> {
        let sides = 1..=Size::MAX_SIDE;
        (sides.contains(&columns) && sides.contains(&rows)).then_some(Size { columns, rows })
    }

    pub fn columns(self) -> u8 {
        self.columns
    }

    pub fn rows(self) -> u8 {
        self.rows
    }

    pub fn cell_count(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    pub fn line_count(self) -> usize {
        self.across_count() + (usize::from(self.columns) + 1) * usize::from(self.rows)
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Cell { column, row }))
    }

    /// The lines across, row by row, and then the lines down.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        let across =
            (0..=self.rows).flat_map(move |row| (0..self.columns).map(move |column| Line::across(column, row)));
        let down = (0..self.rows).flat_map(move |row| (0..=self.columns).map(move |column| Line::down(column, row)));
        across.chain(down)
    }

    /// The place of `cell` in `cells`.
    pub fn cell_index(self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column)
    }

    /// The place of `line` in `lines`, if it is on this board.
    pub fn line_index(self, line: Line) -> Option<usize> {
        let (columns, rows) = (usize::from(self.columns), usize::from(self.rows));
        let (column, row) = (usize::from(line.column), usize::from(line.row));
        match line.direction {
            Direction::Across => (column < columns && row <= rows).then(|| row * columns + column),
            Direction::Down => {
                (column <= columns && row < rows).then(|| self.across_count() + row * (columns + 1) + column)
            }
        }
    }

    /// The one or two boxes that have `line` as a side.
    pub fn cells_beside(self, Line { column, row, direction }: Line) -> impl Iterator<Item = Cell> {
        let before = match direction {
            Direction::Across => row.checked_sub(1).map(|row| Cell { column, row }),
            Direction::Down => column.checked_sub(1).map(|column| Cell { column, row }),
        };
        before
            .into_iter()
            .chain([Cell { column, row }])
            .filter(move |cell| cell.column < self.columns && cell.row < self.rows)
    }

    fn across_count(self) -> usize {
        usize::from(self.columns) * (usize::from(self.rows) + 1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl Cell {
    /// Top, bottom, left, right.
    pub fn sides(self) -> [Line; 4] {
        let Cell { column, row } = self;
        [Line::across(column, row), Line::across(column, row + 1), Line::down(column, row), Line::down(column + 1, row)]
    }
}

impl Line {
    pub fn across(column: u8, row: u8) -> Line {
        Line { column, row, direction: Direction::Across }
    }

    pub fn down(column: u8, row: u8) -> Line {
        Line { column, row, direction: Direction::Down }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (letter, number) = (b'a' + self.column, self.row + 1);
        let (end_letter, end_number) = match self.direction {
            Direction::Across => (letter + 1, number),
            Direction::Down => (letter, number + 1),
        };
        write!(f, "{}{number}{}{end_number}", char::from(letter), char::from(end_letter))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    drawn_by: Box<[Option<Player>]>,
    owners: Box<[Option<Player>]>,
    score: [u16; 2],
    mover: Player,
}

impl Board {
    pub fn new(size: Size) -> Board {
        Board {
            size,
            drawn_by: vec![None; size.line_count()].into(),
            owners: vec![None; size.cell_count()].into(),
            score: [0, 0],
            mover: Player::One,
        }
    }

    /// Lines and boxes are in the order of `Size`. `None` unless the closed boxes, and only those, have an owner.
    pub fn set_up(
        size: Size,
        drawn_by: Vec<Option<Player>>,
        owners: Vec<Option<Player>>,
        mover: Player,
    ) -> Option<Board> {
        if (drawn_by.len(), owners.len()) != (size.line_count(), size.cell_count()) {
            return None;
        }
        let score = Player::BOTH.map(|player| owners.iter().filter(|&&owner| owner == Some(player)).count() as u16);
        let board = Board { size, drawn_by: drawn_by.into(), owners: owners.into(), score, mover };
        size.cells().all(|cell| (board.sides_drawn(cell) == 4) == board.owner(cell).is_some()).then_some(board)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn turn(&self) -> Option<Player> {
        (self.boxes_left() > 0).then_some(self.mover)
    }

    pub fn score(&self) -> [u16; 2] {
        self.score
    }

    /// The boxes of `player` less those of the other.
    pub fn lead(&self, player: Player) -> i32 {
        i32::from(self.score()[player]) - i32::from(self.score()[player.other()])
    }

    pub fn boxes_left(&self) -> usize {
        self.owners.len() - usize::from(self.score[0] + self.score[1])
    }

    pub fn drawn_by(&self, line: Line) -> Option<Player> {
        self.drawn_by[self.size.line_index(line)?]
    }

    pub fn owner(&self, cell: Cell) -> Option<Player> {
        self.owners[self.size.cell_index(cell)]
    }

    pub fn sides_drawn(&self, cell: Cell) -> usize {
        cell.sides().into_iter().filter(|&side| self.drawn_by(side).is_some()).count()
    }

    pub fn open_lines(&self) -> impl Iterator<Item = Line> {
        self.size.lines().zip(&self.drawn_by).filter(|(_, by)| by.is_none()).map(|(line, _)| line)
    }

    /// Draws for whoever is to move.
    pub fn draw(&mut self, line: Line) -> Result<(), Illegal> {
        let index = self.size.line_index(line).ok_or(Illegal::OffBoard(line))?;
        if self.drawn_by[index].is_some() {
            return Err(Illegal::Drawn(line));
        }
        self.drawn_by[index] = Some(self.mover);

        let score_before = self.score;
        for cell in self.size.cells_beside(line) {
            if self.sides_drawn(cell) == 4 {
                self.owners[self.size.cell_index(cell)] = Some(self.mover);
                self.score[self.mover] += 1;
            }
        }
        if self.score == score_before {
            self.mover = self.mover.other();
        }
        Ok(())
    }
}
