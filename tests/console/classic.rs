//! Against programs that speak only the classic protocol.

use serde_json::json;

use crate::support::{Home, Peer, Process};

/// A host whose classic peer, Mira, has been greeted.
fn hosting(home: &Home, options: &str) -> (Process, Peer, String) {
    let (mut host, address) = home.listen(&format!("host {options}"));
    let mut peer = Peer::connect(&address);
    peer.send("Mira");
    peer.expect("Server");
    host.expect("state");
    (host, peer, address)
}

#[test]
fn two_bots_agree_on_every_move_of_a_whole_game() {
    let home = Home::new();
    let (mut host, address) = home.listen("host --classic --bot 1 --seed 1");
    let mut guest = home.start(&format!("join {address} --bot 1 --seed 2"));
    assert_eq!(host.expect("over"), guest.expect("over"));
    assert_eq!(host.all_seen("state"), guest.all_seen("state"));
    assert_eq!(host.all_seen("state").len(), 145);
    assert_eq!(guest.all_seen("started")[0]["protocol"], "classic");
    assert_eq!((host.wait().0, guest.wait().0), (Some(0), Some(0)));
}

#[test]
fn the_name_goes_first_and_unasked_in_both_roles() {
    let home = Home::new();
    let (_host, address) = home.listen("host");
    assert_eq!(Peer::connect(&address).line().unwrap(), "Server  ");
    let (listener, address) = Peer::listener();
    let _guest = home.start(&format!("join {address} --classic"));
    assert_eq!(Peer::accept(&listener).line().unwrap(), "Client");
}

#[test]
fn a_prefixed_name_gets_the_same_back_once() {
    let home = Home::new();
    let (mut host, address) = home.listen("host --name Otto");
    let mut peer = Peer::connect(&address);
    peer.send("N Mira\nN Mira");
    assert_eq!(host.expect("started")["players"], json!(["Otto", "Mira"]));
    host.say("a1b1\nquit");
    assert_eq!(peer.rest(), ["Otto  ", "N Otto", "C 25 10", "Q"]);
}

#[test]
fn any_name_leaves_play_going() {
    let home = Home::new();
    let long = "x".repeat(200);
    let names = [
        ("qué?", "qué?"),
        ("李雷", "李雷"),
        ("🎲", "🎲"),
        ("Q", "Q"),
        ("", "Client"),
        ("a\x1b[2J", "a[2J"),
        (&long, &long),
    ];
    for (sent, shown) in
        names.map(|(sent, shown)| (sent.as_bytes(), shown)).into_iter().chain([(&b"Ren\xe9"[..], "Ren\u{fffd}")])
    {
        let (mut host, address) = home.listen("host");
        let mut peer = Peer::connect(&address);
        peer.write(&[sent, b"\r\n"].concat());
        assert_eq!(host.expect("started")["players"][1], shown);
        host.say("a1b1");
        assert_eq!(peer.expect("C"), "C 25 10");
    }
}

#[test]
fn a_name_and_a_quit_count_in_one_write_or_a_byte_at_a_time() {
    let home = Home::new();
    for chunk in [100, 1] {
        let (mut host, address) = home.listen("host");
        let mut peer = Peer::connect(&address);
        b"Mira\nQ 1 1\n".chunks(chunk).for_each(|bytes| peer.write(bytes));
        assert_eq!(host.expect("started")["players"][1], "Mira");
        host.expect_closed("peer-quit");
    }
}

#[test]
fn useless_clicks_change_nothing_and_junk_gets_one_notice() {
    let home = Home::new();
    let (mut host, mut peer, _) = hosting(&home, "");
    peer.send("C 25 60\nClick 49 126\n1,204,66");
    host.expect_notice("may not speak NetDot. It sent \"Click 49 126\".");
    host.say("a1b1");
    peer.expect("C");
    peer.send("C 25 3\nC 3 25");
    assert_eq!(host.expect_where("state", |state| state["turn"] == 1)["moves"], json!(["a1b1", "a1a2"]));
    assert_eq!(host.all_seen("notice").len(), 1);
    assert_eq!(host.refusal("a1a2"), "The line a1a2 is already drawn.");
}

#[test]
fn a_move_never_repeats_the_x_of_the_peers_last_click() {
    let home = Home::new();
    let (mut host, mut peer, _) = hosting(&home, "");
    host.say("a1b1");
    peer.expect("C");
    peer.send("C 25 60");
    host.expect_where("state", |state| state["turn"] == 1);
    host.say("a3b3");
    assert_eq!(peer.expect("C"), "C 26 110");
}

