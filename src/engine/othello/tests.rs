//! The fast paths against plain ones, on positions from random games.

use proptest::prelude::*;

use super::discs::squares;
use super::kernel::Kernel;
use super::patterns::{Fillings, reflect};
use super::*;
use crate::game::othello as rules;
use crate::testing::seeded;

/// A game that is still going with `empties` squares left.
fn board(empties: impl Strategy<Value = u32>) -> impl Strategy<Value = Board> {
    (empties, any::<u64>()).prop_filter_map("the game ended early", |(empties, seed)| {
        let (mut board, mut rng) = (Board::START, fastrand::Rng::with_seed(seed));
        while Discs::of(&board)?.empties() > empties {
            board.place(rng.choice(board.legal_squares().collect::<Vec<_>>())?).ok()?;
        }
        Some(board)
    })
}

fn children(discs: Discs) -> impl Iterator<Item = Discs> {
    squares(Portable.moves(discs)).map(move |square| discs.after(square, Portable.flips(discs, square)))
}

fn minimax(discs: Discs) -> i32 {
    children(discs).map(|child| -minimax(child)).max().unwrap_or_else(|| match Portable.moves(discs.passed()) {
        0 => discs.final_margin(),
        _ => -minimax(discs.passed()),
    })
}

fn evaluate(discs: Discs) -> i32 {
    Weights::fitted().evaluate(Portable, discs, &Fillings::of(discs))
}

/// Minimax on the evaluation. A pass does not count as a move.
fn look_ahead(discs: Discs, depth: u32) -> i32 {
    if depth == 0 || Portable.moves(discs) | Portable.moves(discs.passed()) == 0 {
        return evaluate(discs);
    }
    let best = children(discs).map(|child| -look_ahead(child, depth - 1)).max();
    best.unwrap_or_else(|| -look_ahead(discs.passed(), depth))
}

fn engine() -> Engine {
    Engine::new(Weights::fitted(), 1 << 14, 7)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_endgame_agrees_with_minimax(board in board(1..=9_u32)) {
        let finding = engine().think(&board, Plan::SOLVE, &mut Budget::new(&|| false)).unwrap();
        let (discs, square) = (Discs::of(&board).unwrap(), finding.best.index() as u32);
        let best = minimax(discs);
        prop_assert_eq!((finding.exact, finding.margin), (true, best as f32));
        prop_assert_eq!(-minimax(discs.after(square, Portable.flips(discs, square))), best);
    }

    #[test]
    fn the_portable_path_finds_the_same(board in board(1..=60_u32)) {
        let think = |mut engine: Engine| {
            engine.think(&board, Plan { depth: 4, solve_from: 12, whim: 0, ..Plan::SOLVE }, &mut Budget::new(&|| false))
        };
        prop_assert_eq!(think(engine()), think(engine().portable()));
    }

    #[test]
    fn flips_and_last_flips_follow_the_rules(own: u64, taken: [u64; 2]) {
        let discs = Discs { own: own & (taken[0] | taken[1]), other: !own & (taken[0] | taken[1]) };
        for square in squares(discs.empty()) {
            prop_assert_eq!(Portable.flips(discs, square), rules::flips(discs.own, discs.other, 1 << square));
            let last = rules::flips(discs.own, !discs.own ^ 1 << square, 1 << square);
            prop_assert_eq!(last_flip::turned(discs.own, square), last.count_ones() as i32);
        }
    }

    #[test]
    fn fillings_follow_the_moves(board in board(1..=60_u32)) {
        let discs = Discs::of(&board).unwrap();
        for square in squares(board.legal_set()) {
            let flips = Portable.flips(discs, square);
            prop_assert_eq!(Fillings::of(discs).after(square, flips), Fillings::of(discs.after(square, flips)));
        }
    }

    #[test]
    fn a_short_search_finds_the_best_of_the_evaluations(board in board(20..=60_u32)) {
        let plan = Plan { depth: 2, solve_from: 0, ..Plan::SOLVE };
        let found = engine().think(&board, plan, &mut Budget::new(&|| false)).unwrap().margin;
        prop_assert_eq!(found, look_ahead(Discs::of(&board).unwrap(), 2) as f32 / weights::DISC as f32);
    }

    #[test]
    fn the_evaluation_is_the_same_from_every_side(board in board(1..=60_u32), symmetry in 1..8_u8) {
        let image = |set: u64| squares(set).map(|square| 1 << reflect(square as u8, symmetry)).sum();
        let discs = Discs::of(&board).unwrap();
        prop_assert_eq!(evaluate(discs), evaluate(Discs { own: image(discs.own), other: image(discs.other) }));
    }

    #[test]
    fn stable_discs_never_turn(board in board(4..=25_u32), seed: u64) {
        let (mut board, mut rng) = (board, fastrand::Rng::with_seed(seed));
        let (holder, stable) = (board.turn().unwrap().other(), Discs::of(&board).unwrap().lost_for_good());
        while let Some(square) = rng.choice(board.legal_squares().collect::<Vec<_>>()) {
            board.place(square).unwrap();
            prop_assert_eq!(board.discs(holder) & stable, stable);
        }
    }
}

