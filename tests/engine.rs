//! The computer player, the solver and the review, through the library.

use std::cell::Cell;

use netdot::engine::review::{Review, Verdict};
use netdot::engine::{Computer, Level, Resources, solve};
use netdot::game::{Game, Move, Player, Position};

const NEVER: &dyn Fn() -> bool = &|| false;

/// A line of the tables in `tests/data`, which a brute-force solver wrote.
struct Solved {
    game: Game,
    margin: i32,
    best: Vec<Move>,
}

fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|mv| mv.parse().unwrap()).collect()
}

fn game(variant: &str, text: &str) -> Game {
    Game::replay(variant.parse().unwrap(), moves(text)).unwrap()
}

fn tables() -> Vec<Solved> {
    let files =
        [("3x3", include_str!("data/dots-3x3-values.tsv")), ("8x8", include_str!("data/dots-8x8-endgames.tsv"))];
    let rows = files.into_iter().flat_map(|(size, file)| {
        file.lines().filter(|line| !line.starts_with('#')).skip(1).map(move |line| {
            let fields: Vec<&str> = line.split('\t').collect();
            Solved { game: game(size, fields[0]), margin: fields[1].parse().unwrap(), best: moves(fields[2]) }
        })
    });
    let rows: Vec<Solved> = rows.collect();
    assert_eq!(rows.len(), 300);
    rows
}

/// Stands in for a clock: true after `polls` questions.
fn after(polls: u32) -> impl Fn() -> bool {
    let asked = Cell::new(0);
    move || asked.replace(asked.get() + 1) >= polls
}

fn computer(level: u8, seed: u64) -> Computer {
    Computer::new(Level::new(level).unwrap(), seed)
}

fn play_out(variant: &str, levels: [u8; 2], seed: u64, polls: u32) -> Game {
    let (mut game, mut players) = (game(variant, ""), [computer(levels[0], seed), computer(levels[1], !seed)]);
    while let Some(mover) = game.position().turn() {
        game.play(players[mover].choose(game.position(), &after(polls)).unwrap()).unwrap();
    }
    assert_eq!(players[0].choose(game.position(), NEVER), None);
    game
}

/// The scores of `level` and of a player who gains the most, up to `enough`, and otherwise moves at random.
fn against_greed(variant: &str, level: u8, seed: u64, enough: u16) -> [u16; 2] {
    let (mut position, mut computer) = (Position::start(variant.parse().unwrap()), computer(level, seed));
    let (greedy, mut rng) = (Player::BOTH[seed as usize % 2], fastrand::Rng::with_seed(!seed));
    while let Some(mover) = position.turn() {
        let gain = |&mv: &Move| {
            let mut next = position.clone();
            next.play(mv).unwrap();
            (next.score()[mover] - position.score()[mover]).min(enough)
        };
        let mut legal = position.legal_moves();
        rng.shuffle(&mut legal);
        let mv = if mover == greedy { legal.into_iter().max_by_key(gain) } else { computer.choose(&position, NEVER) };
        position.play(mv.unwrap()).unwrap();
    }
    [greedy.other(), greedy].map(|side| position.score()[side])
}

fn verdicts(mut review: Review) -> Vec<Verdict> {
    std::iter::from_fn(|| review.step(NEVER)).collect()
}

#[test]
fn the_solver_matches_the_dots_tables() {
    for Solved { game, margin, best } in tables() {
        let solution =
            solve(game.position(), NEVER, &|known| assert!((known.lower..=known.upper).contains(&margin))).unwrap();
        assert_eq!(solution.margin, margin, "{game:?}");
        assert!(best.contains(&solution.best), "{game:?}");
    }
}

#[test]
fn the_top_level_plays_the_dots_tables_perfectly() {
    let mut top = computer(5, 1);
    for Solved { game, best, .. } in tables() {
        assert!(best.contains(&top.choose(game.position(), NEVER).unwrap()), "{game:?}");
    }
}

