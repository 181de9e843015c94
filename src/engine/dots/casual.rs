//! Ways to play that search nothing and never decline a box.

use super::runs::runs;
use crate::game::dots::{Board, Line};

/// Closes a box, or else draws any line.
pub fn careless(board: &Board, rng: &mut fastrand::Rng) -> Option<Line> {
    most_appealing(board, rng, |sides| sides == 3)
}

/// Closes a box, or else avoids a third side, or else gives away whatever comes to hand.
pub fn careful(board: &Board, rng: &mut fastrand::Rng) -> Option<Line> {
    most_appealing(board, rng, |sides| (sides == 3, sides < 2))
}

/// `appeal` is given the most sides that a box beside the line has.
fn most_appealing<A: Ord>(board: &Board, rng: &mut fastrand::Rng, appeal: impl Fn(usize) -> A) -> Option<Line> {
    let mut lines: Vec<Line> = board.open_lines().collect();
    rng.shuffle(&mut lines);
    let sides = |line: Line| board.size().cells_beside(line).map(|cell| board.sides_drawn(cell)).max();
    lines.into_iter().max_by_key(|&line| sides(line).map(&appeal))
}

/// Like `careful`, but gives away the shortest chain.
pub fn counter(board: &Board, rng: &mut fastrand::Rng) -> Option<Line> {
    let mut runs = runs(board);
    rng.shuffle(&mut runs);
    runs.iter().min_by_key(|run| (run.ends[0].capturable().is_none(), run.cells.len())).map(|run| run.lines[0])
}