/// Alpha-beta with nothing else.
fn plain_search(discs: Discs, mut alpha: i32, beta: i32) -> i32 {
    if Portable.moves(discs) == 0 {
        let is_over = Portable.moves(discs.passed()) == 0;
        return if is_over { discs.final_margin() } else { -plain_search(discs.passed(), -beta, -alpha) };
    }
    let mut children: Vec<Discs> = children(discs).collect();
    children.sort_by_key(|&child| Portable.moves(child).count_ones());
    for child in children {
        if alpha < beta {
            alpha = alpha.max(-plain_search(child, -beta, -alpha));
        }
    }
    alpha
}

proptest! {
    #![proptest_config(seeded(if cfg!(debug_assertions) { 2 } else { 40 }))]

    #[test]
    fn a_deeper_endgame_agrees_with_alpha_beta(board in board(13..=14_u32)) {
        let margin = engine().think(&board, Plan::SOLVE, &mut Budget::new(&|| false)).unwrap().margin as i32;
        prop_assert_eq!(plain_search(Discs::of(&board).unwrap(), margin - 1, margin + 1), margin);
    }
}

#[cfg(target_arch = "x86_64")]
proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn vectors_generate_the_same_moves(own: [u64; 2], other: [u64; 2]) {
        let Some(vectors) = avx2::Avx2::detect() else { return Ok(()) };
        let own = own[0] & own[1];
        let discs = Discs { own, other: (other[0] | other[1]) & !own };
        prop_assert_eq!(vectors.moves(discs), Portable.moves(discs));
        for square in squares(discs.empty()) {
            prop_assert_eq!(vectors.flips(discs, square), Portable.flips(discs, square));
        }
    }
}

#[test]
fn the_emptiest_and_fullest_fillings_have_their_own_entries() {
    let numbers: Box<[usize; patterns::FILLINGS]> = Vec::from_iter(0..patterns::FILLINGS).try_into().unwrap();
    for (own, other) in [(0, 0), (!0, 0), (0, !0)] {
        let fillings = Fillings::of(Discs { own, other });
        for place in 0..patterns::PLACES {
            assert_eq!(*fillings.entry(&numbers, place), fillings.index(place));
        }
    }
}

#[test]
fn a_side_that_must_pass_has_the_opposite_of_the_other_sides_estimate() {
    let stuck = Discs { own: 0b0110, other: 0b0001 };
    assert_eq!((Portable.moves(stuck), Portable.moves(stuck.passed())), (0, 0b1000));
    assert_eq!(evaluate(stuck), -evaluate(stuck.passed()));
}

#[test]
fn a_remembered_estimate_keeps_its_sign_and_answers_only_its_own_key() {
    let (mut estimates, key) = (estimates::Estimates::new(), 0xabcd_0000_0000_1234);
    estimates.put(key, -500);
    assert_eq!([estimates.get(key), estimates.get(key ^ 1 << 40)], [Some(-500), None]);
}

#[test]
fn weights_of_another_format_are_refused() {
    let mut file = vec![0; weights::FILE_SIZE];
    file[..weights::HEADER.len()].copy_from_slice(b"NetDot Othello weights, format 2");
    assert!(Weights::read(file.leak()).is_none());
    assert!(Weights::read(weights::HEADER).is_none());
}
