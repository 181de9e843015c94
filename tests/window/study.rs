//! The analysis board.

use netdot::app::Opening;
use netdot::window::ui::{Board, Library, Run, Spot, Study, Verdict};
use slint::Model;
use slint::platform::Key;

use crate::desk::{Area, Desk, at_a_desk};
use crate::support::TIE;

const ENDGAME: &str = "--XXXX-XX-OO--X-XOOXOOOOXOXXOOOXXXOOOOO-XXXOOO-OXXXXXO--X--XXXX- X e2b8g7";
const STUDY: &str = include_str!("../data/format-1/study.toml");

fn paste(desk: &Desk, game: &str) {
    desk.click("Past games");
    desk.global::<Library>().invoke_paste(game.into());
    desk.control("Graph");
}

/// Of the game f5 d6 c3. The name is part of the format: it is how that game finds its study.
fn lay_down_study(desk: &Desk) -> std::path::PathBuf {
    let path = desk.home().join("studies/e8959e8985122afb.toml");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, STUDY).unwrap();
    path
}

fn spots(desk: &Desk) -> Vec<Spot> {
    desk.global::<Board>().get_spots().iter().collect()
}

/// Waits for the exact values of the position after `moves` moves.
fn exact_values(desk: &Desk, moves: i32) -> Vec<Spot> {
    let (study, verdict) = (desk.global::<Study>(), desk.global::<Verdict>());
    desk.wait_until("exact", || study.get_moves_made() == moves && verdict.get_is_final() && verdict.get_is_exact());
    spots(desk).into_iter().filter(|spot| !spot.value.is_empty()).collect()
}

fn worth(spot: &Spot) -> i32 {
    spot.value.replace('−', "-").parse().unwrap()
}

fn tree(desk: &Desk) -> String {
    let row = |row: netdot::window::ui::TreeRow| {
        let moves: Vec<_> = row.moves.iter().map(|mv| mv.name).collect();
        format!("{}{}{}", ">".repeat(row.depth as usize), moves.join(" "), row.comment)
    };
    desk.global::<Study>().get_rows().iter().map(row).collect::<Vec<_>>().join(" | ")
}

fn expect_tree(desk: &Desk, rows: &str) {
    desk.wait_until(rows, || tree(desk) == rows);
}

#[test]
fn every_move_has_the_value_that_the_solver_gives_it() {
    at_a_desk(|desk| {
        paste(desk, ENDGAME);
        desk.press(Key::Home);
        let shown = exact_values(desk, 0);
        let position = ENDGAME.rsplit_once(' ').unwrap().0;
        let mut solve = assert_cmd::Command::new(env!("CARGO_BIN_EXE_netdot"));
        let output = solve.args(["solve", "--all", "--json", &format!("--position={position}")]).output().unwrap();
        let solved: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let values: serde_json::Map<_, _> =
            shown.iter().map(|spot| (spot.name.to_string(), worth(spot).into())).collect();
        assert_eq!(solved["values"], serde_json::Value::Object(values));
        assert!(shown.iter().any(|spot| spot.name == "e2" && spot.is_played));
        desk.expect("Exact, with best play");
    });
}

#[test]
fn variations_and_comments_are_walked_pruned_and_kept_apart_from_the_record() {
    at_a_desk(|desk| {
        desk.choose_size(2, 2);
        desk.start_local("Dots and Boxes");
        desk.play(TIE);
        desk.click("Review");
        desk.control("Graph");
        let record = || std::fs::read(desk.home().join("games").read_dir().unwrap().next().unwrap().unwrap().path());
        desk.press(Key::Home);
        desk.press(Key::RightArrow);
        exact_values(desk, 1);
        let as_played = record().unwrap();
        desk.play("c2c3 b3c3");
        desk.click("Notes");
        desk.type_in("Comment", "<b>\"better\"?");
        desk.press(Key::Escape);
        let rest = "a2b2 b2c2 | a1a2 c1c2 | a3b3 b1b2 | b3c3 a2a3 | c2c3 b2b3";
        expect_tree(desk, &format!("a1b1 b1c1 | >c2c3 b3c3 | ><b>\"better\"? | {rest}"));
        desk.press(Key::UpArrow);
        desk.wait_until("the main line", || desk.global::<Study>().get_last_move() == "b1c1");
        assert_eq!(desk.value("Comment"), "");
        desk.press(Key::DownArrow);
        desk.press('p');
        let promoted = "a1b1 c2c3 | >b1c1 a2b2 | >b2c2 a1a2 | >c1c2 a3b3 | >b1b2 b3c3 | >a2a3 c2c3 | >b2b3 | b3c3 | <b>\"better\"?";
        expect_tree(desk, promoted);
        desk.close();
        assert_eq!(
            std::fs::read_dir(desk.home().join("games"))
                .unwrap()
                .map(|it| std::fs::read(it.unwrap().path()).unwrap())
                .collect::<Vec<_>>(),
            [as_played]
        );

        desk.reopen(Opening::FirstScreen);
        for label in ["Past games", "Review: A draw, 2–2."] {
            desk.click(label);
        }
        expect_tree(desk, promoted);
        desk.press(Key::Delete);
        desk.expect("as it was played");
        desk.press(Key::Home);
        exact_values(desk, 0);
        let cell = desk.elements(|element| element.accessible_label().is_some_and(|label| label == "2. c2c3"));
        desk.click_at(Area::of(&cell[0]).middle());
        exact_values(desk, 2);
        desk.press(Key::Delete);
        expect_tree(desk, &format!("a1b1 b1c1 | {rest}"));
        desk.press('u');
        expect_tree(desk, promoted);
    });
}

