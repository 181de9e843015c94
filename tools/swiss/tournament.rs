//! A generated tournament, in which the higher seed tends to win.

use netdot::club::pairing::{Contender, Pairing, Past, Problem, System};
use netdot::game::Player;

const SHARE_OF_DRAWS: f64 = 0.1;
/// Elo points between the first seed and the last.
const SPREAD: f64 = 800.0;

pub struct Tournament {
    pub problem: Problem,
    /// The half points that each player won in each round.
    pub results: Vec<Vec<u32>>,
    pub rounds: usize,
}

impl Tournament {
    pub fn new(size: usize, rounds: usize) -> Tournament {
        let players = vec![Contender { half_points: 0, is_active: true, past: Vec::new() }; size];
        let problem = Problem { system: System::Swiss, rounds_left: rounds as u32, players };
        Tournament { problem, results: vec![Vec::new(); size], rounds }
    }

    pub fn play(&mut self, pairing: &Pairing, rng: &mut fastrand::Rng) {
        for &[one, two] in &pairing.boards {
            let result = self.result(one, two, rng);
            self.record(one, Past::Met { opponent: two, side: Player::One, was_played: true }, result);
            self.record(two, Past::Met { opponent: one, side: Player::Two, was_played: true }, 2 - result);
        }
        if let Some(bye) = pairing.bye {
            self.record(bye, Past::Bye, 2);
        }
        self.problem.rounds_left -= 1;
    }

    fn result(&self, player: usize, opponent: usize, rng: &mut fastrand::Rng) -> u32 {
        if rng.f64() < SHARE_OF_DRAWS {
            return 1;
        }
        let handicap = (player as f64 - opponent as f64) / (self.results.len() - 1) as f64 * SPREAD;
        let chance = 1.0 / (1.0 + 10_f64.powf(handicap / 400.0));
        if rng.f64() < chance { 2 } else { 0 }
    }

    fn record(&mut self, player: usize, past: Past, half_points: u32) {
        self.problem.players[player].past.push(past);
        self.problem.players[player].half_points += half_points;
        self.results[player].push(half_points);
    }
}
