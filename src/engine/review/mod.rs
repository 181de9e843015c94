//! Judging a game move by move, from its end back to its start.

mod dots;
mod othello;

use super::budget::{Budget, Halted};
use super::solution::useful_table_bytes;
use crate::game::{Game, Illegal, Move, Player, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// Of the move, among those reviewed.
    pub index: usize,
    /// Player 1's expected final margin before that move; `None` if neither a proof nor a sound estimate reaches it.
    pub value: Option<f32>,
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

pub struct Review {
    /// The moves not yet judged, each with the position before it.
    pending: Vec<(Position, Move)>,
    /// The position after the last move, until it has been examined.
    last: Option<Position>,
    /// Player 1's final margin after the next move to judge, if that is proved.
    later: Option<f32>,
    judge: Judge,
}

enum Judge {
    Dots(dots::Judge),
    Othello(othello::Judge),
}

/// What a judge makes of a move.
enum Opinion {
    /// The mover's final margin with the `best` move.
    Proved {
        margin: f32,
        best: Move,
    },
    Unproved {
        margin: Option<f32>,
        mistake: Option<Mistake>,
    },
}

impl Review {
    pub fn new(game: &Game) -> Review {
        Review::from_position(game.after(0).position().clone(), game.moves()).expect("a game holds only legal moves")
    }

    /// Reviews `moves` as played from `position`.
    pub fn from_position(mut position: Position, moves: impl IntoIterator<Item = Move>) -> Result<Review, Illegal> {
        let (judge, mut pending) = (Judge::new(&position), Vec::new());
        for mv in moves {
            pending.push((position.clone(), mv));
            position.play(mv)?;
        }
        Ok(Review { pending, last: Some(position), later: None, judge })
    }

    /// How many moves are still to be judged.
    pub fn remaining(&self) -> usize {
        self.pending.len()
    }

    /// Judges the last move not yet judged. `None` when there is none, or when `halt` interrupts the work; that move
    /// then stays for the next call.
    pub fn step(&mut self, halt: &dyn Fn() -> bool) -> Option<Verdict> {
        let (position, played) = self.pending.last()?;
        let budget = &mut Budget::new(halt);
        if let Some(last) = &self.last {
            self.later = self.judge.prove(last, budget).ok()?;
            self.last = None;
        }
        let opinion = self.judge.weigh(position, *played, self.later.is_some(), budget).ok()?;
        let (index, for_one) = (self.pending.len() - 1, |margin: f32| for_player_one(position.turn(), margin));
        let verdict = match opinion {
            Opinion::Proved { margin, best } => {
                let cost = self.later.map(|later| margin - for_one(later)).filter(|&cost| cost > 0.0);
                let mistake = cost.map(|cost| Mistake { cost, better: best });
                Verdict { index, value: Some(for_one(margin)), exact: true, mistake }
            }
            Opinion::Unproved { margin, mistake } => {
                Verdict { index, value: margin.map(for_one), exact: false, mistake }
            }
        };
        self.later = verdict.value.filter(|_| verdict.exact);
        self.pending.pop();
        Some(verdict)
    }
}

impl Judge {
    fn new(position: &Position) -> Judge {
        let bytes = useful_table_bytes(position).min(LARGEST_TABLE);
        match position {
            Position::Dots(_) => Judge::Dots(dots::Judge::new(bytes)),
            Position::Othello(_) => Judge::Othello(othello::Judge::new(bytes)),
        }
    }

    /// Player 1's final margin, if it can be proved. The game may be over.
    fn prove(&mut self, position: &Position, budget: &mut Budget) -> Result<Option<f32>, Halted> {
        let margin = match (self, position) {
            (Judge::Dots(judge), Position::Dots(board)) => judge.prove(board, budget),
            (Judge::Othello(judge), Position::Othello(board)) => judge.prove(board, budget),
            _ => unreachable!("the judge was chosen for this game"),
        };
        budget.uninterrupted()?;
        Ok(margin.map(|margin| for_player_one(position.turn(), margin)))
    }

    /// A proof is tried only if the position after `played` has one.
    fn weigh(
        &mut self,
        position: &Position,
        played: Move,
        prove: bool,
        budget: &mut Budget,
    ) -> Result<Opinion, Halted> {
        let opinion = match (self, position, played) {
            (Judge::Dots(judge), Position::Dots(board), Move::Line(line)) => judge.weigh(board, line, prove, budget),
            (Judge::Othello(judge), Position::Othello(board), Move::Square(square)) => {
                judge.weigh(board, square, prove, budget)
            }
            _ => unreachable!("the judge was chosen for this game"),
        };
        budget.uninterrupted()?;
        Ok(opinion)
    }
}

/// Turns the mover's margin into Player 1's, and back. Once the game is over, margins are Player 1's.
fn for_player_one(mover: Option<Player>, margin: f32) -> f32 {
    if mover == Some(Player::Two) { 0.0 - margin } else { margin }
}
