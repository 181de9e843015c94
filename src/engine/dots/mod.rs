//! The Dots and Boxes engine: exact search, Nimstring and playouts, all on the graph of chains and junctions.

pub(super) mod casual;
mod deliberation;
pub(super) mod gift;
mod graph;
mod labels;
mod net;
mod nimstring;
mod playout;
mod runs;
mod situation;
mod solver;

pub use runs::{Shape, Structure, structures};

use self::deliberation::{Deliberation, NIMSTRING_REACH, SOLVER_REACH};
use self::nimstring::Nimstring;
use self::situation::{Decision, Settled, Situation};
use self::solver::Solver;
use super::Finding;
use super::bounds::Bounds;
use super::budget::Budget;
use super::team::Threads;
use crate::game::dots::{Board, Line};

/// When the engine starts to think, instead of drawing any safe line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foresight {
    OnceNoLineIsSafe,
    OnceASearchMayEnd,
}

pub struct Engine {
    solver: Solver,
    nimstring: Nimstring,
    rng: fastrand::Rng,
}

impl Engine {
    /// The solver's table takes `table_bytes`, and Nimstring's as much again, up to 8 MB.
    pub fn new(table_bytes: usize, seed: u64) -> Engine {
        Engine {
            solver: Solver::new(table_bytes),
            nimstring: Nimstring::new(table_bytes.min(8 << 20)),
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    /// With more than one thread, the choice among equal lines may differ from run to run.
    pub fn with_threads(mut self, threads: Threads) -> Engine {
        self.solver.use_threads(threads);
        self
    }

    /// The best line by the time the budget ends; `None` once the game is over.
    pub fn choose(&mut self, board: &Board, foresight: Foresight, budget: &mut Budget) -> Option<Line> {
        let decision = match Situation::of(board, &mut self.rng) {
            Situation::Capture(line) => return Some(line),
            Situation::Decision(decision) => decision,
        };
        if let Decision::Cut { graph, lines } = &decision
            && let Some(safe) = graph.strands.iter().position(|strand| strand.boxes == 0)
            && (foresight == Foresight::OnceNoLineIsSafe
                || graph.strands.len() > SOLVER_REACH && nimstring::difficulty(graph) > NIMSTRING_REACH)
        {
            return Some(lines[safe]);
        }
        Some(self.deliberate(&decision, board.lead(board.turn()?), budget)?.best())
    }

    /// Perfect play, with the margin in the boxes still open. `None` if the game is over or the budget ends first.
    /// `report` hears what has been proved so far.
    pub fn solve(&mut self, board: &Board, budget: &mut Budget, report: &dyn Fn(Bounds)) -> Option<Finding<Line>> {
        let Settled { first_capture, captured, decision } = Settled::of(board, &mut self.rng);
        self.solver.age();
        // With a lead of one, the first question is whether the margin is above or below zero.
        let Some(mut deliberation) = Deliberation::new(&decision, 1) else {
            return first_capture.map(|best| Finding { best, margin: captured as f32, exact: true });
        };
        let report = |Bounds { lower, upper }| report(Bounds { lower: lower + captured, upper: upper + captured });
        let margin = deliberation.solve(self, budget, &report).ok()?;
        let best = first_capture.unwrap_or(deliberation.best());
        Some(Finding { best, margin: (captured + margin) as f32, exact: true })
    }

    fn deliberate<'a>(&mut self, decision: &'a Decision, lead: i32, budget: &mut Budget) -> Option<Deliberation<'a>> {
        self.solver.age();
        self.nimstring.age();
        let mut deliberation = Deliberation::new(decision, lead)?;
        // A halted deliberation keeps its best line so far.
        let _ = deliberation.deepen(self, budget);
        Some(deliberation)
    }
}

/// Whether `Engine::solve` has any hope of ending within seconds.
pub fn may_be_solved(board: &Board) -> bool {
    strands(board) <= SOLVER_REACH
}

/// The chains and safe lines that are left to play in, which the cost of a solve grows with.
pub fn strands(board: &Board) -> usize {
    Settled::of(board, &mut fastrand::Rng::with_seed(0)).decision.graph().strands.len()
}

#[cfg(test)]
mod tests;
