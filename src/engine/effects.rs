//! What a legal move does at once, as anyone could count it on the board.

use super::othello::discs::CORNERS;
use crate::game::dots::{Board, Cell};
use crate::game::{Move, Position};

pub fn after(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    next.play(mv).expect("the move is legal");
    next
}

/// The boxes that it closes, or the discs that it flips.
pub fn taken(position: &Position, mv: Move) -> u16 {
    let Some(mover) = position.turn() else { return 0 };
    let gained = after(position, mv).score()[mover] - position.score()[mover];
    gained - u16::from(matches!(mv, Move::Square(_)))
}

/// The boxes that the opponent can then take in one turn.
pub fn given(position: &Position, mv: Move) -> u16 {
    match opponents_turn(position, mv) {
        Some(Position::Dots(board)) => (board.boxes_left() - with_boxes_taken(board).boxes_left()) as u16,
        _ => 0,
    }
}

/// The moves that the opponent can answer it with.
pub fn replies(position: &Position, mv: Move) -> Vec<Move> {
    opponents_turn(position, mv).map(|next| next.legal_moves()).unwrap_or_default()
}

pub fn is_corner(mv: Move) -> bool {
    matches!(mv, Move::Square(square) if square.bit() & CORNERS != 0)
}

pub fn offers_corner(position: &Position, mv: Move) -> bool {
    replies(position, mv).into_iter().any(is_corner)
}

/// Whether a line can be drawn that gives no box its third side.
pub fn has_safe_line(board: &Board) -> bool {
    board.open_lines().any(|line| board.size().cells_beside(line).all(|cell| board.sides_drawn(cell) < 2))
}

/// After whoever is to move has taken all that there is to take.
pub fn with_boxes_taken(mut board: Board) -> Board {
    let mut to_look_at: Vec<Cell> = board.size().cells().collect();
    while let Some(cell) = to_look_at.pop() {
        if board.sides_drawn(cell) == 3
            && let Some(line) = cell.sides().into_iter().find(|&side| board.drawn_by(side).is_none())
        {
            board.draw(line).expect("the line is open");
            to_look_at.extend(board.size().cells_beside(line));
        }
    }
    board
}

fn opponents_turn(position: &Position, mv: Move) -> Option<Position> {
    let opponent = position.turn()?.other();
    Some(after(position, mv)).filter(|next| next.turn() == Some(opponent))
}
