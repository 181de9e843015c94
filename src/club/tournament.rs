//! One tournament: who is in it, and each round's boards.

use std::collections::{HashMap, HashSet};

use super::Rating;
use super::pairing::{Contender, Pairing, Past, Problem, System};
use crate::game::{Player, Terms};
use crate::ids::{GameId, MemberId};
use crate::wire::native::ClubRefusal;

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    /// From 1.
    pub number: u32,
    pub system: System,
    pub terms: Terms,
    /// A round robin has none unless the organiser gave one, and goes on until all have met.
    pub round_limit: Option<u32>,
    /// By their rating at the start, and then those who came late.
    pub entrants: Vec<Entrant>,
    pub rounds: Vec<Round>,
    /// It gets no further round, though its limit is not reached.
    pub is_closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub member: MemberId,
    pub has_withdrawn: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub boards: Vec<Board>,
    pub bye: Option<MemberId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub game: GameId,
    pub players: [MemberId; 2],
    pub verdict: Option<Verdict>,
    /// As they were when the game was first rated, so that a corrected result can be rated from the same start.
    pub ratings_before: Option<[Rating; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With the winner, unless it is a draw.
    Played(Option<Player>),
    /// With the player who came, if either did.
    NoShow(Option<Player>),
}

/// A board's place in the latest tournament. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub round: usize,
    pub board: usize,
}

impl Verdict {
    pub fn winner(self) -> Option<Player> {
        match self {
            Verdict::Played(winner) | Verdict::NoShow(winner) => winner,
        }
    }

    pub fn half_points(self, player: Player) -> u32 {
        match self {
            Verdict::Played(None) => 1,
            _ if self.winner() == Some(player) => 2,
            _ => 0,
        }
    }
}

impl Board {
    pub fn side_of(&self, member: MemberId) -> Option<Player> {
        Player::BOTH.into_iter().find(|&side| self.players[side] == member)
    }
}

impl Tournament {
    /// `seeds` come strongest first.
    pub fn new(
        number: u32,
        system: System,
        terms: Terms,
        rounds: Option<u32>,
        seeds: &[MemberId],
    ) -> Result<Tournament, ClubRefusal> {
        if seeds.len() < 2 {
            return Err(ClubRefusal::TooFewPlayers);
        }
        // Enough for one player to stand alone, and three where the field allows it.
        let enough = seeds.len().next_power_of_two().ilog2().max(3).min(most_rounds(seeds.len()));
        let round_limit = rounds.or((system == System::Swiss).then_some(enough));
        let (entrants, rounds) = (Vec::new(), Vec::new());
        let mut tournament = Tournament { number, system, terms, round_limit, entrants, rounds, is_closed: false };
        seeds.iter().try_for_each(|&member| tournament.enter(member))?;
        Ok(tournament)
    }

    /// From the next round on. It brings back a member who has withdrawn, too.
    pub fn enter(&mut self, member: MemberId) -> Result<(), ClubRefusal> {
        let most = match self.system {
            System::Swiss => 1000,
            System::RoundRobin => 100,
        };
        match self.entrants.iter().position(|entrant| entrant.member == member) {
            Some(known) => self.entrants[known].has_withdrawn = false,
            None if self.entrants.len() >= most => return Err(ClubRefusal::TooManyPlayers(most)),
            None => self.entrants.push(Entrant { member, has_withdrawn: false }),
        }
        Ok(())
    }

    /// Says whether the member was entered.
    pub fn withdraw(&mut self, member: MemberId) -> bool {
        let entrant = self.entrants.iter_mut().find(|entrant| entrant.member == member);
        entrant.map(|entrant| entrant.has_withdrawn = true).is_some()
    }

    pub fn active(&self) -> impl Iterator<Item = MemberId> {
        self.entrants.iter().filter(|entrant| !entrant.has_withdrawn).map(|entrant| entrant.member)
    }

    /// The boards of the latest round that have no result.
    pub fn running(&self) -> impl Iterator<Item = &Board> {
        self.rounds.last().into_iter().flat_map(|round| &round.boards).filter(|board| board.verdict.is_none())
    }

    pub fn has_rounds_left(&self) -> bool {
        let is_within_limit = self.round_limit.is_none_or(|limit| (self.rounds.len() as u32) < limit);
        !self.is_closed && is_within_limit && !self.have_all_met()
    }

    pub fn is_over(&self) -> bool {
        !self.has_rounds_left() && self.running().next().is_none()
    }

    /// As far as can be told now.
    pub fn planned_rounds(&self) -> u32 {
        let so_far = self.rounds.len() as u32;
        let whole = self.round_limit.unwrap_or(u32::MAX).min(most_rounds(self.entrants.len()));
        if self.has_rounds_left() { whole.max(so_far + 1) } else { so_far }
    }

    pub fn board(&self, at: Fixture) -> &Board {
        &self.rounds[at.round].boards[at.board]
    }

    /// The board of this round, which counts from 0, that is `wanted`.
    pub fn find(&self, round: usize, wanted: impl Fn(&Board) -> bool) -> Option<Fixture> {
        self.rounds.get(round)?.boards.iter().position(wanted).map(|board| Fixture { round, board })
    }

    /// What the next round is paired from.
    pub fn problem(&self) -> Problem {
        let places: HashMap<MemberId, usize> = self.entrants.iter().map(|entrant| entrant.member).zip(0..).collect();
        let blank = |entrant: &Entrant| Contender {
            half_points: 0,
            is_active: !entrant.has_withdrawn,
            past: vec![Past::Absent; self.rounds.len()],
        };
        let mut players: Vec<Contender> = self.entrants.iter().map(blank).collect();
        for (number, round) in self.rounds.iter().enumerate() {
            if let Some(bye) = round.bye {
                players[places[&bye]].past[number] = Past::Bye;
                players[places[&bye]].half_points += 2;
            }
            for (board, side) in round.boards.iter().flat_map(|board| Player::BOTH.map(|side| (board, side))) {
                let (player, opponent) =
                    (&mut players[places[&board.players[side]]], places[&board.players[side.other()]]);
                player.past[number] =
                    Past::Met { opponent, side, was_played: matches!(board.verdict, Some(Verdict::Played(_))) };
                player.half_points += board.verdict.map_or(0, |verdict| verdict.half_points(side));
            }
        }
        Problem { system: self.system, rounds_left: self.planned_rounds() - self.rounds.len() as u32, players }
    }

    /// `pairing` answers `problem`, and `next_id` names each board's game.
    pub fn add_round(&mut self, pairing: Pairing, mut next_id: impl FnMut() -> GameId) {
        let member = |place: usize| self.entrants[place].member;
        let board = |places: [usize; 2]| Board {
            game: next_id(),
            players: places.map(member),
            verdict: None,
            ratings_before: None,
        };
        let round = Round { boards: pairing.boards.into_iter().map(board).collect(), bye: pairing.bye.map(member) };
        self.rounds.push(round);
    }

    /// No pairing repeats, so counting them is enough.
    fn have_all_met(&self) -> bool {
        let active: HashSet<MemberId> = self.active().collect();
        let boards = self.rounds.iter().flat_map(|round| &round.boards);
        let met = boards.filter(|board| board.players.iter().all(|player| active.contains(player))).count();
        met >= active.len() * active.len().saturating_sub(1) / 2
    }
}

/// In which everyone meets everyone.
fn most_rounds(players: usize) -> u32 {
    players.next_multiple_of(2) as u32 - 1
}
