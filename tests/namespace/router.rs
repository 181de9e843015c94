//! `host --internet` behind a mock router, and callers from beyond it.

use std::io::ErrorKind;
use std::net::TcpListener;

use tungstenite::client::IntoClientRequest;

use crate::gateway::{Gateway, Mood, Protocol};
use crate::home_network::{HOST, HomeNetwork, OUTSIDE, STRANGER};
use crate::isolated;
use crate::support::{Home, Peer, Process, TIE, play_out};

const HOSTING: &str = "host --size 2x2 --port 1234 --internet";

/// Makes each of these a test for each protocol.
macro_rules! by_each_protocol {
    ($($test:ident),*) => {
        by_each_protocol!(@ pcp Pcp $($test)*);
        by_each_protocol!(@ nat_pmp NatPmp $($test)*);
        by_each_protocol!(@ upnp Upnp $($test)*);
    };
    (@ $module:ident $protocol:ident $($test:ident)*) => {
        mod $module {
            $(#[test]
            #[ignore = "needs root"]
            fn $test() {
                super::behind(super::Protocol::$protocol, super::$test);
            })*
        }
    };
}

by_each_protocol!(
    mappings_are_renewed_and_follow_a_new_address,
    mappings_go_when_switched_off_and_at_a_signal,
    taken_ports_give_way_to_others,
    a_refusal_is_reported,
    carrier_nat_is_reported_and_leaves_no_mapping,
    rubbish_from_the_router_is_a_failure
);

fn behind(protocol: Protocol, test: impl FnOnce(&HomeNetwork, &Gateway)) {
    isolated(|| {
        let network = HomeNetwork::new();
        test(&network, &Gateway::start(protocol));
    });
}

/// The next link, which must be one for the internet or not.
fn link(host: &mut Process, is_internet: bool) -> String {
    let listening = host.expect("listening");
    assert_eq!(listening["internet"], is_internet, "{listening}");
    listening["invite"].as_str().unwrap().into()
}

/// Checks that the host says why it is not reachable, and what else to do.
fn expect_failure(host: &mut Process, cause: &str) {
    assert!(link(host, false).starts_with(&format!("http://{HOST}:1235/#")));
    let notice = host.expect("notice")["text"].to_string();
    assert!(notice.contains(cause) && notice.contains("unlisted game"), "{notice}");
}

fn mappings_are_renewed_and_follow_a_new_address(network: &HomeNetwork, gateway: &Gateway) {
    let mut host = network.start(HOSTING);
    let first = link(&mut host, true);
    assert!(first.starts_with("http://203.0.113.1:1235/#") && first.ends_with("&p=1234"), "{first}");
    gateway.state().address = OUTSIDE[1];
    assert_eq!(link(&mut host, true), first.replace(OUTSIDE[0], OUTSIDE[1]));
    let state = gateway.state();
    assert_eq!(state.mappings.keys().collect::<Vec<_>>(), [&1234, &1235]);
    assert!(state.mappings.values().all(|entry| entry.asked_seconds == 120), "{state:?}");
    assert!(state.mappings[&1235].renewals > 0, "{state:?}");
}

fn mappings_go_when_switched_off_and_at_a_signal(network: &HomeNetwork, gateway: &Gateway) {
    let mut host = network.start(HOSTING);
    link(&mut host, true);
    host.say("internet off");
    link(&mut host, false);
    assert!(gateway.state().mappings.is_empty());

    host.say("internet on");
    link(&mut host, true);
    assert_eq!(gateway.state().mappings.len(), 2);
    host.signal("TERM");
    host.expect_closed("quit");
    assert!(gateway.state().mappings.is_empty());
}

fn taken_ports_give_way_to_others(network: &HomeNetwork, gateway: &Gateway) {
    gateway.state().taken = vec![1234, 1235];
    let mut host = network.start(HOSTING);
    let link = link(&mut host, true);
    let [game, web] = [1234, 1235].map(|inside| gateway.state().mappings[&inside].outside);
    assert!(game != 1234 && link.contains(&format!(":{web}/#")) && link.ends_with(&format!("&p={game}")), "{link}");
    host.say("quit");
    host.expect_closed("quit");
    assert!(gateway.state().mappings.is_empty());
}

fn a_refusal_is_reported(network: &HomeNetwork, gateway: &Gateway) {
    gateway.state().mood = Mood::Refusing;
    expect_failure(&mut network.start(HOSTING), "refused");
}

fn carrier_nat_is_reported_and_leaves_no_mapping(network: &HomeNetwork, gateway: &Gateway) {
    for address in ["100.72.0.9", "10.0.0.9", "0.0.0.0"] {
        gateway.state().address = address;
        expect_failure(&mut network.start(HOSTING), "behind carrier NAT");
        assert!(gateway.state().mappings.is_empty());
    }
}

fn rubbish_from_the_router_is_a_failure(network: &HomeNetwork, gateway: &Gateway) {
    gateway.state().mood = Mood::Babbling;
    expect_failure(&mut network.start(HOSTING), "router");
}

