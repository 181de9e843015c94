//! Points and tie-breaks.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::pairing::System;
use super::{Entrant, Tournament, Verdict};
use crate::game::Player;
use crate::ids::MemberId;

/// Points are counted in halves and quarters, so that equal ones are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// From 1. Those whom no tie-break parts share it.
    pub rank: usize,
    pub entrant: Entrant,
    pub half_points: u32,
    /// The points of the opponents who were played, in halves.
    pub buchholz: u32,
    /// Sonneborn-Berger: the points of those who were beaten, and half those of a draw, in quarters.
    pub berger: u32,
    /// In games that were played.
    pub wins: u32,
    /// The half points of each round in which there was a result or a bye.
    pub rounds: Vec<Option<u32>>,
}

impl Tournament {
    /// The leader first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut all = self.points();
        self.add_tie_breaks(&mut all);
        let mut standings: Vec<Standing> =
            self.entrants.iter().filter_map(|entrant| all.remove(&entrant.member)).collect();
        let merit = |standing: &Standing| {
            // In a round robin everyone has the same opponents.
            let buchholz = if self.system == System::Swiss { standing.buchholz } else { 0 };
            Reverse((standing.half_points, buchholz, standing.berger, standing.wins))
        };
        standings.sort_by_key(merit);
        for place in 0..standings.len() {
            let is_tied = place > 0 && merit(&standings[place]) == merit(&standings[place - 1]);
            standings[place].rank = if is_tied { standings[place - 1].rank } else { place + 1 };
        }
        standings
    }

    fn points(&self) -> HashMap<MemberId, Standing> {
        let rounds = vec![None; self.rounds.len()];
        let blank = |entrant: Entrant| Standing {
            rank: 0,
            entrant,
            half_points: 0,
            buchholz: 0,
            berger: 0,
            wins: 0,
            rounds: rounds.clone(),
        };
        let mut all: HashMap<MemberId, Standing> =
            self.entrants.iter().map(|&entrant| (entrant.member, blank(entrant))).collect();
        for (number, round) in self.rounds.iter().enumerate() {
            let decided = round.boards.iter().filter_map(|board| Some((board.players, board.verdict?)));
            let scores = decided
                .flat_map(|(players, verdict)| Player::BOTH.map(|side| (players[side], verdict.half_points(side))));
            for (member, half_points) in scores.chain(round.bye.map(|member| (member, 2))) {
                all.entry(member).and_modify(|standing| {
                    standing.half_points += half_points;
                    standing.rounds[number] = Some(half_points);
                });
            }
        }
        all
    }

    fn add_tie_breaks(&self, all: &mut HashMap<MemberId, Standing>) {
        for board in self.rounds.iter().flat_map(|round| &round.boards) {
            let Some(verdict @ Verdict::Played(winner)) = board.verdict else { continue };
            for side in Player::BOTH {
                let theirs = all[&board.players[side.other()]].half_points;
                all.entry(board.players[side]).and_modify(|standing| {
                    standing.buchholz += theirs;
                    standing.berger += theirs * verdict.half_points(side);
                    standing.wins += u32::from(winner == Some(side));
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::club::{Board, Round};
    use crate::game::{Terms, Variant};
    use crate::ids::GameId;

    #[test]
    fn byes_and_no_shows_give_points_but_no_tie_break() {
        let board = |one, two, verdict| Board {
            game: GameId(0),
            players: [one, two].map(MemberId),
            verdict: Some(verdict),
            ratings_before: None,
        };
        let (won, drawn) = (Verdict::Played(Some(Player::One)), Verdict::Played(None));
        let seeds = [1, 2, 3, 4, 5].map(MemberId);
        let mut tournament = Tournament::new(1, System::Swiss, Terms::plain(Variant::Othello), None, &seeds).unwrap();
        tournament.rounds = vec![
            Round { boards: vec![board(1, 3, won), board(2, 4, drawn)], bye: Some(MemberId(5)) },
            Round { boards: vec![board(5, 1, drawn), board(4, 3, Verdict::NoShow(None))], bye: Some(MemberId(2)) },
        ];
        let row = |it: Standing| (it.rank, it.entrant.member.0, it.half_points, it.buchholz, it.berger, it.wins);
        let rows: Vec<_> = tournament.standings().into_iter().map(row).collect();
        assert_eq!(
            rows,
            [(1, 1, 3, 3, 3, 1), (2, 5, 3, 3, 3, 0), (3, 2, 3, 1, 1, 0), (4, 4, 1, 3, 3, 0), (5, 3, 0, 3, 0, 0)]
        );
    }
}
