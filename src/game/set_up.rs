//! A position as text. In Othello that is 64 squares, row by row, and the side to move. In Dots it is the size, who drew
//! each line, who has each box, and the player to move: `2x1 1-2-12- 2- 2`.

use std::fmt;
use std::str::FromStr;

use super::othello::{Board, Square};
use super::{Kind, NotationError, Player, Position, dots};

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

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let board = match self {
            Position::Othello(board) => return board.fmt(f),
            Position::Dots(board) => board,
        };
        let mark = |player: Option<Player>| player.map_or('-', |player| char::from(b'0' + player.number()));
        let lines: String = board.size().lines().map(|line| mark(board.drawn_by(line))).collect();
        let boxes: String = board.size().cells().map(|cell| mark(board.owner(cell))).collect();
        write!(f, "{} {lines} {boxes} {}", board.size(), board.turn().unwrap_or(Player::One))
    }
}

impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Position, NotationError> {
        if text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            return dots_board(text).map(Position::Dots).ok_or(NotationError::DotsBoard);
        }
        Ok(Position::Othello(text.parse::<SetUp>()?.board()))
    }
}

fn dots_board(text: &str) -> Option<dots::Board> {
    let [size, lines, boxes, mover] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let owner =
        |mark: u8| if mark == b'-' { Some(None) } else { Player::from_number(mark.wrapping_sub(b'0')).map(Some) };
    let owners = |marks: &str| marks.bytes().map(owner).collect::<Option<Vec<Option<Player>>>>();
    dots::Board::set_up(size.parse().ok()?, owners(lines)?, owners(boxes)?, mover.parse().ok()?)
}
