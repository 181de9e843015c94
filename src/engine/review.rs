//! Judging a game move by move, from its end back to its start.

use super::budget::Budget;
use super::othello::Plan;
use super::othello::discs::Discs;
use super::othello::weights::Weights;
use super::solution::useful_table_bytes;
use super::{Finding, dots, othello};
use crate::game::{Game, Illegal, Move, Player, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// Of the move, among those reviewed.
    pub index: usize,
    /// Player 1's expected final margin before that move.
    pub value: f32,
    /// Whether the value and any mistake are proved, rather than estimated.
    pub exact: bool,
    pub mistake: Option<Mistake>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    /// What the move took from its player's final margin.
    pub cost: f32,
    pub better: Move,
}

const LARGEST_TABLE: usize = 16 << 20;
/// Nodes for a position while every later one has been solved: about a second's work.
const DOTS_PROOF_NODES: u64 = 10_000_000;
const OTHELLO_PROOF_NODES: u64 = 4_000_000;
/// Nodes for each position after that.
const ESTIMATE_NODES: u64 = 600_000;
const OTHELLO_ESTIMATE: Plan = Plan { depth: 10, solve_from: 0, whim: 0 };
/// The least estimated cost that counts as a mistake, in boxes or discs of margin.
const CLEAR_COST: f32 = 4.0;

pub struct Review {
    /// The moves not yet judged, each with the position before it.
    pending: Vec<(Position, Move)>,
    later: Later,
    judge: Judge,
}

enum Judge {
    Dots(dots::Engine),
    Othello(othello::Engine),
}

/// What is known of the position after the next move to judge.
enum Later {
    Unexamined(Position),
    /// Player 1's final margin.
    Exact(f32),
    Estimated,
}

impl Review {
    pub fn new(game: &Game) -> Review {
        Review::from_position(Position::start(game.variant()), game.moves()).expect("a game holds only legal moves")
    }

    /// Reviews `moves` as played from `position`.
    pub fn from_position(mut position: Position, moves: impl IntoIterator<Item = Move>) -> Result<Review, Illegal> {
        let (judge, mut pending) = (Judge::new(&position), Vec::new());
        for mv in moves {
            pending.push((position.clone(), mv));
            position.play(mv)?;
        }
        Ok(Review { pending, later: Later::Unexamined(position), judge })
    }

    /// How many moves are still to be judged.
    pub fn remaining(&self) -> usize {
        self.pending.len()
    }

    /// Judges the last move not yet judged. `None` when there is none, or when `halt` interrupts the work; that move
    /// then stays for the next call.
    pub fn step(&mut self, halt: &dyn Fn() -> bool) -> Option<Verdict> {
        let (position, played) = self.pending.last()?.clone();
        let budget = &mut Budget::new(halt);
        if let Later::Unexamined(last) = &self.later {
            let finding = self.judge.appraise(last, true, budget);
            budget.uninterrupted().ok()?;
            self.later = match finding {
                Some(Finding { exact: false, .. }) => Later::Estimated,
                _ => Later::Exact(final_margin(last, finding.map_or(0.0, |finding| finding.margin))),
            };
        }

        let finding = self.judge.appraise(&position, matches!(self.later, Later::Exact(_)), budget)?;
        let value = final_margin(&position, finding.margin);
        let (exact, cost) = match self.later {
            Later::Exact(after) if finding.exact => (true, Some((value - after).abs()).filter(|&cost| cost > 0.0)),
            _ if finding.best == played => (false, None),
            _ => (
                false,
                self.judge.shortfall(&position, finding.best, played, budget).filter(|&cost| cost >= CLEAR_COST),
            ),
        };
        budget.uninterrupted().ok()?;
        self.later = if exact { Later::Exact(value) } else { Later::Estimated };
        self.pending.pop();
        let mistake = cost.map(|cost| Mistake { cost, better: finding.best });
        Some(Verdict { index: self.pending.len(), value, exact, mistake })
    }
}

impl Judge {
    fn new(position: &Position) -> Judge {
        let bytes = useful_table_bytes(position).min(LARGEST_TABLE);
        match position {
            Position::Dots(_) => Judge::Dots(dots::Engine::new(bytes, 0)),
            Position::Othello(_) => Judge::Othello(othello::Engine::new(Weights::fitted(), bytes, 0)),
        }
    }

    /// `None` once the game is over.
    fn appraise(&mut self, position: &Position, prove: bool, budget: &mut Budget) -> Option<Finding<Move>> {
        match (self, position) {
            (Judge::Dots(engine), Position::Dots(board)) => {
                let nodes = if prove { DOTS_PROOF_NODES } else { ESTIMATE_NODES };
                Some(budget.within(nodes, |budget| engine.appraise(board, budget))?.map(Move::Line))
            }
            (Judge::Othello(engine), Position::Othello(board)) => {
                let (nodes, plan) =
                    if prove { (OTHELLO_PROOF_NODES, Plan::SOLVE) } else { (ESTIMATE_NODES, OTHELLO_ESTIMATE) };
                Some(budget.within(nodes, |budget| engine.think(board, plan, budget))?.map(Move::Square))
            }
            _ => unreachable!("the judge was chosen for this game"),
        }
    }

    /// An estimate of how much worse `played` is than `better`, with both searched alike.
    fn shortfall(&mut self, position: &Position, better: Move, played: Move, budget: &mut Budget) -> Option<f32> {
        match (self, position, better, played) {
            (Judge::Dots(engine), Position::Dots(board), Move::Line(better), Move::Line(played)) => {
                engine.shortfall(board, better, played, ESTIMATE_NODES, budget)
            }
            (Judge::Othello(engine), Position::Othello(board), Move::Square(better), Move::Square(played)) => {
                let mut margin = |only: u64| {
                    let think =
                        |budget: &mut Budget| engine.think_among(board, only, OTHELLO_ESTIMATE, budget, &|_| ());
                    budget.within(ESTIMATE_NODES, think).map(|finding| finding.margin)
                };
                Some(margin(better.bit())? - margin(played.bit())?)
            }
            _ => unreachable!("the judge was chosen for this game"),
        }
    }
}

/// Player 1's final margin, given the margin that an engine found for the side to move, if the game goes on.
fn final_margin(position: &Position, found: f32) -> f32 {
    let ahead = if position.turn() == Some(Player::Two) { 0.0 - found } else { found };
    match position {
        Position::Dots(board) => f32::from(board.score()[0]) - f32::from(board.score()[1]) + ahead,
        Position::Othello(board) if board.turn().is_some() => ahead,
        Position::Othello(board) => Discs::seen_by(board, Player::One).final_margin() as f32,
    }
}
