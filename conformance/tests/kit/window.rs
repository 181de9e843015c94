//! Clicking a window, with no display: a stand-in for xdotool passes the gestures to the specimen.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use assert_cmd::assert::{Assert, OutputAssertExt};
use libtest_mimic::Trial;

use crate::harness::{Bench, assert_prints, kit, spare_address, tests};
use crate::specimen::Fault;

/// The window's first dot is at 20, 40. At each start an old window goes, and the new one gets its id.
const XDOTOOL: &str = r#"#!/bin/sh
case $1 in
  search) echo >> searches; [ $(($(wc -l < searches) % 3)) = 2 ] || echo 7 ;;
  windowraise) echo "click $(($7 - 20)) $(($8 - 40))" 1<> gestures ;;
  type) echo "$3" 1<> gestures ;;
esac
"#;
const PROGRAM: &str = r#"[ -p gestures ] || mkfifo gestures; exec 0<> gestures; exec "$@""#;

pub fn tests() -> Vec<Trial> {
    tests![
        a_right_program_passes,
        a_missing_extra_move_is_seen_on_the_wire,
        a_program_that_hides_the_rules_is_not_said_to_conform
    ]
}

fn a_right_program_passes() {
    let run = run("--filter sends-borders --filter player-closes-box --filter player-quits-in-turn", Fault::None);
    assert_prints(&run.code(0), &["3 pass"]);
}

fn a_missing_extra_move_is_seen_on_the_wire() {
    let run = run("--filter player-closes-box", Fault::NoExtraMove);
    assert_prints(&run.code(1), &["C4.3 MUST", "let its player draw e1f1"]);
}

fn a_program_that_hides_the_rules_is_not_said_to_conform() {
    let run = run("--filter sends-name --filter turns-alternate --filter no-second-move", Fault::SendsEveryClick);
    assert_prints(&run.code(3), &["1 pass", "2 skipped", "Too little could be checked"]);
}

fn run(filters: &str, fault: Fault) -> Assert {
    let bench = Bench::new();
    let address = spare_address();
    let controls = "first_dot = [20, 40]\nserver = []\nclient = []\nquit = [{ type = 'quit' }]";
    bench.write("profile.toml", &format!("window = 'Dots'\nport = {}\n{controls}", address.port()));
    bench.write("xdotool", XDOTOOL);
    fs::set_permissions(bench.path().join("xdotool"), Permissions::from_mode(0o755)).unwrap();
    kit(bench.path(), &format!("run --profile profile.toml --role client {filters} --"))
        .env("PATH", format!("{}:{}", bench.path().display(), std::env::var("PATH").unwrap()))
        .args(["sh", "-c", PROGRAM, "sh"])
        .args(fault.command())
        .args(["join", &address.to_string(), "--name", "Pat"])
        .assert()
}
