//! Cut links, killed programs and restarted servers.

use serde_json::json;

use crate::support::{Home, Relay, play_out};

#[test]
fn a_move_counts_once_whether_it_or_its_confirmation_is_lost() {
    for (command, lost) in [("host", "move "), ("host", "moved "), ("serve", "move "), ("serve", "moved ")] {
        let home = Home::new();
        let (referee, address) = home.listen(command);
        let relay = Relay::to(&address);
        let (mut players, _server) = match command {
            "host" => ([referee, home.start(&format!("join {}", relay.address))], None),
            _ => ([&address, &relay.address].map(|address| home.start(&format!("lobby {address}"))), Some(referee)),
        };
        if command == "serve" {
            players[0].say("create dots");
            players[0].expect("created");
            players[1].say("join 1");
        }
        players.iter_mut().for_each(|player| drop(player.expect("state")));
        play_out(&mut players, "a1b1");

        relay.cut_at(lost);
        players[1].say("a2b2");
        players[1].expect_notice("Connection lost. Reconnecting.");
        players[0].expect_notice("is reconnecting");
        players[0].expect_notice("is back");
        players[1].expect_where("state", |state| state["turn"] == 1);
        players[0].say("a3b3");
        for player in &mut players {
            player.expect_where("state", |state| state["moves"] == json!(["a1b1", "a2b2", "a3b3"]));
            assert!(player.all_seen("refused").is_empty());
        }
    }
}

#[test]
fn either_side_of_a_direct_game_resumes_after_a_kill() {
    for victim in 0..2 {
        let home = Home::new();
        let mut players = home.direct_game("--game othello --clock 5+0");
        play_out(&mut players, "f5 d6");
        players[victim].kill();
        players[1 - victim].expect_notice("econnecting");
        // Both share the home, so the seat that is still held must be passed over.
        players[victim] = home.start("resume");
        assert_eq!(players[victim].expect("started")["you"], victim + 1);
        players[1].expect_notice("Connected again.");
        players[0].say("c3");
        for player in &mut players {
            player.expect_where("state", |state| state["moves"] == json!(["f5", "d6", "c3"]));
        }
        home.wait_for_records(2, "f5 d6 c3");
        assert_eq!(home.files("games", "netdot").len(), 2);
    }
}

#[test]
fn a_local_game_resumes_after_a_kill_but_not_after_a_quit() {
    let home = Home::new();
    let mut game = home.start("local --size 3x3 --name Ann");
    game.say("a1b1");
    game.expect_where("state", |state| state["turn"] == 2);
    home.wait_for_records(1, "a1b1");
    home.once("resume --json").assert().code(1).stderr("There is no game to resume.\n");
    game.kill();
    let mut game = home.start("resume");
    assert_eq!(game.expect("started")["players"], json!(["Ann", "Orange"]));
    assert_eq!(game.expect("state")["moves"], json!(["a1b1"]));
    game.say("quit");
    game.expect_closed("quit");
    home.once("resume --json").assert().code(1);
}

#[test]
fn a_killed_server_comes_back_with_its_games_and_its_counter() {
    let home = Home::new();
    let (mut server, address) = home.listen("serve");
    let mut players = home.lobby_game(&address, "othello 5+0");
    play_out(&mut players, "f5 d6");
    server.kill();
    let _server = home.start(&format!("serve --bind 127.0.0.1 --port {}", address.rsplit(':').next().unwrap()));
    players.iter_mut().for_each(|player| drop(player.expect_notice("Connected again.")));
    players[0].say("c3");
    players[1].expect_where("state", |state| state["moves"] == json!(["f5", "d6", "c3"]));
    players[1].say("resign\ncreate");
    assert_eq!(players[1].expect("created")["id"], 2);
}

#[test]
fn a_late_returner_is_told_the_result_after_everyone_has_left() {
    let home = Home::new();
    let (_server, address) = home.listen("serve --grace 1");
    let [mut ann, mut bo] = home.lobby_game(&address, "");
    assert_eq!(ann.refusal("claim"), "The other player is still here.");
    bo.kill();
    ann.expect_notice("Bo has stayed away.");
    ann.say("claim\nquit");
    let over = ann.expect("over");
    assert_eq!((&over["winner"], &over["reason"]), (&json!(1), &json!("abandoned")));
    ann.expect_closed("quit");
    assert_eq!(home.start("resume").expect("over"), over);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_seat() {
    let home = Home::new();
    let [mut host, mut guest] = home.direct_game("");
    guest.signal("INT");
    guest.expect_closed("quit");
    host.expect_notice("Client is reconnecting");
    let _guest = home.start("resume");
    host.expect_notice("Client is back.");
}

#[test]
fn a_guest_keeps_its_seat_when_the_host_starts_another_game_or_is_out_of_reach() {
    let (home, guests_home) = (Home::new(), Home::new());
    let (mut host, address) = home.listen("host");
    let mut guest = guests_home.start(&format!("join {address}"));
    guest.expect("state");
    host.kill();
    let mut other = home.start(&format!("host --bind 127.0.0.1 --port {}", address.rsplit(':').next().unwrap()));
    assert!(guest.expect_closed("lost").contains("has started another game"));
    other.kill();
    guests_home.once("resume --json").write_stdin("quit").assert().success();

    let _host = home.start("resume");
    guests_home.start("resume").expect_notice("Connected again.");
}
