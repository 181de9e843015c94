//! The computer as a player: what each level does.

use super::budget::Budget;
use super::dots::{self, Foresight, casual};
use super::level::Level;
use super::othello::weights::{DISC, Weights};
use super::othello::{self, Plan};
use crate::game::dots::Line;
use crate::game::othello::Square;
use crate::game::{self, Move, Position};

/// Plays one seat, at one level. An engine and its tables are made when it is first needed.
pub struct Computer {
    level: Level,
    rng: fastrand::Rng,
    dots: Option<dots::Engine>,
    othello: Option<othello::Engine>,
}

impl Computer {
    pub fn new(level: Level, seed: u64) -> Computer {
        Computer { level, rng: fastrand::Rng::with_seed(seed), dots: None, othello: None }
    }

    /// The best move found by the time `halt` answers true; `None` once the game is over. Below the top level, the
    /// search ends by itself within milliseconds, so that a seed repeats a game.
    pub fn choose(&mut self, position: &Position, halt: &dyn Fn() -> bool) -> Option<Move> {
        let budget = &mut Budget::new(halt);
        match position {
            Position::Dots(board) => self.choose_line(board, budget).map(Move::Line),
            Position::Othello(board) => self.choose_square(board, budget).map(Move::Square),
        }
    }

    fn choose_line(&mut self, board: &game::dots::Board, budget: &mut Budget) -> Option<Line> {
        let (foresight, nodes) = match self.level.number() {
            1 => return casual::beginner(board, &mut self.rng),
            2 => return casual::counter(board, &mut self.rng),
            3 => (Foresight::OnceNoLineIsSafe, 5_000),
            4 => (Foresight::OnceASearchMayEnd, 20_000),
            _ => (Foresight::OnceASearchMayEnd, u64::MAX),
        };
        // Playouts on a larger board take more nodes each.
        let nodes = nodes.saturating_mul(board.size().cell_count().div_ceil(32) as u64);
        let engine = self.dots.get_or_insert_with(|| dots::Engine::new(table_bytes(self.level), self.rng.u64(..)));
        budget.within(nodes, |budget| engine.choose(board, foresight, budget))
    }

    fn choose_square(&mut self, board: &game::othello::Board, budget: &mut Budget) -> Option<Square> {
        if board.legal_set().count_ones() < 2 {
            return board.legal_squares().next();
        }
        let plan = match self.level.number() {
            1 => Plan { depth: 1, solve_from: 0, whim: 100 * DISC },
            2 => Plan { depth: 1, solve_from: 4, whim: 20 * DISC },
            3 => Plan { depth: 2, solve_from: 8, whim: 8 * DISC },
            4 => Plan { depth: 4, solve_from: 12, whim: 2 * DISC },
            _ => Plan { whim: DISC / 2, ..Plan::SOLVE },
        };
        let create = || othello::Engine::new(Weights::fitted(), table_bytes(self.level), self.rng.u64(..));
        Some(self.othello.get_or_insert_with(create).think(board, plan, budget)?.best)
    }
}

fn table_bytes(level: Level) -> usize {
    if level == Level::TOP { 16 << 20 } else { 256 << 10 }
}