#[test]
#[ignore = "needs root"]
fn with_no_router_the_host_says_so() {
    isolated(|| {
        let network = HomeNetwork::new();
        expect_failure(&mut network.start(HOSTING), "No router answered");
        network.ip("route del default");
        expect_failure(&mut network.start(HOSTING), "No router answered");
    });
}

#[test]
#[ignore = "needs root"]
fn only_a_bind_to_the_routers_network_asks_it() {
    behind(Protocol::Pcp, |network, gateway| {
        gateway.also(Protocol::Upnp);
        network.start(&format!("{HOSTING} --bind 127.0.0.1")).expect_notice("No router answered");
        assert_eq!(gateway.state().requests, 0);
        link(&mut network.start(&format!("{HOSTING} --bind {HOST}")), true);
    });
}

#[test]
#[ignore = "needs root"]
fn a_lost_mapping_is_reported_and_comes_back_with_the_router() {
    behind(Protocol::Pcp, |network, gateway| {
        let mut host = network.start(HOSTING);
        let first = link(&mut host, true);
        gateway.state().mood = Mood::Silent;
        expect_failure(&mut host, "No router answered");
        gateway.state().mappings.clear();
        gateway.state().mood = Mood::Willing;
        assert_eq!(link(&mut host, true), first);
        assert_eq!(gateway.state().mappings.len(), 2);
    });
}

#[test]
#[ignore = "needs root"]
fn a_permanent_mapping_is_not_called_off_until_the_router_has_removed_it() {
    behind(Protocol::Upnp, |network, gateway| {
        gateway.state().mood = Mood::Permanent;
        let mut host = network.start(HOSTING);
        link(&mut host, true);
        assert_eq!(gateway.state().mappings[&1234].asked_seconds, 0);

        gateway.state().mood = Mood::Silent;
        let before = gateway.state().requests;
        host.say("internet off");
        gateway.wait_until(|state| state.requests >= before + 2);
        gateway.state().mood = Mood::Willing;
        link(&mut host, false);
        assert!(gateway.state().mappings.is_empty());
    });
}

#[test]
#[ignore = "needs root"]
fn a_silent_router_does_not_keep_the_program_from_ending() {
    behind(Protocol::Upnp, |network, gateway| {
        let mut host = network.start(HOSTING);
        link(&mut host, true);
        gateway.state().mood = Mood::Silent;
        host.signal("INT");
        host.expect_closed("quit");
    });
}

#[test]
#[ignore = "needs root"]
fn a_router_cannot_send_the_host_to_another_machine() {
    behind(Protocol::Upnp, |network, gateway| {
        let elsewhere = TcpListener::bind((STRANGER, 5000)).unwrap();
        elsewhere.set_nonblocking(true).unwrap();
        gateway.state().mood = Mood::Misleading;
        expect_failure(&mut network.start(HOSTING), "No router answered");
        assert_eq!(elsewhere.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    });
}

#[test]
#[ignore = "needs root"]
fn an_outside_caller_needs_the_links_secret() {
    behind(Protocol::Pcp, |network, gateway| {
        let (mut host, abroad) = (network.start(HOSTING), Home::new());
        let link = link(&mut host, true);
        gateway.forward();
        let expect_refusal = || {
            let said = abroad.start(&format!("join {}:1234", OUTSIDE[0])).expect_closed("error");
            assert!(said.contains("Ask for that link"), "{said}");
        };
        // Some routers pass callers on under their own address.
        expect_refusal();
        network.call_as_a_stranger();
        expect_refusal();

        let mut players = [host, abroad.start(&format!("join {link}"))];
        assert_eq!(players[1].expect("started")["security"], "verified");
        players.iter_mut().for_each(|player| drop(player.expect("state")));
        play_out(&mut players, TIE);
    });
}

#[test]
#[ignore = "needs root"]
fn only_the_named_proxy_may_speak_for_other_addresses() {
    isolated(|| {
        let network = HomeNetwork::new();
        network.call_as_a_stranger();
        for (proxy, answer) in [(STRANGER, "games 0"), (OUTSIDE[0], "error limit")] {
            let mut server =
                network.start(&format!("serve --max-per-address 1 --url https://dots.test --proxy {proxy}"));
            server.expect("listening");
            let mut first = Peer::connect(&format!("{HOST}:3030"));
            first.expect("NetDot/1");
            let mut request = format!("ws://{HOST}:3031/ws").into_client_request().unwrap();
            request.headers_mut().insert("x-forwarded-for", "192.0.2.1".parse().unwrap());
            let (mut second, _) = tungstenite::connect(request).unwrap();
            // One that is over the limit may be closed by now.
            let _ = second.send("list".into());
            let mut messages = std::iter::from_fn(|| second.read().ok());
            assert!(messages.any(|message| message.to_string().contains(answer)), "{proxy}");
        }
    });
}
