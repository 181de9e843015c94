//! Each planted fault must be caught by the case meant for it, with the right verdict and clause.

use clap::ValueEnum;
use libtest_mimic::Trial;

use crate::harness::{Bench, test};
use crate::specimen::Fault;

/// A stall can hide a fault that depends on timing, though it never invents one.
const ATTEMPTS: usize = 5;

/// The trial, its verdict, and the clause that it blames.
fn catcher(fault: Fault) -> Option<(&'static str, &'static str, &'static str)> {
    use Fault::*;
    Some(match fault {
        None => return Option::None,
        Hangs => ("console/starts/server", "fail", "D1"),
        SendsWrongName => ("greeting/sends-name/server/whole", "fail", "C2.1"),
        WaitsForName => ("greeting/name-at-once/client", "warning", "C2.3"),
        SendsEmptyName => ("greeting/blank-own-name/client", "warning", "C2.4"),
        TakesQuinnForQuit => ("greeting/name-starts-with-q/server/whole", "fail", "C2.2"),
        IgnoresNGreeting => ("greeting/n-greeting-shown/server/whole", "warning", "C2.5"),
        DropsOnLatin1 => ("greeting/name-not-utf-8/client/whole", "warning", "C2.6"),
        ReadIsALine => ("framing/split/client", "fail", "C1.3"),
        OneLinePerRead => ("framing/clicks-joined/client", "fail", "C1.3"),
        KeepsCarriageReturn => ("framing/crlf/client/crlf", "fail", "C1.4"),
        SendsCommas => ("clicks/sends-inner-lines/server/whole", "fail", "C3.1"),
        SendsSwappedAxes => ("clicks/sends-borders/server/whole", "fail", "C3.2"),
        StartsAtFifty => ("clicks/sends-inner-lines/server/whole", "fail", "C3.2"),
        ReadsOnlyTopAndLeft => ("clicks/four-sides/client/whole", "fail", "C3.2"),
        LosesFarBorders => ("clicks/far-borders/client/whole", "fail", "C3.2"),
        IgnoresClicksOffBoard => ("clicks/negative/client/whole", "warning", "C3.3"),
        SendsPointOnLine => ("clicks/safe-points/server", "warning", "C3.4"),
        RepeatsX => ("clicks/fresh-x/client", "warning", "C3.6"),
        SendsTooFast => ("clicks/spacing/client", "warning", "C3.7"),
        ClientMovesFirst => ("rules/server-moves-first/server/whole", "fail", "C1.2"),
        NoExtraMove => ("rules/player-closes-box/server/whole", "fail", "C4.3"),
        CountsOneOfTwoBoxes => ("rules/two-boxes-side-by-side/server/whole", "fail", "C4.3"),
        TwoExtraMoves => ("rules/two-boxes-one-move/server/whole", "fail", "C4.3"),
        BoxGoesToOpponent => ("rules/box-goes-to-closer/client/whole", "fail", "C4.3"),
        ChainFillsItself => ("rules/chain-does-not-fill-itself/server/whole", "fail", "C4.3"),
        DrawnLinePassesTurn => ("rules/own-line-again/server/whole", "fail", "C4.1"),
        PlayerMovesOutOfTurn => ("rules/no-second-move/server/whole", "fail", "C4.4"),
        PeerMovesOutOfTurn => ("rules/peer-clicks-out-of-turn/server/whole", "warning", "C4.7"),
        SendsEveryClick => ("rules/sends-no-early-click/client", "warning", "C4.8"),
        TieIsAWin => ("games/tie/server", "fail", "C4.5"),
        FewerBoxesWin => ("games/win/client", "fail", "C4.5"),
        LastBoxUncounted => ("games/loss/server", "fail", "C4.5"),
        QuitsSilently => ("leaving/player-quits-in-turn/client/whole", "fail", "C5.1"),
        OnlyBareQ => ("leaving/peer-quits-with-numbers/server/whole", "fail", "C5.2"),
        DropLooksLikeQuit => ("leaving/drop-in-mid-game/server/whole", "warning", "C5.3"),
        CrashesOnJunk => ("junk/unknown-words/client/whole", "crashed", "C6.1"),
        Chatters => ("junk/sends-nothing-else/server/whole", "warning", "C6.2"),
        FloodsTheWire => ("clicks/sends-inner-lines/server/whole", "fail", "C3.1"),
        PrintsDebugText => ("console/starts/client", "fail", "D2"),
        FloodsTheConsole => ("console/state-follows-moves/server", "fail", "D4"),
        WrongExitStatus => ("console/quit/server", "fail", "D9"),
    })
}

pub fn tests() -> Vec<Trial> {
    let check = |&fault: &Fault| match catcher(fault) {
        Some(catcher) => test(&format!("planted::{}", fault.name()), move || is_caught(fault, catcher)),
        None => test("planted::with_no_fault_every_case_passes", with_no_fault_every_case_passes),
    };
    Fault::value_variants().iter().map(check).collect()
}

fn with_no_fault_every_case_passes() {
    let bench = Bench::new();
    bench.run("--strict", Fault::None).success();
    assert!(bench.verdicts().iter().all(|verdict| verdict == "pass"));
}

fn is_caught(fault: Fault, (trial, verdict, clause): (&str, &str, &str)) {
    let bench = Bench::new();
    let multiplier = if fault == Fault::Hangs { 0.1 } else { 1.0 };
    let arguments = format!("--filter {trial} --timeout-multiplier {multiplier}");
    let mut runs = (0..ATTEMPTS).map(|_| bench.run(&arguments, fault));
    let run = runs.find(|_| bench.verdicts() != ["pass"]).expect("the fault went unnoticed");
    run.code(i32::from(verdict != "warning"));
    let result = &bench.results()[0];
    assert_eq!(bench.verdicts(), [verdict], "{result:#}");
    assert_eq!(result["finding"]["clause"]["id"], clause, "{result:#}");
}
