//! Each method against brute force over the open lines, on random small endings.

use std::collections::HashMap;

use proptest::prelude::*;

use super::graph::{Deal, Graph};
use super::*;
use crate::game::Position;
use crate::game::dots::{Cell, Size};
use crate::testing::{play, seeded};

/// A board with `open` lines left, after play that is careless one time in `care`.
fn ending(open: usize) -> impl Strategy<Value = Board> {
    (1..=5_u8, 3..=5_u8, 1..12_u32, any::<u64>()).prop_map(move |(columns, rows, care, seed)| {
        let (mut board, mut rng) = (Board::new(Size::new(columns, rows).unwrap()), fastrand::Rng::with_seed(seed));
        while board.open_lines().count() > open {
            let any_line = rng.choice(board.open_lines().collect::<Vec<_>>());
            let line = if rng.u32(..care) == 0 { any_line } else { casual::counter(&board, &mut rng) };
            board.draw(line.unwrap()).unwrap();
        }
        board
    })
}

/// The margin after each first line, by trying every subset of the open lines.
fn brute_force(board: &Board) -> HashMap<Line, i32> {
    let lines: Vec<Line> = board.open_lines().collect();
    let open_sides =
        |cell: Cell| (0..lines.len()).filter(|&it| cell.sides().contains(&lines[it])).map(|it| 1 << it).sum();
    let beside: Vec<Vec<usize>> =
        lines.iter().map(|&line| board.size().cells_beside(line).map(open_sides).collect()).collect();
    let after = |margins: &[i32], open: usize, line: usize| {
        let rest = open ^ 1 << line;
        match beside[line].iter().filter(|&&sides| sides & rest == 0).count() as i32 {
            0 => -margins[rest],
            closed => closed + margins[rest],
        }
    };
    let mut margins = vec![0];
    for open in 1..1 << lines.len() {
        margins.push(
            (0..lines.len())
                .filter(|line| open >> line & 1 == 1)
                .map(|line| after(&margins, open, line))
                .max()
                .unwrap(),
        );
    }
    (0..lines.len()).map(|line| (lines[line], after(&margins, margins.len() - 1, line))).collect()
}

fn board(variant: &str, moves: &str) -> Board {
    let Position::Dots(board) = play(variant, moves).position().clone() else { panic!("not Dots") };
    board
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn solving_and_deliberating_agree_with_brute_force(board in ending(13)) {
        let margins = brute_force(&board);
        let best = *margins.values().max().unwrap();
        let budget = &mut Budget::new(&|| false);
        let finding = Engine::new(1 << 12, 1).solve(&board, budget, &|_| ()).unwrap();
        prop_assert_eq!((finding.exact, finding.margin, margins[&finding.best]), (true, best as f32, best));
        let chosen = Engine::new(1 << 12, 2).choose(&board, Foresight::OnceASearchMayEnd, budget).unwrap();
        prop_assert_eq!(margins[&chosen], best);
    }

    #[test]
    fn nimbers_tell_who_gets_control(board in ending(19)) {
        let decision = Settled::of(&board, &mut fastrand::Rng::with_seed(0)).decision;
        prop_assume!(decision.graph().strands.len() <= 11);
        let lost = Nimstring::new(1 << 12).is_lost(decision.graph(), &mut Budget::new(&|| false));
        prop_assert_eq!(lost, Ok(loses_control(decision.graph(), &mut HashMap::new(), &mut labels::Labels::new())));
    }
}

/// Nimstring without nimbers, parts or stubs.
fn loses_control(graph: &Graph, known: &mut HashMap<u64, bool>, labels: &mut labels::Labels) -> bool {
    let key = labels.key(&graph.strands);
    if let Some(&lost) = known.get(&key) {
        return lost;
    }
    let mut moves = (0..graph.strands.len()).map(|index| graph.after(index));
    let lost = !moves.any(|(deal, rest)| matches!(deal, Deal::Give(_)) && loses_control(&rest, known, labels));
    known.insert(key, lost);
    lost
}

#[test]
fn nimbers_tell_who_gets_control_on_a_large_board() {
    let (mut nimstring, mut known, mut labels) = (Nimstring::new(1 << 16), HashMap::new(), labels::Labels::new());
    let (games, most_moves) = if cfg!(debug_assertions) { (10, 11) } else { (300, 17) };
    let mut outcomes = [0; 2];
    for seed in 0..games {
        let (mut board, rng) = (Board::new(Size::new(7, 6).unwrap()), &mut fastrand::Rng::with_seed(seed));
        while let Some(line) = casual::counter(&board, rng) {
            let decision = Settled::of(&board, rng).decision;
            let graph = decision.graph();
            if (3..=most_moves).contains(&graph.strands.iter().filter(|strand| !strand.is_long()).count()) {
                let lost = loses_control(graph, &mut known, &mut labels);
                assert_eq!(nimstring.is_lost(graph, &mut Budget::new(&|| false)), Ok(lost), "{graph:?}");
                outcomes[usize::from(lost)] += 1;
            }
            board.draw(line).unwrap();
        }
    }
    assert!(outcomes.iter().all(|&count| count >= games / 2), "{outcomes:?}");
}

#[test]
fn a_line_that_closes_boxes_is_no_gift_even_if_it_ends_the_game() {
    assert_eq!(gift::avoidable(&board("2x1", "a1b1 a2b2 b1c1 b2c2 a1a2 c1c2"), Line::down(1, 0)), None);
}

#[test]
fn mirror_images_share_a_key_and_other_shapes_do_not() {
    let key = |moves: &str| {
        let decision = Settled::of(&board("3x2", moves), &mut fastrand::Rng::with_seed(0)).decision;
        labels::Labels::new().key(&decision.graph().strands)
    };
    assert_eq!(key("a1b1 a1a2 b3c3"), key("c3d3 d2d3 b1c1"));
    assert_ne!(key("a1b1 a1a2 b3c3"), key("a1b1 a1a2 b1c1"));
}

#[test]
fn structures_list_their_boxes_in_order() {
    let found = |variant: &str, moves: &str| -> Vec<(Shape, Vec<(u8, u8)>)> {
        let cells = |cells: Vec<Cell>| cells.iter().map(|cell| (cell.column, cell.row)).collect();
        structures(&board(variant, moves)).into_iter().map(|it| (it.shape, cells(it.cells))).collect()
    };
    let corridor = "a1b1 b1c1 c1d1 a2b2 b2c2 c2d2";
    assert_eq!(found("3x1", "a1b1 a2b2"), []);
    assert_eq!(found("3x1", corridor), [(Shape::Chain, vec![(0, 0), (1, 0), (2, 0)])]);
    assert_eq!(found("3x1", &format!("{corridor} d1d2")), [(Shape::Chain, vec![(2, 0), (1, 0), (0, 0)])]);
    let frame = "a1b1 b1c1 a3b3 b3c3 a1a2 a2a3 c1c2 c2c3";
    assert_eq!(found("2x2", frame), [(Shape::Loop, vec![(0, 0), (1, 0), (1, 1), (0, 1)])]);
}
