//! A host's lobby, in which absence decides nothing.

use super::*;
use crate::wire::native::{HEARTBEAT, SILENCE};

/// The guest keeps up heartbeats, is to move, and has moved before. Returns the line with which it resumes too.
fn guest_to_move(clock: &str) -> (Rig, [LinkId; 2], String) {
    let mut rig = Rig::direct();
    let (players @ [host, guest], [_, resume]) = rig.game(clock);
    for (link, line) in [(guest, "ping"), (host, "f5"), (guest, "d6"), (host, "c3")] {
        rig.say(link, line);
    }
    players.into_iter().for_each(|link| drop(rig.hear(link)));
    (rig, players, resume)
}

#[test]
fn no_absence_can_be_claimed_or_ends_the_game() {
    let (mut rig, [host, guest], resume) = guest_to_move("1+0");
    rig.cut(guest);
    rig.wait(30 * DAY);
    assert!(rig.last_answer(host, "claim").starts_with("error not-now A direct game cannot be claimed"));
    rig.cut(host);
    rig.wait(30 * DAY);
    assert_eq!(rig.lobby.live_games(), [GameId(1)]);
    let guest = rig.client();
    assert!(rig.ask(guest, &resume).contains(&"status 4 turn 2 score 5 2 clock 60000 60000 stopped".into()));
}

#[test]
fn the_silence_before_a_dead_link_is_noticed_is_given_back_even_past_the_flag() {
    for (clock, millis) in [("1+0", 60_000), ("5s+0", 5000)] {
        let (mut rig, [host, _], resume) = guest_to_move(clock);
        rig.wait(2 * HEARTBEAT);
        assert!(!rig.last_answer(host, "say there?").starts_with("status"));
        rig.wait(SILENCE);
        let status = format!("status 4 turn 2 score 5 2 clock {millis} {millis}");
        assert_eq!(rig.hear(host), [format!("{status} stopped"), "away 2 60".into()]);
        let guest = rig.client();
        rig.say(guest, &resume);
        assert_eq!(rig.hear(host), [status, "back 2".into()]);
    }
}

#[test]
fn the_hosts_clock_waits_too_and_its_move_starts_none() {
    let (mut rig, [host, guest], _) = guest_to_move("1+0");
    rig.say(guest, "d3");
    rig.cut(guest);
    rig.wait(DAY);
    assert_eq!(rig.last_answer(host, "c4"), "status 6 turn 2 score 6 3 clock 60000 60000 stopped");
}

#[test]
fn a_move_that_an_outage_held_up_is_in_time() {
    let (mut rig, [_, guest], _) = guest_to_move("5s+0");
    rig.wait(SILENCE - SECOND);
    assert_eq!(rig.last_answer(guest, "d3"), "status 5 turn 1 score 4 4 clock 5000 5000");
}

#[test]
fn a_guest_who_is_back_before_the_loss_is_noticed_gets_the_time_back() {
    let (mut rig, _, resume) = guest_to_move("5s+0");
    rig.wait(SILENCE - SECOND);
    let guest = rig.client();
    assert_eq!(rig.last_answer(guest, &resume), "status 4 turn 2 score 5 2 clock 5000 5000");
}

#[test]
fn a_guest_who_is_there_loses_on_time_at_the_next_heartbeat() {
    let (mut rig, [host, guest], _) = guest_to_move("5s+0");
    for _ in 0..2 {
        rig.wait(HEARTBEAT);
        rig.say(guest, "ping");
    }
    assert_eq!(rig.hear(host), ["status 5 over 1 time score 5 2 clock 5000 0 stopped"]);
}

#[test]
fn a_move_stores_the_whole_table() {
    let (mut rig, [_, guest], _) = guest_to_move("");
    rig.lobby.handle_line(guest, "d3", rig.now);
    assert!(matches!(rig.lobby.poll_output(), Some(Output::Store(saved)) if saved.game.plies().len() == 4));
}
