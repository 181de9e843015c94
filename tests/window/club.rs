//! A member's window.

use serde_json::json;

use crate::desk::{Desk, at_a_desk};
use crate::support::Process;

/// A club with the window in it as Ann, and Bo on a console.
pub fn enter_a_club(desk: &Desk) -> [Process; 2] {
    let (server, _) = desk.others.listen("serve --club Thursday");
    let invite = server.seen[0]["invite"].as_str().unwrap();
    let mut bo = desk.others.start(&format!("lobby {invite} --name Bo"));
    bo.expect("admitted");
    desk.click("Lobby");
    desk.type_in("Your name", "Ann");
    desk.control("Lobby server").set_accessible_value(invite);
    desk.click("CONNECT");
    desk.expect("One other is online");
    [server, bo]
}

#[test]
fn a_member_challenges_is_challenged_and_is_taken_to_a_tournaments_board() {
    at_a_desk(|desk| {
        let [_server, mut bo] = enter_a_club(desk);
        for label in ["Challenge: Bo", "Othello", "Rated", "Challenge Bo"] {
            desk.click(label);
        }
        bo.expect_notice("Ann challenges you: Othello, rated.");
        desk.click("LEAVE");
        bo.say("challenge Ann: 2x2");
        desk.expect("Bo challenges you");
        desk.click("Accept");
        assert_eq!(bo.expect("started")["players"], json!(["Bo", "Ann"]));

        desk.others.once("club tournament swiss").assert().success();
        desk.expect("You go to your board when this game ends.");
        bo.say("resign");
        assert_eq!(bo.expect("started")["game"], "othello");
        desk.expect("Game 3");
        assert!(desk.find("Undo").is_none());
        bo.say("resign");
        desk.expect("Bo resigned");
        assert!(desk.find("Rematch").is_none());
    });
}

#[test]
fn a_member_signs_out_and_comes_back_with_a_code() {
    at_a_desk(|desk| {
        let _club = enter_a_club(desk);
        desk.click("Add a device: Ann");
        desk.expect("give the code");
        let sentence = desk.texts().into_iter().find(|text| text.contains("give the code")).unwrap();
        for label in ["Sign out of this device", "Sign out", "CONNECT"] {
            desk.click(label);
        }
        desk.expect("is taken");
        desk.type_in("Code for this device", &format!("{}\n", sentence.split(' ').nth(7).unwrap()));
        desk.control("Add a device: Ann");
    });
}
