//! Who gets control: Nimstring, the game that is lost by whoever must first open a long chain or a loop.
//!
//! Nobody cuts a long strand there, so a graph falls apart along them into small parts, whose nimbers add up. That
//! settles the fight for control well before margins can be searched.

use super::graph::{BORDER, FIRST_JUNCTION, Graph, LONG, NODES, Node, Strand};
use super::labels::Labels;
use crate::engine::bounds::Bounds;
use crate::engine::budget::{Budget, Halted};
use crate::engine::transpositions::{Entry, Transpositions};

pub struct Nimstring {
    table: Transpositions,
    labels: Labels,
    /// For `split`: the junction that each one was joined to.
    leaders: Box<[Node; NODES]>,
}

/// A position as its largest part, with the nimbers of all other parts added up.
struct Sum {
    largest: Graph,
    key: u64,
    others: i32,
}

/// The moves in a part.
fn short_strands(part: &Graph) -> usize {
    part.strands.iter().filter(|strand| !strand.is_long()).count()
}

impl Nimstring {
    pub fn new(table_bytes: usize) -> Nimstring {
        Nimstring { table: Transpositions::new(table_bytes), labels: Labels::new(), leaders: Box::new([0; NODES]) }
    }

    pub fn age(&mut self) {
        self.table.age();
    }

    /// The number of moves in the largest part, which the cost of `is_lost` grows with.
    pub fn difficulty(&mut self, graph: &Graph) -> usize {
        self.split(graph).0.iter().map(short_strands).max().unwrap_or(0)
    }

    /// Whether the opponent of whoever has to move in `graph` can get control.
    pub fn is_lost(&mut self, graph: &Graph, budget: &mut Budget) -> Result<bool, Halted> {
        let sum = self.sum(graph, budget)?;
        self.has_nimber(&sum, 0, budget)
    }

    fn has_nimber(&mut self, sum: &Sum, nimber: i32, budget: &mut Budget) -> Result<bool, Halted> {
        let needed = nimber ^ sum.others;
        Ok(self.nimber(&sum.largest, sum.key, needed, budget)? == needed)
    }

    fn sum(&mut self, graph: &Graph, budget: &mut Budget) -> Result<Sum, Halted> {
        budget.spend(2 * graph.work())?;
        let (mut parts, free_short_chains) = self.split(graph);
        parts.sort_by_key(|part| part.strands.len());
        let (largest, mut others) = (parts.pop().unwrap_or_default(), free_short_chains % 2);
        for part in &parts {
            let key = self.labels.key(&part.strands);
            others ^= self.nimber(part, key, i32::MAX, budget)?;
        }
        let key = self.labels.key(&largest.strands);
        self.table.prefetch(key);
        Ok(Sum { largest, key, others })
    }

    /// The least nimber that no move reaches. If that is above `ceiling`, any number above `ceiling`.
    fn nimber(&mut self, part: &Graph, key: u64, ceiling: i32, budget: &mut Budget) -> Result<i32, Halted> {
        let mut bounds = self.known(key);
        if bounds.lower == bounds.upper || bounds.lower > ceiling {
            return Ok(bounds.lower);
        }
        let mut children = Vec::with_capacity(part.strands.len());
        for index in (0..part.strands.len()).filter(|&index| !part.strands[index].is_long()) {
            children.push(self.sum(&part.after(index).1, budget)?);
        }
        children.sort_by_cached_key(|child| (self.known(child.key).upper, short_strands(&child.largest)));
        while bounds.lower < bounds.upper && bounds.lower <= ceiling {
            if self.any_has_nimber(&children, bounds.lower, budget)? {
                bounds.lower += 1;
            } else {
                bounds.upper = bounds.lower;
            }
        }
        self.table.put(key, Entry { bounds, best: 0, rank: short_strands(part).min(255) as u8 });
        Ok(bounds.lower)
    }

    fn any_has_nimber(&mut self, sums: &[Sum], nimber: i32, budget: &mut Budget) -> Result<bool, Halted> {
        for sum in sums {
            if self.has_nimber(sum, nimber, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn known(&self, key: u64) -> Bounds {
        self.table.get(key).map_or(Bounds { lower: 0, ..Bounds::UNKNOWN }, |entry| entry.bounds)
    }

    /// The parts that short strands hold together, each with a stub for every long strand that touches it, and the
    /// number of free short chains, each of which has the nimber 1. Parts keep no count of boxes.
    fn split(&mut self, graph: &Graph) -> (Vec<Graph>, i32) {
        for end in graph.strands.iter().flat_map(|strand| strand.ends) {
            self.leaders[usize::from(end)] = end;
        }
        let short = || graph.strands.iter().filter(|strand| !strand.is_long());
        for strand in short().filter(|strand| strand.ends.iter().all(|&end| end >= FIRST_JUNCTION)) {
            let [a, b] = strand.ends.map(|end| self.leader(end));
            self.leaders[usize::from(a.max(b))] = a.min(b);
        }

        let (mut parts, mut leaders, mut free) = (Vec::<Graph>::new(), Vec::new(), 0);
        for &strand in short() {
            let Some(leader) = strand.junctions().next().map(|junction| self.leader(junction)) else {
                free += 1;
                continue;
            };
            let place = leaders.iter().position(|&it| it == leader).unwrap_or_else(|| {
                leaders.push(leader);
                parts.push(Graph { strands: Vec::with_capacity(graph.strands.len()), boxes: 0 });
                parts.len() - 1
            });
            parts[place].strands.push(strand);
        }
        for junction in graph.strands.iter().filter(|strand| strand.is_long()).flat_map(|strand| strand.junctions()) {
            let leader = self.leader(junction);
            if let Some(place) = leaders.iter().position(|&it| it == leader) {
                parts[place].strands.push(Strand { ends: [junction, BORDER], boxes: LONG });
            }
        }
        (parts, free)
    }

    fn leader(&self, mut junction: Node) -> Node {
        while self.leaders[usize::from(junction)] != junction {
            junction = self.leaders[usize::from(junction)];
        }
        junction
    }
}
