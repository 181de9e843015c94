//! The squares in line with each square.

use super::discs::Discs;

/// Along each axis, by steps of 1, 7, 8 and 9: the higher squares and the lower ones.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rays {
    pub up: [u64; 4],
    pub down: [u64; 4],
}

pub static RAYS: [Rays; 64] = {
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, axis) = (index / 4, index % 4);
        let (across, down) = [(1, 0), (-1, 1), (0, 1), (1, 1)][axis];
        let (mut column, mut row) = (square as i32 % 8 + across, square as i32 / 8 + down);
        while 0 <= column && column < 8 && row < 8 {
            let higher = (row * 8 + column) as usize;
            rays[square].up[axis] |= 1 << higher;
            rays[higher].down[axis] |= 1 << square;
            (column, row) = (column + across, row + down);
        }
        index += 1;
    }
    rays
};

/// What the mover turns by playing on `square`: on each ray, all before the first square that is not the opponent's,
/// if that one is the mover's.
#[inline(always)]
pub fn flips(discs: Discs, square: u32) -> u64 {
    let (rays, mut flips) = (&RAYS[square as usize % 64], 0);
    for ray in rays.up {
        let stops = ray & !discs.other;
        let end = stops & stops.wrapping_neg() & discs.own;
        flips |= end.saturating_sub(1) & ray;
    }
    for ray in rays.down {
        let stops = ray & !discs.other;
        let end = (1_u64 << 63).wrapping_shr(stops.leading_zeros()) & discs.own;
        flips |= (end << 1).wrapping_neg() & ray;
    }
    flips
}
