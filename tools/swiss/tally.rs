//! The figures of the comparison.

use std::fmt;
use std::time::Duration;

use netdot::club::pairing::{Contender, Pairing, Past, Problem};
use netdot::game::Player;

#[derive(Default)]
pub struct Agreement {
    rounds: usize,
    same_rounds: usize,
    boards: usize,
    same_boards: usize,
    /// Whichever sides they are given.
    same_opponents: usize,
}

impl Agreement {
    pub fn add(&mut self, ours: &Pairing, peers: &Pairing) {
        let same_boards = ours.boards.iter().filter(|board| peers.boards.contains(board)).count();
        let swapped = ours.boards.iter().filter(|&&[one, two]| peers.boards.contains(&[two, one])).count();
        self.rounds += 1;
        self.same_rounds += usize::from(same_boards == ours.boards.len());
        self.boards += ours.boards.len();
        self.same_boards += same_boards;
        self.same_opponents += same_boards + swapped;
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.1}% of {} rounds identical, ", 100.0 * mean(self.same_rounds, self.rounds), self.rounds)?;
        write!(f, "{:.1}% of {} boards ", 100.0 * mean(self.same_boards, self.boards), self.boards)?;
        write!(f, "({:.1}% ignoring sides)", 100.0 * mean(self.same_opponents, self.boards))
    }
}

#[derive(Default)]
pub struct Quality {
    dead_ends: usize,
    slowest: Duration,
    boards: usize,
    half_points_apart: usize,
    colour_faults: usize,
}

impl Quality {
    pub fn add_attempt(&mut self, was_paired: bool, time: Duration) {
        self.dead_ends += usize::from(!was_paired);
        self.slowest = self.slowest.max(time);
    }

    pub fn add_round(&mut self, problem: &Problem, pairing: &Pairing) {
        for board in &pairing.boards {
            let [one, two] = board.map(|index| &problem.players[index]);
            self.boards += 1;
            self.half_points_apart += one.half_points.abs_diff(two.half_points) as usize;
            self.colour_faults += usize::from(is_fault(one, Player::One)) + usize::from(is_fault(two, Player::Two));
        }
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.3} points apart, ", mean(self.half_points_apart, self.boards) / 2.0)?;
        write!(f, "{} colour faults, {} rounds not paired, ", self.colour_faults, self.dead_ends)?;
        write!(f, "slowest round {:.1?}", self.slowest)
    }
}

/// Whether `next` would be this player's third alike in a row, or make a difference of more than two.
fn is_fault(player: &Contender, next: Player) -> bool {
    let is_alike = |past: &Past| match past {
        Past::Met { side, .. } => Some(*side == next),
        _ => None,
    };
    let games: Vec<bool> = player.past.iter().filter_map(is_alike).collect();
    let alike = games.iter().filter(|&&is_alike| is_alike).count();
    let unlike = games.len() - alike;
    games.ends_with(&[true, true]) || alike >= unlike + 2
}

fn mean(total: usize, count: usize) -> f64 {
    total as f64 / count.max(1) as f64
}
