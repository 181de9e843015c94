//! A position drawn in text, for terminals and for `nc`.

use super::dots::{self, Cell, Line};
use super::othello::{self, Square};
use super::{Player, Position};

impl Position {
    /// One string a row. `marks` fill the two players' boxes; `show_legal` puts `P` on the legal squares.
    pub fn picture(&self, marks: [char; 2], show_legal: bool) -> Vec<String> {
        let rows = match self {
            Position::Dots(board) => dots_rows(board, marks),
            Position::Othello(board) => othello_rows(board, show_legal),
        };
        rows.iter().map(|row| row.trim_end().into()).collect()
    }
}

fn heading(columns: u8, width: usize) -> String {
    (0..columns).fold("   ".into(), |text, column| format!("{text}{:width$}", char::from(b'a' + column)))
}

fn dots_rows(board: &dots::Board, marks: [char; 2]) -> Vec<String> {
    let (columns, rows) = (board.size().columns(), board.size().rows());
    let drawn = |line: Line, yes: &'static str, no: &'static str| board.drawn_by(line).map_or(no, |_| yes);
    let inside = |cell: Cell| match (cell.column < columns).then(|| board.owner(cell)).flatten() {
        Some(Player::One) => format!("[{}]", marks[0]),
        Some(Player::Two) => format!("({})", marks[1]),
        None => "   ".into(),
    };
    let mut picture = vec![heading(columns + 1, 4)];
    for row in 0..=rows {
        let dots = (0..=columns).map(|column| drawn(Line::across(column, row), "+---", "+   "));
        picture.push(format!("{:2} {}", row + 1, dots.collect::<String>()));
        if row < rows {
            let side = |column| drawn(Line::down(column, row), "|", " ").to_owned();
            let boxes = (0..=columns).map(|column| side(column) + &inside(Cell { column, row }));
            picture.push(format!("   {}", boxes.collect::<String>()));
        }
    }
    picture
}

fn othello_rows(board: &othello::Board, show_legal: bool) -> Vec<String> {
    let legal = if show_legal { board.legal_set() } else { 0 };
    let mut picture = vec![heading(8, 2)];
    picture.extend((1..=8).map(|number| format!("{number:2} ")));
    for square in Square::all() {
        picture[usize::from(square.row()) + 1] += match board.owner(square) {
            Some(Player::One) => "X ",
            Some(Player::Two) => "O ",
            None if legal & square.bit() != 0 => "P ",
            None => ". ",
        };
    }
    picture
}

#[cfg(test)]
mod tests {
    use crate::testing::play;

    #[test]
    fn boxes_differ_by_bracket_when_initials_are_the_same() {
        let game = play("dots 2x1", "a1b1 a2b2 a1a2 b1b2 b1c1 b2c2 c1c2");
        assert_eq!(game.position().picture(['S', 'S'], false)[2], "   |(S)|(S)|");
        let game = play("dots 2x1", "a1b1 a2b2 a1a2 b1c1 b1b2");
        let rows = ["   a   b   c", " 1 +---+---+", "   |[S]|", " 2 +---+   +"];
        assert_eq!(game.position().picture(['S', 'S'], false), rows);
    }

    #[test]
    fn legal_squares_show_only_when_asked() {
        let game = play("othello", "");
        assert_eq!(game.position().picture(['1', '2'], true)[4], " 4 . . P O X . . .");
        assert_eq!(game.position().picture(['1', '2'], false)[4], " 4 . . . O X . . .");
    }
}
