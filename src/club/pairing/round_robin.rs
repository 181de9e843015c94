//! Round robin: Berger's schedule for those who began, and matching for whatever it no longer covers.

use super::matching::{self, Edge, Graph};
use super::sides::{self, Need, Sides};
use super::{Contender, Pairing, Past, Problem};
use crate::game::Player;

pub fn pair(problem: &Problem) -> Option<Pairing> {
    let players = &problem.players;
    let is_owed = |[low, high]: Edge| players[low].is_active && players[high].is_active && !players[low].has_met(high);
    let owed: Vec<Edge> = matching::edges(players.len()).filter(|&edge| is_owed(edge)).collect();
    if owed.is_empty() {
        return None;
    }
    let schedule = Schedule::of(players);
    let sides: Vec<_> = players.iter().map(Sides::of).collect();
    let round = choose(&owed, &schedule, &sides);

    // The schedule's sides balance only over the whole of it.
    let is_undisturbed = players.iter().all(has_kept_to_plan);
    let seat = |(board, &[low, high]): (usize, &Edge)| {
        let scheduled = schedule.side([low, high]).filter(|_| is_undisturbed);
        sides::seat(scheduled.unwrap_or_else(|| sides[low].side_against(&sides[high], board)), [low, high])
    };
    Some(Pairing { boards: round.iter().enumerate().map(seat).collect(), bye: bye(problem, &round) })
}

/// Present from the first round until now, or never.
fn has_kept_to_plan(player: &Contender) -> bool {
    player.past.iter().all(|&past| (past != Past::Absent) == player.is_active)
}

fn choose(owed: &[Edge], schedule: &Schedule, sides: &[Sides]) -> Vec<Edge> {
    let mut games_left = vec![0; sides.len()];
    owed.iter().flatten().for_each(|&player| games_left[player] += 1);
    let most_games_left = games_left.iter().copied().max().unwrap_or(0);
    let boards_a_round = games_left.iter().filter(|&&games| games > 0).count() / 2;
    let fewest_rounds = most_games_left.max(owed.len().div_ceil(boards_a_round));

    // While nothing could finish sooner than the schedule, its boards stand and only the idle are matched.
    let is_schedule_best = owed.iter().all(|&edge| schedule.wait(edge).is_some_and(|wait| wait < fewest_rounds));
    let is_due = |edge: Edge| schedule.wait(edge) == Some(0);
    let booked: Vec<usize> = owed.iter().copied().filter(|&edge| is_schedule_best && is_due(edge)).flatten().collect();

    let cost = |edge @ [low, high]: Edge| {
        let is_owed = owed.binary_search(&edge).is_ok();
        let is_free = is_due(edge) || !(booked.contains(&low) || booked.contains(&high));
        // Whoever has the most games left cannot sit out without making the tournament longer.
        let slack = 2 * most_games_left - games_left[low] - games_left[high];
        let clash = sides[low].clash(&sides[high]);
        let faults = [clash == Some(Need::Absolute), !is_due(edge), clash.is_some()];
        let [side_fault, off_schedule, side_denied] = faults.map(usize::from);
        (is_owed && is_free).then_some([slack, side_fault, off_schedule, side_denied])
    };
    Graph::new(sides.len(), cost).best_matching()
}

fn bye(problem: &Problem, round: &[Edge]) -> Option<usize> {
    let active = problem.active();
    if active.len().is_multiple_of(2) {
        return None;
    }
    let is_idle = |index: usize| !round.as_flattened().contains(&index);
    active.into_iter().rfind(|&index| is_idle(index) && !problem.players[index].has_had_bye())
}

/// Berger's tables: an odd number of seats in a circle, and one in the middle that is empty in an odd field.
struct Schedule {
    /// By player; `None` for those who missed the first round.
    seats: Vec<Option<usize>>,
    /// The number of seats in the circle, which is also the middle seat and the number of rounds.
    circle: usize,
    rounds_played: usize,
}

impl Schedule {
    fn of(players: &[Contender]) -> Schedule {
        let began = |player: &Contender| player.past.first().map_or(player.is_active, |&past| past != Past::Absent);
        let mut free_seats = 0_usize..;
        let seats = players.iter().map(|player| if began(player) { free_seats.next() } else { None }).collect();
        let circle = free_seats.start.next_multiple_of(2).saturating_sub(1);
        Schedule { seats, circle, rounds_played: players[0].past.len() }
    }

    /// The rounds until these two are to meet, unless they never were or their round has passed.
    fn wait(&self, [low, high]: Edge) -> Option<usize> {
        let (low, high) = (self.seats[low]?, self.seats[high]?);
        let sum = if high == self.circle { 2 * low } else { low + high };
        (sum % self.circle).checked_sub(self.rounds_played)
    }

    /// The side of the higher seed.
    fn side(&self, [low, high]: Edge) -> Option<Player> {
        let (low, high) = (self.seats[low]?, self.seats[high]?);
        let moves_first = if high == self.circle { 2 * low < self.circle } else { (low + high) % 2 == 1 };
        Some(if moves_first { Player::One } else { Player::Two })
    }
}
