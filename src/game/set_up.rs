//! An Othello board as text: 64 squares, row by row, and the side to move.

use std::fmt;
use std::str::FromStr;

use super::othello::{Board, Square};
use super::{Kind, NotationError, Player};

const MARKS: [char; 2] = ['X', 'O'];

/// A board as someone wrote it down. Unlike a `Board`'s, its side may have no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetUp {
    /// Black's and White's.
    pub discs: [u64; 2],
    pub side: Player,
}

impl SetUp {
    pub fn board(self) -> Board {
        Board::new(self.discs, self.side)
    }

    /// Who holds a square that is marked so. `None` for a letter that is no mark.
    pub fn owner(mark: char) -> Option<Option<Player>> {
        match mark {
            'X' | 'x' | '*' => Some(Some(Player::One)),
            'O' | 'o' => Some(Some(Player::Two)),
            '-' | '.' => Some(None),
            _ => None,
        }
    }

    /// The board at the start of `text`, and the text after it.
    pub fn leading(text: &str) -> Result<(SetUp, &str), NotationError> {
        let mut rest = text.chars();
        let mut next_owner = || {
            let mark = rest.find(|c| !c.is_whitespace()).ok_or(NotationError::Board)?;
            SetUp::owner(mark).ok_or(if mark == ';' { NotationError::Board } else { NotationError::Mark(mark) })
        };
        let mut discs = [0; 2];
        for square in Square::all() {
            if let Some(owner) = next_owner()? {
                discs[owner] |= square.bit();
            }
        }
        let side = next_owner()?.ok_or(NotationError::Board)?;

        // With a square too many, the last one would pass for the side.
        let after = rest.as_str();
        let mut next = after.trim_start_matches([' ', '\t']).chars();
        let is_one_more_mark =
            next.next().and_then(SetUp::owner).is_some() && !next.next().is_some_and(char::is_alphabetic);
        let is_in_a_word = after.starts_with(char::is_alphabetic) && Kind::Othello.leading_move(after).is_none();
        if is_one_more_mark || is_in_a_word { Err(NotationError::Board) } else { Ok((SetUp { discs, side }, after)) }
    }
}

impl FromStr for SetUp {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<SetUp, NotationError> {
        let (set_up, after) = SetUp::leading(text)?;
        if after.trim().is_empty() { Ok(set_up) } else { Err(NotationError::Board) }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let squares: String =
            Square::all().map(|square| self.owner(square).map_or('-', |owner| MARKS[owner])).collect();
        write!(f, "{squares} {}", MARKS[self.turn().unwrap_or(Player::One)])
    }
}
