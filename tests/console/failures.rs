//! Each failure gets one sentence and the right exit status.

use crate::support::{Home, Peer};

#[test]
fn a_port_in_use_is_named() {
    let (home, (listener, _)) = (Home::new(), Peer::listener());
    let port = listener.local_addr().unwrap().port();
    let sentence = format!("Port {port} is already in use: close the program that has it, or choose another port.\n");
    assert_eq!(home.start(&format!("host --bind 127.0.0.1 --port {port}")).expect_closed("error"), sentence);
    home.once(&format!("serve --bind 127.0.0.1 --port {port}")).assert().code(1).stderr(sentence);
}

#[test]
fn a_refused_connection_fails_even_if_input_ends_first() {
    let home = Home::new();
    for command in ["join", "lobby"] {
        // Port 1 is reserved, so no other test can be listening on it.
        let mut client = home.start(&format!("{command} 127.0.0.1:1"));
        client.end_input();
        assert!(client.expect_closed("error").starts_with("127.0.0.1:1 refused the connection"));
    }
}

#[test]
fn an_unknown_host_is_named() {
    // An empty label is no valid name, so the resolver asks nobody.
    assert!(
        Home::new().start("join no..such").expect_closed("error").starts_with("The host name \"no..such\" is unknown")
    );
}

#[test]
fn the_wrong_kind_of_server_is_explained() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    assert!(home.start(&format!("join {address}")).expect_closed("error").contains("is a lobby server"));
    let (mut host, address) = home.listen("host");
    assert!(home.start(&format!("lobby {address}")).expect_closed("error").contains("is not a lobby server"));
    host.say("quit");
    host.expect_closed("quit");
    assert!(host.all_seen("started").is_empty());
}

#[test]
fn a_host_listens_again_at_once_after_a_kill() {
    let home = Home::new();
    let (mut host, address) = home.listen("host");
    let mut peer = Peer::connect(&address);
    peer.expect("Server");
    host.kill();
    let port = address.rsplit(':').next().unwrap();
    assert_eq!(
        home.start(&format!("host --bind 127.0.0.1 --port {port}")).expect("listening")["port"].to_string(),
        port
    );
}

#[test]
fn a_referee_that_breaks_the_rules_is_left() {
    let (home, (listener, address)) = (Home::new(), Peer::listener());
    let mut client = home.start(&format!("lobby {address}"));
    let mut server = Peer::accept(&listener);
    server.send("NetDot/1 lobby\nerror unknown-command Pardon?\ntable 1 othello 8x8\nmoves a1");
    assert!(client.expect_closed("error").contains("rules do not allow"));
}

#[test]
fn wrong_arguments_exit_with_2() {
    for arguments in [
        "local --size 21x1",
        "local --game othello --size 6x6",
        "local --vs 6",
        "host --game othello --classic",
        "host --pitch 3",
        "join den:0",
        "dance",
    ] {
        Home::new().once(&format!("{arguments} --json")).assert().code(2).stdout("");
    }
}
