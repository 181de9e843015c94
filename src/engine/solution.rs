//! Perfect play from any position of either game.

use super::bounds::Bounds;
use super::budget::Budget;
use super::othello::Plan;
use super::othello::weights::Weights;
use super::team::Threads;
use super::{dots, othello};
use crate::game::{Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// For the side to move. In Dots it counts the boxes still open; in Othello it is the final difference in discs,
    /// with empty squares going to the winner.
    pub margin: i32,
    pub best: Move,
}

/// What a solve may use.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub threads: Threads,
    /// For all its tables together.
    pub bytes: usize,
}

impl Default for Resources {
    fn default() -> Resources {
        Resources { threads: Threads::ONE, bytes: 160 << 20 }
    }
}

/// `None` if the game is over or `halt` answers true first. `report` hears what has been proved of the margin so far.
pub fn solve(position: &Position, halt: &dyn Fn() -> bool, report: &dyn Fn(Bounds)) -> Option<Solution> {
    Resources::default().solve(position, halt, report)
}

impl Resources {
    /// Like `solve`. With more than one thread, which of several best moves is given may differ from run to run.
    pub fn solve(self, position: &Position, halt: &dyn Fn() -> bool, report: &dyn Fn(Bounds)) -> Option<Solution> {
        let budget = &mut Budget::new(halt);
        // A fifth is left for the smaller table beside it.
        let bytes = useful_table_bytes(position).min(self.bytes / 5 * 4);
        let finding = match position {
            Position::Dots(board) => {
                dots::Engine::new(bytes, 0).with_threads(self.threads).solve(board, budget, report)?.map(Move::Line)
            }
            Position::Othello(board) => {
                let mut engine = othello::Engine::new(Weights::fitted(), bytes, 0).with_threads(self.threads);
                engine.think_among(board, board.legal_set(), Plan::SOLVE, budget, report)?.map(Move::Square)
            }
        };
        finding.exact.then_some(Solution { margin: finding.margin as i32, best: finding.best })
    }
}

/// A table larger than a search can fill only slows it, since every access then meets a new page.
pub fn useful_table_bytes(position: &Position) -> usize {
    let bits = match position {
        Position::Dots(board) => dots::strands(board).saturating_sub(4),
        Position::Othello(board) => board.empties() as usize + 1,
    };
    1 << bits.clamp(16, usize::BITS as usize - 2)
}
