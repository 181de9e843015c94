//! The last few empty squares, where a table or a sort would cost more than it saves. Scores are as in `endgame`.

use super::discs::{CORNERS, Discs, prefer};
use super::kernel::Kernel;
use super::last_flip::turned;

/// The most empty squares that `probe` is meant for.
pub const MOST: u32 = 6;

/// Below any score.
pub const NO_MOVE: i32 = -100;

/// The most that the mover can still get, if the opponent's stable discs keep that below `target`.
#[inline(always)]
pub fn ceiling_below(discs: Discs, target: i32) -> Option<i32> {
    let ceiling = |lost: u64| 64 - 2 * lost.count_ones() as i32;
    // Some of the opponent's discs are always loose, so a near miss is not worth the count.
    if ceiling(discs.other) + 20 >= target {
        return None;
    }
    Some(ceiling(discs.lost_for_good())).filter(|&ceiling| ceiling < target)
}

/// `legal` is where the mover may play.
#[inline(always)]
pub fn probe(kernel: impl Kernel, discs: Discs, legal: u64, target: i32) -> i32 {
    match discs.empties() {
        6.. => probe_with::<6>(kernel, discs, legal, target),
        5 => probe_with::<5>(kernel, discs, legal, target),
        4 => probe_with::<4>(kernel, discs, legal, target),
        3 => last_three(kernel, discs, target),
        2 => last_two(kernel, discs, discs.empty().trailing_zeros(), discs.empty().ilog2(), target),
        1 => last_one(discs.own, discs.empty().trailing_zeros()),
        0 => discs.final_margin(),
    }
}

/// `open` holds at least the legal moves. Each number of empty squares has its own copy of this function, whose
/// branches the processor learns apart.
fn probe_with<const EMPTIES: u32>(kernel: impl Kernel, discs: Discs, mut open: u64, target: i32) -> i32 {
    kernel.enter(
        #[inline(always)]
        move || {
            if let Some(ceiling) = ceiling_below(discs, target) {
                return ceiling;
            }
            let (lonely, odd, mut best) = (discs.lonely(), discs.odd_quarters(), NO_MOVE);
            while open != 0 && best < target {
                let liked = prefer(prefer(open, lonely), odd);
                let square = if EMPTIES > 4 { prefer(liked, CORNERS) } else { liked }.trailing_zeros();
                open ^= 1 << square;
                let flips = kernel.flips(discs, square);
                if flips != 0 {
                    let child = discs.after(square, flips);
                    best = best.max(-match EMPTIES {
                        6 => probe_with::<5>(kernel, child, child.frontier(), 1 - target),
                        5 => probe_with::<4>(kernel, child, child.frontier(), 1 - target),
                        _ => last_three(kernel, child, 1 - target),
                    });
                }
            }
            if best != NO_MOVE {
                return best;
            }
            match kernel.moves(discs.passed()) {
                0 => discs.final_margin(),
                replies => -probe_with::<EMPTIES>(kernel, discs.passed(), replies, 1 - target),
            }
        },
    )
}

#[inline(always)]
fn last_three(kernel: impl Kernel, discs: Discs, target: i32) -> i32 {
    match any_of_three(kernel, discs, target) {
        NO_MOVE => pass_three(kernel, discs, target),
        score => score,
    }
}

fn pass_three(kernel: impl Kernel, discs: Discs, target: i32) -> i32 {
    kernel.enter(
        #[inline(always)]
        move || match any_of_three(kernel, discs.passed(), 1 - target) {
            NO_MOVE => discs.final_margin(),
            reply => -reply,
        },
    )
}

#[inline(always)]
fn any_of_three(kernel: impl Kernel, discs: Discs, target: i32) -> i32 {
    let first = prefer(discs.empty(), discs.odd_quarters()).trailing_zeros();
    let others = discs.empty() ^ 1 << first;
    let (second, third, mut best) = (others.trailing_zeros(), (others | 1).ilog2(), NO_MOVE);
    for [square, low, high] in [[first, second, third], [second, first, third], [third, first, second]] {
        let flips = kernel.flips(discs, square);
        if flips != 0 {
            best = best.max(-last_two(kernel, discs.after(square, flips), low, high, 1 - target));
            if best >= target {
                break;
            }
        }
    }
    best
}

#[inline(always)]
fn last_two(kernel: impl Kernel, discs: Discs, low: u32, high: u32, target: i32) -> i32 {
    match either_square(kernel, discs, low, high, target) {
        NO_MOVE => match either_square(kernel, discs.passed(), low, high, 1 - target) {
            NO_MOVE => discs.final_margin(),
            reply => -reply,
        },
        score => score,
    }
}

#[inline(always)]
fn either_square(kernel: impl Kernel, discs: Discs, low: u32, high: u32, target: i32) -> i32 {
    let mut best = NO_MOVE;
    for (square, last) in [(low, high), (high, low)] {
        let flips = kernel.flips(discs, square);
        if flips != 0 {
            best = best.max(-last_one(discs.other ^ flips, last));
            if best >= target {
                break;
            }
        }
    }
    best
}

#[inline(always)]
fn last_one(own: u64, square: u32) -> i32 {
    let lead = 2 * own.count_ones() as i32 - 63;
    match turned(own, square) {
        0 => match turned(!own, square) {
            0 => lead + lead.signum(),
            lost => lead - 2 * lost - 1,
        },
        won => lead + 2 * won + 1,
    }
}
