//! Either game by the kit's own rules, in the words of the wire.

use crate::classic::board::{self as dots, Edge, Role, Size};
use crate::classic::picture::picture;
use crate::native::Player;
use crate::native::othello::{self, Square};
use crate::native::report::{Ending, Game, Phase};

#[derive(Clone)]
pub enum Position {
    Othello(othello::Board),
    Dots(dots::Board),
}

impl Position {
    pub fn start(game: Game) -> Self {
        match game {
            Game::Othello => Self::Othello(othello::Board::start()),
            Game::Dots { columns, rows } => Self::Dots(dots::Board::new(Size { columns, rows })),
        }
    }

    pub fn turn(&self) -> Option<Player> {
        match self {
            Self::Othello(board) => board.turn(),
            Self::Dots(board) => board.standing().turn.map(player),
        }
    }

    pub fn score(&self) -> [u16; 2] {
        match self {
            Self::Othello(board) => board.score(),
            Self::Dots(board) => board.standing().score,
        }
    }

    /// The phase of a game that has started, and that nothing but the rules has ended.
    pub fn phase(&self) -> Phase {
        self.turn().map_or(Phase::Over { winner: Player::leading(self.score()), ending: Ending::Finished }, Phase::Turn)
    }

    /// Plays a legal move that is written as a report must write it, and says whose it was.
    pub fn play(&mut self, notation: &str) -> Option<Player> {
        match self {
            Self::Othello(board) => board.play(notation.parse().ok()?),
            Self::Dots(board) => {
                board.play(notation.parse().ok().filter(|edge: &Edge| edge.to_string() == notation)?).map(player)
            }
        }
    }

    pub fn random_move(&self, random: &mut fastrand::Rng) -> Option<String> {
        match self {
            Self::Othello(board) => random.choice(board.legal_squares()).map(|square| square.to_string()),
            Self::Dots(board) => {
                let mut edges: Vec<_> = board.size.edges().collect();
                random.shuffle(&mut edges);
                edges.into_iter().find(|&edge| !board.is_drawn(edge)).map(|edge| edge.to_string())
            }
        }
    }

    /// The words of a `position` report.
    pub fn cells(&self, mark_legal: bool) -> String {
        let cell = |owner: Option<Player>, is_legal: bool| match owner {
            Some(player) => player.to_string(),
            None if mark_legal && is_legal => "*".into(),
            None => ".".into(),
        };
        let board = match self {
            Self::Othello(board) => {
                return Square::all().map(|square| cell(board.owner(square), board.allows(square))).collect();
            }
            Self::Dots(board) => board,
        };
        let mut replay = dots::Board::new(board.size);
        let movers: Vec<_> = board.moves().iter().filter_map(|&edge| replay.play(edge).map(player)).collect();
        let drawn_at = |edge| board.moves().iter().position(|&drawn| drawn == edge);
        let lines = |horizontal| -> String {
            let edges = board.size.edges().filter(|edge| edge.horizontal == horizontal);
            edges.map(|edge| cell(drawn_at(edge).map(|index| movers[index]), true)).collect()
        };
        let boxes = (0..board.size.rows).flat_map(|row| (0..board.size.columns).map(move |column| (column, row)));
        let boxes = boxes.map(|(column, row)| {
            let closed_at =
                Edge::around(column, row).into_iter().try_fold(0, |last, side| Some(drawn_at(side)?.max(last)));
            cell(closed_at.map(|index| movers[index]), false)
        });
        [lines(true), lines(false), boxes.collect()].join(" ")
    }

    /// The rows of the `board` lines, with no spaces at the end.
    pub fn rows(&self, mark_legal: bool) -> Vec<String> {
        match self {
            Self::Othello(board) => {
                let mut rows = vec!["   a b c d e f g h".to_owned()];
                rows.extend((1..=8).map(|number| format!("{number:2}")));
                for (index, square) in Square::all().enumerate() {
                    rows[index / 8 + 1] += match board.owner(square) {
                        Some(Player::One) => " X",
                        Some(Player::Two) => " O",
                        None if mark_legal && board.allows(square) => " P",
                        None => " .",
                    };
                }
                rows
            }
            Self::Dots(board) => {
                picture(board, None).replace("| 1 ", "|[1]").replace("| 2 ", "|(2)").lines().map(String::from).collect()
            }
        }
    }
}

fn player(role: Role) -> Player {
    Player::BOTH[role.index()]
}
