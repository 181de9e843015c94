//! The app must meet every MUST and every SHOULD of the specification.

use clap::Parser;
use netdot_conformance::{Cli, Status};

#[test]
fn the_app_passes_the_classic_suite_strictly() {
    let app = env!("CARGO_BIN_EXE_netdot");
    let kit = Cli::parse_from(["netdot-conformance", "run", "--suite", "classic", "--strict", "--", app]);
    assert_eq!(kit.execute(), Status::Success);
}
