//! Judging Othello: exactly near the end, before that by selective searches to the end, and earlier by depth.

use super::{Mistake, Opinion};
use crate::engine::Finding;
use crate::engine::budget::Budget;
use crate::engine::othello::discs::Discs;
use crate::engine::othello::weights::Weights;
use crate::engine::othello::{Engine, Plan, Rigour};
use crate::game::othello::{Board, Square};
use crate::game::{Move, Player};

/// Up to this many empty squares, a position is solved.
const PROOF_EMPTIES: u32 = 22;
const ESTIMATE: Plan = Plan { depth: 10, solve_from: 26, rigour: Rigour::Thorough, whim: 0 };
/// For each search. Few come near it.
const MOST_NODES: u64 = 200_000_000;
/// The least estimated cost that counts as a mistake.
const CLEAR_COST: f32 = 4.0;
/// A lesser cost may be an error of the selective search, so both moves are then solved, if these nodes suffice.
const CERTAIN_COST: f32 = 6.0;
const CHECK_NODES: u64 = 80_000_000;

pub struct Judge(Engine);

impl Judge {
    pub fn new(table_bytes: usize) -> Judge {
        Judge(Engine::new(Weights::fitted(), table_bytes, 0))
    }

    /// The mover's final margin, or Player 1's once the game is over.
    pub fn prove(&mut self, board: &Board, budget: &mut Budget) -> Option<f32> {
        match board.turn() {
            Some(_) if !is_provable(board) => None,
            Some(_) => {
                self.think(board, board.legal_set(), Plan::SOLVE, budget).filter(|it| it.exact).map(|it| it.margin)
            }
            None => Some(Discs::seen_by(board, Player::One).final_margin() as f32),
        }
    }

    pub fn weigh(&mut self, board: &Board, played: Square, prove: bool, budget: &mut Budget) -> Opinion {
        let plan = if prove && is_provable(board) { Plan::SOLVE } else { ESTIMATE };
        let Some(Finding { best, margin, exact }) = self.think(board, board.legal_set(), plan, budget) else {
            return Opinion::Unproved { margin: None, mistake: None };
        };
        if exact {
            return Opinion::Proved { margin, best: Move::Square(best) };
        }
        let reached = (best != played).then(|| self.think(board, played.bit(), plan, budget)).flatten();
        let mut cost = reached.map(|reached| margin - reached.margin).filter(|&cost| cost >= CLEAR_COST);
        if cost.is_some_and(|cost| cost < CERTAIN_COST)
            && board.empties() <= ESTIMATE.solve_from
            && let Some(proved) = budget.within(CHECK_NODES, |budget| self.prove_cost(board, best, played, budget))
        {
            cost = Some(proved).filter(|&cost| cost > 0.0);
        }
        Opinion::Unproved {
            margin: Some(margin),
            mistake: cost.map(|cost| Mistake { cost, better: Move::Square(best) }),
        }
    }

    fn prove_cost(&mut self, board: &Board, better: Square, played: Square, budget: &mut Budget) -> Option<f32> {
        let mut solve = |square: Square| self.think(board, square.bit(), Plan::SOLVE, budget).filter(|it| it.exact);
        Some(solve(better)?.margin - solve(played)?.margin)
    }

    fn think(&mut self, board: &Board, allowed: u64, plan: Plan, budget: &mut Budget) -> Option<Finding<Square>> {
        budget.within(MOST_NODES, |budget| self.0.think_among(board, allowed, plan, budget, &|_| ()))
    }
}

fn is_provable(board: &Board) -> bool {
    board.empties() <= PROOF_EMPTIES
}
