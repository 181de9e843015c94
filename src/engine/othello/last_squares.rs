//! The last few empty squares, where a table or a sort would cost more than it saves. Scores are as in `endgame`.

use super::discs::{Discs, squares};
use super::kernel::Kernel;

/// The most empty squares that `probe` is meant for.
pub const MOST: u32 = 6;

/// Below any score.
pub const NO_MOVE: i32 = -100;

/// The most that the mover can still get, if the opponent's stable discs keep that below `target`.
#[inline(always)]
pub fn ceiling_below(discs: Discs, target: i32) -> Option<i32> {
    let ceiling = |lost: u64| 64 - 2 * lost.count_ones() as i32;
    // Some of the opponent's discs are always loose, so a near miss is not worth the count.
    if ceiling(discs.other) + 12 >= target {
        return None;
    }
    Some(ceiling(discs.lost_for_good())).filter(|&ceiling| ceiling < target)
}

pub fn probe(kernel: impl Kernel, discs: Discs, target: i32) -> i32 {
    kernel.enter(
        #[inline(always)]
        move || {
            if let Some(ceiling) = ceiling_below(discs, target) {
                return ceiling;
            }
            let legal = kernel.moves(discs);
            if legal == 0 {
                return match kernel.moves(discs.passed()) {
                    0 => discs.final_margin(),
                    _ => -probe(kernel, discs.passed(), 1 - target),
                };
            }
            let (odd, mut best) = (discs.odd_quarters(), NO_MOVE);
            for set in [legal & odd, legal & !odd] {
                for square in squares(set) {
                    let child = discs.after(square, kernel.flips(discs, square));
                    let reply = match child.empties() {
                        3 => last_three(kernel, child, 1 - target),
                        _ => probe(kernel, child, 1 - target),
                    };
                    best = best.max(-reply);
                    if best >= target {
                        return best;
                    }
                }
            }
            best
        },
    )
}

#[inline(always)]
fn last_three(kernel: impl Kernel, discs: Discs, target: i32) -> i32 {
    let (odd, empty, mut best) = (discs.odd_quarters(), discs.empty(), NO_MOVE);
    for set in [empty & odd, empty & !odd] {
        for square in squares(set) {
            let flips = kernel.flips(discs, square);
            if flips != 0 {
                best = best.max(-last_two(kernel, discs.after(square, flips), 1 - target));
                if best >= target {
                    return best;
                }
            }
        }
    }
    if best == NO_MOVE { probe(kernel, discs, target) } else { best }
}

#[inline(always)]
fn last_two(kernel: impl Kernel, discs: Discs, target: i32) -> i32 {
    match either_square(kernel, discs, target) {
        NO_MOVE => match either_square(kernel, discs.passed(), 1 - target) {
            NO_MOVE => discs.final_margin(),
            reply => -reply,
        },
        score => score,
    }
}

#[inline(always)]
fn either_square(kernel: impl Kernel, discs: Discs, target: i32) -> i32 {
    let (low, high) = (discs.empty().trailing_zeros(), 63 - discs.empty().leading_zeros());
    let mut best = NO_MOVE;
    for (square, last) in [(low, high), (high, low)] {
        let flips = kernel.flips(discs, square);
        if flips != 0 {
            best = best.max(-last_one(kernel, discs.after(square, flips), last));
            if best >= target {
                break;
            }
        }
    }
    best
}

#[inline(always)]
fn last_one(kernel: impl Kernel, discs: Discs, square: u32) -> i32 {
    let lead = 2 * discs.own.count_ones() as i32 - 63;
    match kernel.flips(discs, square).count_ones() as i32 {
        0 => match kernel.flips(discs.passed(), square).count_ones() as i32 {
            0 => lead + lead.signum(),
            lost => lead - 2 * lost - 1,
        },
        won => lead + 2 * won + 1,
    }
}
