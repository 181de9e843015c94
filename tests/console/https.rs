//! The page over HTTPS, with the operator's own certificate.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use rcgen::{CertifiedKey, KeyPair};
use rustls::crypto::aws_lc_rs;
use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tungstenite::WebSocket;

use crate::support::{Home, PATIENCE, Peer, Process};

pub const NAME: &str = "dots.test";

pub type Tls = StreamOwned<ClientConnection, TcpStream>;

/// Writes `cert.pem` and `key.pem`, and returns what a client must trust.
fn write_certificate(folder: &Path, name: &str) -> CertificateDer<'static> {
    let CertifiedKey { cert, signing_key } = rcgen::generate_simple_self_signed([name.into()]).unwrap();
    std::fs::write(folder.join("cert.pem"), cert.pem()).unwrap();
    std::fs::write(folder.join("key.pem"), signing_key.serialize_pem()).unwrap();
    cert.into()
}

/// Calls this machine as `NAME`. The handshake comes with the first read or write.
pub fn connect(port: u16, root: &CertificateDer<'static>) -> Tls {
    let mut roots = RootCertStore::empty();
    roots.add(root.clone()).unwrap();
    let builder = ClientConfig::builder_with_provider(aws_lc_rs::default_provider().into());
    let config =
        builder.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots).with_no_client_auth();
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    StreamOwned::new(ClientConnection::new(config.into(), NAME.try_into().unwrap()).unwrap(), stream)
}

/// The body of an answer with status 200.
pub fn get(tls: &mut Tls, path: &str) -> String {
    write!(tls, "GET {path} HTTP/1.1\r\nHost: {NAME}\r\nConnection: close\r\n\r\n").unwrap();
    let mut answer = Vec::new();
    // The answer has a length, so its end need not be announced.
    let end = tls.read_to_end(&mut answer);
    let answer = String::from_utf8(answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer:?}, {end:?}");
    answer.split_once("\r\n\r\n").unwrap().1.into()
}

/// The next line that starts with `start`. The rest of its message is lost.
pub fn expect(socket: &mut WebSocket<impl Read + Write>, start: &str) -> String {
    loop {
        let message = socket.read().unwrap();
        if let Some(line) = message.to_text().unwrap().lines().find(|line| line.starts_with(start)) {
            return line.into();
        }
    }
}

/// Runs `serve` in the home folder, and returns the page's port too.
pub fn serve(home: &Home, options: &str) -> (Process, u16) {
    let mut command = home.command(&format!("serve --json --bind 127.0.0.1 --port 0 --web-port 0 {options}"));
    let mut server = Process::spawn(command.current_dir(home.path()));
    let port = server.expect("listening")["web"].as_u64().unwrap();
    (server, port as u16)
}

pub fn game_address(server: &Process) -> String {
    format!("127.0.0.1:{}", server.seen[0]["port"])
}

fn invite(server: &Process) -> &str {
    server.seen[0]["invite"].as_str().unwrap()
}

#[test]
fn the_page_is_served_only_over_https_at_the_certificates_name() {
    let home = Home::new();
    let root = write_certificate(home.path(), NAME);
    let (server, port) = serve(&home, "--cert cert.pem --key key.pem");
    assert!(invite(&server).starts_with(&format!("https://{NAME}:{port}/#k=")), "{}", invite(&server));
    assert!(get(&mut connect(port, &root), "/").to_lowercase().starts_with("<!doctype html>"));

    let mut plain = Peer::connect(&format!("127.0.0.1:{port}"));
    plain.write(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
    let mut answer = Vec::new();
    let _ = plain.stream().read_to_end(&mut answer);
    assert!(!answer.starts_with(b"HTTP"));
}

#[test]
fn a_websocket_over_https_plays_against_the_games_port() {
    let home = Home::new();
    let root = write_certificate(home.path(), NAME);
    let (server, port) = serve(&home, "--cert cert.pem --key key.pem");
    let (mut black, _) = tungstenite::client(format!("wss://{NAME}:{port}/ws"), connect(port, &root)).unwrap();
    let mut white = Peer::connect(&game_address(&server));
    white.send("create");
    black.send(white.expect("created").replace("created", "join").into()).unwrap();
    white.expect("status 1");
    white.send("f5");
    expect(&mut black, "moved 1 f5");
    black.send("f6".into()).unwrap();
    white.expect("moved 2 f6");
}

#[test]
fn changed_files_are_taken_up_and_broken_ones_are_not() {
    let home = Home::new();
    let first = write_certificate(home.path(), NAME);
    let (mut server, port) = serve(&home, "--cert cert.pem --key key.pem");
    std::fs::write(home.path().join("key.pem"), KeyPair::generate().unwrap().serialize_pem()).unwrap();
    server.expect_log("keeping the last certificate");
    get(&mut connect(port, &first), "/");

    let second = write_certificate(home.path(), NAME);
    server.expect_log("serving the changed certificate");
    get(&mut connect(port, &second), "/");
}

#[test]
fn files_from_windows_and_a_wildcard_serve_a_domain() {
    let home = Home::new();
    write_certificate(home.path(), "*.dots.test");
    for path in ["cert.pem", "key.pem"].map(|name| home.path().join(name)) {
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::write(path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    }
    let (server, port) = serve(&home, "--cert cert.pem --key key.pem --domain Play.Dots.Test.");
    assert!(invite(&server).starts_with(&format!("https://play.dots.test:{port}/#")), "{}", invite(&server));
}

#[test]
fn wrong_files_and_names_are_refused_with_the_cause() {
    let home = Home::new();
    write_certificate(home.path(), NAME);
    std::fs::write(home.path().join("other.pem"), KeyPair::generate().unwrap().serialize_pem()).unwrap();
    for (options, cause) in [
        ("--cert gone.pem --key key.pem", "Cannot read gone.pem"),
        ("--cert key.pem --key cert.pem", "swapped"),
        ("--cert key.pem --key key.pem", "holds no certificate"),
        ("--cert cert.pem --key cert.pem", "holds no private key"),
        ("--cert cert.pem --key other.pem", "does not belong"),
        ("--cert cert.pem", "--key"),
        ("--cert cert.pem --key key.pem --domain other.test", "is not for other.test"),
        ("--cert cert.pem --key key.pem --domain https://dots.test/", "only a host name"),
        ("--cert cert.pem --key key.pem --domain 192.0.2.7", "only a host name"),
        ("--domain dots.test --acme-directory http://127.0.0.1:9/", "https://"),
        ("--domain dots.test --acme-directory https://127.0.0.1:9/ --acme-root key.pem", "root certificate"),
    ] {
        let mut serve = home.once(&format!("serve --bind 127.0.0.1 --port 0 --web-port 0 {options}"));
        let output = serve.current_dir(home.path()).assert().failure().get_output().clone();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(cause), "{options}: {said}");
    }
}
