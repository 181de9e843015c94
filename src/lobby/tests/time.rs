//! Clocks, offers, and a referee that stops.

use super::*;
use crate::wire::native::SILENCE;

#[test]
fn a_referee_that_is_stopped_charges_no_clock_and_retells_it() {
    for mut rig in [Rig::new(Limits::DEFAULT), Rig::direct()] {
        let ([one, two], _) = rig.game("1+0");
        rig.say(one, "f5");
        rig.say(two, "d6");
        rig.wait(20 * SECOND);
        rig.hear(one);
        rig.now += DAY;
        rig.lobby.handle_timeout(rig.now);
        assert_eq!(rig.hear(one), ["status 3 turn 1 score 3 3 clock 40000 60000"]);
        rig.wait(40 * SECOND - MILLISECOND);
        assert_eq!(rig.hear(one), [""; 0]);
        rig.wait(MILLISECOND);
        assert_eq!(rig.hear(one), ["status 4 over 2 time score 3 3 clock 0 60000 stopped"]);
    }
}

#[test]
fn a_move_that_waited_for_a_stopped_referee_is_in_time() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ([one, _], _) = rig.game("1s+0");
    rig.wait(SECOND - MILLISECOND);
    rig.now += 2 * SECOND;
    assert_eq!(rig.ask(one, "f5"), ["moved 1 f5", "status 2 turn 2 score 4 1 clock 250 1000"]);
}

#[test]
fn a_stop_uses_up_no_grace_period_and_is_nobodys_silence() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ([one, two], _) = rig.game("");
    rig.cut(two);
    rig.wait(10 * SECOND);
    rig.now += DAY;
    assert_eq!(rig.last_answer(one, "claim"), "error not-now The other player has 51 s more to come back.");
    rig.ask(one, "ping");
    rig.now += DAY;
    rig.wait(Duration::ZERO);
    rig.wait(SILENCE - MILLISECOND);
    assert_eq!(rig.hear(one), [""; 0]);
    rig.wait(MILLISECOND);
    assert_eq!(rig.hear(one), ["error idle Your heartbeats stopped.", "(closed)"]);
}

#[test]
fn a_takeback_restores_both_clocks_also_after_a_restart() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let (players, resume) = rig.game("1+10");
    for (link, mv) in players.into_iter().cycle().zip(["f5", "d6", "c3", "d3"]) {
        rig.wait(3 * SECOND);
        rig.say(link, mv);
    }
    rig.restart_after(SECOND);
    let [one, two] = resume.map(|line| {
        let link = rig.client();
        rig.say(link, &line);
        link
    });
    for restored in ["status 6 turn 1 score 3 3 clock 67000 67000", "status 7 turn 1 score 2 2 clock 60000 60000"] {
        rig.wait(SECOND);
        rig.say(one, "undo");
        assert_eq!(rig.last_answer(two, "undo"), restored);
    }
}

#[test]
fn running_out_of_time_before_ones_first_move_gives_nobody_a_win() {
    for (moves, ending) in [
        (&[][..], "status 2 over draw abandoned score 2 2 clock 0 60000 stopped"),
        (&["f5"], "status 3 over draw abandoned score 4 1 clock 60000 0 stopped"),
        (&["f5", "d6"], "status 4 over 2 time score 3 3 clock 0 60000 stopped"),
    ] {
        let mut rig = Rig::new(Limits::DEFAULT);
        let (players, _) = rig.game("1+0");
        players.iter().zip(moves).for_each(|(&link, mv)| rig.say(link, mv));
        rig.wait(60 * SECOND);
        assert_eq!(rig.hear(players[0]).pop().unwrap(), ending);
    }
}

#[test]
fn a_declined_takeback_waits_for_the_next_move() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ([one, two], _) = rig.game("");
    rig.say(one, "f5\nundo");
    rig.ask(two, "decline");
    assert_eq!(rig.last_answer(one, "undo"), "error not-now That was declined. You can ask again after the next move.");
    assert_eq!(rig.ask(two, "d6")[0], "moved 2 d6");
    assert_eq!(rig.last_answer(one, "undo"), "offered 1 undo");
}

#[test]
fn after_a_declined_rematch_only_the_other_player_can_ask() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ([one, two], _) = rig.game("");
    rig.say(one, "resign\nrematch");
    rig.say(two, "decline");
    assert!(rig.last_answer(one, "rematch").starts_with("error not-now That was declined."));
    rig.say(two, "rematch");
    assert_eq!(rig.last_answer(one, "rematch"), "status 3 turn 1 score 2 2");
}
