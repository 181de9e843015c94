//! Which move a spot of the markup's board is, and finding a spot by pointer or arrow key.

use super::ui::Board;
use crate::game::dots::{Direction, Line, Size};
use crate::game::othello::Square;
use crate::game::{Move, Variant};
use crate::wire::pixels::{Geometry, Pixel};

/// Every move of `variant`, in the order of the spots.
pub fn moves(variant: Variant) -> Vec<Move> {
    match variant {
        Variant::Dots(size) => size.lines().map(Move::Line).collect(),
        Variant::Othello => Square::all().map(Move::Square).collect(),
    }
}

pub fn shown_variant(board: &Board) -> Variant {
    let size = Size::new(board.get_columns() as u8, board.get_rows() as u8).filter(|_| !board.get_is_othello());
    size.map_or(Variant::Othello, Variant::Dots)
}

pub fn move_at(board: &Board, spot: usize) -> Option<Move> {
    moves(shown_variant(board)).get(spot).copied()
}

/// The spot that a point means, with `x` and `y` counted in boxes.
pub fn spot_at(board: &Board, x: f32, y: f32) -> usize {
    let Variant::Dots(size) = shown_variant(board) else { return (y as usize).min(7) * 8 + (x as usize).min(7) };
    let fine = Geometry { origin: 0, pitch: 1000 };
    let pixel = Pixel { x: (x * f32::from(fine.pitch)) as i64, y: (y * f32::from(fine.pitch)) as i64 };
    size.line_index(fine.line_at(size, pixel)).unwrap_or(0)
}

/// Where an arrow key leads from `spot`; with no spot yet, to the middle of the board.
pub fn neighbour(board: &Board, spot: Option<usize>, dx: i32, dy: i32) -> usize {
    let (columns, rows) = (board.get_columns() as f32, board.get_rows() as f32);
    let (x, y) = match spot.and_then(|spot| move_at(board, spot)) {
        None => ((columns / 2.0).floor() + 0.5, (rows / 2.0).floor()),
        Some(Move::Square(square)) => (f32::from(square.column()) + dx as f32, f32::from(square.row()) + dy as f32),
        Some(Move::Line(line)) => next_midpoint(line, (dx as f32 / 2.0, dy as f32 / 2.0), (columns, rows)),
    };
    spot_at(board, x, y)
}

/// Half a box on, and half a box to the side: lines across and lines down take turns, so the arrows reach them all.
fn next_midpoint(line: Line, (dx, dy): (f32, f32), (columns, rows): (f32, f32)) -> (f32, f32) {
    let (column, row) = (f32::from(line.column), f32::from(line.row));
    let (x, y) = if line.direction == Direction::Across { (column + 0.5, row) } else { (column, row + 0.5) };
    let aside = |at: f32, end: f32| if at.fract() == 0.0 && at < end { at + 0.5 } else { at - 0.5 };
    match (x + dx, y + dy) {
        (to_x, to_y) if !(0.0..=columns).contains(&to_x) || !(0.0..=rows).contains(&to_y) => (x, y),
        (to_x, _) if dx != 0.0 => (to_x, aside(y, rows)),
        (_, to_y) if dy != 0.0 => (aside(x, columns), to_y),
        _ => (x, y),
    }
}
