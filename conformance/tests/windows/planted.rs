//! Each fault gets its own clause and no other, and what is only unusual passes.

use crate::class::{Class, first_message, verdict};

/// The specimen's traits, and the verdict on them.
const FAULTS: [(&str, &str); 41] = [
    ("wrong-port", "A1.2 ?controls ?names ?lines ?turns ?boxes ?score ?result ?quit"),
    ("accepts-on-event-thread", "A1.3"),
    ("freezes-now-and-then", "A1.3"),
    ("check-boxes", "A2.1"),
    ("host-empty", "A2.2"),
    ("no-connect", "A2.3"),
    ("other-name-editable", "A2.4"),
    ("no-quit-label", "A2.5"),
    ("name-not-shown", "A3.1"),
    ("no-default-names", "A3.2"),
    ("first-word-only", "A3.3"),
    ("dies-on-two-words commas", "A3.3"),
    ("ignores-peer sends-every-click", "A4.1 ?turns ?boxes ?score ?result"),
    ("no-repaint-for-peer", "A4.1 ?turns ?boxes ?score ?result"),
    ("no-right-border", "A4.1 ?turns ?boxes ?score ?result"),
    ("lines-one-row-low", "A4.1 ?turns ?boxes ?score ?result"),
    ("drops-same-x", "A4.1"),
    ("drawn-line-passes-turn", "A4.2"),
    ("drawn-line-scores-again boxes", "A4.2"),
    ("client-first", "A5.1 ?lines ?boxes ?score ?result"),
    ("client-may-start", "A5.2"),
    ("no-turns hover", "A5.2"),
    ("keeps-early-click", "A5.2"),
    ("no-extra-move", "A5.3 ?lines ?boxes ?score ?result"),
    ("no-extra-move-for-peer", "A5.3 ?lines ?boxes ?score ?result"),
    ("no-marks", "A6.1"),
    ("marked-at-three-sides fills", "A6.1"),
    ("one-mark", "A6.2"),
    ("marks-swapped", "A6.2"),
    ("second-box-to-other", "A6.2"),
    ("last-box-uncounted", "A7.1"),
    ("scores-stay-0", "A7.1"),
    ("scores-swapped", "A7.1"),
    ("own-score-only", "A7.1"),
    ("two-boxes-count-one", "A7.1 A8.1"),
    ("servers-win-is-tie", "A8.1"),
    ("loser-wins says-you dialogs", "A8.1"),
    ("no-tie", "A8.1"),
    ("no-result", "A8.1"),
    ("only-game-over", "A8.1"),
    ("client-cannot-quit", "A9.1"),
];

const QUIRKS: [(&str, &str); 6] = [
    ("commas hover untitled", ""),
    ("boxes fills late-board says-you", ""),
    ("dialogs sends-every-click", ""),
    ("small-board boxes", ""),
    ("german", ""),
    ("painted-texts", "?score ?result"),
];

fn assert_verdicts(cases: &[(&str, &str)]) {
    let class = Class::new();
    cases.iter().for_each(|(traits, _)| class.add_specimen(traits, traits));
    let (_, submissions) = class.grade("--interop none");
    let found = |traits: &str| verdict(submissions.iter().find(|one| one["name"] == traits).unwrap());
    let wrong: Vec<_> =
        cases.iter().map(|&(traits, right)| (traits, right, found(traits))).filter(|one| one.1 != one.2).collect();
    assert!(wrong.is_empty(), "traits, the right verdict, and the kit's: {wrong:#?}");
}

#[test]
#[ignore = "needs a JDK, Xvfb and bubblewrap"]
fn faults_are_told_apart_in_three_dialects() {
    let class = Class::new();
    class.add_specimen("a", "hover");
    class.add_specimen("b", "commas last-box-uncounted servers-win-is-tie first-word-only");
    class.add_specimen("c", "boxes fills no-turns no-connect quit-does-nothing");
    class.add_specimen("d", "ignores-peer sends-every-click");
    let (status, submissions) = class.grade("");
    let verdicts: Vec<_> = submissions.iter().map(verdict).collect();
    assert_eq!(verdicts, ["", "A3.3 A7.1 A8.1", "A2.3 A5.2 A9.1", "A4.1 ?turns ?boxes ?score ?result"]);
    assert_eq!(status, 1);

    let protocols: Vec<_> = submissions.iter().map(|one| one["protocol"].as_str().unwrap()).collect();
    assert_eq!(protocols, ["classic", "own", "own", "classic"]);
    assert_eq!(submissions[1]["forms"]["client's move"], "2,{y},{x}");
    for submission in &submissions[..2] {
        let runs = submission["interop"].as_array().unwrap();
        assert!(runs.len() >= 7 && runs.iter().all(|run| run["verdict"] == "pass"), "{runs:#?}");
    }
    assert!(first_message(&submissions[1]).contains("does not show the client as “Otto Berg”"));
    let page = class.report("html");
    assert!(page.contains("the server&apos;s screen says “Tie game”") && page.contains("data:image/png;base64,iVBOR"));
}

#[test]
#[ignore = "needs a JDK, Xvfb and bubblewrap, and is slow"]
fn slow_every_fault_gets_its_own_verdict() {
    assert_verdicts(&FAULTS);
}

#[test]
#[ignore = "needs a JDK, Xvfb and bubblewrap, and is slow"]
fn slow_a_profile_works_the_controls_and_passes_nothing_unseen() {
    let class = Class::new();
    class.add_specimen("ann", "");
    let button = "{ click = [560, 322] }";
    let gestures = format!("server = [{button}]\nclient = [{{ click = [470, 153] }}, {button}]\nquit = [{button}]");
    class.write("profile.toml", format!("first_dot = [25, 25]\n{gestures}"));
    let (status, submissions) = class.grade("--profile class/profile.toml --interop none");
    assert_eq!((status, verdict(&submissions[0]).as_str()), (3, "?controls ?names"));
}

#[test]
#[ignore = "needs a JDK, Xvfb and bubblewrap, and is slow"]
fn slow_no_quirk_fails() {
    assert_verdicts(&QUIRKS);
}

#[test]
#[ignore = "needs a JDK, Xvfb and bubblewrap, and is slow"]
fn slow_the_sound_program_passes_ten_runs_of_ten() {
    let class = Class::new();
    (0..10).for_each(|run| class.add_specimen(&run.to_string(), ""));
    let (status, submissions) = class.grade("--interop none");
    assert_eq!((status, submissions.len()), (0, 10));
}
