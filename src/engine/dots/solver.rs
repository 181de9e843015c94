//! Exact margins. Each search asks only whether a target is reached: it returns a lower bound that reaches the target,
//! or an upper bound below it.

use super::graph::{Deal, Graph};
use super::labels::Labels;
use crate::engine::bounds::Bounds;
use crate::engine::budget::{Budget, Halted};
use crate::engine::transpositions::{Entry, Transpositions};

pub struct Solver {
    table: Transpositions,
    labels: Labels,
}

struct Child {
    name: u16,
    index: usize,
    deal: Deal,
    boxes_left: i32,
    /// Of what is left, unless the move is settled without a look at the table.
    key: Option<u64>,
    known: Bounds,
    burden: usize,
}

impl Solver {
    pub fn new(table_bytes: usize) -> Solver {
        Solver { table: Transpositions::new(table_bytes), labels: Labels::new() }
    }

    pub fn age(&mut self) {
        self.table.age();
    }

    /// The margin of whoever has to move in `graph`.
    pub fn margin(&mut self, graph: &Graph, budget: &mut Budget) -> Result<i32, Halted> {
        Bounds::around_zero(graph.boxes).converge(0, &|_| (), |target| self.probe(graph, target, budget))
    }

    /// Probes the move that makes `deal` and leaves `rest`.
    pub fn probe_deal(&mut self, deal: Deal, rest: &Graph, target: i32, budget: &mut Budget) -> Result<i32, Halted> {
        match deal {
            Deal::Give(boxes) => Ok(-boxes - self.probe(rest, 1 - target - boxes, budget)?),
            Deal::Take(boxes) => Ok(boxes + self.probe(rest, target - boxes, budget)?),
            Deal::Offer { boxes, declined } => {
                let ceiling = outcomes(deal, rest.boxes, Bounds::UNKNOWN).upper;
                if ceiling < target {
                    return Ok(ceiling);
                }
                let if_declined = self.probe_deal(Deal::Take(2 * declined - boxes), rest, target, budget)?;
                if if_declined < target {
                    return Ok(if_declined);
                }
                Ok(if_declined.min(self.probe_deal(Deal::Give(boxes), rest, target, budget)?))
            }
        }
    }

    fn probe(&mut self, graph: &Graph, target: i32, budget: &mut Budget) -> Result<i32, Halted> {
        if let Some(margin) = Bounds::around_zero(graph.boxes).settle(target - 1, target) {
            return Ok(margin);
        }
        budget.spend(graph.work())?;
        let key = self.labels.key(&graph.strands);
        let known = self.table.get(key);
        if let Some(margin) = known.and_then(|entry| entry.bounds.settle(target - 1, target)) {
            return Ok(margin);
        }
        let (mut margin, mut best) = (-graph.boxes, 0);
        for child in self.children(graph, target, known.map(|entry| entry.best), budget)? {
            let found = match child.known.settle(target - 1, target) {
                Some(found) => found,
                None => self.probe_deal(child.deal, &graph.after(child.index).1, target, budget)?,
            };
            if found > margin {
                (margin, best) = (found, child.name);
                if margin >= target {
                    break;
                }
            }
        }
        let rank = graph.strands.len().min(255) as u8;
        self.table.put(key, Entry { bounds: Bounds::from_search(margin, target - 1, target), best, rank });
        Ok(margin)
    }

    /// The different moves of the graph just labelled, in the order to try them: any already known to reach `target`,
    /// then the `favourite`, then those that give away least and leave least to search.
    fn children(
        &mut self,
        graph: &Graph,
        target: i32,
        favourite: Option<u16>,
        budget: &mut Budget,
    ) -> Result<Vec<Child>, Halted> {
        let mut cuts: Vec<_> =
            graph.sensible_cuts().map(|index| (self.labels.name(graph.strands[index]), index)).collect();
        cuts.sort_unstable();
        cuts.dedup_by_key(|(name, _)| *name);

        let (mut children, mut rest) = (Vec::with_capacity(cuts.len()), Graph::default());
        for (name, index) in cuts {
            budget.spend(graph.work())?;
            rest.strands.clone_from(&graph.strands);
            rest.boxes = graph.boxes;
            let deal = rest.cut(index);
            let known = outcomes(deal, rest.boxes, Bounds::UNKNOWN);
            let key = known.settle(target - 1, target).is_none().then(|| self.labels.key(&rest.strands));
            key.inspect(|&key| self.table.prefetch(key));
            let burden = usize::from(graph.strands[index].price()) + 2 * rest.strands.len();
            children.push(Child { name: name as u16, index, deal, boxes_left: rest.boxes, key, known, burden });
        }
        for child in &mut children {
            if let Some(entry) = child.key.and_then(|key| self.table.get(key)) {
                child.known = outcomes(child.deal, child.boxes_left, entry.bounds);
            }
        }
        children.sort_by_key(|child| (child.known.lower < target, Some(child.name) != favourite, child.burden));
        Ok(children)
    }
}

/// What `deal` can bring, given what is `known` of the margin in the boxes left.
fn outcomes(deal: Deal, boxes_left: i32, known: Bounds) -> Bounds {
    let (low, high) = (known.lower.max(-boxes_left), known.upper.min(boxes_left));
    let kindest = match deal {
        Deal::Give(_) => low,
        Deal::Take(_) => high,
        // A margin is odd or even as the number of boxes is.
        Deal::Offer { declined, .. } => (boxes_left % 2 - declined).clamp(low, high),
    };
    Bounds { lower: deal.margin(low).min(deal.margin(high)), upper: deal.margin(kindest) }
}
