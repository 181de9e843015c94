//! Weighing the alternatives of one decision, by proof where it reaches and by playouts where it does not.

use std::cmp::Reverse;

use super::Engine;
use super::graph::Deal;
use super::nimstring::difficulty;
use super::playout::Style;
use super::situation::{Alternative, Decision};
use crate::engine::bounds::Bounds;
use crate::engine::budget::{Budget, Halted};
use crate::game::dots::Line;

/// Beyond these, neither search ends within seconds: the moves in a part of Nimstring, and the strands of a graph.
pub const NIMSTRING_REACH: usize = 40;
pub const SOLVER_REACH: usize = 44;

const FIRST_ROUND_NODES: u64 = 2000;
const ENOUGH_PLAYOUTS: u32 = 300;

struct Candidate {
    alternative: Alternative,
    proved: Bounds,
    total: i32,
    playouts: u32,
}

impl Candidate {
    fn is_safe(&self) -> bool {
        self.alternative.deal == Deal::Give(0)
    }

    fn estimate(&self) -> Option<f32> {
        let Bounds { lower, upper } = self.proved;
        (self.playouts > 0).then(|| (self.total as f32 / self.playouts as f32).clamp(lower as f32, upper as f32))
    }

    /// The estimate, moved by `deviations` of its likely error.
    fn hedged(&self, deviations: f32) -> Option<f32> {
        let spread = (self.alternative.rest.boxes as f32).sqrt();
        self.estimate().map(|estimate| estimate + deviations * spread / (self.playouts as f32).sqrt())
    }
}

pub struct Deliberation<'a> {
    decision: &'a Decision,
    /// The most promising first. Never empty.
    candidates: Vec<Candidate>,
    /// The least margin that wins the game.
    winning: i32,
    proved: Bounds,
    style: Style,
}

