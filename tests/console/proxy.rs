//! The page behind a reverse proxy.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, TcpStream};
use std::thread;

use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

use crate::https::{expect, serve};
use crate::support::{Home, PATIENCE, Peer};

const PUBLIC: &str = "--url https://dots.test/play --max-per-address 1";

/// A proxy for one connection, which it says is from `client`. Returns its address.
fn proxy(web_port: u16, client: &'static str) -> String {
    let (listener, address) = Peer::listener();
    thread::spawn(move || -> io::Result<()> {
        let (mut outer, mut inner) = (listener.accept()?.0, TcpStream::connect(("127.0.0.1", web_port))?);
        let mut request = BufReader::new(outer.try_clone()?);
        for line in (&mut request).lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
            write!(inner, "{line}\r\n")?;
        }
        write!(inner, "X-Forwarded-For: {client}\r\n\r\n")?;
        let mut answer = inner.try_clone()?;
        thread::spawn(move || io::copy(&mut answer, &mut outer).and_then(|_| outer.shutdown(Shutdown::Write)));
        io::copy(&mut request, &mut inner).and_then(|_| inner.shutdown(Shutdown::Write))
    });
    address
}

/// Opens a WebSocket with this header of the client's own.
fn visit(address: &str, (name, value): (&'static str, &str)) -> WebSocket<TcpStream> {
    let mut request = format!("ws://{address}/ws").into_client_request().unwrap();
    request.headers_mut().insert(name, value.parse().unwrap());
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    tungstenite::client(request, stream).unwrap().0
}

fn assert_served(socket: &mut WebSocket<TcpStream>) {
    socket.send("list".into()).unwrap();
    expect(socket, "games 0");
}

#[test]
fn limits_apply_to_the_proxys_client_whatever_that_client_claims() {
    let home = Home::new();
    let (server, port) = serve(&home, PUBLIC);
    assert!(server.seen[0]["invite"].as_str().unwrap().starts_with("https://dots.test/play/#k="));
    let origin = ("origin", "https://dots.test");
    let mut first = visit(&proxy(port, "192.0.2.1"), origin);
    assert_served(&mut first);
    expect(&mut visit(&proxy(port, "192.0.2.1"), origin), "error limit");
    expect(&mut visit(&proxy(port, "192.0.2.1"), ("x-forwarded-for", "192.0.2.9")), "error limit");
    assert_served(&mut visit(&proxy(port, "192.0.2.2"), origin));
}

#[test]
fn a_server_with_no_proxy_ignores_a_forwarded_address() {
    let home = Home::new();
    let (_server, port) = serve(&home, "--max-per-address 1");
    // This machine is under no limit, and the address that it claims would be.
    let mut visitors = [(); 2].map(|()| visit(&format!("127.0.0.1:{port}"), ("x-forwarded-for", "192.0.2.1")));
    visitors.iter_mut().for_each(assert_served);
}
