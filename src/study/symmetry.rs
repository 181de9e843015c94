//! Knowing a position again, however the board is turned.

use crate::game::othello::Square;
use crate::game::{Move, Player, Position};

/// The four ways to turn an Othello board that leave its start as it is. Each undoes itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Same,
    HalfTurn,
    Diagonal,
    OtherDiagonal,
}

/// A hash that all turnings of a position share, and in its lowest bits the turning that this one is.
#[derive(Clone, Copy, Debug)]
pub struct Key(u64);

impl Symmetry {
    pub const ALL: [Symmetry; 4] = [Symmetry::Same, Symmetry::HalfTurn, Symmetry::Diagonal, Symmetry::OtherDiagonal];

    /// Boards of Dots are not turned.
    pub fn of_move(self, mv: Move) -> Move {
        match mv {
            Move::Square(square) => Square::each_in(self.of_set(square.bit())).next().map_or(mv, Move::Square),
            Move::Line(_) => mv,
        }
    }

    fn of_set(self, set: u64) -> u64 {
        match self {
            Symmetry::Same => set,
            Symmetry::HalfTurn => set.reverse_bits(),
            Symmetry::Diagonal => transposed(set),
            Symmetry::OtherDiagonal => transposed(set).reverse_bits(),
        }
    }
}

impl Key {
    pub fn of(position: &Position) -> Key {
        let turn = position.turn().map_or(0, |mover| mover.number().into());
        let (hash, symmetry) = match position {
            Position::Othello(board) => {
                let turned = |symmetry: Symmetry| Player::BOTH.map(|player| symmetry.of_set(board.discs(player)));
                let all = Symmetry::ALL.map(|symmetry| (turned(symmetry), symmetry as u64));
                let (discs, symmetry) = all.into_iter().min().expect("there are four");
                (discs.into_iter().fold(turn, mix), symmetry)
            }
            Position::Dots(board) => {
                let size = board.size();
                let facts = [size.columns().into(), size.rows().into(), board.score()[0].into()];
                let open = board.open_lines().filter_map(|line| size.line_index(line)).map(|index| index as u64);
                (facts.into_iter().chain(open).fold(turn, mix), 0)
            }
        };
        Key(hash << 2 | symmetry)
    }

    pub fn is_same_position(self, other: Key) -> bool {
        self.0 >> 2 == other.0 >> 2
    }

    /// The move in our position that `mv` is in `other`, which is the same position.
    pub fn translate(self, other: Key, mv: Move) -> Move {
        self.symmetry().of_move(other.symmetry().of_move(mv))
    }

    fn symmetry(self) -> Symmetry {
        Symmetry::ALL[self.0 as usize % 4]
    }
}

/// Swaps the quarters across the diagonal, then the quarters of those, and then the squares.
fn transposed(set: u64) -> u64 {
    let swaps = [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)];
    swaps.into_iter().fold(set, |set, (distance, upper): (u32, u64)| {
        let differing = (set ^ (set >> distance)) & upper;
        set ^ differing ^ (differing << distance)
    })
}

fn mix(hash: u64, word: u64) -> u64 {
    let fold = |value: u64| {
        let product = u128::from(value ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    fold(fold(hash) ^ word)
}