#[test]
fn a_far_click_moves_the_board_and_the_player_is_told() {
    let home = Home::new();
    let (mut host, mut peer, _) = hosting(&home, "");
    host.say("c3d3");
    peer.expect("C");
    peer.send("C 448 175");
    host.expect_notice("The board moved");
    assert_eq!(host.expect("state")["moves"], json!(["b2c2", "i3i4"]));
    host.say("a1b1");
    assert_eq!(peer.expect("C"), "C 75 60");
}

#[test]
fn a_doubt_about_the_turn_offers_the_other_origin() {
    let home = Home::new();
    let (mut host, mut peer, _) = hosting(&home, "");
    host.say("b1c1");
    peer.expect("C");
    peer.send("C 75 55");
    host.expect_notice("b2c2 if the other board starts at pixel 0, or a1b1 if it starts at pixel 50.");
    host.say("origin 50");
    assert_eq!(host.expect("state")["moves"], json!(["a1b1"]));
}

#[test]
fn a_chosen_geometry_allows_any_board() {
    let home = Home::new();
    let (mut host, mut peer, _) = hosting(&home, "--size 2x2 --origin 20 --pitch 100");
    host.say("c2c3");
    assert_eq!(peer.expect("C"), "C 200 170");
}

#[test]
fn a_silent_caller_and_a_second_one_leave_the_seat_alone() {
    let home = Home::new();
    let (mut host, address) = home.listen("host");
    let _silent: Vec<Peer> = (0..50).map(|_| Peer::connect(&address)).collect();
    let mut peer = Peer::connect(&address);
    peer.send("Mira");
    assert_eq!(host.expect("started")["players"][1], "Mira");
    let refusal = home.start(&format!("join {address}")).expect_closed("error");
    assert!(refusal.contains("may already be in a game"), "{refusal}");
    host.say("a1b1");
    assert_eq!(peer.expect("C"), "C 25 10");
}

#[test]
fn typed_spaces_after_a_name_still_give_a_classic_game() {
    let home = Home::new();
    let (mut host, address) = home.listen("host");
    let mut peer = Peer::connect(&address);
    peer.send("Mira  ");
    assert_eq!(host.expect("started")["protocol"], "classic");
    host.say("a1b1");
    assert_eq!(peer.lines_through("C"), ["Server  ", "C 25 10"]);
    peer.send("NetDot/1\nC 10 25");
    host.expect_where("state", |state| state["moves"] == json!(["a1b1", "a1a2"]));
    host.say("quit");
    assert_eq!(peer.rest(), ["Q"]);

    let (listener, address) = Peer::listener();
    let mut guest = home.start(&format!("join {address}"));
    let mut peer = Peer::accept(&listener);
    peer.send("Mira  \nC 25 10");
    assert_eq!(guest.expect("started")["protocol"], "classic");
    guest.expect_where("state", |state| state["moves"] == json!(["a1b1"]));
}

#[test]
fn a_host_of_another_game_turns_a_classic_client_away_and_waits_on() {
    let home = Home::new();
    for options in ["--game othello", "--size 5x5"] {
        let (mut host, address) = home.listen(&format!("host {options}"));
        let mut peer = Peer::connect(&address);
        peer.send("Mira");
        assert_eq!(peer.rest(), ["Server  ", "Q"]);
        host.expect_notice("Mira was turned away");
        let _guest = home.start(&format!("join {address}"));
        assert_eq!(host.expect("started")["protocol"], "native");
    }
}

#[test]
fn the_end_of_input_quits_and_tells_the_peer() {
    let home = Home::new();
    let (mut host, mut peer, _) = hosting(&home, "");
    host.end_input();
    assert_eq!(peer.rest(), ["Q"]);
    host.expect_closed("quit");
}

#[test]
fn a_dropped_link_is_a_loss_only_in_mid_game() {
    let home = Home::new();
    let (mut host, peer, _) = hosting(&home, "");
    drop(peer);
    assert_eq!(host.expect_closed("lost"), "The connection to Mira was lost.\n");

    let (mut host, mut peer, _) = hosting(&home, "--classic --size 1x1");
    for (mv, reply) in [("a1b1", "C 10 25"), ("a2b2", "C 40 25")] {
        host.say(mv);
        peer.expect("C");
        peer.send(reply);
        host.expect_where("state", |state| state["turn"] != 2);
    }
    assert_eq!(host.expect("over"), json!({"event": "over", "score": [0, 1], "winner": 2, "reason": "finished"}));
    drop(peer);
    host.expect_closed("peer-quit");
}

#[test]
fn an_overlong_line_ends_the_connection() {
    let home = Home::new();
    let (mut host, mut peer, _) = hosting(&home, "");
    peer.write(&[b'x'; 4097]);
    assert!(host.expect_closed("error").contains("more than 4096 bytes"));
    assert_eq!(peer.line(), None);
}
