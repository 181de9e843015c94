//! The page's port, as a client that is no browser meets it.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::{Home, PATIENCE, Process};

fn page_of(referee: &Process) -> String {
    format!("127.0.0.1:{}", referee.seen[0]["web"])
}

fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// All that comes before the server closes.
fn ask(address: &str, request: &str) -> String {
    let (mut stream, mut answer) = (connect(address), Vec::new());
    let _ = stream.write_all(request.as_bytes());
    if let Err(error) = stream.read_to_end(&mut answer) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&answer).into()
}

fn socket(address: &str, host: &str, origin: &str) -> Option<WebSocket<TcpStream>> {
    let mut request = format!("ws://{host}/ws").into_client_request().unwrap();
    request.headers_mut().insert("origin", origin.parse().unwrap());
    tungstenite::client(request, connect(address)).ok().map(|(socket, _)| socket)
}

fn own_socket(address: &str) -> WebSocket<TcpStream> {
    socket(address, address, &format!("http://{address}")).unwrap()
}

fn expect(socket: &mut WebSocket<TcpStream>, start: &str) -> String {
    std::iter::repeat_with(|| socket.read().unwrap().to_string()).find(|line| line.starts_with(start)).unwrap()
}

#[test]
fn a_browser_looks_at_a_hosts_game_and_then_takes_the_seat_unencrypted() {
    let home = Home::new();
    let (mut host, _) = home.listen("host --name Ann --game dots --size 2x1");
    let mut browser = own_socket(&page_of(&host));
    assert_eq!(browser.read().unwrap(), Message::text("NetDot/1 host"));
    browser.send("peek".into()).unwrap();
    assert_eq!(browser.read().unwrap(), Message::text("game 1 dots 2x1 open Ann"));
    browser.send("name Max\nboard data\r\njoin".into()).unwrap();
    let started = host.expect("started");
    assert_eq!([&started["players"][1], &started["security"]], ["Max", "plain"]);
    host.say("a1b1");
    expect(&mut browser, "moved");
    assert_eq!(expect(&mut browser, "position"), "position 1*** *** ..");
}

#[test]
fn an_app_in_a_lobby_is_told_that_its_opponent_is_a_plain_browser() {
    let home = Home::new();
    let (server, address) = home.listen("serve");
    let mut ann = home.start(&format!("lobby {address}"));
    ann.say("create");
    ann.expect("created");
    let mut browser = own_socket(&page_of(&server));
    browser.send("name Max\njoin 1".into()).unwrap();
    ann.expect_notice("Max's connection is not encrypted");
}

#[test]
fn another_site_gets_no_socket_even_under_a_name_that_leads_here() {
    let home = Home::new();
    for command in ["host", "serve"] {
        let (referee, _) = home.listen(command);
        let address = page_of(&referee);
        let (rebound, local) =
            (address.replace("127.0.0.1", "evil.example"), address.replace("127.0.0.1", "localhost"));
        for origin in ["http://evil.example", "null", "http://127.0.0.1:1", &format!("https://{address}")] {
            assert!(socket(&address, &address, origin).is_none(), "{origin}");
        }
        assert!(socket(&address, &rebound, &format!("http://{rebound}")).is_none());
        assert!(socket(&address, &local, &format!("http://{local}")).is_some());
    }
}

#[test]
fn only_the_pages_own_files_are_served_and_only_to_a_modest_request() {
    let home = Home::new();
    let (server, _) = home.listen("serve");
    let address = page_of(&server);
    let head =
        |line: &str, more: &str| format!("{line} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n{more}\r\n");
    for (request, status) in [
        (head("GET /", ""), "200"),
        (head("GET /../Cargo.toml", ""), "404"),
        (head("GET /ws", ""), "400"),
        (head("POST /", "Content-Length: 9999999999\r\n"), "405"),
        (head("GET /", "Content-Length: 9999999999\r\n"), "413"),
        (head("GET /", &format!("Cookie: {}\r\n", "x".repeat(17_000))), "431"),
    ] {
        let answer = ask(&address, &request);
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{status}: {answer}");
    }
    assert!(ask(&address, &head("GET /", "")).contains("content-security-policy: default-src 'none'"));
    assert_eq!(ask(&address, "GET / HTTP/1.1\r\nHost: "), "", "a request that stalls is cut off");
}

#[test]
fn a_socket_falls_under_the_lobbys_limits() {
    let home = Home::new();
    let (server, _) = home.listen("serve --max-connections 1");
    let mut first = own_socket(&page_of(&server));
    expect(&mut first, "NetDot/1 lobby");
    expect(&mut own_socket(&page_of(&server)), "error limit");
    first.send("x".repeat(20_000).into()).unwrap();
    expect(&mut first, "error too-long");
    assert!(first.read().unwrap().is_close());
}

#[test]
fn the_page_is_beside_the_game_unless_that_is_taken_or_not_wanted() {
    let home = Home::new();
    let bind = |port: u16| TcpListener::bind(("127.0.0.1", port)).ok();
    let free_pair =
        |game: TcpListener| Some((game.local_addr().ok()?.port(), bind(game.local_addr().ok()?.port() + 1)?));
    for command in ["host", "serve"] {
        let (port, beside) = std::iter::repeat_with(|| bind(0).unwrap()).find_map(free_pair).unwrap();
        let start = |options: &str| home.start(&format!("{command} --bind 127.0.0.1 --port {port} {options}"));
        assert!(start("").expect("listening")["web"].as_u64().is_some_and(|web| web != u64::from(port) + 1));
        assert!(
            start(&format!("--web-port {}", port + 1))
                .wait()
                .1
                .contains(&format!("Port {} is already in use", port + 1))
        );
        drop(beside);
        assert_eq!(start("").expect("listening")["web"], port + 1);
        let without = start("--no-web").expect("listening");
        assert!(without["web"].is_null() && without["invite"].as_str().unwrap().starts_with("netdot://"));
    }
}
