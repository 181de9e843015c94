use proptest::prelude::*;

use super::dots::{Cell, Line, Size};
use super::*;
use crate::testing::{any_game, play, seeded};

fn dots_2x2(moves: &str) -> Game {
    play("dots 2x2", moves)
}

#[test]
fn closing_a_box_gives_another_move() {
    let game = dots_2x2("a1b1 b1c1 a2b2 b2c2 a1a2 b1b2");
    assert_eq!((game.position().score(), game.position().turn()), ([0, 1], Some(Player::Two)));
}

#[test]
fn one_line_closes_two_boxes_for_one_extra_move() {
    let mut game = dots_2x2("a1b1 b1c1 a2b2 b2c2 a1a2 c1c2 b1b2");
    assert_eq!((game.position().score(), game.position().turn()), ([2, 0], Some(Player::One)));
    game.play("a3b3".parse().unwrap()).unwrap();
    assert_eq!(game.position().turn(), Some(Player::Two));
}

#[test]
fn a_chain_does_not_fill_itself() {
    let game = dots_2x2("a1b1 b1c1 a2b2 b2c2 a1a2 b1b2 a3b3");
    let Position::Dots(board) = game.position() else { unreachable!() };
    assert_eq!((board.owner(Cell { column: 1, row: 0 }), board.turn()), (None, Some(Player::One)));
}

#[test]
fn equal_scores_are_a_draw() {
    let game = dots_2x2("a1b1 b1c1 a2b2 b2c2 a1a2 c1c2 a3b3 b1b2 b3c3 a2a3 c2c3 b2b3");
    assert_eq!(game.position().score(), [2, 2]);
    assert_eq!(game.position().outcome(), Some(Outcome { winner: None, ending: Ending::Finished }));
}

#[test]
fn an_illegal_move_changes_nothing() {
    let before = dots_2x2("a1b1");
    for (player, text, reason) in [
        (Player::One, "a2b2", Illegal::NotYourTurn),
        (Player::Two, "a1b1", Illegal::Drawn(Line::across(0, 0))),
        (Player::Two, "c1d1", Illegal::OffBoard(Line::across(2, 0))),
        (Player::Two, "f5", Illegal::NotALine),
    ] {
        let mut game = before.clone();
        assert_eq!(game.play_as(player, text.parse().unwrap()), Err(reason));
        assert_eq!(game, before);
    }
}

#[test]
fn a_pass_does_not_end_an_othello_game() {
    let game = play("othello", "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8");
    assert_eq!((game.position().score(), game.passed()), ([17, 3], Some(Player::One)));
    let legal: Vec<String> = game.position().legal_moves().iter().map(Move::to_string).collect();
    assert_eq!(legal, ["c3", "g3", "b4"]);
}

#[test]
fn moves_read_in_every_documented_spelling() {
    for text in ["a1b1", "A1-B1", "a1 b1", "b1a1", " a1 - b1 "] {
        assert_eq!(text.parse(), Ok(Move::Line(Line::across(0, 0))), "{text}");
    }
    assert_eq!("c10c9".parse(), Ok(Move::Line(Line::down(2, 8))));
    for text in ["", "a1c1", "a1b2", "a1a1", "a0", "i1", "a9", "a255a254", "é1", "f5f"] {
        assert_eq!(text.parse::<Move>(), Err(NotationError::Move), "{text}");
    }
}

#[test]
fn variants_read_with_or_without_a_size() {
    let five = Variant::Dots(Size::new(5, 3).unwrap());
    for (text, variant) in
        [("dots", Variant::CLASSIC), ("Dots 5X3", five), ("5 × 3", five), ("othello 8x8", Variant::Othello)]
    {
        assert_eq!(text.parse(), Ok(variant), "{text}");
    }
    for text in ["othello 6x6", "dots 0x1", "dots 21x20", "chess"] {
        assert_eq!(text.parse::<Variant>(), Err(NotationError::Variant), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_move_is_written_as_it_is_read(game in any_game()) {
        for mv in game.moves() {
            prop_assert_eq!(mv.to_string().parse(), Ok(mv));
        }
    }

    #[test]
    fn score_and_turn_follow_from_the_board(game in any_game()) {
        let mut position = Position::start(game.variant());
        for ply in game.plies() {
            let (before, other) = (position.score(), ply.by.other());
            position.play(ply.mv).unwrap();
            let after = position.score();
            match &position {
                Position::Dots(board) => {
                    let closed = board.size().cells().filter(|&cell| board.sides_drawn(cell) == 4).count();
                    prop_assert_eq!(usize::from(after[0] + after[1]), closed);
                    prop_assert_eq!(after[other], before[other]);
                    let next = if after == before { other } else { ply.by };
                    prop_assert_eq!(board.turn(), board.open_lines().next().map(|_| next));
                }
                Position::Othello(_) => {
                    prop_assert_eq!(after[0] + after[1], before[0] + before[1] + 1);
                    prop_assert!(after[other] < before[other]);
                }
            }
        }
    }
}