impl<'a> Deliberation<'a> {
    /// `lead` is the mover's, in boxes already closed. `None` once the game is over.
    pub fn new(decision: &'a Decision, lead: i32) -> Option<Deliberation<'a>> {
        let proved = Bounds::around_zero(decision.open_boxes());
        let candidate = |alternative| Candidate { alternative, proved, total: 0, playouts: 0 };
        let candidates: Vec<_> = decision.alternatives().into_iter().map(candidate).collect();
        (!candidates.is_empty()).then_some(Deliberation {
            decision,
            candidates,
            winning: 1 - lead,
            proved,
            style: Style::Thrifty,
        })
    }

    pub fn best(&self) -> Line {
        self.candidates[0].alternative.line
    }

    /// Thrifty playouts cannot tell what a sacrifice is for, so only chance would favour one over a safe line.
    fn safe_lines_only(&self) -> bool {
        self.style == Style::Thrifty && self.candidates.iter().any(Candidate::is_safe)
    }

    /// Settles control first, which is by far the quickest. Then playouts and the solver take turns, with twice the
    /// nodes each round, since the time allowed is unknown. The tables carry an unfinished search to the next round.
    pub fn deepen(&mut self, engine: &mut Engine, budget: &mut Budget) -> Result<(), Halted> {
        let graph = self.decision.graph();
        let solvable = graph.strands.len() <= SOLVER_REACH;
        if difficulty(graph) <= NIMSTRING_REACH {
            // Something to fall back on, where there is no safe line.
            if !self.safe_lines_only() {
                let _ = budget.within(FIRST_ROUND_NODES, |budget| self.sample(engine, budget));
                self.sort();
            }
            self.settle_control(engine, budget)?;
        }
        let mut nodes = FIRST_ROUND_NODES;
        loop {
            let sampled = budget.within(nodes, |budget| self.sample(engine, budget)).is_ok();
            self.sort();
            if solvable && budget.within(nodes, |budget| self.solve(engine, budget, &|_| ())).is_ok() {
                return Ok(());
            }
            self.sort();
            if sampled && !solvable {
                return Ok(());
            }
            budget.spend(0)?;
            nodes = nodes.saturating_mul(2);
        }
    }

    /// Proves the margin, asking first whether it wins the game.
    pub fn solve(&mut self, engine: &mut Engine, budget: &mut Budget, report: &dyn Fn(Bounds)) -> Result<i32, Halted> {
        let margin = self.proved.converge(self.winning, report, |target| {
            for index in 0..self.candidates.len() {
                let Candidate { alternative, proved, .. } = &mut self.candidates[index];
                if proved.upper < target {
                    continue;
                }
                let bound = engine.solver.probe_deal(alternative.deal, &alternative.rest, target, budget)?;
                if bound >= target {
                    (proved.lower, self.proved.lower) = (bound, bound);
                    self.candidates[..=index].rotate_right(1);
                    return Ok(bound);
                }
                proved.upper = bound;
            }
            self.proved.upper = self.candidates.iter().fold(self.proved.lower, |most, it| most.max(it.proved.upper));
            Ok(self.proved.upper)
        })?;
        // The margin may have been reached in an earlier round, before playouts put another line in front.
        self.candidates.sort_by_key(|candidate| Reverse(candidate.proved.lower));
        Ok(margin)
    }

    /// Once Nimstring is solved, playouts can follow it. The earlier ones are then dropped, all but their order.
    fn settle_control(&mut self, engine: &mut Engine, budget: &mut Budget) -> Result<(), Halted> {
        if matches!(self.decision, Decision::Cut { .. }) {
            // Until a winning move is found, the best is the safe line that leaves the opponent the hardest problem.
            if self.safe_lines_only() {
                self.candidates.sort_by_cached_key(|it| Reverse((it.is_safe(), difficulty(&it.alternative.rest))));
            }
            let quiet = |&index: &usize| matches!(self.candidates[index].alternative.deal, Deal::Give(_));
            let mut easiest_first: Vec<usize> = (0..self.candidates.len()).filter(quiet).collect();
            easiest_first.sort_by_cached_key(|&index| difficulty(&self.candidates[index].alternative.rest));
            for index in easiest_first {
                if engine.nimstring.is_lost(&self.candidates[index].alternative.rest, budget)? {
                    self.candidates[..=index].rotate_right(1);
                    break;
                }
            }
        } else {
            engine.nimstring.is_lost(self.decision.graph(), budget)?;
        }
        self.style = Style::ForControl;
        self.candidates.iter_mut().for_each(|candidate| (candidate.total, candidate.playouts) = (0, 0));
        Ok(())
    }

    /// Gives each playout to the candidate that might yet prove best, until that one has had enough.
    fn sample(&mut self, engine: &mut Engine, budget: &mut Budget) -> Result<(), Halted> {
        let safe_only = self.safe_lines_only();
        loop {
            let hope = |candidate: &Candidate| candidate.hedged(3.0).unwrap_or(f32::INFINITY);
            let open = self.candidates.iter_mut().filter(|candidate| !safe_only || candidate.is_safe());
            let next = open.min_by(|a, b| hope(b).total_cmp(&hope(a)));
            let Some(next) = next.filter(|next| next.playouts < ENOUGH_PLAYOUTS) else { return Ok(()) };
            budget.spend(next.alternative.rest.work())?;
            next.total += next.alternative.deal.margin(engine.play_out(&next.alternative.rest, self.style, budget)?);
            next.playouts += 1;
        }
    }

    /// Proved wins first and proved losses last, and otherwise by what the playouts can be trusted to show.
    fn sort(&mut self) {
        let standing = |candidate: &Candidate| {
            let Bounds { lower, upper } = candidate.proved;
            let trusted = candidate.hedged(-1.0).unwrap_or(f32::NEG_INFINITY).max(lower as f32);
            (lower >= self.winning, upper >= self.winning, (trusted * 256.0) as i32)
        };
        self.candidates.sort_by_key(|candidate| Reverse(standing(candidate)));
    }
}

#[cfg(test)]
mod tests {
    use super::super::situation::Settled;
    use super::*;
    use crate::game::dots::Board;

    #[test]
    fn a_line_proved_in_an_earlier_round_comes_first_once_no_other_is_better() {
        let (engine, budget) = (&mut Engine::new(1 << 16, 0), &mut Budget::new(&|| false));
        let decision = Settled::of(&Board::new("2x2".parse().unwrap()), &mut engine.rng).decision;
        let mut deliberation = Deliberation::new(&decision, 0).unwrap();
        let (margin, best) = (deliberation.solve(engine, budget, &|_| ()), deliberation.best());
        deliberation.candidates.rotate_left(1);
        assert_eq!((deliberation.solve(engine, budget, &|_| ()), deliberation.best()), (margin, best));
    }
}
