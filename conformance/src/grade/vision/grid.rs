//! Where a board's dots, lines and boxes are on the screen.

use super::image::{Pixel, Rect};
use crate::classic::board::{Edge, Size};

/// A box of the board, by its column and row.
pub type Cell = (u8, u8);

/// In the order of `Edge::around`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    pub fn of(self, (column, row): Cell) -> Edge {
        Edge::around(column, row)[self as usize]
    }

    /// The one or two boxes that a line is a side of.
    pub fn both(edge: Edge, size: Size) -> Vec<(Cell, Self)> {
        let Edge { column, row, horizontal } = edge;
        let sides = if horizontal {
            [((column, row), Self::Top), ((column, row.wrapping_sub(1)), Self::Bottom)]
        } else {
            [((column, row), Self::Left), ((column.wrapping_sub(1), row), Self::Right)]
        };
        sides.into_iter().filter(|&((column, row), _)| column < size.columns && row < size.rows).collect()
    }
}

/// Something on the board that a report points at.
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    Line(Edge),
    Box(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The centre of the top left dot.
    pub first: (f64, f64),
    pub pitch: (f64, f64),
    pub size: Size,
}

impl Grid {
    /// The pixel that lies this many boxes right of the first dot, and below it.
    pub fn at(&self, columns: f64, rows: f64) -> Pixel {
        ((self.first.0 + columns * self.pitch.0).round() as i32, (self.first.1 + rows * self.pitch.1).round() as i32)
    }

    /// A fraction of a box, in pixels.
    pub fn span(&self, fraction: f64) -> i32 {
        (self.pitch.0.min(self.pitch.1) * fraction).round() as i32
    }

    pub fn area(&self) -> Rect {
        let corner = |columns: u8, rows: u8| Rect::around(self.at(columns.into(), rows.into()), 0, 0);
        corner(0, 0).union(corner(self.size.columns, self.size.rows)).grown(self.span(0.3))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let Size { columns, rows } = self.size;
        (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)))
    }

    /// A point `along` a line from its middle and `beside` it, to the right or below. Both are fractions of a box.
    pub fn near(&self, edge: Edge, along: f64, beside: f64) -> Pixel {
        let (column, row) = (f64::from(edge.column), f64::from(edge.row));
        if edge.horizontal {
            self.at(column + 0.5 + along, row + beside)
        } else {
            self.at(column + beside, row + 0.5 + along)
        }
    }

    /// A point `depth` inside a box from one of its sides.
    pub fn aim(&self, (cell, side): (Cell, Side), along: f64, depth: f64) -> Pixel {
        self.near(side.of(cell), along, if matches!(side, Side::Top | Side::Left) { depth } else { -depth })
    }

    /// The part of a box that no line reaches.
    pub fn inside(&self, (column, row): Cell) -> Rect {
        let reach = self.span(0.32);
        Rect::around(self.at(f64::from(column) + 0.5, f64::from(row) + 0.5), reach, reach)
    }

    pub fn rect(&self, place: Spot) -> Rect {
        let (long, short) = (self.span(0.5), self.span(0.12));
        match place {
            Spot::Line(edge) if edge.horizontal => Rect::around(self.near(edge, 0.0, 0.0), long, short),
            Spot::Line(edge) => Rect::around(self.near(edge, 0.0, 0.0), short, long),
            Spot::Box(cell) => self.inside(cell),
        }
    }
}
