//! A position for a client that knows no rules: one character for each square, line and box.

use crate::game::dots::{self, Cell, Line};
use crate::game::othello::{self, Square};
use crate::game::{Player, Position};

/// The words of a `position` report. With `is_to_move`, what the reader may play is marked.
pub fn cells(position: &Position, is_to_move: bool) -> String {
    match position {
        Position::Othello(board) => squares(board, is_to_move),
        Position::Dots(board) => lines_and_boxes(board, is_to_move),
    }
}

fn mark(owner: Option<Player>, is_legal: bool) -> char {
    match owner {
        Some(Player::One) => '1',
        Some(Player::Two) => '2',
        None if is_legal => '*',
        None => '.',
    }
}

fn squares(board: &othello::Board, is_to_move: bool) -> String {
    let legal = if is_to_move { board.legal_set() } else { 0 };
    Square::all().map(|square| mark(board.owner(square), legal & square.bit() != 0)).collect()
}

fn lines_and_boxes(board: &dots::Board, is_to_move: bool) -> String {
    let (columns, rows) = (board.size().columns(), board.size().rows());
    let across = grid(columns, rows + 1, |column, row| mark(board.drawn_by(Line::across(column, row)), is_to_move));
    let down = grid(columns + 1, rows, |column, row| mark(board.drawn_by(Line::down(column, row)), is_to_move));
    let boxes = grid(columns, rows, |column, row| mark(board.owner(Cell { column, row }), false));
    format!("{across} {down} {boxes}")
}

fn grid(columns: u8, rows: u8, mark_at: impl Fn(u8, u8) -> char) -> String {
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    places.map(|(column, row)| mark_at(column, row)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::play;

    #[test]
    fn owners_are_always_shown_and_legal_moves_only_to_the_mover() {
        let dots = play("dots 2x1", "a1b1 a2b2 a1a2 b1c1 b1b2");
        assert_eq!(cells(dots.position(), true), "122* 11* 1.");
        assert_eq!(cells(dots.position(), false), "122. 11. 1.");
        let othello = cells(play("othello", "").position(), true);
        assert_eq!(&othello[16..48], "...*......*21......12*......*...");
    }
}
