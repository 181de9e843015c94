//! Between pixels and lines.

use std::fmt;

use super::board::{Edge, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    /// Reads `C x y`.
    pub fn from_click(line: &str) -> Option<Self> {
        let (x, y) = line.trim_end().strip_prefix("C ")?.split_once(' ')?;
        Some(Self { x: x.parse::<i32>().ok()?.into(), y: y.parse::<i32>().ok()?.into() })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "C {} {}", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    /// The pixel of the first dot, on both axes.
    pub origin: i64,
    pub pitch: i64,
    pub size: Size,
}

impl Geometry {
    /// What the specification and the cases are written in.
    pub const STANDARD: Self = Self { origin: 0, pitch: 50, size: Size { columns: 8, rows: 8 } };

    /// Where a point of the standard geometry lies in this one.
    pub fn place(self, standard: Point) -> Point {
        let scale = |value: i64| self.origin + (value * self.pitch).div_euclid(Self::STANDARD.pitch);
        Point { x: scale(standard.x), y: scale(standard.y) }
    }

    pub fn is_on_board(self, point: Point) -> bool {
        let within = |value: i64, boxes: u8| (0..self.pitch * i64::from(boxes)).contains(&(value - self.origin));
        within(point.x, self.size.columns) && within(point.y, self.size.rows)
    }

    /// The point that C3.4 recommends.
    pub fn aim(self, edge: Edge) -> Point {
        let along = |dot: u8| 50 * i64::from(dot) + 25;
        let beside = |dot: u8, last: u8| 50 * i64::from(dot) + if dot == last { -10 } else { 10 };
        self.place(if edge.horizontal {
            Point { x: along(edge.column), y: beside(edge.row, self.size.rows) }
        } else {
            Point { x: beside(edge.column, self.size.columns), y: along(edge.row) }
        })
    }

    /// The lines that a click may mean: more than one if it is equally near them.
    pub fn readings(self, point: Point) -> Vec<Edge> {
        let locate = |value: i64, boxes: u8| {
            let index = (value - self.origin).div_euclid(self.pitch).clamp(0, i64::from(boxes) - 1);
            (index as u8, value - self.origin - index * self.pitch)
        };
        let (column, x) = locate(point.x, self.size.columns);
        let (row, y) = locate(point.y, self.size.rows);
        let distances = [y, self.pitch - y, x, self.pitch - x];
        let least = distances.into_iter().min();
        let sides = Edge::around(column, row).into_iter().zip(distances);
        sides.filter(|&(_, distance)| Some(distance) == least).map(|(side, _)| side).collect()
    }

    /// Whether a click is one that every known program reads alike (C3.4, C3.5).
    pub fn is_safe(self, point: Point) -> bool {
        let [edge] = self.readings(point)[..] else {
            return false;
        };
        let x = point.x - self.origin - self.pitch * i64::from(edge.column);
        let y = point.y - self.origin - self.pitch * i64::from(edge.row);
        let (along, beside) = if edge.horizontal { (x, y) } else { (y, x) };
        let reach = self.pitch / 4;
        self.is_on_board(point) && (along - self.pitch / 2).abs() <= reach && (1..=reach).contains(&beside.abs())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_recommended_point_is_safe_and_means_its_line() {
        for (origin, pitch) in [(0, 50), (50, 50), (7, 10), (20, 73)] {
            let geometry = Geometry { origin, pitch, ..Geometry::STANDARD };
            for edge in geometry.size.edges() {
                assert_eq!(geometry.readings(geometry.aim(edge)), [edge]);
                assert!(geometry.is_safe(geometry.aim(edge)), "{edge} at pitch {pitch}");
            }
        }
    }

    #[test]
    fn clicks_are_read_as_the_specification_says() {
        for (x, y, lines) in [(60, 25, "b1b2"), (-70, 125, "a3a4"), (430, 900, "h9i9"), (10, 10, "a1b1 a1a2")] {
            let readings = Geometry::STANDARD.readings(Point { x, y });
            assert_eq!(readings.iter().map(Edge::to_string).collect::<Vec<_>>().join(" "), lines);
        }
    }

    #[test]
    fn points_on_a_line_off_the_board_or_near_a_dot_are_unsafe() {
        for (x, y) in [(25, 0), (25, 410), (8, 3), (25, 13)] {
            assert!(!Geometry::STANDARD.is_safe(Point { x, y }), "{x} {y}");
        }
    }
}
