//! Judging Dots. A game turns on who gets control, which no estimate tells, so a value is either proved or unknown.

use super::{Mistake, Opinion};
use crate::engine::budget::Budget;
use crate::engine::dots::{Engine, gift, may_be_solved};
use crate::game::dots::{Board, Line};
use crate::game::{Move, Player};

/// For each position: a second or two.
const PROOF_NODES: u64 = 20_000_000;
/// The least unproved cost that counts as a mistake.
const CLEAR_COST: i32 = 4;

pub struct Judge(Engine);

impl Judge {
    pub fn new(table_bytes: usize) -> Judge {
        Judge(Engine::new(table_bytes, 0))
    }

    /// The mover's final margin, or Player 1's once the game is over.
    pub fn prove(&mut self, board: &Board, budget: &mut Budget) -> Option<f32> {
        match board.turn() {
            Some(_) => self.solve(board, budget).map(|(margin, _)| margin),
            None => Some(board.lead(Player::One) as f32),
        }
    }

    pub fn weigh(&mut self, board: &Board, played: Line, prove: bool, budget: &mut Budget) -> Opinion {
        if prove && let Some((margin, best)) = self.solve(board, budget) {
            return Opinion::Proved { margin, best: Move::Line(best) };
        }
        let gift = gift::avoidable(board, played).filter(|&(_, cost)| cost >= CLEAR_COST);
        let mistake = gift.map(|(better, cost)| Mistake { cost: cost as f32, better: Move::Line(better) });
        Opinion::Unproved { margin: None, mistake }
    }

    fn solve(&mut self, board: &Board, budget: &mut Budget) -> Option<(f32, Line)> {
        if !may_be_solved(board) {
            return None;
        }
        let finding = budget.within(PROOF_NODES, |budget| self.0.solve(board, budget, &|_| ()))?;
        Some((board.lead(board.turn()?) as f32 + finding.margin, finding.best))
    }
}
