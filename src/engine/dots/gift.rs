//! The mistakes that can be seen without a search: boxes left or handed to the opponent for nothing.

use super::situation::{Decision, Settled};
use crate::engine::effects::with_boxes_taken;
use crate::game::dots::{Board, Line};

/// With fewer safe lines than this, a player who has lost the fight for control may do well to open a chain early.
const OPEN_BOARD_SAFE_LINES: usize = 12;
/// A smaller gift is sometimes the best move.
const LEAST_GIFT: i32 = 5;

/// A line that gives nothing away, and about how much margin it keeps that `played` does not.
pub fn avoidable(board: &Board, played: Line) -> Option<(Line, i32)> {
    let rng = &mut fastrand::Rng::with_seed(0);
    let mut after = board.clone();
    after.draw(played).ok()?;
    if after.boxes_left() < board.boxes_left() {
        return None;
    }
    let (before, after) = (Settled::of(board, rng), Settled::of(&after, rng));
    let last_capture = match before.decision {
        Decision::LastBoxes { take, .. } => Some(take),
        Decision::Cut { .. } => None,
    };
    if let Some(capture) = before.first_capture.or(last_capture) {
        // The same line could have been drawn after taking the boxes, so each of them changes sides. One in their own
        // chain may be meant to decline the last of them.
        let cleared = with_boxes_taken(board.clone());
        let is_elsewhere = cleared.drawn_by(played).is_none();
        let boxes = if is_elsewhere { (board.boxes_left() - cleared.boxes_left()) as i32 } else { before.captured };
        return (boxes > 0).then_some((capture, 2 * boxes));
    }
    let Decision::Cut { graph, lines } = &before.decision else { return None };
    let safe: Vec<Line> = graph.strands.iter().zip(lines).filter(|(it, _)| it.boxes == 0).map(|(_, &it)| it).collect();
    let given = graph.boxes - after.decision.graph().boxes;
    (safe.len() >= OPEN_BOARD_SAFE_LINES && given >= LEAST_GIFT).then(|| (safe[0], given))
}
