//! Perfect play from any position of either game.

use super::bounds::Bounds;
use super::budget::Budget;
use super::othello::Plan;
use super::othello::weights::Weights;
use super::{dots, othello};
use crate::game::{Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// For the side to move. In Dots it counts the boxes still open; in Othello it is the final difference in discs,
    /// with empty squares going to the winner.
    pub margin: i32,
    pub best: Move,
}

/// With the smaller tables beside it, this keeps a solve under 200 MB.
const LARGEST_TABLE: usize = 128 << 20;

/// `None` if the game is over or `halt` answers true first. `report` hears what has been proved of the margin so far.
pub fn solve(position: &Position, halt: &dyn Fn() -> bool, report: &dyn Fn(Bounds)) -> Option<Solution> {
    let (budget, bytes) = (&mut Budget::new(halt), useful_table_bytes(position).min(LARGEST_TABLE));
    let finding = match position {
        Position::Dots(board) => dots::Engine::new(bytes, 0).solve(board, budget, report)?.map(Move::Line),
        Position::Othello(board) => {
            let mut engine = othello::Engine::new(Weights::fitted(), bytes, 0);
            engine.think_among(board, board.legal_set(), Plan::SOLVE, budget, report)?.map(Move::Square)
        }
    };
    finding.exact.then_some(Solution { margin: finding.margin as i32, best: finding.best })
}

/// A table larger than a search can fill only slows it, since every access then meets a new page.
pub fn useful_table_bytes(position: &Position) -> usize {
    let bits = match position {
        Position::Dots(board) => board.open_lines().count().saturating_sub(4),
        Position::Othello(board) => 65 - usize::from(board.score()[0] + board.score()[1]),
    };
    1 << bits.clamp(16, 30)
}
