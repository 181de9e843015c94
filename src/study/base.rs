//! Many games, to search by player and by position.

use std::collections::HashMap;
use std::fmt;

use super::symmetry::Key;
use crate::game::{Game, Move, Outcome, Player, Position};
use crate::record::Record;

/// How the games that went through a position ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub games: usize,
    /// By player.
    pub wins: [usize; 2],
    pub draws: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Continuation {
    pub mv: Move,
    pub results: Results,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub results: Results,
    /// The most played first.
    pub continuations: Vec<Continuation>,
}

struct Entry {
    record: Record,
    /// Of each position in turn. Every move fills one place on the board, so the number filled says where to look.
    keys: Box<[Key]>,
    first_filled: usize,
    /// Both names in lower case.
    players: Box<str>,
}

#[derive(Default)]
pub struct Base {
    entries: Vec<Entry>,
}

impl Results {
    fn count(&mut self, outcome: Option<Outcome>) {
        self.games += 1;
        match outcome.map(|outcome| outcome.winner) {
            Some(Some(winner)) => self.wins[winner] += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
    }
}

impl Base {
    pub fn add(&mut self, record: Record) {
        let mut position = record.game.start();
        let (first_filled, mut keys) = (filled(&position), Vec::with_capacity(record.game.plies().len() + 1));
        keys.push(Key::of(&position));
        for mv in record.game.moves() {
            position.play(mv).expect("a game holds only legal moves");
            keys.push(Key::of(&position));
        }
        let players = format!("{}\n{}", record.names[Player::One], record.names[Player::Two]).to_lowercase().into();
        self.entries.push(Entry { record, keys: keys.into(), first_filled, players });
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The games in which each word of `player` is part of a name, and which went through `position`.
    pub fn games<'a>(
        &'a self,
        player: &str,
        position: Option<&Position>,
    ) -> impl Iterator<Item = &'a Record> + use<'a> {
        let place = position.map(|position| (Key::of(position), filled(position)));
        let is_there = move |entry: &&Entry| place.is_none_or(|(key, filled)| entry.step_at(key, filled).is_some());
        self.entries.iter().filter(is_there).filter(has_player(player)).map(|entry| &entry.record)
    }

    /// What was played from `position` in those games, as moves on this board however theirs was turned.
    pub fn statistics(&self, player: &str, position: &Position) -> Statistics {
        let (key, filled, has_player) = (Key::of(position), filled(position), has_player(player));
        let (mut results, mut by_move) = (Results::default(), HashMap::<Move, Results>::new());
        for entry in &self.entries {
            let Some(step) = entry.step_at(key, filled).filter(|_| has_player(&entry)) else { continue };
            results.count(entry.record.outcome);
            if let Some(ply) = entry.record.game.plies().get(step) {
                by_move.entry(key.translate(entry.keys[step], ply.mv)).or_default().count(entry.record.outcome);
            }
        }
        let mut continuations: Vec<_> = by_move.into_iter().map(|(mv, results)| Continuation { mv, results }).collect();
        continuations.sort_by_cached_key(|it| (std::cmp::Reverse(it.results.games), it.mv.to_string()));
        Statistics { results, continuations }
    }
}

impl fmt::Debug for Base {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Base({} games)", self.len())
    }
}

impl Entry {
    /// After how many moves the game was in the position.
    fn step_at(&self, key: Key, filled: usize) -> Option<usize> {
        let step = filled.checked_sub(self.first_filled)?;
        self.keys.get(step)?.is_same_position(key).then_some(step)
    }
}

/// After how many moves `game` was in `position`, on a board turned any way.
pub fn step_reaching(game: &Game, position: &Position) -> Option<usize> {
    let mut reached = game.start();
    let step = filled(position).checked_sub(filled(&reached))?;
    game.moves().take(step).try_for_each(|mv| reached.play(mv)).ok()?;
    Key::of(&reached).is_same_position(Key::of(position)).then_some(step)
}

fn has_player(typed: &str) -> impl Fn(&&Entry) -> bool + use<> {
    let words: Vec<String> = typed.split_whitespace().map(str::to_lowercase).collect();
    move |entry| words.iter().all(|word| entry.players.contains(word.as_str()))
}

/// Discs, or lines.
fn filled(position: &Position) -> usize {
    match position {
        Position::Othello(board) => usize::from(board.score()[0] + board.score()[1]),
        Position::Dots(board) => board.size().line_count() - board.open_lines().count(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Ending;
    use crate::testing::play;
    use crate::text::Name;

    fn base() -> Base {
        let mut base = Base::default();
        for (variant, moves, names, winner) in [
            ("othello", "f5 d6 c3", ["Ann Lee", "Bo"], Some(Player::One)),
            // The same game, turned half round and mirrored.
            ("othello", "c4 e3 f6", ["Bo", "Cy"], Some(Player::Two)),
            ("othello", "e6 f4 c3", ["Cy", "ANN"], None),
            ("othello", "f5 d6 c5", ["Ann Lee", "Cy"], Some(Player::One)),
            ("othello", "f5 f6 e6", ["Bo", "Cy"], Some(Player::One)),
            ("dots 2x2", "a1b1 a2b2 b1c1", ["Bo", "Cy"], Some(Player::One)),
        ] {
            let outcome = Some(Outcome { winner, ending: Ending::Stated });
            base.add(Record::new(play(variant, moves), names.map(|name| Name::or(name, "")), None, outcome));
        }
        base
    }

    #[test]
    fn continuations_are_counted_across_symmetries_and_told_for_the_board_in_view() {
        for (moves, expected) in [("f5 d6", ["c3", "c5"]), ("d3 c5", ["f6", "d6"])] {
            let statistics = base().statistics("", play("othello", moves).position());
            assert_eq!(statistics.results, Results { games: 4, wins: [2, 1], draws: 1 });
            let found: Vec<_> =
                statistics.continuations.iter().map(|it| (it.mv.to_string(), it.results.games)).collect();
            assert_eq!(found, [(expected[0].into(), 3), (expected[1].into(), 1)]);
        }
        let transposed = base().statistics("", play("dots 2x2", "a2b2 a1b1").position());
        assert_eq!(transposed.continuations[0].mv.to_string(), "b1c1");
    }

    #[test]
    fn players_are_found_by_any_part_of_their_names() {
        let (base, game) = (base(), play("othello", "f5 d6 c3"));
        let count = |player, position| base.games(player, position).count();
        assert_eq!([count("ann", None), count("lee cy", None), count(" ann ", Some(game.position()))], [3, 1, 2]);
    }
}
