//! Judging by the wire alone. The test is the person, and follows the kit's instructions.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use libtest_mimic::Trial;

use crate::harness::{Bench, kit, spare_address, tests};
use crate::specimen::Fault;

pub fn tests() -> Vec<Trial> {
    tests![
        a_right_program_passes_and_what_cannot_be_seen_is_skipped,
        a_move_out_of_turn_is_seen_on_the_wire,
        a_program_that_sends_every_click_is_not_judged_on_turns,
    ]
}

fn a_right_program_passes_and_what_cannot_be_seen_is_skipped() {
    let filters = "--filter player-closes-box --filter box-goes-to-closer --filter player-quits-in-turn";
    assert_eq!(verdicts(filters, Fault::None), ["pass", "skipped", "pass"]);
}

fn a_move_out_of_turn_is_seen_on_the_wire() {
    assert_eq!(verdicts("--filter no-second-move", Fault::PlayerMovesOutOfTurn), ["fail"]);
}

fn a_program_that_sends_every_click_is_not_judged_on_turns() {
    let filters = "--filter sends-inner-lines --filter no-second-move --filter sends-no-early-click";
    assert_eq!(verdicts(filters, Fault::SendsEveryClick), ["pass", "skipped", "warning"]);
}

fn verdicts(filters: &str, fault: Fault) -> Vec<String> {
    let bench = Bench::new();
    let address = spare_address().to_string();
    let arguments = format!("run --manual --listen {address} --role client --json report.json {filters}");
    let mut kit = kit(bench.path(), &arguments);
    let mut kit = kit.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut program, mut picture) = (None, String::new());
    for line in BufReader::new(kit.stderr.take().unwrap()).lines().map(Result::unwrap) {
        match line.split([' ', ',']).collect::<Vec<_>>()[..] {
            [">", "Start", ..] => program = Some(Program::join(&address, fault)),
            [">", "Close", ..] => program = None,
            [">", "Click", edge, ..] => program.as_mut().unwrap().click(edge, &std::mem::take(&mut picture)),
            [">", "Quit", ..] => program.as_mut().unwrap().type_line("quit"),
            _ => {
                picture += &line;
                continue;
            }
        }
        writeln!(kit.stdin.as_ref().unwrap()).unwrap();
    }
    kit.wait().unwrap();
    bench.verdicts()
}

struct Program {
    child: Child,
    events: Lines<BufReader<ChildStdout>>,
    /// How many lines its board shows, once the game has begun.
    drawn: Option<usize>,
}

impl Program {
    fn join(address: &str, fault: Fault) -> Self {
        let [program, arguments @ ..] = fault.command();
        let mut command = Command::new(program);
        command.args(arguments).args(["join", address, "--name", "Pat"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let events = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, events, drawn: None }
    }

    fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Waits for the board to look like the kit's picture, clicks, and sees the click take effect.
    fn click(&mut self, edge: &str, picture: &str) {
        while self.drawn < Some(picture.matches("---").count() + picture.matches('|').count()) {
            self.next_event();
        }
        self.type_line(edge);
        loop {
            let event = self.next_event();
            if event["event"] == "refused"
                || event["moves"].as_array().is_some_and(|moves| moves.contains(&edge.into()))
            {
                return;
            }
        }
    }

    fn next_event(&mut self) -> serde_json::Value {
        let event: serde_json::Value = self.events.next().unwrap().unwrap().parse().unwrap();
        self.drawn = event["moves"].as_array().map(Vec::len).or(self.drawn);
        event
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
