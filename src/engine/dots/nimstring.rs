//! Who gets control: Nimstring, the game that is lost by whoever must first open a long chain or a loop.
//!
//! A graph falls apart along its long strands into small parts, whose nimbers add up. That settles the fight for
//! control well before margins can be searched.

use super::graph::Graph;
use super::net::{Cut, Names, Net, Nets, Part};
use crate::engine::bounds::Bounds;
use crate::engine::budget::{Budget, Halted};
use crate::engine::transpositions::{Entry, Transpositions};

pub struct Nimstring {
    table: Transpositions,
    /// The moves of all positions that the search is in the middle of.
    children: Vec<Child>,
}

/// The position after a move: its largest part, and the nimbers of all else added up.
#[derive(Clone, Copy)]
struct Child {
    cut: Cut,
    largest: Part,
    others: i32,
    /// Of the largest part's nimber.
    known: Bounds,
}

/// The number of moves in the largest part, which the cost of `is_lost` grows with.
pub fn difficulty(graph: &Graph) -> usize {
    let Some(nets) = Nets::of(graph) else { return usize::MAX };
    nets.parts.iter().flat_map(|(net, names)| net.parts(names)).map(|part| part.moves.into()).max().unwrap_or(0)
}

impl Nimstring {
    pub fn new(table_bytes: usize) -> Nimstring {
        Nimstring { table: Transpositions::new(table_bytes), children: Vec::new() }
    }

    pub fn age(&mut self) {
        self.table.age();
    }

    /// Whether the opponent of whoever has to move in `graph` can get control.
    pub fn is_lost(&mut self, graph: &Graph, budget: &mut Budget) -> Result<bool, Halted> {
        budget.spend(graph.work())?;
        self.children.clear();
        let nets = Nets::of(graph).ok_or(Halted)?;
        let whole = nets.parts.iter().flat_map(|(net, names)| net.parts(names).map(move |part| (net, names, part)));
        let mut parts: Vec<_> = whole.collect();
        parts.sort_by_key(|(_, _, part)| part.moves);
        let (largest, mut others) = (parts.pop(), nets.free as i32 % 2);
        for (net, names, part) in parts {
            others ^= self.nimber(net, names, part, i32::MAX, budget)?;
        }
        let Some((net, names, part)) = largest else { return Ok(others == 0) };
        Ok(self.nimber(net, names, part, others, budget)? == others)
    }

    /// The least nimber that no move reaches. If that is above `ceiling`, any number above `ceiling`.
    fn nimber(
        &mut self,
        net: &Net,
        names: &Names,
        part: Part,
        ceiling: i32,
        budget: &mut Budget,
    ) -> Result<i32, Halted> {
        let mut bounds = self.known(part);
        if bounds.lower == bounds.upper || bounds.lower > ceiling {
            return Ok(bounds.lower);
        }
        budget.spend(2 * u64::from(part.moves))?;
        let start = self.children.len();
        for cut in net.cuts(part) {
            let child = self.child(net, names, part, cut, budget)?;
            self.children.push(child);
        }
        for index in start..self.children.len() {
            self.children[index].known = self.known(self.children[index].largest);
        }
        let effort = |child: &Child| (child.known.lower != child.known.upper, child.largest.moves);
        self.children[start..].sort_unstable_by_key(effort);
        while bounds.lower < bounds.upper && bounds.lower <= ceiling {
            if self.reaches(net, names, part, start, bounds.lower, budget)? {
                bounds.lower += 1;
            } else {
                bounds.upper = bounds.lower;
            }
        }
        self.children.truncate(start);
        self.table.put(part.key, Entry { bounds, best: 0, rank: part.moves });
        Ok(bounds.lower)
    }

    #[inline(always)]
    fn child(&mut self, net: &Net, names: &Names, part: Part, cut: Cut, budget: &mut Budget) -> Result<Child, Halted> {
        let rest = net.after(part, cut);
        let mut parts = rest.parts(names);
        let (mut largest, mut others) = (parts.next().unwrap_or_default(), i32::from(rest.free % 2));
        for mut smaller in parts {
            if smaller.moves > largest.moves {
                std::mem::swap(&mut smaller, &mut largest);
            }
            others ^= self.nimber(&rest, names, smaller, i32::MAX, budget)?;
        }
        self.table.prefetch(largest.key);
        Ok(Child { cut, largest, others, known: Bounds::UNKNOWN })
    }

    /// Whether any of the children from `start` on has `nimber`.
    fn reaches(
        &mut self,
        net: &Net,
        names: &Names,
        part: Part,
        start: usize,
        nimber: i32,
        budget: &mut Budget,
    ) -> Result<bool, Halted> {
        for index in start..self.children.len() {
            let Child { cut, largest, others, known } = self.children[index];
            let needed = nimber ^ others;
            if (known.lower..=known.upper).contains(&needed)
                && (known.lower == known.upper
                    || self.nimber(&net.after(part, cut), names, largest, needed, budget)? == needed)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn known(&self, part: Part) -> Bounds {
        let at_most_its_moves = Bounds { lower: 0, upper: part.moves.into() };
        self.table.get(part.key).filter(|_| part.moves > 0).map_or(at_most_its_moves, |entry| entry.bounds)
    }
}