#[test]
fn practice_hides_the_values_takes_any_best_move_and_then_shows_why() {
    at_a_desk(|desk| {
        paste(desk, &format!("NetDot record 1\nGame: dots 2x2\nMoves: {TIE}"));
        desk.wait_until("all is judged", || desk.global::<Study>().get_judged() == 12);
        desk.click("Practise my mistakes");
        desk.expect("Find a better move");
        let step = desk.global::<Study>().get_moves_made();
        assert_eq!(desk.global::<Board>().get_mover(), 1);
        assert!(spots(desk).iter().all(|spot| spot.value.is_empty()) && !desk.shows("is best"));
        let played = TIE.split_whitespace().nth(step as usize).unwrap();
        desk.click_at(desk.point_for(played));
        desk.expect(&format!("{played} costs"));
        desk.click("Show me");
        let values = exact_values(desk, step);
        desk.expect(&format!("Mistake: {played}"));
        desk.play(played);
        desk.expect("Better was");

        let best = values.iter().map(worth).max().unwrap();
        for spot in values {
            desk.global::<netdot::window::ui::Practice>().invoke_start(1);
            desk.expect("Find a better move");
            desk.click_at(desk.point_for(&spot.name));
            let name = &spot.name;
            desk.expect(&if worth(&spot) == best { format!("Yes, {name} is right") } else { format!("{name} costs") });
        }
        desk.press(Key::Escape);
        desk.control("Graph");
    });
}

#[test]
fn the_graph_and_the_keyboard_alone_reach_any_position() {
    at_a_desk(|desk| {
        paste(desk, "f5d6c3d3c4f4");
        desk.expect("Tiger opening");
        let graph = Area::of(&desk.control("Move"));
        desk.click_at(slint::LogicalPosition::new(graph.left + 34.0, graph.middle().y));
        desk.wait_until("the start", || desk.global::<Study>().get_moves_made() == 0);
        for key in [Key::Return, Key::LeftArrow, Key::UpArrow, Key::UpArrow, Key::Return] {
            desk.press(key);
        }
        desk.wait_for_move("d3");
        desk.press(Key::Escape);
        desk.press(Key::UpArrow);
        desk.wait_for_move("f5");
    });
}

#[test]
fn a_game_shows_its_chains_and_is_played_on_from_either_side() {
    at_a_desk(|desk| {
        paste(desk, "NetDot record 1\nGame: dots 3x1\nMoves: a1b1 b1c1 c1d1 a2b2 b2c2 c2d2 a1a2");
        desk.click("Previous move");
        let values = exact_values(desk, 6);
        assert!(desk.global::<Board>().get_boxes().iter().all(|view| view.run == Run::Chain));
        assert_eq!((values.len(), values.iter().filter(|spot| spot.speaks).count()), (4, 1));
        desk.expect("Chains: 3");
        desk.expect("Control: Orange");
        for label in ["More", "Play as Orange"] {
            desk.click(label);
        }
        desk.expect("Your turn");
        assert_eq!(desk.global::<Board>().get_mover(), 2);
    });
}

#[test]
fn a_position_is_set_up_by_hand_analysed_and_played_out() {
    at_a_desk(|desk| {
        for label in ["Past games", "Set up a position", "Othello"] {
            desk.click(label);
        }
        desk.wait_for_move("d4");
        desk.click("Clear");
        desk.wait_until("an empty board", || desk.owner("d4") == 0);
        desk.play("b1");
        desk.click("Analyse");
        desk.expect("can move");
        desk.click("Dots and Boxes");
        desk.wait_until("Dots", || !desk.global::<Board>().get_is_othello());
        desk.click("Othello");
        desk.wait_until("Othello", || desk.global::<Board>().get_is_othello());
        assert_eq!((desk.owner("b1"), desk.owner("d4")), (1, 0));
        for label in ["Place White", "White to move"] {
            desk.click(label);
        }
        desk.play("a1");
        desk.click("Analyse");
        let values = exact_values(desk, 0);
        assert_eq!((values.len(), values[0].name.as_str(), worth(&values[0])), (1, "c1", 64));
        for label in ["More", "Play as Black"] {
            desk.click(label);
        }
        desk.expect("Computer 2 wins");
        for label in ["QUIT", "Past games", "Studies"] {
            desk.click(label);
        }
        desk.expect("A position at 1–1");
    });
}

#[test]
fn a_network_game_that_is_put_aside_is_not_analysed() {
    at_a_desk(|desk| {
        let _guest = desk.host_against("");
        desk.play("a1b1");
        for label in ["QUIT", "Put aside", "Past games", "Review: Unfinished at 0–0."] {
            desk.click(label);
        }
        desk.expect("still in play");
        assert!(desk.find("Graph").is_none());
    });
}

#[test]
fn a_study_of_format_1_opens() {
    at_a_desk(|desk| {
        lay_down_study(desk);
        paste(desk, "f5d6c3");
        expect_tree(desk, "Club night | f5 f6 | Diagonal | >d6 c3 | e6");
    });
}

#[test]
fn what_another_window_saved_is_not_overwritten() {
    at_a_desk(|desk| {
        paste(desk, "f5d6c3");
        let theirs = lay_down_study(desk);
        desk.play("d3");
        desk.expect("Another copy of NetDot has changed this study");
        assert_eq!(std::fs::read_to_string(theirs).unwrap(), STUDY);
    });
}
