//! How many discs the last move of a game turns. With the board full, one side's discs tell it all.

use super::discs::LEFT_COLUMN;
use super::rays::RAYS;

/// For each place in a line of eight, and the mover's discs there: how many others lie between it and those.
static TURNED: [[u8; 256]; 8] = {
    let mut turned = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index as u32 % 256);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let upwards = if above == 0 { 0 } else { above.trailing_zeros() };
        let downwards = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        turned[place][own as usize] = (upwards + downwards) as u8;
        index += 1;
    }
    turned
};

static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        let rays = &RAYS[square];
        diagonals[square] = [rays.up[1] | rays.down[1], rays.up[3] | rays.down[3]];
        square += 1;
    }
    diagonals
};

/// Every square but `square` and `own` is the opponent's.
#[inline(always)]
pub fn turned(own: u64, square: u32) -> i32 {
    let (column, row) = (square as usize % 8, square as usize / 8 % 8);
    let by_column = |line: u64| (line.wrapping_mul(LEFT_COLUMN) >> 56) as usize;
    let across = usize::from((own >> (row * 8)) as u8);
    let down = ((own >> column & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize;
    let [rising, falling] = DIAGONALS[square as usize % 64].map(|diagonal| by_column(own & diagonal));
    i32::from(TURNED[column][across] + TURNED[column][rising] + TURNED[column][falling] + TURNED[row][down])
}
