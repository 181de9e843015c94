//! The two lowest levels, which search nothing and never decline a box.

use super::runs::runs;
use crate::game::dots::{Board, Line};

/// Closes a box, or else avoids a third side, or else gives away whatever comes to hand.
pub fn beginner(board: &Board, rng: &mut fastrand::Rng) -> Option<Line> {
    let appeal = |line: Line| match board.size().cells_beside(line).map(|cell| board.sides_drawn(cell)).max() {
        Some(3) => 1,
        Some(2) => -1,
        _ => 0,
    };
    let mut lines: Vec<Line> = board.open_lines().collect();
    rng.shuffle(&mut lines);
    lines.into_iter().max_by_key(|&line| appeal(line))
}

/// Like `beginner`, but gives away the shortest chain.
pub fn counter(board: &Board, rng: &mut fastrand::Rng) -> Option<Line> {
    let mut runs = runs(board);
    rng.shuffle(&mut runs);
    runs.iter().min_by_key(|run| (run.ends[0].capturable().is_none(), run.cells.len())).map(|run| run.lines[0])
}
