//! Addresses, mDNS and routers on networks that a test lays out for itself. Each test runs again in a network namespace
//! of its own, which reaches nothing. They need root, util-linux and iproute2:
//!
//! `cargo test --no-default-features --test namespace -- --ignored`
#![cfg(target_os = "linux")]

mod gateway;
mod home_network;
mod router;
#[path = "../support/mod.rs"]
mod support;

use std::net::SocketAddr;
use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use netdot::nearby::{Announcement, Search};
use netdot::net::{Net, own_addresses};
use netdot::wire::Venue;
use netdot::wire::{Address, DialError, LinkEvent};

const PATIENCE: Duration = Duration::from_secs(60);
const INSIDE: &str = "NETDOT_TEST_NAMESPACE";

fn isolated(test: impl FnOnce()) {
    if std::env::var_os(INSIDE).is_some() {
        ip("link set lo up");
        return test();
    }
    let mut again = Command::new("unshare");
    again.arg("--net").arg(std::env::current_exe().unwrap()).env(INSIDE, "1");
    let output = again.args(["--ignored", "--exact", std::thread::current().name().unwrap()]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:#?}");
}

fn ip(arguments: &str) {
    assert!(Command::new("ip").args(arguments.split(' ')).status().unwrap().success(), "ip {arguments}");
}

/// A cable whose near end has only these addresses.
fn plug_in(addresses: &[&str]) {
    ip("link add near type veth peer name far");
    ["near", "far"].iter().for_each(|end| ip(&format!("link set {end} addrgenmode none up")));
    for address in addresses {
        ip(&format!("address add {address} dev near{}", if address.contains(':') { " nodad" } else { "" }));
    }
    wait_for_carrier();
}

/// The kernel reports it a moment after both ends are up.
fn wait_for_carrier() {
    let is_up = || {
        String::from_utf8_lossy(&Command::new("ip").args(["link", "show", "near"]).output().unwrap().stdout)
            .contains("state UP")
    };
    let deadline = Instant::now() + PATIENCE;
    while !is_up() {
        assert!(Instant::now() < deadline);
    }
}

fn listening() -> (Net, SocketAddr) {
    let mut net = Net::new(0).unwrap();
    let address = net.listen(None, 1234).unwrap();
    (net, address)
}

fn dial(address: Address) -> Result<(), DialError> {
    let mut net = Net::new(0).unwrap();
    net.dial(address, PATIENCE);
    loop {
        match net.next_event() {
            Some(LinkEvent::DialFailed(error)) => return Err(error),
            Some(_) => return Ok(()),
            None => net.wait(None).unwrap(),
        }
    }
}

/// Returns a function that waits until the list shows a lobby at an address that starts with its argument.
fn searching() -> impl Fn(&str) -> Address {
    let (sender, lists) = mpsc::channel();
    let search = Search::start(move |found| drop(sender.send(found))).unwrap();
    move |start| {
        let _alive = &search;
        let mut found = std::iter::repeat_with(|| lists.recv_timeout(PATIENCE).expect(start)).flatten();
        found.find(|found| found.address.to_string().starts_with(start)).unwrap().address
    }
}

#[test]
#[ignore = "needs root"]
fn link_local_addresses_are_offered_until_there_is_a_better_one() {
    isolated(|| {
        plug_in(&["fe80::7/64", "169.254.0.7/16"]);
        let (_net, address) = listening();
        let offered =
            || own_addresses(address).into_iter().map(|own| Address::from(own).to_string()).collect::<Vec<_>>();
        assert_eq!(offered(), ["169.254.0.7:1234", "[fe80::7]:1234"]);
        for typed in offered().into_iter().chain(["[fe80::7%near]:1234".into()]) {
            assert_eq!(dial(typed.parse().unwrap()), Ok(()));
        }
        assert!(Net::new(0).unwrap().listen("fe80::7".parse().ok(), 0).is_ok());
        ip("address add 10.77.0.1/24 dev near");
        assert_eq!(offered(), ["10.77.0.1:1234"]);
    });
}

#[test]
#[ignore = "needs root"]
fn a_game_on_a_link_local_network_is_found_and_can_be_dialled() {
    isolated(|| {
        plug_in(&["fe80::7/64"]);
        let (_net, address) = listening();
        let _announcement = Announcement::start(&Venue::Lobby, address).unwrap();
        assert_eq!(dial(searching()("[fe80::7%")), Ok(()));
    });
}

#[test]
#[ignore = "needs root"]
fn an_announcement_follows_a_change_of_address() {
    isolated(|| {
        plug_in(&["10.77.0.1/24"]);
        let (_net, address) = listening();
        let (_announcement, wait_for) = (Announcement::start(&Venue::Lobby, address).unwrap(), searching());
        wait_for("10.77.0.1:");
        ip("address del 10.77.0.1/24 dev near");
        ip("address add 10.77.0.9/24 dev near");
        assert_eq!(dial(wait_for("10.77.0.9:")), Ok(()));
    });
}

#[test]
#[ignore = "needs root"]
fn with_no_network_a_name_is_not_called_misspelt() {
    isolated(|| {
        let address: Address = "den.test:1234".parse().unwrap();
        assert_eq!(dial(address.clone()), Err(DialError::NoResolver(address)));
    });
}
