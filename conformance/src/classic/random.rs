//! Seeded whole games, and the shortest game found that fails in the same way.

use std::time::Instant;

use fastrand::Rng;

use super::board::{Board, Edge, Role};
use super::case::Case;
use super::geometry::{Geometry, Point};
use super::parse::parse;
use super::script::Script;
use crate::outcome::{Finding, Outcome};
use crate::patience::Patience;
use crate::selection::word;
use crate::source::Source;
use crate::spec::Clause;
use crate::trial::Heading;

const CLAUSE: &str = "C4.6";
const SHRINKING_MILLIS: u64 = 30_000;

#[derive(Clone, Copy)]
pub struct RandomGame {
    pub seed: u64,
    pub role: Role,
    pub geometry: Geometry,
}

impl RandomGame {
    pub fn heading(self) -> Heading {
        Heading {
            id: format!("random/seed-{}", self.seed),
            title: "A whole game in random order, clicked anywhere near each line".into(),
            clauses: Clause::find(CLAUSE).into_iter().collect(),
        }
    }

    pub fn run(self, patience: Patience, play: impl Fn(&Script) -> Outcome) -> Outcome {
        let attempt = |moves: &[Edge]| {
            let case = self.case(moves);
            play(&Script::new(&case, self.role, self.geometry).expect("any order of lines is a game"))
        };
        let mut moves: Vec<_> = self.geometry.size.edges().collect();
        Rng::with_seed(self.seed).shuffle(&mut moves);
        let mut finding = match attempt(&moves) {
            Outcome::Broke(finding) => finding,
            other => return other,
        };

        let deadline = Instant::now() + patience.millis(SHRINKING_MILLIS);
        let kind = |finding: &Finding| (finding.clause, finding.crash.is_some());
        let moves = shrink(moves, deadline, |fewer| match attempt(fewer) {
            Outcome::Broke(again) if kind(&again) == kind(&finding) => {
                finding = again;
                true
            }
            _ => false,
        });
        finding.shrunk = Some(self.text(&moves));
        Outcome::Broke(finding)
    }

    fn case(self, moves: &[Edge]) -> Case {
        let source = Source::new("random game", &self.text(moves));
        parse(&[source], self.geometry).expect("a random game is a valid case").remove(0)
    }

    /// The game as a case that a person could save and run.
    fn text(self, moves: &[Edge]) -> String {
        let Heading { id, title, .. } = self.heading();
        let mut text = format!("case {id}: {title}\n  clauses {CLAUSE}\n  roles {}\n  peer greets\n", word(&self.role));
        let mut board = Board::new(self.geometry.size);
        for &edge in moves {
            text += &if board.play(edge) == Some(self.role) {
                format!("  player plays {edge}\n")
            } else {
                let Point { x, y } = self.point_near(edge);
                format!("  peer clicks {x} {y}  # {edge}\n")
            };
        }
        text
    }

    /// A point in the standard geometry, the same for a line whichever moves come before it.
    fn point_near(self, edge: Edge) -> Point {
        let middle = Geometry { size: self.geometry.size, ..Geometry::STANDARD }.aim(edge);
        let mut rng = Rng::with_seed(self.seed ^ (middle.x << 16 | middle.y).cast_unsigned());
        loop {
            let point = Point { x: middle.x + rng.i64(-30..=30), y: middle.y + rng.i64(-30..=30) };
            let placed = self.geometry.place(point);
            if self.geometry.is_on_board(placed) && self.geometry.readings(placed) == [edge] {
                return point;
            }
        }
    }
}

/// Removes ever shorter runs of moves for as long as the rest still fails.
fn shrink<T: Copy>(mut moves: Vec<T>, deadline: Instant, mut fails: impl FnMut(&[T]) -> bool) -> Vec<T> {
    let mut length = moves.len().next_power_of_two() / 2;
    while length > 0 {
        let before = moves.len();
        let mut end = before;
        while end > 0 && Instant::now() < deadline {
            let start = end.saturating_sub(length);
            let fewer = [&moves[..start], &moves[end..]].concat();
            if !fewer.is_empty() && fails(&fewer) {
                moves = fewer;
                end = start;
            } else {
                // Removing one move swaps the sides, so pairs are tried at every offset.
                end = if length == 2 { end - 1 } else { start };
            }
        }
        if length > 2 || moves.len() == before {
            length /= 2;
        }
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_keeps_only_what_the_failure_needs() {
        let fails = |moves: &[u8]| [3, 77, 78, 140].iter().all(|needed| moves.contains(needed));
        assert_eq!(shrink((0..144).collect(), Patience::NORMAL.deadline(), fails), [3, 77, 78, 140]);
    }
}
