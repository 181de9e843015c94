//! The computer player.

mod level;

pub use level::Level;

use crate::game::dots::{Board, Line};
use crate::game::{Move, Position};

/// Plays one seat, at one level.
pub struct Computer {
    rng: fastrand::Rng,
}

impl Computer {
    pub fn new(_level: Level, seed: u64) -> Computer {
        Computer { rng: fastrand::Rng::with_seed(seed) }
    }

    /// The best move found by the time `halt` answers true; `None` once the game is over.
    pub fn choose(&mut self, position: &Position, _halt: &dyn Fn() -> bool) -> Option<Move> {
        match position {
            Position::Dots(board) => {
                let best = board.open_lines().map(|line| appeal(board, line)).max()?;
                let lines: Vec<Line> = board.open_lines().filter(|&line| appeal(board, line) == best).collect();
                self.rng.choice(lines).map(Move::Line)
            }
            Position::Othello(_) => self.rng.choice(position.legal_moves()),
        }
    }
}

/// Closing a box beats a safe line, which beats a third side.
fn appeal(board: &Board, line: Line) -> i8 {
    match board.size().cells_beside(line).map(|cell| board.sides_drawn(cell)).max() {
        Some(3) => 1,
        Some(2) => -1,
        _ => 0,
    }
}
