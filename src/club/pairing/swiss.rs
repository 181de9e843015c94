//! The Swiss system: what each possible board costs. A vertex is a rank, and the one after the last is the bye.

use std::cmp::Reverse;
use std::ops::Range;

use super::matching::{Edge, Graph};
use super::sides::{self, Need, Sides};
use super::{Contender, Pairing, Past, Problem, lookahead};

/// Half points beyond which all gaps count alike, which keeps the weights for 1,000 players within an `i128`.
const WIDEST_GAP: u32 = 64;

pub fn pair(problem: &Problem) -> Option<Pairing> {
    let field = rank(problem);
    let graph = Graph::new(field.len().next_multiple_of(2), |edge| Some(cost(&field, edge)?.by_importance()));
    let round = lookahead::best_round(&graph, problem.rounds_left as usize)?;

    let mut pairing = Pairing { boards: Vec::new(), bye: None };
    for [upper, lower] in round {
        let upper = &field[upper];
        match field.get(lower) {
            Some(lower) => {
                let side = upper.sides.side_against(&lower.sides, pairing.boards.len());
                pairing.boards.push(sides::seat(side, [upper.index, lower.index]));
            }
            None => pairing.bye = Some(upper.index),
        }
    }
    Some(pairing)
}

struct Ranked<'a> {
    index: usize,
    player: &'a Contender,
    sides: Sides,
    has_just_floated: bool,
    /// The ranks of all who have the same points.
    group: Range<usize>,
}

fn rank(problem: &Problem) -> Vec<Ranked<'_>> {
    let points = |index: usize| problem.players[index].half_points;
    let mut order = problem.active();
    order.sort_by_key(|&index| Reverse(points(index)));
    let ranked = |&index: &usize| {
        let start = order.partition_point(|&other| points(other) > points(index));
        let end = order.partition_point(|&other| points(other) >= points(index));
        let player = &problem.players[index];
        Ranked {
            index,
            player,
            sides: Sides::of(player),
            has_just_floated: has_just_floated(problem, player),
            group: start..end,
        }
    };
    order.iter().map(ranked).collect()
}

/// Earlier standings are not given, but two who met on equal points are now level or a whole point apart.
/// A float across a whole point can look the same, and is then missed.
fn has_just_floated(problem: &Problem, player: &Contender) -> bool {
    match player.past.last() {
        Some(Past::Met { opponent, .. }) => {
            let apart = player.half_points.abs_diff(problem.players[*opponent].half_points);
            !matches!(apart, 0 | 2)
        }
        Some(Past::Bye) => true,
        Some(Past::Absent) | None => false,
    }
}

#[derive(Default)]
struct Cost {
    side_fault: bool,
    bye_above_last: usize,
    /// Squared, so that two small gaps beat one large one.
    gap_squared: usize,
    side_denied: bool,
    side_left_unequal: bool,
    repeated_floats: usize,
    out_of_order: usize,
}

impl Cost {
    fn by_importance(self) -> [usize; 7] {
        [
            self.side_fault.into(),
            self.bye_above_last,
            self.gap_squared,
            self.side_denied.into(),
            self.side_left_unequal.into(),
            self.repeated_floats,
            self.out_of_order,
        ]
    }
}

fn cost(field: &[Ranked], [upper_rank, lower_rank]: Edge) -> Option<Cost> {
    let upper = &field[upper_rank];
    let Some(lower) = field.get(lower_rank) else {
        return bye_cost(field, upper_rank);
    };
    if upper.player.has_met(lower.index) {
        return None;
    }
    let clash = upper.sides.clash(&lower.sides);
    let is_float = upper.group != lower.group;
    let out_of_order = if is_float {
        // The last of one group should meet the first of the next.
        (upper.group.end - 1 - upper_rank).pow(2) + (lower_rank - lower.group.start).pow(2)
    } else {
        distance_from_halves(&upper.group, [upper_rank, lower_rank]).pow(2)
    };
    Some(Cost {
        side_fault: clash == Some(Need::Absolute),
        bye_above_last: 0,
        gap_squared: gap(upper, lower).pow(2),
        side_denied: clash.is_some(),
        side_left_unequal: clash >= Some(Need::Equalise),
        repeated_floats: [upper, lower].iter().filter(|ranked| is_float && ranked.has_just_floated).count(),
        out_of_order,
    })
}

fn bye_cost(field: &[Ranked], rank: usize) -> Option<Cost> {
    let last_rank = field.len() - 1;
    let cost = Cost {
        bye_above_last: gap(&field[rank], &field[last_rank]),
        out_of_order: (last_rank - rank).pow(2),
        ..Cost::default()
    };
    (!field[rank].player.has_had_bye()).then_some(cost)
}

fn gap(upper: &Ranked, lower: &Ranked) -> usize {
    (upper.player.half_points - lower.player.half_points).min(WIDEST_GAP) as usize
}

/// How far two of one group are from holding the same place in its top and bottom halves.
fn distance_from_halves(group: &Range<usize>, [upper_rank, lower_rank]: Edge) -> usize {
    // An odd number above takes one of the group away.
    let staying = group.len() - group.start % 2;
    (lower_rank - upper_rank).abs_diff(staying / 2)
}
