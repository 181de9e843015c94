//! The kit's load, on the real server and on ones that get something wrong.

use std::net::TcpListener;
use std::time::{Duration, Instant};

use netdot_conformance::load::{Load, Shape};
use netdot_conformance::transport::{Route, Transport};

use crate::support::{Home, PATIENCE, Peer, Process};

fn shape(address: String, games: u32, followers: u16) -> Shape {
    Shape { address, route: Default::default(), games, followers, size: "2x2".parse().unwrap(), relay: false }
}

const TRANSPORTS: [Transport; 3] = [Transport::Tcp, Transport::Tls, Transport::WebSocket];

/// A server, and a load's shape that reaches it by its link.
fn serve(home: &Home, ports: &str, transport: Transport) -> (Process, Shape) {
    let mut server = home.start(&format!("serve --bind 127.0.0.1 {ports}"));
    let link = server.expect("listening")["invite"].as_str().unwrap().to_owned();
    (server, Shape { route: Route { transport, web_port: None }, ..shape(link, 40, 3) })
}

#[test]
fn the_server_plays_many_games_by_the_kits_rules_while_the_list_is_followed() {
    TRANSPORTS.into_iter().for_each(play_many_games);
}

fn play_many_games(transport: Transport) {
    let home = Home::new();
    let (_server, shape) = serve(&home, "--port 0", transport);
    let (mut load, mut finished, mut lists) = (Load::start(&shape).unwrap(), 0, 0);
    let start = Instant::now();
    while finished < 100 || lists < 6 {
        assert!(start.elapsed() < PATIENCE, "{finished} games, {lists} lists");
        let figures = load.play(Duration::from_millis(100), Duration::ZERO).unwrap();
        (finished, lists) = (finished + figures.finished, lists + figures.lists);
    }
    let paced = load.play(Duration::from_millis(100), Duration::from_millis(100)).unwrap();
    assert!((1..=40).contains(&paced.moves()), "{paced}");
}

/// Two ports from below those that the system gives out, so that no call takes one while the server is down.
fn lasting_ports() -> String {
    let is_free = |port: &u16| TcpListener::bind(("127.0.0.1", *port)).is_ok();
    let mut free = std::iter::repeat_with(|| fastrand::u16(20_000..30_000)).take(100).filter(is_free);
    format!("--port {} --web-port {}", free.next().unwrap(), free.next().unwrap())
}

#[test]
fn after_a_kill_every_client_comes_back_and_plays_on() {
    for transport in TRANSPORTS {
        let (home, ports) = (Home::new(), lasting_ports());
        let (mut server, shape) = serve(&home, &ports, transport);
        let mut load = Load::start(&shape).unwrap();
        load.outlast(|| {
            server.kill();
            server = home.start(&format!("serve --bind 127.0.0.1 {ports}"));
        })
        .unwrap();
        assert!(load.play(Duration::from_millis(100), Duration::ZERO).unwrap().moves() > 0);
    }
}

#[test]
fn a_server_that_forgets_its_games_or_its_key_ends_the_load() {
    for (transport, complaint) in [(Transport::Tcp, "bad-token"), (Transport::Tls, "another key")] {
        let (homes, ports) = ([Home::new(), Home::new()], lasting_ports());
        let (mut server, shape) = serve(&homes[0], &ports, transport);
        let outlasted = Load::start(&shape).unwrap().outlast(|| {
            server.kill();
            server = serve(&homes[1], &ports, transport).0;
        });
        let error = outlasted.unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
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
