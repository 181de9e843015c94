//! Past games, files and bases.

use netdot::app::Opening;
use netdot::window::ui::Library;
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
        desk.control("Graph");
        desk.press(Key::Escape);
        for label in
            ["QUIT", "Past games", "Review: A draw, 2–2.", "BACK", "Delete: A draw, 2–2.", "Delete this game for good"]
        {
            desk.click(label);
        }
        desk.expect("Every game you play is kept here.");
        assert_eq!(desk.home().join("games").read_dir().unwrap().count(), 0);
        desk.global::<Library>().invoke_paste("shopping list".into());
        desk.expect("That holds no game");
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
        desk.expect("3. c3");
    });
}

#[test]
fn a_folder_is_searched_by_player_and_by_position() {
    at_a_desk(|desk| {
        let folder = desk.home().join("club");
        let game = |black: &str, result: &str, moves: &str| {
            format!("[Black \"{black}\"]\n[White \"Max\"]\n[Result \"{result}\"]\n\n{moves}\n\n")
        };
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("a.pgn"), game("Ann", "1-0", "f5 d6 c3") + &game("Bo", "0-1", "f5 d6 c5")).unwrap();
        // Ann's game again, on a board turned half round.
        std::fs::write(folder.join("b.pgn"), game("Cy", "0-1", "c4 e3 f6")).unwrap();
        desk.reopen(Opening::Review(folder));
        desk.click("Search every file here");
        desk.expect("3 games");
        desk.type_in("Player", "ANN");
        desk.expect("1 of 3 games");
        desk.type_in("Player", "max");
        desk.wait_until("all", || desk.global::<Library>().get_player() == "max");
        for label in ["Review: Ann wins, as the record states.", "Games", "Previous move"] {
            desk.click(label);
        }
        desk.expect("c3 in 2 games: 50% won by Black, 0% drawn, 50% won by White");
        desk.expect("Only the games of “max”");
        desk.click("List 3 games");
        desk.expect("3 of 3 games came to the position");
        desk.click("Review: Max wins, as the record states.");
        desk.expect("f6 in 2 games");
        desk.click("BACK");
        desk.expect("came to the position");
        desk.click("BACK");
        desk.expect("c3 in 2 games");
        desk.click("BACK");
        desk.wait_until("the whole list", || {
            desk.shows("3 games") && !desk.shows("came to") && desk.find("Graph").is_none()
        });
    });
}
