//! The kit's load, on the real server and on ones that get something wrong.

use std::time::{Duration, Instant};

use netdot_conformance::load::{Load, Shape};

use crate::support::{Home, PATIENCE, Peer};

fn shape(address: String, games: u32, followers: u16) -> Shape {
    Shape { address, games, followers, size: "2x2".parse().unwrap(), relay: false }
}

#[test]
fn the_server_plays_many_games_by_the_kits_rules_while_the_list_is_followed() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let (mut load, mut finished, mut lists) = (Load::start(&shape(address, 40, 3)).unwrap(), 0, 0);
    let start = Instant::now();
    while finished < 100 || lists < 6 {
        assert!(start.elapsed() < PATIENCE, "{finished} games, {lists} lists");
        let figures = load.play(Duration::from_millis(100), Duration::ZERO).unwrap();
        (finished, lists) = (finished + figures.finished, lists + figures.lists);
    }
    let paced = load.play(Duration::from_millis(100), Duration::from_millis(100)).unwrap();
    assert!((1..=40).contains(&paced.moves()), "{paced}");
}

#[test]
fn a_wrong_answer_ends_the_load_and_is_quoted() {
    for (answer, complaint) in [
        ("moved 1 a1", "moved 1 a1"),
        ("moved 1 MOVE\nmoved 1 MOVE", "each move once"),
        ("moved 1 MOVE\nstatus 2 turn 2 score 3 2", "`turn 2 score 4 1`"),
        ("moved 1 MOVE\nstatus 2 turn 1 score 4 1", "`turn 2 score 4 1`"),
        ("error limit No.", "no error"),
    ] {
        let (listener, address) = Peer::listener();
        let server = std::thread::spawn(move || {
            let mut players = [Peer::accept(&listener), Peer::accept(&listener)];
            players[0].expect("create");
            players.iter_mut().for_each(|player| player.send("status 1 turn 1 score 2 2"));
            let mv = players[0].expect("move ")[5..7].to_owned();
            players[0].send(&answer.replace("MOVE", &mv));
            players
        });
        let played =
            Load::start(&shape(address, 1, 0)).and_then(|mut load| load.play(Duration::from_secs(60), Duration::ZERO));
        let error = played.unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
        server.join().unwrap();
    }
}
