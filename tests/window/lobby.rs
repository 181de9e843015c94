//! The Lobby tab.

use netdot::window::ui::{Lobby, Setup};
use serde_json::json;
use slint::Model;

use crate::desk::at_a_desk;
use crate::support::Peer;

#[test]
fn the_list_is_live_and_a_game_can_be_joined_and_left() {
    at_a_desk(|desk| {
        let (_server, address) = desk.others.listen("serve");
        desk.enter_lobby(&address);
        desk.expect("No games yet.");
        let mut ann = desk.others.start(&format!("lobby {address} --name Ann"));
        ann.say("create othello 5+3");
        desk.expect("1 · Othello, 5+3");
        desk.click("Join: Ann");
        assert_eq!(ann.expect("started")["players"], json!(["Ann", "Guest"]));
        ann.say("f5");
        desk.expect("Your turn");
        desk.play("d6");
        desk.click("LEAVE");
        desk.click("Give up");
        assert_eq!(ann.expect("over")["winner"], 1);
        desk.expect("No games yet.");
        desk.click("QUIT");
        desk.control("CONNECT");
    });
}

#[test]
fn an_unlisted_game_shows_the_code_that_leads_to_it() {
    at_a_desk(|desk| {
        let (_server, address) = desk.others.listen("serve");
        desk.enter_lobby(&address);
        for label in ["New game", "Columns: less", "Unlisted: join by code", "Create"] {
            desk.click(label);
        }
        desk.expect("Waiting for a player");
        let mut friend = desk.others.start(&format!("lobby {address}"));
        friend.say(&format!("join {}", desk.global::<Setup>().get_whereabouts()));
        assert_eq!(friend.expect("started")["size"], json!([7, 8]));
        desk.expect("Your turn");
    });
}

#[test]
fn a_creator_can_leave_while_the_server_is_down() {
    at_a_desk(|desk| {
        let (mut server, address) = desk.others.listen("serve");
        desk.enter_lobby(&address);
        desk.click("New game");
        desk.click("Create");
        desk.expect("Waiting for a player");
        server.kill();
        desk.expect("Reconnecting");
        desk.click("LEAVE");
        desk.click("QUIT");
        desk.control("CONNECT");
    });
}

#[test]
fn a_game_can_be_watched_and_a_missing_one_is_explained() {
    at_a_desk(|desk| {
        let (_server, address) = desk.others.listen("serve");
        let [mut ann, _bo] = desk.others.lobby_game(&address, "");
        desk.enter_lobby(&address);
        desk.click("By code");
        desk.type_in("Number or code", "9\n");
        desk.expect("There is no game 9.");
        desk.click("Watch: Ann – Bo");
        desk.expect("1 watching");
        ann.say("f5");
        desk.wait_for_move("f5");
        desk.click_at(desk.point_for("d6"));
        desk.expect("You are only watching this game.");
    });
}

#[test]
fn every_page_of_the_list_is_within_reach_and_its_small_boards_follow_the_play() {
    at_a_desk(|desk| {
        let (_server, address) = desk.others.listen("serve");
        let mut games: Vec<_> = (0..51).map(|_| Peer::seated(&address, "").0).collect();
        desk.enter_lobby(&address);
        desk.click("Next page");
        let live = || desk.global::<Lobby>().get_live();
        desk.wait_until("the second page", || live().row_count() == 1);
        games[0][0].play("f5".parse().unwrap()).unwrap();
        desk.wait_until("the move", || live().row_data(0).unwrap().first_score == "4");
        desk.click("Previous page");
        desk.wait_until("the first page", || live().row_count() == 50);
    });
}
