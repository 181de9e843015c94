//! Options, reports and exit statuses.

use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use libtest_mimic::Trial;
use quick_xml::events::Event;

use crate::harness::{Bench, assert_prints, kit, tests};
use crate::specimen::Fault;

const BOX: &str = "--filter rules/player-closes-box/server/whole";

pub fn tests() -> Vec<Trial> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut tests = tests![
        a_failure_is_explained_and_its_command_reruns_it,
        strict_makes_a_warning_fail,
        fail_fast_stops_at_the_first_failure,
        known_failures_are_excused_until_they_pass,
        reports_are_written_and_keep_names_as_text,
        a_random_failure_is_shrunk_to_a_case_that_fails_too,
        the_origin_describes_the_program,
        a_run_that_skips_every_case_is_inconclusive,
        sending_every_click_breaks_no_must,
        what_keeps_the_kit_from_running_is_status_2,
        a_program_that_never_connects_is_given_up,
        list_shows_the_cases_of_a_clause,
    ];
    #[cfg(unix)]
    tests.extend(tests![a_hanging_program_is_stopped_with_its_children, an_interrupted_run_leaves_whole_reports]);
    tests
}

fn a_failure_is_explained_and_its_command_reruns_it() {
    let bench = Bench::new();
    let run = bench.run(BOX, Fault::NoExtraMove).code(1);
    assert_prints(
        &run,
        &[
            "clause      C4.3 MUST: A line that closes",
            "player plays b1b2",
            "expected    1–0 with Player 1 to move after b1b2",
            "actual      1–0 with Player 2 to move after b1b2",
            "peer sends      C 10 25  (a1a2)",
            "| 1 |",
        ],
    );
    let words = shlex::split(bench.results()[0]["rerun"].as_str().unwrap()).unwrap();
    let again = Command::new(&words[0]).args(&words[1..]).assert().code(1);
    assert_prints(&again, &["1 run of 1 case", "1 fail"]);
}

fn strict_makes_a_warning_fail() {
    let bench = Bench::new();
    bench.run("--filter fresh-x", Fault::RepeatsX).code(0);
    bench.run("--filter fresh-x --strict", Fault::RepeatsX).code(1);
}

fn fail_fast_stops_at_the_first_failure() {
    let bench = Bench::new();
    let run = bench.run("--filter rules/player-closes-box --fail-fast", Fault::NoExtraMove).code(1);
    assert_prints(&run, &["7 not run"]);
    assert_eq!(bench.verdicts(), ["fail"]);
}

fn known_failures_are_excused_until_they_pass() {
    let bench = Bench::new();
    let arguments = format!("{BOX} --known-failures known.txt");
    bench.write("known.txt", "# To do\r\nrules/player-closes-box  # no extra move yet\r\n");
    assert_prints(&bench.run(&arguments, Fault::NoExtraMove).code(0), &["1 known to fail"]);
    assert_prints(&bench.run(&arguments, Fault::None).code(1), &["1 passed unexpectedly"]);
    bench.write("known.txt", "rules/player-closes-box/client\n");
    bench.run(&arguments, Fault::NoExtraMove).code(1);
    bench.write("known.txt", "\nrules/player-closes\n");
    assert_prints(&bench.run(&arguments, Fault::None).code(2), &["known.txt:2: there is no case"]);
}

