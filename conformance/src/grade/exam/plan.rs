//! The games that are played, the same for every program with a board of that size.

use crate::classic::board::{Board, Edge, Role, Size};

const SHUFFLES: u64 = 20_000;
/// Between wrong clicks, so that what follows one can be blamed on it.
const SPACING: usize = 5;

/// A click that a program may get wrong, and that a game can be played without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    /// By the player to move.
    OnDrawnLine,
    /// On a free line, by the other player.
    OutOfTurn,
    /// A right click with the x of either player's latest, which some programs take for their own (C3.6).
    SameX,
}

pub struct GamePlan {
    pub moves: Vec<Edge>,
    /// Each comes before the move with that index.
    pub wrong_clicks: Vec<(usize, Hazard, Edge)>,
    pub allows_same_x: bool,
}

impl GamePlan {
    /// In the short game.
    pub const CLIENTS_BOX: (u8, u8) = (0, 1);

    /// A whole game, with no wrong click. None for a tie on a board that has none.
    pub fn whole(size: Size, winner: Option<Role>) -> Option<Self> {
        if winner.is_none() && !size.boxes().is_multiple_of(2) {
            return None;
        }
        // The opening is off the borders, so that a fault there is not taken for a game that never began.
        let opening = [Edge::across(1, 1), Edge::down(size.columns - 1, size.rows - 2)];
        let shuffled = |seed| {
            let mut rest: Vec<_> = size.edges().filter(|edge| !opening.contains(edge)).collect();
            fastrand::Rng::with_seed(seed).shuffle(&mut rest);
            [&opening[..], &rest].concat()
        };
        let moves = (0..SHUFFLES).map(shuffled).find(|moves| is_telling(&played(size, moves), winner))?;
        Some(Self { moves, wrong_clicks: Vec::new(), allows_same_x: false })
    }

    /// The client closes a box, and then the server does.
    pub fn short() -> Self {
        let [first, second] = [Self::CLIENTS_BOX, (2, 1)].map(|(column, row)| Edge::around(column, row));
        Self { moves: [first, second].concat(), wrong_clicks: Vec::new(), allows_same_x: false }
    }

    pub fn with_hazards(mut self, size: Size) -> Self {
        let board = played(size, &self.moves);
        let standing = |moves: usize| board.standing_after(moves).expect("the game is that long");
        let closed_a_box = |index: usize| index > 0 && standing(index).score != standing(index - 1).score;
        let mut wanted = vec![(Hazard::OutOfTurn, Role::Server, false)];
        for after_a_box in [false, true] {
            for kind in [Hazard::OnDrawnLine, Hazard::OutOfTurn] {
                wanted.extend(Role::BOTH.map(|mover| (kind, mover, after_a_box)));
            }
        }
        let mut earliest = 0;
        for (kind, mover, after_a_box) in wanted {
            let fits = |&index: &usize| standing(index).turn == Some(mover) && closed_a_box(index) == after_a_box;
            if let Some(index) = (earliest..self.moves.len() - SPACING).find(fits) {
                let edge = self.moves[if kind == Hazard::OnDrawnLine { index - 1 } else { index + SPACING - 1 }];
                self.wrong_clicks.push((index, kind, edge));
                earliest = index + SPACING;
            }
        }
        Self { allows_same_x: true, ..self }
    }

    pub fn avoid(&mut self, hazard: Hazard) {
        self.wrong_clicks.retain(|&(_, kind, _)| kind != hazard);
        self.allows_same_x &= hazard != Hazard::SameX;
    }
}

fn played(size: Size, moves: &[Edge]) -> Board {
    let mut board = Board::new(size);
    for &edge in moves {
        board.play(edge);
    }
    board
}

/// Both score well, one line closes two boxes, and the loser draws the last line.
fn is_telling(board: &Board, winner: Option<Role>) -> bool {
    let count = board.moves().len();
    let standing = |moves: usize| board.standing_after(moves).expect("the game is that long");
    let boxes = |moves: usize| standing(moves).score.iter().sum::<u16>();
    let [server, client] = board.standing().score;
    let is_clear = winner.is_none() || server.abs_diff(client) >= 3;
    board.standing().leader() == winner
        && is_clear
        && usize::from(server.min(client)) * 3 >= board.size.boxes()
        && (1..count).any(|moves| boxes(moves) == boxes(moves - 1) + 2)
        && standing(count - 1).turn != winner
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ending_has_a_game_with_every_kind_of_wrong_click() {
        for size in ["8x8", "4x4", "3x3", "10x6"].map(|size| size.parse::<Size>().unwrap()) {
            for winner in [Some(Role::Server), Some(Role::Client), None].into_iter().take(3 - size.boxes() % 2) {
                let plan = GamePlan::whole(size, winner).unwrap().with_hazards(size);
                assert_eq!(played(size, &plan.moves).standing().leader(), winner);
                assert!(plan.wrong_clicks.len() >= if size.boxes() == 64 { 9 } else { 2 }, "{size}");
                for &(index, kind, edge) in &plan.wrong_clicks {
                    assert_eq!(plan.moves[..index].contains(&edge), kind == Hazard::OnDrawnLine);
                }
            }
        }
    }

    #[test]
    fn the_short_game_gives_each_player_a_box() {
        let board = played("3x3".parse().unwrap(), &GamePlan::short().moves);
        assert_eq!((board.owner(0, 1), board.owner(2, 1)), (Some(Role::Client), Some(Role::Server)));
    }
}
