//! A position as the markup's spots and boxes, and finding a spot by pointer or arrow key.

use std::rc::Rc;

use slint::{ComponentHandle, Model, VecModel};

use super::shell::shared;
use super::ui::{App, Board, Box as BoxView, Run, Spot};
use crate::engine::dots::{Shape, structures};
use crate::game::dots::{Direction, Line, Size};
use crate::game::othello::Square;
use crate::game::{Game, Move, Player, Position, Variant};
use crate::wire::pixels::{Geometry, Pixel};

pub struct BoardView {
    spots: Rc<VecModel<Spot>>,
    boxes: Rc<VecModel<BoxView>>,
}

pub fn number(player: Option<Player>) -> i32 {
    player.map_or(0, |player| player.number().into())
}

/// Changes only the rows that differ, so that they animate and the rest are not drawn again.
pub fn update<T: Clone + PartialEq + 'static>(model: &VecModel<T>, rows: Vec<T>) {
    if model.row_count() != rows.len() {
        return model.set_vec(rows);
    }
    for (index, row) in rows.into_iter().enumerate() {
        if model.row_data(index).as_ref() != Some(&row) {
            model.set_row_data(index, row);
        }
    }
}

/// Every move of `variant`, in the order of the spots.
fn moves(variant: Variant) -> Vec<Move> {
    match variant {
        Variant::Dots(size) => size.lines().map(Move::Line).collect(),
        Variant::Othello => Square::all().map(Move::Square).collect(),
    }
}

fn shown_variant(board: &Board) -> Variant {
    let size = Size::new(board.get_columns() as u8, board.get_rows() as u8).filter(|_| !board.get_is_othello());
    size.map_or(Variant::Othello, Variant::Dots)
}

pub fn move_at(board: &Board, spot: usize) -> Option<Move> {
    moves(shown_variant(board)).get(spot).copied()
}

impl BoardView {
    pub fn new(ui: &App) -> BoardView {
        let view = BoardView { spots: Rc::default(), boxes: Rc::default() };
        ui.global::<Board>().set_spots(view.spots.clone().into());
        ui.global::<Board>().set_boxes(view.boxes.clone().into());
        view
    }

    /// Shows `game`, with the moves that `mover` may make, a move pointed out, and the chains and loops of Dots.
    pub fn show(&self, ui: &App, game: &Game, mover: Option<Player>, hint: Option<Move>, with_runs: bool) {
        let (board, variant, position) = (ui.global::<Board>(), game.variant(), game.position());
        if shown_variant(&board) != variant {
            board.set_cursor(-1);
        }
        board.set_is_othello(variant == Variant::Othello);
        board.set_columns(variant.size().columns().into());
        board.set_rows(variant.size().rows().into());
        board.set_mover(number(mover));
        if board.get_aiming() && (mover.is_none() || board.get_cursor() < 0) {
            board.set_aiming(false);
            board.set_cursor(-1);
        }

        let spot = |mv: Move| {
            let (column, row, down, owner, is_legal) = match (position, mv) {
                (Position::Dots(dots), Move::Line(line)) => {
                    let owner = dots.drawn_by(line);
                    (line.column, line.row, line.direction == Direction::Down, owner, owner.is_none())
                }
                (Position::Othello(discs), Move::Square(square)) => {
                    (square.column(), square.row(), false, discs.owner(square), discs.legal_set() & square.bit() != 0)
                }
                _ => unreachable!("a position has the moves of its own game"),
            };
            Spot {
                name: shared(mv),
                column: column.into(),
                row: row.into(),
                down,
                owner: number(owner),
                is_last: game.plies().last().is_some_and(|ply| ply.mv == mv),
                is_legal: is_legal && mover.is_some(),
                is_hint: hint == Some(mv),
            }
        };
        board.set_last_row(game.plies().last().map_or(0, |ply| spot(ply.mv).row));
        update(&self.spots, moves(variant).into_iter().map(spot).collect());
        update(&self.boxes, boxes(position, with_runs));
    }
}

fn boxes(position: &Position, with_runs: bool) -> Vec<BoxView> {
    let Position::Dots(board) = position else { return Vec::new() };
    let mut boxes: Vec<BoxView> = (board.size().cells())
        .map(|cell| BoxView {
            column: cell.column.into(),
            row: cell.row.into(),
            owner: number(board.owner(cell)),
            ..BoxView::default()
        })
        .collect();
    for structure in if with_runs { structures(board) } else { Vec::new() } {
        for (place, &cell) in structure.cells.iter().enumerate() {
            let view = &mut boxes[board.size().cell_index(cell)];
            view.run = if structure.shape == Shape::Loop { Run::Loop } else { Run::Chain };
            view.run_length = if place == structure.cells.len() / 2 { structure.cells.len() as i32 } else { 0 };
        }
    }
    boxes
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