fn reports_are_written_and_keep_names_as_text() {
    let bench = Bench::new();
    let case = "case mine: <i>\nclauses C1.2\ndelivery whole\npeer greets \"<script>&\\x1B\"\nboth play a1b1";
    bench.write("mine.case", case);
    bench.run("--cases . --junit report.xml --html report.html", Fault::ClientMovesFirst).code(1);

    let html = bench.read("report.html");
    assert!(html.contains("&lt;script&gt;&amp;") && !html.contains("<script>") && !html.contains("<i>"));
    let xml = bench.read("report.xml");
    assert!(xml.contains(r#"tests="2" failures="2" errors="0""#) && !xml.contains('\x1b'), "{xml}");
    let mut reader = quick_xml::Reader::from_str(&xml);
    while reader.read_event().unwrap() != Event::Eof {}
}

fn a_random_failure_is_shrunk_to_a_case_that_fails_too() {
    let bench = Bench::new();
    bench.run("--filter random/ --games 1 --seed 4 --role server --timeout-multiplier 10", Fault::NoExtraMove).code(1);
    let shrunk = bench.results()[0]["finding"]["shrunk"].as_str().unwrap().to_owned();
    let moves = shrunk.lines().filter(|line| line.contains("plays") || line.contains("clicks")).count();
    assert_eq!(moves, 4, "the four sides of one box:\n{shrunk}");
    bench.write("shrunk.case", &shrunk);
    bench.run("--cases .", Fault::NoExtraMove).code(1);
    bench.run("--cases .", Fault::None).code(0);
}

fn the_origin_describes_the_program() {
    let bench = Bench::new();
    let run = bench.run("--filter sends-inner-lines/server/whole", Fault::StartsAtFifty).code(1);
    assert_prints(&run, &["it would be right with --origin 50"]);
    bench.run("--filter clicks/ --delivery whole --strict --origin 50", Fault::StartsAtFifty).code(0);
}

fn a_run_that_skips_every_case_is_inconclusive() {
    let bench = Bench::new();
    bench.run("--filter sends-borders/server/whole --size 3x3 --junit junit.xml", Fault::None).code(3);
    assert_eq!(bench.verdicts(), ["skipped"]);
    assert!(bench.read("junit.xml").contains("<error message=\"Too little could be checked"));
}

fn sending_every_click_breaks_no_must() {
    Bench::new().run("--filter rules/ --delivery whole", Fault::SendsEveryClick).code(0);
}

fn what_keeps_the_kit_from_running_is_status_2() {
    let bench = Bench::new();
    bench.write("bad.case", "case bad: Bad\nclauses C1.1\npeer sings\n");
    bench.write("bad.toml", "window = 'x'\nport = 'many'\n");
    for (arguments, message) in [
        ("run", "name the program after `--`"),
        ("run -- ./no-such-program", "cannot start `./no-such-program`"),
        ("run --filter no-such-case -- x", "no case matches"),
        ("run --cases . -- x", "bad.case:3: `peer sings` is not a step"),
        ("run --profile bad.toml -- x", "bad.toml:2: invalid type"),
        ("run --html no/such/folder.html -- x", "cannot write no/such/folder.html"),
        ("run --manual --filter sends-name", "--manual needs a person"),
    ] {
        assert_prints(&kit(bench.path(), arguments).assert().code(2), &[message]);
    }
}

fn a_program_that_never_connects_is_given_up() {
    let run = Bench::new().run("--timeout-multiplier 0.01", Fault::Hangs).code(1);
    assert_prints(&run, &["8 runs of 1 case", "8 fail"]);
}

fn list_shows_the_cases_of_a_clause() {
    let run = kit(Bench::new().path(), "list --clause C3.7").assert().success();
    run.stdout("clicks/spacing  C3.7            Consecutive moves are sent 50 ms apart\n");
}

/// The child inherits a copy of this test's pipe, which ends only when no process holds it.
#[cfg(unix)]
fn a_hanging_program_is_stopped_with_its_children() {
    let bench = Bench::new();
    let kit = kit(bench.path(), "run --filter console/starts/server --timeout-multiplier 0.1 --");
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"exec "$@" 3>&1"#, "sh"]).arg(kit.get_program()).args(kit.get_args());
    shell.args(["sh", "-c", "(sleep 60; echo survivor >&3) & wait"]);
    let run = shell.assert().code(1);
    assert_prints(&run, &["nothing within 3.0s"]);
    assert!(!String::from_utf8_lossy(&run.get_output().stdout).contains("\nsurvivor"));
}

/// The program under test is what stops the kit.
#[cfg(unix)]
fn an_interrupted_run_leaves_whole_reports() {
    let bench = Bench::new();
    let mut kit = kit(bench.path(), "run --jobs 1 --junit junit.xml --json report.json --");
    kit.args(["sh", "-c", "kill -TERM $PPID; read never"]).assert().code(2);
    assert!(bench.read("junit.xml").contains("<error message=\"The run was interrupted."));
    assert_eq!(bench.results().len(), 0);
}