#[test]
fn review_marks_exactly_the_dots_moves_that_lose_value() {
    // An unoptimised build has time for a sample only.
    for Solved { game, margin, best } in tables().into_iter().step_by(if cfg!(debug_assertions) { 23 } else { 1 }) {
        let (position, mover) = (game.position(), game.position().turn().unwrap());
        let lead =
            |position: &Position| i32::from(position.score()[mover]) - i32::from(position.score()[mover.other()]);
        for mv in position.legal_moves() {
            let mut next = position.clone();
            next.play(mv).unwrap();
            let ahead = solve(&next, NEVER, &|_| ()).map_or(0, |solution| solution.margin);
            let reached = lead(&next) + if next.turn() == Some(mover) { ahead } else { -ahead };

            let [verdict] = verdicts(Review::from_position(position.clone(), [mv]).unwrap())[..] else {
                panic!("one move")
            };
            let possible = lead(position) + margin;
            assert!(verdict.exact);
            assert_eq!(verdict.value, Some(if mover == Player::One { possible } else { -possible } as f32));
            assert_eq!(verdict.mistake.is_none(), best.contains(&mv), "{mv} in {game:?}");
            assert!(
                verdict.mistake.is_none_or(|it| it.cost == (possible - reached) as f32 && best.contains(&it.better))
            );
        }
    }
}

#[test]
fn review_runs_backwards_and_its_costs_add_up_to_the_result() {
    let game = play_out("3x2", [1, 1], 4, 0);
    let verdicts = verdicts(Review::new(&game));
    assert!(verdicts.iter().map(|verdict| verdict.index).eq((0..game.plies().len()).rev()));
    let gift_to_one =
        |verdict: &Verdict| [-1.0, 1.0][game.plies()[verdict.index].by] * verdict.mistake.map_or(0.0, |it| it.cost);
    let [one, two] = game.position().score().map(f32::from);
    assert!(verdicts.iter().any(|verdict| verdict.mistake.is_some()));
    assert_eq!(-2.0 + verdicts.iter().map(gift_to_one).sum::<f32>(), one - two);
}

#[test]
fn on_an_open_board_the_value_is_unknown_and_only_gifts_are_blamed() {
    let corridor = "a1b1 b1c1 c1d1 d1e1 e1f1 f1g1 a2b2 b2c2 c2d2 d2e2 e2f2 f2g2";
    let verdicts = verdicts(Review::new(&game("7x7", &format!("{corridor} d5e5 a1a2 b1b2 a8b8"))));
    assert!(verdicts.iter().all(|verdict| verdict.value.is_none() && !verdict.exact));
    let blamed: Vec<_> = verdicts.iter().filter_map(|it| Some((it.index, it.mistake?.cost))).collect();
    // Move 13 opens the six boxes, and move 15 leaves the five that are left of them.
    assert_eq!(blamed, [(15, 10.0), (13, 6.0)]);
}

