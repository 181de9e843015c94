//! Glicko-2, with each game as a rating period of its own.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use crate::game::Player;
use crate::wire::native::ShownRating;

/// A rating that is less sure than this is shown as provisional.
const SURE_DEVIATION: f64 = 110.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
}

impl Rating {
    pub const FIRST: Rating = Rating { value: 1500.0, deviation: 350.0, volatility: 0.06 };

    pub fn shown(self) -> ShownRating {
        ShownRating { value: self.value.round() as i32, is_provisional: self.deviation > SURE_DEVIATION }
    }

    /// Both players' ratings after one game.
    pub fn after_game(before: [Rating; 2], winner: Option<Player>) -> [Rating; 2] {
        Player::BOTH.map(|player| {
            let outcome = match winner {
                None => Outcomes::DRAW,
                Some(winner) if winner == player => Outcomes::WIN,
                Some(_) => Outcomes::LOSS,
            };
            before[player].after(&[(before[player.other()], outcome)])
        })
    }

    fn after(self, games: &[(Rating, Outcomes)]) -> Rating {
        let plain = |Rating { value, deviation, volatility }| Glicko2Rating { rating: value, deviation, volatility };
        let games: Vec<_> = games.iter().map(|&(opponent, outcome)| (plain(opponent), outcome)).collect();
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2_rating_period(&plain(self), &games, &Glicko2Config::new());
        Rating { value: rating, deviation, volatility }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures are those of Glickman's "Example of the Glicko-2 system", which rounds at each step.
    #[test]
    fn the_worked_example_comes_out() {
        let rating = |value, deviation| Rating { value, deviation, ..Rating::FIRST };
        let games = [
            (rating(1400.0, 30.0), Outcomes::WIN),
            (rating(1550.0, 100.0), Outcomes::LOSS),
            (rating(1700.0, 300.0), Outcomes::LOSS),
        ];
        let after = rating(1500.0, 200.0).after(&games);
        assert!((after.value - 1464.06).abs() < 0.02 && (after.deviation - 151.52).abs() < 0.01, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }

    #[test]
    fn a_rating_is_provisional_for_its_first_dozen_games() {
        let draws = std::iter::successors(Some([Rating::FIRST; 2]), |&both| Some(Rating::after_game(both, None)));
        assert_eq!(draws.take_while(|both| both[0].shown().is_provisional).count(), 13);
    }
}
