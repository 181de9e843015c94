//! The app must meet every MUST and every SHOULD of the specification.

use clap::Parser;
use netdot_conformance::{Cli, Exit};
use serde_json::Value;

#[test]
fn the_app_passes_the_classic_suite_strictly() {
    assert_eq!(run("classic"), (Exit::Success, Vec::new()));
}

#[test]
fn the_app_passes_the_client_suite_strictly() {
    assert_eq!(run("client"), (Exit::Success, Vec::new()));
}

/// The exit status, and the runs that did not pass, skipped ones too.
fn run(suite: &str) -> (Exit, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.json");
    let options = ["netdot-conformance", "run", "--suite", suite, "--strict", "--json", path.to_str().unwrap()];
    let exit = Cli::parse_from(options.into_iter().chain(["--", env!("CARGO_BIN_EXE_netdot")])).execute();
    let report: Value = std::fs::read_to_string(path).unwrap().parse().unwrap();
    let results = report["results"].as_array().unwrap();
    (exit, results.iter().filter(|run| run["verdict"] != "pass").map(|run| run["name"].clone()).collect())
}