#[test]
fn the_last_two_boxes_may_be_declined_but_not_overlooked() {
    let cost_of = |reply: &str| {
        let game = game("7x7", &format!("a1b1 b1c1 a2b2 b2c2 a1a2 {reply}"));
        verdicts(Review::new(&game))[0].mistake.map(|it| it.cost)
    };
    assert_eq!([cost_of("d5e5"), cost_of("c1c2"), cost_of("b1b2")], [Some(4.0), None, None]);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn every_change_of_value_in_a_dots_review_has_its_mistake_and_no_safe_line_is_blamed_unproved() {
    let game = play_out("8x8", [4, 4], 1, u32::MAX);
    let verdicts = verdicts(Review::new(&game));
    assert!(verdicts.iter().filter(|verdict| verdict.exact).count() > 60);
    for pair in verdicts.windows(2) {
        let [after, before] = [pair[0], pair[1]];
        let change = before.value.zip(after.value).map(|(before, after)| (before - after).abs());
        assert_eq!(before.mistake.map(|it| it.cost), change.filter(|&change| change > 0.0), "{before:?}");
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn the_othello_review_finds_a_small_loss_at_24_empty_squares() {
    let opening = "e6 f6 f5 f4 g6 f7 g5 h4 f8 e7 d6 c5 f3 g3 e3 d2 c6 f2";
    let middle = "c3 c4 b3 c2 b5 d7 c8 e8 d8 g4 h5 b4 h3 c7 d1 a4 a3 b6";
    let position = game("othello", &format!("{opening} {middle}")).position().clone();
    let [verdict] = verdicts(Review::from_position(position, moves("c1")).unwrap())[..] else { panic!("one move") };
    assert_eq!((verdict.value, verdict.mistake.map(|it| it.cost)), (Some(-2.0), Some(4.0)));
}

#[test]
fn a_wipe_out_counts_as_the_end_and_so_is_played_at_once() {
    let game = game("othello", "e6 f4 e3 f6 g5 d6 e7 f5");
    for (level, seed) in (2..=5).flat_map(|level| (0..5).map(move |seed| (level, seed))) {
        assert_eq!(computer(level, seed).choose(game.position(), &after(2)), Some(moves("c5")[0]), "level {level}");
    }
}

#[test]
fn flipping_the_most_discs_never_wipes_out_levels_2_and_3() {
    for level in [2, 3] {
        let wiped_out = (0..30).filter(|&seed| against_greed("othello", level, seed, u16::MAX)[0] == 0);
        assert_eq!(wiped_out.count(), 0, "level {level}");
    }
}

#[test]
fn taking_boxes_and_drawing_at_random_beats_level_1_about_one_time_in_three() {
    let scores = (0..90).map(|seed| against_greed("8x8", 1, seed, 1));
    let wins = scores.filter(|[computer, child]| child > computer).count();
    assert!((20..=40).contains(&wins), "{wins} of 90");
}

#[test]
fn an_interrupted_review_keeps_its_place() {
    for game in [game("othello", "f5 d6"), game("3x3", "a1b1 c3c4")] {
        let mut review = Review::new(&game);
        assert_eq!(review.step(&after(3)), None);
        assert_eq!(review.remaining(), 2);
    }
}

#[test]
fn every_level_finishes_a_game_even_when_halted_at_once() {
    for variant in ["othello", "1x1", "1x7", "4x4"] {
        for level in 1..=5 {
            assert!(play_out(variant, [level, 5], 1, 0).position().outcome().is_some());
        }
    }
}

#[test]
fn the_top_level_beats_a_beginner_on_the_largest_board() {
    assert_eq!(play_out("20x20", [1, 5], 1, 40).position().outcome().unwrap().winner, Some(Player::Two));
}

#[test]
fn a_seed_repeats_a_game_and_another_seed_varies_it() {
    for variant in ["othello", "3x3"] {
        let [first, again, other] = [1, 1, 2].map(|seed| play_out(variant, [3, 4], seed, u32::MAX));
        assert_eq!(first, again);
        assert_ne!(first, other);
    }
}

#[test]
fn higher_levels_beat_lower_ones() {
    for variant in ["othello", "5x5"] {
        for level in [3, 4] {
            let winner =
                |seed| play_out(variant, [level - 2, level], seed, u32::MAX).position().outcome().unwrap().winner;
            assert!((0..4).filter(|&seed| winner(seed) == Some(Player::Two)).count() >= 3, "{variant}, level {level}");
        }
    }
}

#[test]
fn from_level_three_the_last_two_boxes_are_declined_ever_more_often() {
    // Two corridors of five boxes, with three boxes of the first already taken.
    let walls = "a1b1 b1c1 c1d1 d1e1 e1f1 a2b2 b2c2 c2d2 d2e2 e2f2 a3b3 b3c3 c3d3 d3e3 e3f3";
    let game = game("5x2", &format!("{walls} a1a2 b1b2 c1c2 d1d2"));
    let declines = |level| {
        let choices = (0..40).map(|seed| computer(level, seed).choose(game.position(), NEVER));
        choices.filter(|&choice| choice == Some(moves("f1f2")[0])).count()
    };
    let [one, two, three, four, five] = [1, 2, 3, 4, 5].map(declines);
    assert_eq!((one, two, five), (0, 0, 40));
    assert!(0 < three && three < four, "{three} and {four}");
}

#[test]
fn threads_prove_the_same_margin_and_a_move_that_keeps_it() {
    let team = Resources { threads: "3".parse().unwrap(), ..Resources::default() };
    for seed in 0..if cfg!(debug_assertions) { 1 } else { 12 } {
        let othello = play_out("othello", [3, 3], seed, u32::MAX).after(42);
        for game in [othello, play_out("4x4", [4, 4], seed, 0).after(14)] {
            let (alone, together) =
                (solve(game.position(), NEVER, &|_| ()), team.solve(game.position(), NEVER, &|_| ()));
            let (alone, together) = (alone.unwrap(), together.unwrap());
            assert_eq!(together.margin, alone.margin, "{game:?}");
            if together.best != alone.best {
                let review = Review::from_position(game.position().clone(), [together.best]).unwrap();
                assert_eq!(verdicts(review)[0].mistake, None, "{game:?}");
            }
        }
    }
}

#[test]
fn a_halted_solve_gives_no_answer() {
    for variant in ["othello", "20x20"] {
        assert_eq!(solve(game(variant, "").position(), &after(5), &|_| ()), None);
        let team = Resources { threads: "2".parse().unwrap(), ..Resources::default() };
        assert_eq!(team.solve(game(variant, "").position(), &after(200), &|_| ()), None);
    }
}
