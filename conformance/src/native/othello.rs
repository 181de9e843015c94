//! The kit's own rules of Othello.

use std::fmt;
use std::str::FromStr;

use super::Player;

const NOT_COLUMN_A: u64 = !0x0101_0101_0101_0101;
const NOT_COLUMN_H: u64 = !0x8080_8080_8080_8080;

/// Each moves a set of squares one step, dropping those that would leave the board.
const DIRECTIONS: [fn(u64) -> u64; 8] = [
    |set| set << 8,
    |set| set >> 8,
    |set| (set & NOT_COLUMN_H) << 1,
    |set| (set & NOT_COLUMN_H) << 9,
    |set| (set & NOT_COLUMN_H) >> 7,
    |set| (set & NOT_COLUMN_A) >> 1,
    |set| (set & NOT_COLUMN_A) >> 9,
    |set| (set & NOT_COLUMN_A) << 7,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    /// Row by row, from a1.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(Self)
    }

    fn bit(self) -> u64 {
        1 << self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 8), self.0 / 8 + 1)
    }
}

impl FromStr for Square {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [column @ b'a'..=b'h', row @ b'1'..=b'8'] => Ok(Self((row - b'1') * 8 + (column - b'a'))),
            _ => Err("a square is a1 to h8"),
        }
    }
}

/// Player 1 is Black. Passes are made as soon as they are forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    discs: [u64; 2],
    turn: Option<Player>,
    /// The squares open to the player to move.
    legal: u64,
}

impl Board {
    pub fn start() -> Self {
        let (d4, e4, d5, e5) = (1 << 27, 1 << 28, 1 << 35, 1 << 36);
        Self::with_turn([e4 | d5, d4 | e5], Player::One)
    }

    /// Nobody, once the game is over.
    pub fn turn(&self) -> Option<Player> {
        self.turn
    }

    pub fn score(&self) -> [u16; 2] {
        self.discs.map(|set| set.count_ones() as u16)
    }

    pub fn owner(&self, square: Square) -> Option<Player> {
        Player::BOTH.into_iter().find(|player| self.discs[player.index()] & square.bit() != 0)
    }

    pub fn allows(&self, square: Square) -> bool {
        self.legal & square.bit() != 0
    }

    pub fn legal_squares(&self) -> impl ExactSizeIterator<Item = Square> + use<> {
        let mut left = self.legal;
        (0..left.count_ones()).map(move |_| {
            let square = Square(left.trailing_zeros() as u8);
            left ^= square.bit();
            square
        })
    }

    /// Plays for whoever is to move, and says who that was. An illegal square changes nothing.
    pub fn play(&mut self, square: Square) -> Option<Player> {
        let mover = self.turn.filter(|_| self.allows(square))?;
        let (own, theirs) = (self.discs[mover.index()], self.discs[mover.other().index()]);
        let runs = DIRECTIONS.map(|step| Some(run(square.bit(), theirs, step)).filter(|&run| step(run) & own != 0));
        let flipped = runs.into_iter().flatten().fold(0, |all, run| all | run);
        let mut discs = self.discs.map(|set| set ^ flipped);
        discs[mover.index()] |= square.bit();
        *self = Self::with_turn(discs, mover.other());
        Some(mover)
    }

    fn with_turn(discs: [u64; 2], next: Player) -> Self {
        let to_move = |player: Player| {
            let (own, theirs) = (discs[player.index()], discs[player.other().index()]);
            let ends = DIRECTIONS.into_iter().fold(0, |ends, step| ends | step(run(own, theirs, step)));
            Some(Self { discs, turn: Some(player), legal: ends & !(own | theirs) }).filter(|board| board.legal != 0)
        };
        to_move(next).or_else(|| to_move(next.other())).unwrap_or(Self { discs, turn: None, legal: 0 })
    }
}

/// The unbroken lines of `through` that start one step from a square of `from`.
fn run(from: u64, through: u64, step: fn(u64) -> u64) -> u64 {
    (0..6).fold(0, |run, _| step(from | run) & through)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> Board {
        let mut board = Board::start();
        for square in moves.split(' ') {
            board.play(square.parse().unwrap()).unwrap();
        }
        board
    }

    fn games(board: Board, moves: u8) -> usize {
        let after = |square| {
            let mut next = board;
            next.play(square);
            games(next, moves - 1)
        };
        if moves == 0 { 1 } else { board.legal_squares().map(after).sum() }
    }

    #[test]
    fn the_openings_number_what_is_published() {
        assert_eq!(
            [1, 2, 3, 4, 5, 6, 7].map(|moves| games(Board::start(), moves)),
            [4, 12, 56, 244, 1396, 8200, 55092]
        );
    }

    #[test]
    fn a_player_with_no_move_passes() {
        let board = after("e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8");
        assert_eq!((board.score(), board.turn()), ([17, 3], Some(Player::Two)));
        assert_eq!(board.legal_squares().map(|square| square.to_string()).collect::<Vec<_>>(), ["c3", "g3", "b4"]);
    }

    #[test]
    fn the_game_ends_when_neither_can_move() {
        let mut board = after("e6 f4 e3 f6 g5 d6 e7 f5 c5");
        assert_eq!((board.score(), board.turn()), ([13, 0], None));
        assert_eq!(board.play("a1".parse().unwrap()), None);
    }
}
