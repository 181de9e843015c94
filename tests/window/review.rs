//! Past games and their review.

use netdot::app::Opening;
use netdot::window::ui::{Board, Library, Review, Run};
use slint::Model;
use slint::platform::Key;

use crate::desk::at_a_desk;
use crate::support::TIE;

#[test]
fn a_finished_game_is_reviewed_listed_and_deleted() {
    at_a_desk(|desk| {
        desk.choose_size(2, 2);
        desk.start_local("Dots and Boxes");
        desk.play(TIE);
        desk.click("Review");
        desk.wait_until("all is judged", || desk.global::<Review>().get_judged() == 12);
        desk.expect("Level, with best play");
        desk.press(Key::Home);
        desk.expect("Blue by 2, with best play");
        desk.click("Next mistake");
        desk.expect("Better was");
        assert_eq!(desk.global::<Board>().get_spots().iter().filter(|spot| spot.is_hint && spot.owner == 0).count(), 1);
        desk.press(Key::Escape);
        desk.click("QUIT");

        desk.click("Past games");
        desk.click("Review: A draw, 2–2.");
        desk.click("Previous move");
        desk.expect("11. c2c3 by");
        for label in ["BACK", "Delete: A draw, 2–2.", "Delete this game for good"] {
            desk.click(label);
        }
        desk.expect("Every game you play is kept here.");
        assert_eq!(desk.home().join("games").read_dir().unwrap().count(), 0);
    });
}

#[test]
fn a_pasted_game_shows_its_chains_and_can_be_played_on() {
    at_a_desk(|desk| {
        desk.click("Past games");
        desk.global::<Library>().invoke_paste("shopping list".into());
        desk.expect("That holds no game");
        let record = "NetDot record 1\nGame: dots 3x1\nMoves: a1b1 b1c1 c1d1 a2b2 b2c2 c2d2 a1a2";
        desk.global::<Library>().invoke_paste(record.into());
        desk.click("Previous move");
        assert!(desk.global::<Board>().get_boxes().iter().all(|view| view.run == Run::Chain));
        desk.click("Play on from here");
        desk.expect("Your turn");
        desk.play("b1b2");
        desk.expect("Computer 2 wins 3–0.");
    });
}

#[test]
fn a_file_lists_its_games_and_names_the_bad_one() {
    at_a_desk(|desk| {
        let path = desk.home().join("club.txt");
        std::fs::write(&path, "Club night\nf5d6c3\nf5a1\n").unwrap();
        desk.reopen(Opening::Review(path));
        desk.expect("Game 2, move 2:\nA disc on a1 would flip nothing.");
        desk.click("Review: Unfinished at 5–2.");
        desk.expect("3. c3 by Black");
    });
}
