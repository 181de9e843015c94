//! Othello: each move is searched on its own, deeper in each round, and to the end once that is in reach.

use super::{Appraisal, Choice, LINE_LENGTH, TABLE_BYTES};
use crate::engine::budget::{Budget, Halted};
use crate::engine::othello::weights::Weights;
use crate::engine::othello::{Engine, Plan, Rigour};
use crate::engine::team::Threads;
use crate::game::Move;
use crate::game::othello::{Board, Square};

const DEPTHS: [u32; 10] = [1, 4, 6, 8, 10, 12, 14, 16, 18, 20];
const FIRM_DEPTH: u32 = 10;

/// With more empty squares than this, solving every move would take many minutes.
const SOLVED_FROM: u32 = 26;

/// With this few, the exact values are worth waiting for.
const QUICKLY_SOLVED: u32 = 20;

/// Solving costs about as much as an estimate that stops this many squares short of the end.
const LEAP: u32 = 10;

pub struct Analyst(Engine);

impl Analyst {
    pub fn new(threads: Threads) -> Analyst {
        Analyst(Engine::new(Weights::fitted(), TABLE_BYTES, 0).with_threads(threads))
    }

    pub fn analyse(
        &mut self,
        board: &Board,
        asked: Option<Move>,
        budget: &mut Budget,
        report: &mut dyn FnMut(&Appraisal),
    ) -> Result<(), Halted> {
        let unvalued = |square: Square| Choice { moves: vec![Move::Square(square)], margin: 0.0, is_exact: false };
        let mut appraisal =
            Appraisal { choices: board.legal_squares().map(unvalued).collect(), ..Appraisal::default() };
        let plans = plans(board);
        for (round, &plan) in plans.iter().enumerate() {
            for index in 0..appraisal.choices.len() {
                let choice = &mut appraisal.choices[index];
                let finding = self.0.think_among(board, square(choice.moves[0]).bit(), plan, budget, &|_| ());
                budget.uninterrupted()?;
                let finding = finding.expect("the move is legal");
                (choice.margin, choice.is_exact) = (finding.margin, finding.exact || ends_game(board, choice.moves[0]));
                // Solving takes long enough to show each value as it comes.
                if finding.exact && round > 0 {
                    report(&appraisal.clone().sorted());
                }
            }
            appraisal = appraisal.sorted();
            appraisal.best_line = self.line(board, appraisal.choices[0].moves[0], plan, budget)?;
            appraisal.asked_line = asked.map_or(Ok(Vec::new()), |mv| self.line(board, mv, plan, budget))?;
            appraisal.depth = (plan.solve_from == 0).then_some(plan.depth);
            appraisal.is_final = round + 1 == plans.len() || appraisal.is_exact();
            appraisal.is_firm = appraisal.is_final || plan.depth >= FIRM_DEPTH && board.empties() > QUICKLY_SOLVED;
            report(&appraisal);
            if appraisal.is_final {
                break;
            }
        }
        Ok(())
    }

    /// Each later move is searched a little less deeply, as it was within the search of the first.
    fn line(&mut self, board: &Board, first: Move, plan: Plan, budget: &mut Budget) -> Result<Vec<Move>, Halted> {
        let (mut board, mut line) = (*board, Vec::new());
        let mut next = Some(square(first));
        while let Some(square) = next.filter(|_| line.len() < LINE_LENGTH) {
            board.place(square).expect("the move is legal");
            line.push(Move::Square(square));
            let depth = plan.depth.saturating_sub(line.len() as u32);
            next =
                if depth > 0 { self.0.think(&board, Plan { depth, ..plan }, budget).map(|it| it.best) } else { None };
            budget.uninterrupted()?;
        }
        Ok(line)
    }
}

fn plans(board: &Board) -> Vec<Plan> {
    let empties = board.empties();
    let is_solvable = empties <= SOLVED_FROM;
    let is_worthwhile = |depth: &u32| *depth == DEPTHS[0] || !is_solvable || depth + LEAP <= empties;
    let estimate = |depth: u32| Plan { depth, solve_from: 0, rigour: Rigour::Exact, whim: 0 };
    DEPTHS.into_iter().filter(is_worthwhile).map(estimate).chain(is_solvable.then_some(Plan::SOLVE)).collect()
}

fn ends_game(board: &Board, mv: Move) -> bool {
    let mut after = *board;
    after.place(square(mv)).is_ok() && after.turn().is_none()
}

fn square(mv: Move) -> Square {
    let Move::Square(square) = mv else { unreachable!("an Othello position has Othello's moves") };
    square
}
