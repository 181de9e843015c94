//! The server as `nc` and an operator meet it.

use std::io::Write;

use crate::support::{Home, Peer};

fn seated_pair(address: &str) -> [Peer; 2] {
    let [mut black, mut white] = [Peer::connect(address), Peer::connect(address)];
    black.send("create");
    white.send(&black.expect("created").replace("created", "join"));
    [black, white]
}

#[test]
fn only_the_mover_sees_the_legal_squares() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let [mut black, mut white] = seated_pair(&address);
    assert!(black.lines_through("status 1").contains(&"board  4 . . P O X . . .".into()));
    assert!(white.lines_through("status 1").contains(&"board  4 . . . O X . . .".into()));
    black.send("f5");
    assert_eq!(white.lines_through("status")[..1], ["moved 1 f5"]);
}

#[test]
fn a_client_that_misbehaves_is_dropped_and_harms_no_game() {
    let home = Home::new();
    let (_server, address) = home.listen("serve --max-unsent 1000 --max-rate 1000000");
    let [mut black, mut white] = seated_pair(&address);
    white.expect("status");

    let mut rambler = Peer::connect(&address);
    rambler.write(&[b'x'; 5000]);
    assert_eq!(rambler.rest()[1..], ["error too-long A line is at most 4096 bytes."]);
    let deaf = Peer::connect(&address);
    let flood = "help\n".repeat(1000);
    assert!((0..100_000).any(|_| deaf.stream().write_all(flood.as_bytes()).is_err()));

    black.send("move f5");
    white.expect("moved 1 f5");
}

#[test]
fn a_flood_is_slowed_but_answered_in_full() {
    let home = Home::new();
    let (_server, address) = home.listen("serve --max-rate 200");
    let mut client = Peer::connect(&address);
    client.send(&("list\n".repeat(900) + "close"));
    assert_eq!(client.rest().iter().filter(|line| *line == "games 0 of 0").count(), 900);
}

#[test]
fn a_half_closed_client_still_gets_its_answers() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let mut client = Peer::connect(&address);
    client.send("create");
    client.stream().shutdown(std::net::Shutdown::Write).unwrap();
    assert_eq!(client.rest().last().unwrap(), "status 0 waiting score 2 2");
}

#[cfg(unix)]
#[test]
fn out_of_descriptors_it_tells_callers_so_and_plays_on() {
    let home = Home::new();
    let (_server, address) = home.serve_after("ulimit -n 40");
    let [mut black, mut white] = seated_pair(&address);
    white.expect("status");
    let crowd: Vec<Peer> = (0..60).map(|_| Peer::connect(&address)).collect();
    Peer::connect(&address).expect("error limit");
    black.send("f5");
    white.expect("moved 1 f5");
    drop(crowd);
    let deadline = std::time::Instant::now() + crate::support::PATIENCE;
    while Peer::connect(&address).expect("").starts_with("error limit") {
        assert!(std::time::Instant::now() < deadline, "the descriptors never came back");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_stops_it_cleanly_and_the_log_holds_no_secret() {
    for signal in ["INT", "TERM"] {
        let home = Home::new();
        let (mut server, address) = home.listen("serve");
        let [_black, mut white] = seated_pair(&address);
        let token = white.expect("seat 2").split_off(7);
        server.signal(signal);
        let (status, log) = server.wait();
        assert_eq!(status, Some(0));
        assert!(log.contains("started game=1") && log.contains("stopped") && !log.contains(&token), "{log}");
    }
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hangup_does_not_stop_it() {
    let home = Home::new();
    let (server, address) = home.serve_after("trap '' HUP");
    server.signal("HUP");
    let ([mut black, _white], _) = Peer::seated(&address, "");
    assert_eq!(black.play("f5".parse().unwrap()).as_deref(), Some("moved 1 f5"));
}

#[cfg(unix)]
#[test]
fn a_server_that_was_stopped_charges_nobody_the_time() {
    let home = Home::new();
    let (server, address) = home.listen("serve");
    let ([mut black, _white], _) = Peer::seated(&address, "3s+0");
    server.signal("STOP");
    // The stop must outlast the clock.
    black.stream().set_read_timeout(Some(std::time::Duration::from_secs(4))).unwrap();
    assert!(black.stream().peek(&mut [0]).is_err());
    black.stream().set_read_timeout(Some(crate::support::PATIENCE)).unwrap();
    black.send("f5");
    server.signal("CONT");
    let answer = black.lines_through("moved");
    assert!(answer.iter().all(|line| !line.contains("over")), "{answer:?}");
}

#[test]
fn a_browser_is_closed_unheard_with_or_without_tls() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    for opening in [&b"POST / HTTP/1.1\r\nHost: a\r\n\r\ncreate\n"[..], b"\x16\x03\x01\x02\x00\x01"] {
        let mut browser = Peer::connect(&address);
        browser.write(opening);
        assert_eq!(browser.rest()[1..], ["error unknown-command This port speaks NetDot, not HTTP or TLS."]);
    }
}
