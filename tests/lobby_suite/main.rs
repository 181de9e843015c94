//! The kit's lobby suite: the server must pass it, and the suite must catch a server that goes wrong.

mod planted;
mod proxy;
#[path = "../support/mod.rs"]
mod support;

use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Parser;
use netdot_conformance::{Cli, Exit};
use proxy::{Proxy, Tamper};
use serde_json::Value;
use support::{Home, Peer};

const APP: &str = env!("CARGO_BIN_EXE_netdot");

/// Runs the suite with `--strict`, and returns its status and the results in its report.
fn run(options: &str, command: &[&str]) -> (Exit, Vec<Value>) {
    let report = tempfile::NamedTempFile::new().unwrap();
    let start = "netdot-conformance run --suite lobby --strict --quiet --json".split(' ');
    let arguments = start.chain(report.path().to_str()).chain(options.split_whitespace());
    let status = Cli::parse_from(arguments.chain(["--"]).chain(command.iter().copied())).execute();
    let mut report: Value = serde_json::from_reader(&report).unwrap();
    (status, serde_json::from_value(report["results"].take()).unwrap())
}

/// Checks that nothing went wrong, and returns the cases that were skipped though they have steps.
#[track_caller]
fn skipped((status, results): (Exit, Vec<Value>)) -> Vec<String> {
    let others: Vec<_> = results.into_iter().filter(|result| result["verdict"] != "pass").collect();
    let (skipped, wrong): (Vec<_>, Vec<_>) = others.into_iter().partition(|result| result["verdict"] == "skipped");
    assert_eq!(status, Exit::Success, "{:#}", Value::from(wrong));
    let cases = skipped.iter().map(|result| result["case"].as_str().unwrap().to_owned());
    cases.filter(|case| !case.starts_with("untested/")).collect()
}

/// Sends `requests` on a new connection, and reads up to the first line that starts with `until`.
fn visit(address: &str, requests: &str, until: &str) -> (Peer, String) {
    let mut peer = Peer::connect(address);
    peer.send(requests);
    let line = peer.expect(until);
    (peer, line)
}

#[test]
fn the_server_passes_every_case_strictly() {
    assert_eq!(skipped(run("", &[APP])), [""; 0]);
}

#[test]
fn a_busy_server_passes_by_address_and_is_left_as_it_was() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let mut others = Vec::new();
    for game in 1..=130 {
        others.push(visit(&address, ["create", "create dots"][game % 2], "created"));
        others.extend((game % 5 == 0).then(|| visit(&address, &format!("join {game}"), "table")));
    }
    // Through the proxy, which shows that a planted fault is caught for itself.
    let proxy = Proxy::to(&address, Tamper::Nothing);
    let options = format!("--server {} --skip heartbeats --skip long-game --skip direct/", proxy.address);
    let waits = ["claim", "late-but-unclaimed", "waiting-game-expires", "deserted", "restart", "restart-clocks"];
    assert_eq!(skipped(run(&options, &[])), waits.map(|case| format!("resuming/{case}")));
    assert_eq!(visit(&address, "list", "games").1, "games 50 of 130");
}

#[test]
fn what_the_specification_leaves_open_fails_no_case() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let proxy = Proxy::to(
        &address,
        Tamper::Report(|line| match line.split_once(' ') {
            Some(("status" | "moved" | "table" | "away" | "games" | "seat", _)) => line.replace('\n', " later 7\r\n"),
            Some(("error", rest)) => format!("rating 1500\nerror {} No.\n", rest.split(' ').next().unwrap()),
            Some(("moves", moves)) => moves.split_whitespace().map(|one| format!("moves {one}\n")).collect(),
            Some(("board", _)) => line.replace('\n', "  \n"),
            _ => line.into(),
        }),
    );
    let options = format!("--server {} --skip limits/ --skip long-game", proxy.address);
    assert!(
        skipped(run(&options, &[])).iter().all(|case| case.starts_with("resuming/") || case.starts_with("direct/"))
    );
}

#[test]
fn a_stranger_who_takes_the_seat_fails_no_case() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    for (intrusions, verdict) in [(1, "pass"), (usize::MAX, "skipped")] {
        let (server, count) = (address.clone(), AtomicUsize::new(0));
        let intrude = move |line: &str| {
            let id = line.strip_prefix("created ").filter(|_| count.fetch_add(1, Ordering::Relaxed) < intrusions);
            id.into_iter().for_each(|id| drop(visit(&server, &format!("name Stranger\njoin {id}"), "table")));
            line.to_owned()
        };
        let proxy = Proxy::rewriting(&address, str::to_owned, intrude);
        let (_, results) = run(&format!("--server {} --filter list/open-then-playing", proxy.address), &[]);
        assert_eq!(results[0]["verdict"], verdict, "{:#}", results[0]);
    }
}

#[test]
fn a_server_that_is_full_or_gone_is_not_judged() {
    let home = Home::new();
    let (mut server, address) = home.listen("serve --max-connections 1");
    let verdict = || {
        let (status, results) = run(&format!("--server {address} --filter lines/greeting"), &[]);
        assert_eq!(status, Exit::CouldNotRun);
        results[0]["reason"].as_str().unwrap().to_owned()
    };
    assert!(verdict().contains("at a limit"));
    server.kill();
    assert!(verdict().contains("cannot connect"));
}
