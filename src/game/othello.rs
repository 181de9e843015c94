//! Othello. A set of squares is a `u64`, with a1 as bit 0 and h1 as bit 7.

use std::fmt;

use super::{Illegal, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// Counted from 0 at the top left.
    pub fn new(column: u8, row: u8) -> Option<Square> {
        (column < 8 && row < 8).then(|| Square(row * 8 + column))
    }

    /// Row by row.
    pub fn all() -> impl Iterator<Item = Square> {
        (0..64).map(Square)
    }

    /// The members of `set`, row by row.
    pub fn each_in(mut set: u64) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let lowest = (set != 0).then(|| Square(set.trailing_zeros() as u8));
            set &= set.wrapping_sub(1);
            lowest
        })
    }

    pub fn column(self) -> u8 {
        self.0 % 8
    }

    pub fn row(self) -> u8 {
        self.0 / 8
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn bit(self) -> u64 {
        1 << self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column()), self.row() + 1)
    }
}

/// Discs and the side to move. Passes are automatic, so that side always has a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    discs: [u64; 2],
    turn: Option<Player>,
}

impl Board {
    pub const START: Board = Board { discs: [1 << 28 | 1 << 35, 1 << 27 | 1 << 36], turn: Some(Player::One) };

    /// Black's and White's discs, with the turn offered to `next`, who may have to pass.
    pub fn new(discs: [u64; 2], next: Player) -> Board {
        let can_move = |player: &Player| mobility(discs[*player], discs[player.other()]) != 0;
        Board { discs, turn: [next, next.other()].into_iter().find(can_move) }
    }

    pub fn turn(&self) -> Option<Player> {
        self.turn
    }

    pub fn discs(&self, player: Player) -> u64 {
        self.discs[player]
    }

    pub fn score(&self) -> [u16; 2] {
        self.discs.map(|set| set.count_ones() as u16)
    }

    pub fn empties(&self) -> u32 {
        (self.discs(Player::One) | self.discs(Player::Two)).count_zeros()
    }

    pub fn owner(&self, square: Square) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.discs[player] & square.bit() != 0)
    }

    /// Where the side to move may play.
    pub fn legal_set(&self) -> u64 {
        self.turn.map_or(0, |mover| mobility(self.discs[mover], self.discs[mover.other()]))
    }

    pub fn legal_squares(&self) -> impl Iterator<Item = Square> + use<> {
        Square::each_in(self.legal_set())
    }

    /// Plays for whoever is to move.
    pub fn place(&mut self, square: Square) -> Result<(), Illegal> {
        let mover = self.turn.ok_or(Illegal::GameOver)?;
        if self.owner(square).is_some() {
            return Err(Illegal::Occupied(square));
        }
        let (own, other) = (self.discs[mover], self.discs[mover.other()]);
        match flips(own, other, square.bit()) {
            0 => Err(Illegal::NoFlips(square)),
            flipped => {
                *self = Board::new(mover.pair(own | flipped | square.bit(), other ^ flipped), mover.other());
                Ok(())
            }
        }
    }
}

/// The four axes as shifts, each with the squares that a run may cross without wrapping round the edge.
const AXES: [(u32, u64); 4] = [(1, INNER_COLUMNS), (7, INNER_COLUMNS), (8, !0), (9, INNER_COLUMNS)];
const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The unbroken runs of `through` that start one step from `from`.
#[inline(always)]
fn runs(from: u64, through: u64, step: impl Fn(u64) -> u64) -> u64 {
    (0..5).fold(step(from) & through, |run, _| run | step(run) & through)
}

/// The squares where `own` may play.
#[inline]
pub fn mobility(own: u64, other: u64) -> u64 {
    let ends = AXES.iter().fold(0, |ends, &(shift, crossable)| {
        let through = other & crossable;
        ends | runs(own, through, |set| set << shift) << shift | runs(own, through, |set| set >> shift) >> shift
    });
    ends & !(own | other)
}

/// The discs that `own` turns by playing on the empty square `placed`.
#[inline]
pub fn flips(own: u64, other: u64, placed: u64) -> u64 {
    AXES.iter().fold(0, |flipped, &(shift, crossable)| {
        let forward = runs(placed, other & crossable, |set| set << shift);
        let backward = runs(placed, other & crossable, |set| set >> shift);
        let closed = |run: u64, end: u64| if end & own != 0 { run } else { 0 };
        flipped | closed(forward, forward << shift) | closed(backward, backward >> shift)
    })
}
