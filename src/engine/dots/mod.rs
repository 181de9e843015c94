//! The Dots and Boxes engine: exact search, Nimstring and playouts, all on the graph of chains and junctions.

pub(super) mod casual;
mod deliberation;
mod graph;
mod labels;
mod nimstring;
mod playout;
mod runs;
mod situation;
mod solver;

pub use runs::{Shape, Structure, structures};

use self::deliberation::{Deliberation, NIMSTRING_REACH, SOLVER_REACH};
use self::nimstring::Nimstring;
use self::playout::Style;
use self::situation::{Decision, Settled, Situation};
use self::solver::Solver;
use super::Finding;
use super::bounds::Bounds;
use super::budget::{Budget, Halted};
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
    /// The tables take one and a quarter times `table_bytes`, a power of two.
    pub fn new(table_bytes: usize, seed: u64) -> Engine {
        Engine {
            solver: Solver::new(table_bytes),
            nimstring: Nimstring::new(table_bytes / 4),
            rng: fastrand::Rng::with_seed(seed),
        }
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
                || graph.strands.len() > SOLVER_REACH && self.nimstring.difficulty(graph) > NIMSTRING_REACH)
        {
            return Some(lines[safe]);
        }
        Some(self.deliberate(&decision, lead(board), budget)?.best())
    }

    /// Perfect play, with the margin in the boxes still open. `None` if the game is over or the budget ends first.
    /// `report` hears what has been proved so far.
    pub fn solve(&mut self, board: &Board, budget: &mut Budget, report: &dyn Fn(Bounds)) -> Option<Finding<Line>> {
        let Settled { first_capture, captured, decision } = Settled::of(board, &mut self.rng);
        // With a lead of one, the first question is whether the margin is above or below zero.
        let Some(mut deliberation) = Deliberation::new(&decision, 1) else {
            return first_capture.map(|best| Finding { best, margin: captured as f32, exact: true });
        };
        let report = |Bounds { lower, upper }| report(Bounds { lower: lower + captured, upper: upper + captured });
        deliberation.solve(self, budget, &report).ok()?;
        Some(finding(first_capture, captured, &deliberation))
    }

    /// The best line and the margin in the boxes still open, as well as the budget allows.
    pub fn appraise(&mut self, board: &Board, budget: &mut Budget) -> Option<Finding<Line>> {
        let Settled { first_capture, captured, decision } = Settled::of(board, &mut self.rng);
        match self.deliberate(&decision, lead(board) + captured, budget) {
            Some(deliberation) => Some(finding(first_capture, captured, &deliberation)),
            None => self.solve(board, budget, &|_| ()),
        }
    }

    /// An estimate of how many boxes of margin `played` is worse than `better`. Both get the same kind of playouts.
    pub fn shortfall(
        &mut self,
        board: &Board,
        better: Line,
        played: Line,
        nodes: u64,
        budget: &mut Budget,
    ) -> Option<f32> {
        [Style::ForControl, Style::Thrifty].into_iter().find_map(|style| {
            let mut sample =
                |line| budget.within(nodes / 2, |budget| self.sample_line(board, line, style, budget)).ok();
            let ((better, better_error), (played, played_error)) = (sample(better)?, sample(played)?);
            let gap = better - played;
            Some(if gap > 3.0 * better_error.hypot(played_error) { gap } else { 0.0 })
        })
    }

    /// The mean margin of playouts after `line`, and its standard error.
    fn sample_line(
        &mut self,
        board: &Board,
        line: Line,
        style: Style,
        budget: &mut Budget,
    ) -> Result<(f32, f32), Halted> {
        const PLAYOUTS: f32 = 48.0;
        let mut after = board.clone();
        after.draw(line).expect("the line is open");
        let closed = (board.boxes_left() - after.boxes_left()) as i32;
        let Settled { captured, decision, .. } = Settled::of(&after, &mut self.rng);
        let (mut sum, mut squares) = (0.0, 0.0);
        for _ in 0..PLAYOUTS as u32 {
            let in_graph = self.play_out(decision.graph(), style, budget)? as f32 * style.realism();
            let next = captured + decision.margin(in_graph.round() as i32);
            let margin = if closed > 0 { closed + next } else { -next } as f32;
            (sum, squares) = (sum + margin, squares + margin * margin);
        }
        let mean = sum / PLAYOUTS;
        Ok((mean, ((squares / PLAYOUTS - mean * mean).max(0.0) / PLAYOUTS).sqrt()))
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

/// The mover's boxes less the opponent's.
fn lead(board: &Board) -> i32 {
    board.turn().map_or(0, |mover| i32::from(board.score()[mover]) - i32::from(board.score()[mover.other()]))
}

fn finding(first_capture: Option<Line>, captured: i32, deliberation: &Deliberation) -> Finding<Line> {
    let best = first_capture.unwrap_or(deliberation.best());
    Finding { best, margin: captured as f32 + deliberation.margin(), exact: deliberation.is_exact() }
}

#[cfg(test)]
mod tests;
