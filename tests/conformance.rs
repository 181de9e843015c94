//! The app must meet every MUST and every SHOULD of the specification.

use clap::Parser;
use netdot_conformance::{Cli, Status};
use serde_json::Value;

#[test]
fn the_app_passes_the_classic_suite_strictly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.json");
    let options = ["netdot-conformance", "run", "--suite", "classic", "--strict", "--json", path.to_str().unwrap()];
    let status = Cli::parse_from(options.into_iter().chain(["--", env!("CARGO_BIN_EXE_netdot")])).execute();
    assert_eq!(status, Status::Success);

    let report: Value = std::fs::read_to_string(path).unwrap().parse().unwrap();
    let results = report["results"].as_array().unwrap();
    let not_passed: Vec<_> = results.iter().filter(|run| run["verdict"] != "pass").map(|run| &run["name"]).collect();
    assert!(not_passed.is_empty(), "{not_passed:?}");
}
