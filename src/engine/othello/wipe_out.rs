//! A look at one danger only, further than the lower levels search: losing every disc.

use super::discs::{Discs, squares};
use super::kernel::{Kernel, Portable};
use crate::game::othello::Board;

/// The most moves of the opponent to look through.
const HORIZON: u32 = 3;
/// A side with more discs than this is not looked into.
const FEW_DISCS: u32 = 6;

/// The legal moves that put off a forced wipe-out longest, which is nearly always all of them.
pub fn safest_moves(board: &Board) -> u64 {
    let Some(discs) = Discs::of(board) else { return 0 };
    let lasting = |moves: u32| -> u64 {
        let lasts = |&square: &u32| !can_wipe_out(after(discs, square), moves);
        squares(board.legal_set()).filter(lasts).map(|square| 1 << square).sum()
    };
    (1..=HORIZON).rev().map(lasting).find(|&set| set != 0).unwrap_or(board.legal_set())
}

/// Whether the mover can take every disc of the opponent in `moves` moves, whatever the replies.
fn can_wipe_out(discs: Discs, moves: u32) -> bool {
    children(discs).any(|child| child.own == 0 || moves > 1 && is_doomed(child, moves - 1))
}

fn is_doomed(discs: Discs, moves: u32) -> bool {
    if discs.own.count_ones() > FEW_DISCS {
        return false;
    }
    match Portable.moves(discs) {
        0 => can_wipe_out(discs.passed(), moves),
        _ => children(discs).all(|child| can_wipe_out(child, moves)),
    }
}

fn children(discs: Discs) -> impl Iterator<Item = Discs> {
    squares(Portable.moves(discs)).map(move |square| after(discs, square))
}

fn after(discs: Discs, square: u32) -> Discs {
    discs.after(square, Portable.flips(discs, square))
}
