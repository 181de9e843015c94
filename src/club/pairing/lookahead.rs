//! Keeps a small Swiss out of dead ends, by choosing a round after which the later ones can still be paired.

use super::matching::{Edge, Graph};

/// A set of vertices, a bit for each.
type Set = u32;

const LARGEST_FIELD: usize = Set::BITS as usize;
/// Boards that one search may try, and that all the searches for one round may.
const STEPS_A_SEARCH: usize = 50_000;
const STEPS_A_ROUND: usize = 2_000_000;
/// Next-best rounds to try before settling for any that leads on.
const ALTERNATIVES: usize = 24;

/// The best perfect matching found that leaves room for `rounds - 1` more, or for as many as can be.
pub fn best_round(graph: &Graph, rounds: usize) -> Option<Vec<Edge>> {
    let best = graph.best_perfect_matching()?;
    if graph.size() > LARGEST_FIELD {
        return Some(best);
    }
    let unmet = Unmet::of(graph);
    let mut planner = Planner { steps_left: STEPS_A_ROUND };
    for rounds in (2..=rounds.min(unmet.fewest_opponents())).rev() {
        if planner.can_follow(&unmet, &best, rounds - 1) {
            return Some(best);
        }
        if let Some(plan) = planner.plan(unmet.clone(), rounds) {
            let alternative = next_best(graph, best, |round| planner.can_follow(&unmet, round, rounds - 1));
            let mut round = plan.into_iter().chain(alternative).max_by_key(|round| graph.weight(round))?;
            round.sort_unstable();
            return Some(round);
        }
    }
    Some(best)
}

/// Goes through the perfect matchings after `best` in order of cost (Murty's method, with some repeats).
fn next_best(graph: &Graph, best: Vec<Edge>, mut leads_on: impl FnMut(&[Edge]) -> bool) -> Option<Vec<Edge>> {
    let mut candidates = Vec::new();
    let (mut narrowed, mut refused) = (graph.clone(), best);
    for _ in 0..ALTERNATIVES {
        for &edge in &refused {
            let narrower = narrowed.without(edge);
            candidates.extend(narrower.best_perfect_matching().map(|round| (narrower, round)));
        }
        let cheapest = (0..candidates.len()).max_by_key(|&index| graph.weight(&candidates[index].1))?;
        (narrowed, refused) = candidates.swap_remove(cheapest);
        if leads_on(&refused) {
            return Some(refused);
        }
    }
    None
}

/// For each vertex, those it may still meet.
#[derive(Clone)]
struct Unmet(Vec<Set>);

impl Unmet {
    fn of(graph: &Graph) -> Unmet {
        let mut unmet = Unmet(vec![0; graph.size()]);
        graph.edges().for_each(|edge| unmet.toggle(edge));
        unmet
    }

    fn toggle(&mut self, [low, high]: Edge) {
        self.0[low] ^= 1 << high;
        self.0[high] ^= 1 << low;
    }

    fn fewest_opponents(&self) -> usize {
        self.0.iter().map(|opponents| opponents.count_ones() as usize).min().unwrap_or(0)
    }

    fn everyone(&self) -> Set {
        Set::MAX >> (LARGEST_FIELD - self.0.len())
    }
}

struct Planner {
    steps_left: usize,
}

impl Planner {
    fn can_follow(&mut self, unmet: &Unmet, round: &[Edge], rounds: usize) -> bool {
        let mut unmet = unmet.clone();
        round.iter().for_each(|&edge| unmet.toggle(edge));
        self.plan(unmet, rounds).is_some()
    }

    /// `rounds` perfect matchings with no edge in common.
    fn plan(&mut self, unmet: Unmet, rounds: usize) -> Option<Vec<Vec<Edge>>> {
        let (boards_a_round, everyone) = (unmet.0.len() / 2, unmet.everyone());
        let allowance = self.steps_left.min(STEPS_A_SEARCH);
        let mut search = Search { unmet, boards: Vec::new(), wanted: rounds * boards_a_round, steps_left: allowance };
        let is_found = search.extend(everyone);
        self.steps_left -= allowance - search.steps_left;
        is_found.then(|| search.boards.chunks(boards_a_round).map(<[Edge]>::to_vec).collect())
    }
}

struct Search {
    unmet: Unmet,
    boards: Vec<Edge>,
    wanted: usize,
    steps_left: usize,
}

impl Search {
    /// Fills the rounds one after another, always seating next whoever has the least choice.
    fn extend(&mut self, unseated: Set) -> bool {
        if self.boards.len() == self.wanted {
            return true;
        }
        let choices = |vertex: usize| self.unmet.0[vertex] & unseated;
        let Some(vertex) = members(unseated).min_by_key(|&vertex| choices(vertex).count_ones()) else {
            return self.extend(self.unmet.everyone());
        };
        for opponent in members(choices(vertex)) {
            if self.steps_left == 0 {
                return false;
            }
            self.steps_left -= 1;
            let edge = [vertex.min(opponent), vertex.max(opponent)];
            self.unmet.toggle(edge);
            self.boards.push(edge);
            if self.extend(unseated & !(1 << vertex | 1 << opponent)) {
                return true;
            }
            self.boards.pop();
            self.unmet.toggle(edge);
        }
        false
    }
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}
