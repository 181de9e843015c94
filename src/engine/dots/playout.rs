//! An estimate of a margin, from one plausible way for the game to go on.

use super::Engine;
use super::graph::Graph;
use crate::engine::budget::{Budget, Halted};

/// With this few strands left, solving is about as quick as playing on.
const SOLVED_STRANDS: usize = 7;

/// How both sides play in a playout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Any of the moves that give away least.
    Thrifty,
    /// The cheapest move that wins control, if there is one.
    ForControl,
}

impl Engine {
    /// The margin of whoever has to move in `graph`. Chains are taken or declined with hindsight.
    pub(super) fn play_out(&mut self, graph: &Graph, style: Style, budget: &mut Budget) -> Result<i32, Halted> {
        let (mut graph, mut deals) = (graph.clone(), Vec::new());
        self.rng.shuffle(&mut graph.strands);
        while graph.strands.len() > SOLVED_STRANDS {
            budget.spend(graph.work())?;
            let for_control = match style {
                Style::Thrifty => None,
                Style::ForControl => self.cut_for_control(&graph, budget)?,
            };
            let index = for_control.unwrap_or_else(|| self.cheapest_cut(&graph));
            deals.push(graph.cut(index));
        }
        let last = self.solver.margin(&graph, budget)?;
        Ok(deals.iter().rev().fold(last, |rest, deal| deal.margin(rest)))
    }

    fn cheapest_cut(&mut self, graph: &Graph) -> usize {
        let start = self.rng.usize(..graph.strands.len());
        (start..graph.strands.len()).chain(0..start).min_by_key(|&index| graph.strands[index].price()).unwrap_or(start)
    }

    fn cut_for_control(&mut self, graph: &Graph, budget: &mut Budget) -> Result<Option<usize>, Halted> {
        let mut cuts: Vec<usize> = graph.sensible_cuts().filter(|&index| !graph.strands[index].is_long()).collect();
        if cuts.len() < 2 || self.nimstring.is_lost(graph, budget)? {
            return Ok(None);
        }
        cuts.sort_by_key(|&index| graph.strands[index].boxes);
        for index in cuts {
            if self.nimstring.is_lost(&graph.after(index).1, budget)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
