//! A position that is being set up by hand.

use crate::game::dots::{self, Line};
use crate::game::{Move, Player, Position, Variant, othello};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Editor {
    position: Position,
    /// As chosen. In Othello the position gives the turn to the other if this side has no move.
    mover: Player,
    /// Whose discs, lines and boxes a click makes.
    pub brush: Player,
}

impl Editor {
    pub fn new(position: Position) -> Editor {
        Editor { mover: position.turn().unwrap_or(Player::One), position, brush: Player::One }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn mover(&self) -> Player {
        self.mover
    }

    pub fn set_mover(&mut self, mover: Player) {
        self.mover = mover;
        self.position = match &self.position {
            Position::Othello(board) => self.with_discs(Player::BOTH.map(|player| board.discs(player))),
            Position::Dots(board) => self.with_line(board, None),
        };
    }

    /// No disc and no line.
    pub fn clear(&mut self) {
        self.position = match self.position.variant() {
            Variant::Othello => self.with_discs([0, 0]),
            Variant::Dots(size) => self.with_line(&dots::Board::new(size), None),
        };
    }

    /// Gives the square or line to the brush, or empties it if the brush has it already.
    pub fn paint(&mut self, mv: Move) {
        self.position = match (&self.position, mv) {
            (Position::Othello(board), Move::Square(square)) => {
                let own = board.discs(self.brush) ^ square.bit();
                self.with_discs(self.brush.pair(own, board.discs(self.brush.other()) & !square.bit()))
            }
            (Position::Dots(board), Move::Line(line)) => self.with_line(board, Some(line)),
            _ => return,
        };
    }

    fn with_discs(&self, discs: [u64; 2]) -> Position {
        Position::Othello(othello::Board::new(discs, self.mover))
    }

    /// A box goes to whoever painted its last side.
    fn with_line(&self, board: &dots::Board, painted: Option<Line>) -> Position {
        let size = board.size();
        let drawn_by = |line: Line| match board.drawn_by(line) {
            by if Some(line) != painted => by,
            by => (by != Some(self.brush)).then_some(self.brush),
        };
        let owner = |cell: dots::Cell| {
            let is_closed = cell.sides().into_iter().all(|side| drawn_by(side).is_some());
            let is_painted = painted.is_some_and(|line| cell.sides().contains(&line));
            if is_painted { is_closed.then_some(self.brush) } else { board.owner(cell) }
        };
        let (lines, owners) = (size.lines().map(drawn_by).collect(), size.cells().map(owner).collect());
        Position::Dots(dots::Board::set_up(size, lines, owners, self.mover).expect("the closed boxes have owners"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::record::{Record, read_all};

    fn painted(variant: &str, strokes: &[(Player, &str)]) -> Editor {
        let mut editor = Editor::new(Position::start(variant.parse().unwrap()));
        for &(brush, spots) in strokes {
            editor.brush = brush;
            spots.split(' ').for_each(|spot| editor.paint(spot.parse().unwrap()));
        }
        editor
    }

    #[test]
    fn a_box_follows_its_sides() {
        let mut editor = painted("dots 2x1", &[(Player::One, "a1b1 a1a2 a2b2"), (Player::Two, "b1b2")]);
        editor.set_mover(Player::Two);
        assert_eq!(editor.position().to_string(), "2x1 1-1-12- 2- 2");
        editor.paint("b1b2".parse().unwrap());
        assert_eq!(editor.position().score(), [0, 0]);
    }

    #[test]
    fn a_game_from_a_position_that_was_set_up_reads_back_the_same() {
        let dots = painted("dots 2x1", &[(Player::Two, "a1b1 a1a2 a2b2 b1b2")]);
        let othello = painted("othello", &[(Player::One, "d4 a1 a1"), (Player::Two, "c3")]);
        assert_eq!(othello.position().score(), [3, 2]);
        for editor in [dots, othello] {
            let mut game = Game::from_position(editor.position().clone());
            game.play(game.position().legal_moves()[0]).unwrap();
            assert_eq!(game.to_string().parse(), Ok(game.clone()));
            assert_eq!(read_all(&Record::bare(game.clone()).to_string()).next().unwrap().unwrap().game, game);
        }
    }
}
