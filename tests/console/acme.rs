//! Certificates from Pebble, the test authority of Let's Encrypt, on loopback. With Debian's package `pebble`:
//!
//! `cargo test --no-default-features --test console acme -- --ignored`
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::json;

use crate::https::{NAME, connect, game_address, get, serve};
use crate::support::{Home, Peer};

/// Killed when dropped.
struct Daemon(Child);

impl Daemon {
    /// Returns once it has printed `ready`.
    fn start(command: &mut Command, ready: &str) -> Daemon {
        let mut daemon = Daemon(command.stdout(Stdio::piped()).spawn().expect("the package pebble is installed"));
        let mut lines = BufReader::new(daemon.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        assert!(lines.any(|line| line.contains(ready)), "{command:?} has stopped");
        std::thread::spawn(move || lines.count());
        daemon
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An authority for which every name leads to this machine.
struct Pebble {
    folder: Home,
    own_root: CertificateDer<'static>,
    /// Of the directory, its management, the name server and that one's management.
    ports: [u16; 4],
}

impl Pebble {
    fn new() -> Pebble {
        let folder = Home::new();
        let rcgen::CertifiedKey { cert, signing_key } =
            rcgen::generate_simple_self_signed([NAME.into(), "127.0.0.1".into()]).unwrap();
        std::fs::write(folder.path().join("cert.pem"), cert.pem()).unwrap();
        std::fs::write(folder.path().join("key.pem"), signing_key.serialize_pem()).unwrap();
        let ports = [(); 4].map(|()| Peer::listener().0).map(|listener| listener.local_addr().unwrap().port());
        Pebble { folder, own_root: cert.into(), ports }
    }

    fn options(&self) -> String {
        let (port, root) = (self.ports[0], self.folder.path().join("cert.pem"));
        format!("--domain {NAME} --acme-directory https://127.0.0.1:{port}/dir --acme-root {}", root.display())
    }

    /// It checks a name by calling `web_port`.
    fn start(&self, web_port: u16, life_in_seconds: u32) -> [Daemon; 2] {
        let [directory, management, dns, dns_management] = self.ports.map(|port| format!("127.0.0.1:{port}"));
        let config = json!({"pebble": {
            "listenAddress": directory, "managementListenAddress": management, "tlsPort": web_port,
            "certificate": "cert.pem", "privateKey": "key.pem", "certificateValidityPeriod": life_in_seconds,
        }});
        std::fs::write(self.folder.path().join("pebble.json"), config.to_string()).unwrap();
        let mut names = Command::new("pebble-challtestsrv");
        names.args(["-dns01", &dns, "-management", &dns_management]);
        names.args(["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6="]);
        let mut pebble = Command::new("pebble");
        pebble.args(["-config", "pebble.json", "-dnsserver", &dns]).current_dir(self.folder.path());
        pebble.env("PEBBLE_VA_NOSLEEP", "1").env("PEBBLE_WFE_NONCEREJECT", "0");
        [Daemon::start(&mut names, "Starting management"), Daemon::start(&mut pebble, "ACME directory available")]
    }

    /// What its certificates lead to. Each start makes a new one.
    fn issuing_root(&self) -> CertificateDer<'static> {
        let pem = get(&mut connect(self.ports[1], &self.own_root), "/roots/0");
        CertificateDer::from_pem_slice(pem.as_bytes()).unwrap()
    }
}

fn served_certificate(port: u16, root: &CertificateDer<'static>) -> CertificateDer<'static> {
    let mut tls = connect(port, root);
    get(&mut tls, "/");
    tls.conn.peer_certificates().unwrap()[0].clone()
}

#[test]
fn games_go_on_while_the_authority_is_away() {
    let (home, pebble) = (Home::new(), Pebble::new());
    let (mut server, _) = serve(&home, &pebble.options());
    assert!(server.expect_log("next try in 5 s").contains("refused"));
    let mut player = Peer::connect(&game_address(&server));
    player.send("create");
    player.expect("created");
}

#[test]
#[ignore = "needs pebble"]
fn a_certificate_is_issued_renewed_and_kept_for_the_next_start() {
    let (home, pebble) = (Home::new(), Pebble::new());
    let (mut server, port) = serve(&home, &format!("{} --acme-contact ann@dots.test", pebble.options()));
    let running = pebble.start(port, 12);
    server.expect_log("serving the new certificate");
    let root = pebble.issuing_root();
    let first = served_certificate(port, &root);
    server.expect_log("serving the new certificate");
    let second = served_certificate(port, &root);
    assert_ne!(first, second);

    drop((server, running));
    let (_server, port) = serve(&home, &pebble.options());
    assert_eq!(served_certificate(port, &root), second);
    let folder = format!("server/acme/127-0-0-1-{}-dir", pebble.ports[0]);
    let pinned = std::fs::read_to_string(home.path().join("server/key.pem")).unwrap();
    for file in ["account.key", "dots.test.pem"].map(|name| home.path().join(&folder).join(name)) {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert!(!std::fs::read_to_string(file).unwrap().contains(&pinned));
    }
}

#[test]
#[ignore = "needs pebble"]
fn the_log_says_why_the_authority_could_not_check_the_name() {
    let (home, pebble) = (Home::new(), Pebble::new());
    let closed_port = Peer::listener().0.local_addr().unwrap().port();
    let _running = pebble.start(closed_port, 3600);
    let (mut server, _) = serve(&home, &pebble.options());
    let line = server.expect_log("port 443 of that name");
    assert!(line.contains(&format!("127.0.0.1:{closed_port}")), "{line}");
}
