//! Console clients on a real server.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{Home, Process, TIE, play_out};

#[test]
fn many_games_of_both_kinds_run_at_once_under_distinct_ids() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let bot = |command: String| {
        let mut bot = home.start(&format!("lobby {address} --bot 1"));
        bot.say(&command);
        bot.end_input();
        bot
    };
    let mut creators: Vec<Process> =
        ["othello", "dots 4x4"].repeat(4).iter().map(|game| bot(format!("create {game}"))).collect();
    let ids: Vec<u64> = creators.iter_mut().map(|creator| creator.expect("created")["id"].as_u64().unwrap()).collect();
    assert_eq!(BTreeSet::from_iter(ids.clone()), (1..=8).collect());
    let joiners: Vec<Process> = ids.iter().map(|id| bot(format!("join{id}"))).collect();
    for (mut creator, mut joiner) in creators.into_iter().zip(joiners) {
        assert_eq!(creator.expect("over"), joiner.expect("over"));
        assert_eq!(creator.seen.last().unwrap()["reason"], "finished");
        assert_eq!(creator.all_seen("state"), joiner.all_seen("state"));
        creator.expect_closed("quit");
        joiner.expect_closed("quit");
    }
}

#[test]
fn of_racing_joins_exactly_one_wins() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let mut clients: Vec<Process> = (0..6).map(|_| home.start(&format!("lobby {address}"))).collect();
    clients[0].say("create");
    clients[0].expect("created");
    clients[1..].iter_mut().for_each(|client| client.say("join 1\nlist"));
    let mut seated = 0;
    for client in &mut clients[1..] {
        client.expect("games");
        seated += client.all_seen("started").len();
        assert!(client.all_seen("refused").iter().all(|refused| refused["reason"] == "Game 1 is full."));
        assert_eq!(client.all_seen("refused").len() + client.all_seen("started").len(), 1);
    }
    assert_eq!(seated, 1);
}

#[test]
fn commands_typed_ahead_run_in_order() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let mut ann = home.start(&format!("lobby {address} --name Ann"));
    ann.say("create dots 3x3 5+3");
    ann.expect("created");
    let output = home.once(&format!("lobby {address} --console")).write_stdin("list\nclose\n").unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().ends_with("1  open     Dots and Boxes, 3 × 3, 5+3  Ann\n"));

    let (_other, elsewhere) = Home::new().listen("serve");
    let mut traveller = home.start(&format!("lobby {elsewhere}"));
    traveller.say(&format!("list\nconnect {}\nlist\nclose", address.replace(':', " ")));
    assert_eq!(traveller.expect("games")["games"], json!([]));
    assert_eq!(traveller.expect("games")["games"][0]["players"], json!(["Ann"]));
    traveller.expect_closed("quit");
}

#[test]
fn after_a_game_both_can_play_again() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let mut players = home.lobby_game(&address, "dots 2x2");
    assert_eq!(players[0].refusal("create"), "You are already in game 1. Leave it first.");
    play_out(&mut players, TIE);
    let [ann, bo] = &mut players;
    bo.say("create");
    assert_eq!(bo.expect("created")["id"], 2);
    assert_eq!(bo.refusal("join 2"), "That is your own game.");
    ann.say("join 2");
    assert_eq!(ann.expect("started")["players"], json!(["Bo", "Ann"]));
    ann.say("leave");
    assert_eq!(bo.expect("over")["reason"], "resigned");
}

#[test]
fn a_spectator_sees_the_game_and_cannot_move() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let mut players = home.lobby_game(&address, "");
    play_out(&mut players, "f5");
    let mut spectator = home.start(&format!("lobby {address}"));
    spectator.say("watch 1");
    assert_eq!(spectator.expect("started")["you"], json!(null));
    assert_eq!(spectator.expect("state")["moves"], json!(["f5"]));
    assert_eq!(spectator.refusal("d6"), "You are only watching this game.");
    players[1].say("d6");
    assert_eq!(spectator.expect("state")["moves"], json!(["f5", "d6"]));
}

#[test]
fn a_killed_creators_game_is_neither_listed_nor_joined() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let [mut creator, mut other] = [(); 2].map(|()| home.start(&format!("lobby {address}")));
    creator.say("create");
    creator.expect("created");
    creator.kill();
    while {
        other.say("list");
        other.expect("games")["games"] != json!([])
    } {}
    assert_eq!(other.refusal("join 1"), "The creator of game 1 has gone.");
}

#[test]
fn an_unlisted_game_is_reached_only_by_its_code() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let [mut creator, mut friend] = [(); 2].map(|()| home.start(&format!("lobby {address}")));
    let missing = [friend.refusal("join 1"), friend.refusal("watch 1")];
    creator.say("create unlisted");
    let code = creator.expect("created")["code"].as_str().unwrap().to_uppercase();
    assert_eq!([friend.refusal("join 1"), friend.refusal("watch 1")], missing);
    friend.say(&format!("list\njoin {code}"));
    assert_eq!(friend.expect("games")["total"], 0);
    assert_eq!(friend.expect("started")["you"], 2);
}
