use super::*;
use crate::engine::solve;
use crate::game::{Game, Player};
use crate::testing::play;

fn random_game(variant: &str, length: usize, seed: u64) -> Game {
    let (mut game, mut rng) = (play(variant, ""), fastrand::Rng::with_seed(seed));
    while let Some(mv) = rng.choice(game.position().legal_moves()).filter(|_| game.plies().len() < length) {
        game.play(mv).unwrap();
    }
    game
}

fn reports(analyst: &mut Analyst, position: &Position, most: usize) -> Vec<Appraisal> {
    let all = std::cell::RefCell::new(Vec::new());
    analyst.analyse(position, None, &|| all.borrow().len() >= most, &mut |it| all.borrow_mut().push(it.clone()));
    all.into_inner()
}

/// The final margin of `player` with best play.
fn final_margin(position: &Position, player: Player) -> f32 {
    let lead = f32::from(position.score()[player]) - f32::from(position.score()[player.other()]);
    let sign = if position.turn() == Some(player) { 1.0 } else { -1.0 };
    match (position, solve(position, &|| false, &|_| ())) {
        (Position::Dots(_), solution) => lead + sign * solution.map_or(0, |it| it.margin) as f32,
        (Position::Othello(_), Some(solution)) => sign * solution.margin as f32,
        (Position::Othello(_), None) if lead == 0.0 => 0.0,
        (Position::Othello(_), None) => {
            lead + lead.signum() * f32::from(64 - position.score()[0] - position.score()[1])
        }
    }
}

#[test]
fn every_move_ends_with_the_solvers_value_also_where_lines_are_grouped() {
    let mut analyst = Analyst::default();
    for (variant, length, seeds) in [("dots 3x3", 11, 40), ("dots 4x3", 19, 40), ("othello", 51, 8)] {
        for game in (0..seeds).map(|seed| random_game(variant, length, seed)) {
            let (position, mover) = (game.position(), game.position().turn().unwrap());
            let last = reports(&mut analyst, position, usize::MAX).pop().unwrap();
            assert!(last.is_final && last.is_exact());
            for mv in position.legal_moves() {
                let mut next = position.clone();
                next.play(mv).unwrap();
                assert_eq!(last.choice_of(mv).unwrap().margin, final_margin(&next, mover), "{mv} in {game}");
            }
            let mut end = position.clone();
            last.best_line.iter().for_each(|&mv| end.play(mv).unwrap());
            assert_eq!(final_margin(&end, mover), last.choices[0].margin, "{game}");
        }
    }
}

#[test]
fn estimates_deepen_and_are_not_called_exact() {
    let all = reports(&mut Analyst::default(), play("othello", "f5 d6").position(), 3);
    assert_eq!(all.iter().map(|it| it.depth).collect::<Vec<_>>(), [Some(1), Some(4), Some(6)]);
    assert!(all.iter().all(|it| it.choices.len() == 5 && !it.is_final && it.choices.iter().all(|it| !it.is_exact)));
}

#[test]
fn an_open_board_has_one_group_of_safe_lines_and_no_verdict_on_control() {
    let last = reports(&mut Analyst::default(), play("dots 8x8", "a1b1 a1a2").position(), usize::MAX).pop().unwrap();
    let summary: Vec<(usize, f32)> = last.choices.iter().map(|it| (it.moves.len(), it.margin)).collect();
    assert_eq!((summary, last.control, last.is_final), (vec![(140, 0.0), (2, -1.0)], None, true));
}

#[test]
fn control_is_with_whoever_is_offered_the_long_chain() {
    let game = play("dots 3x1", "a1b1 b1c1 c1d1 a2b2 b2c2 c2d2");
    let last = reports(&mut Analyst::default(), game.position(), usize::MAX).pop().unwrap();
    assert_eq!((last.choices.len(), last.control), (1, Some(Control::HeldBy(Player::Two))));
}
