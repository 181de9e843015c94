//! Holds what every player sees against what the referee has stored.

use std::collections::BTreeMap;

use netdot::game::{Game, Move, Outcome};
use netdot::session::Match;

use crate::network::Machine;

type State = (Game, Option<Outcome>);

#[derive(Default)]
pub struct Audit {
    histories: BTreeMap<u64, Vec<State>>,
    /// How far into each history each machine has seen.
    seen: BTreeMap<(Machine, u64), usize>,
    /// Moves that were played and have not landed, with their game and position.
    played: Vec<(u64, Game, Move)>,
}

impl Audit {
    pub fn note_played(&mut self, shown: &Match, mv: Move) {
        self.played.push((shown.number, shown.game.clone(), mv));
    }

    /// A stored state is the one before with one played move more, or with a takeback or a result.
    pub fn note_stored(&mut self, number: u64, game: Game, outcome: Option<Outcome>) {
        let history = self.histories.entry(number).or_default();
        if let Some((before, ended)) = history.last() {
            assert!(ended.is_none() || (before, ended) == (&game, &outcome), "a finished game changed");
            if let Some(added) = game.plies().strip_prefix(before.plies()).filter(|added| !added.is_empty()) {
                assert_eq!(added.len(), 1);
                let source =
                    |played: &(u64, Game, Move)| (played.0, &played.1, played.2) == (number, before, added[0].mv);
                self.played.swap_remove(self.played.iter().position(source).expect("a move landed twice or elsewhere"));
            } else {
                assert!(before.plies().starts_with(game.plies()));
            }
        }
        history.push((game, outcome));
        history.dedup();
    }

    /// Whether the game has changed since `machine` last saw a difference. A takeback can bring a position back.
    pub fn has_moved_on(&self, machine: Machine, number: u64) -> bool {
        self.histories[&number].len() > self.seen[&(machine, number)] + 1
    }

    pub fn note_shown(&mut self, machine: Machine, shown: &Match) {
        let seen = self.seen.entry((machine, shown.number)).or_default();
        let is_it = |(game, outcome): &State| (game, outcome) == (&shown.game, &shown.outcome);
        *seen +=
            self.histories[&shown.number][*seen..].iter().position(is_it).expect("a player saw what was not stored");
    }

    /// Games that were played, since one that nobody joined has no winner and no move.
    pub fn finished(&self) -> usize {
        let was_played =
            |(game, outcome): &&State| outcome.is_some_and(|end| end.winner.is_some() || !game.plies().is_empty());
        self.histories.values().filter_map(|history| history.last()).filter(was_played).count()
    }
}
