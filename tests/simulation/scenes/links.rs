//! Links that fall silent, and programs that stop.

use netdot::app::Question;
use netdot::session::{Closure, Contact, Failure};
use netdot::wire::native::Offer;

use super::*;

#[test]
fn a_silent_link_is_noticed_within_15_seconds_on_both_sides() {
    for (mut world, [one, two]) in both_kinds("othello") {
        world.partition(two, 75 * SECOND);
        let away = world.expect(one, |event| matches!(event, Event::Notice(Notice::Away(..))));
        let noticed = away + world.expect(two, is(Notice::Reconnecting));
        assert!(noticed <= 15 * SECOND);
        world.wait(75 * SECOND - noticed);
        assert!(world.expect(two, is(Notice::Reconnected)) <= 6 * SECOND);
    }
}

#[test]
fn heartbeats_keep_a_quiet_game_connected() {
    for (mut world, [_, two]) in both_kinds("othello") {
        let link = world.link_of(two);
        world.wait(600 * SECOND);
        assert_eq!(world.link_of(two), link);
    }
}

#[test]
fn after_three_minutes_a_client_gives_up_as_lost_and_can_still_resume() {
    for (mut world, [_, two]) in both_kinds("othello") {
        let referee = world.referee_of(two);
        world.kill(referee);
        let taken = world.expect(two, |event| matches!(event, Event::Closed(Closure::Failed(Failure::Lost(_)))));
        assert!((180..185).contains(&taken.as_secs()));
        if referee == SERVER {
            world.start_server()
        } else {
            world.resume(referee)
        }
        world.resume(two);
        world.expect(two, is(Notice::Reconnected));
        assert_eq!((world.shown(two).contact, world.shown(two).outcome), (Contact::Live, None));
    }
}

#[test]
fn absence_decides_no_direct_game() {
    let (mut world, players @ [_, guest]) = direct_game("othello 1+0");
    world.play_out(players, "f5 d6 c3");
    world.partition(guest, 90 * SECOND);
    world.wait(80 * SECOND);
    for player in players {
        assert_eq!(world.view(player).unwrap().question(), Some(Question::Interrupted));
        world.order(player, Command::Claim);
        world.expect(
            player,
            |event| matches!(event, Event::Refused(why) if why.to_string().contains("cannot be claimed")),
        );
    }
    world.expect(guest, is(Notice::Reconnected));
    world.play_out(players, "d3");
    for player in players {
        let [record] = world.records(player)[..] else { panic!("one record") };
        assert_eq!((record.transcript().as_str(), record.outcome), ("f5d6c3d3", None));
    }
}

#[test]
fn a_bot_that_misses_the_last_move_of_a_loss_claims_nothing() {
    let mut world = World::new(1);
    let (host, guest) = (world.host("dots 1x1"), world.add_machine());
    let plan = Plan::Join {
        name: Name::or("3 Bot", ""),
        invite: Invite::host_at(address(host).into()),
        classic: ClassicOptions::DEFAULT,
    };
    let options = Options { bot: netdot::engine::Level::new(1), ..Options::CONSOLE };
    world.start(guest, Opening::Play(Launch::New(plan)), options);
    world.wait(SECOND);
    for _ in 0..2 {
        let mv = world.shown(host).game.position().legal_moves()[0];
        if world.shown(host).game.plies().len() == 2 {
            world.partition(guest, 3600 * SECOND);
        }
        world.give(host, Command::Play(mv));
    }
    world.expect(guest, |event| matches!(event, Event::Closed(Closure::Failed(Failure::Lost(_)))));
    assert_eq!(world.records(guest)[0].outcome, None);
    assert_eq!(world.programs[&guest].disk.bookmarks.len(), 1);
}

#[test]
fn a_referee_that_was_stopped_charges_the_time_to_nobody() {
    for (mut world, players @ [_, two]) in both_kinds("othello 20s+0") {
        world.play_out(players, "f5 d6 c3");
        world.frozen.insert(world.referee_of(two), world.now + 60 * SECOND);
        world.order(two, play("d3"));
        world.wait(65 * SECOND);
        assert_eq!((world.moves(two).as_str(), world.shown(two).outcome), ("f5 d6 c3 d3", None));
    }
}

#[test]
fn a_join_whose_answer_is_lost_still_gets_its_seat_even_after_a_kill() {
    for (is_direct, is_killed) in [(true, false), (true, true), (false, false), (false, true)] {
        let mut world = World::new(1);
        let one = if is_direct { world.host("othello") } else { world.visitor() };
        let two = if is_direct { world.guest(one) } else { world.visitor() };
        if !is_direct {
            world.give(one, Command::Create(terms("othello")));
            world.order(two, Command::Join(FIRST_GAME));
        }
        while world.programs[&two].disk.bookmarks.is_empty() {
            world.step(world.now + SECOND);
        }
        world.network.deafen(world.link_of(two), two);
        world.expect(one, |event| matches!(event, Event::Started(_)));
        assert_eq!(world.view(two).unwrap().shown, None);
        if is_killed {
            world.resume(two)
        } else {
            world.cut(two, true)
        }
        world.give(one, play("f5"));
        world.wait(10 * SECOND);
        assert_eq!(world.moves(two), "f5");
        world.assert_untroubled(two);
    }
}

#[test]
fn a_rematch_that_was_offered_before_a_kill_is_found_again() {
    for (mut world, players @ [one, two]) in both_kinds("othello") {
        world.play_out(players, "f5");
        world.give(one, Command::Resign);
        world.give(two, Command::Offer(Offer::Rematch));
        world.cut(two, false);
        world.kill(two);
        world.give(one, Command::Offer(Offer::Rematch));
        world.resume(two);
        world.wait(5 * SECOND);
        world.play_out(players, "d3 c3");
        let transcripts: Vec<String> = world.records(two).into_iter().map(Record::transcript).collect();
        assert_eq!(transcripts, ["f5", "d3c3"]);
    }
}

#[test]
fn a_move_made_at_any_moment_of_reconnecting_is_sent_once() {
    for delay in (0..600).step_by(20) {
        let (mut world, [one, two]) = lobby_game("othello");
        world.cut(one, true);
        world.wait(Duration::from_millis(delay));
        world.give(one, play("f5"));
        assert_eq!(world.moves(two), "f5");
        world.assert_untroubled(one);
    }
}

#[test]
fn a_resume_that_arrives_late_on_an_abandoned_link_does_not_end_the_session() {
    let (mut world, [one, two]) = lobby_game("othello");
    world.cut(one, true);
    world.program(one).events.clear();
    world.expect(one, |event| matches!(event, Event::Connected(..)));
    world.network.stall(world.link_of(one), SERVER, world.now + 20 * SECOND);
    world.wait(25 * SECOND);
    world.give(one, play("f5"));
    assert_eq!(world.moves(two), "f5");
    world.assert_untroubled(one);
}

#[test]
fn a_second_copy_with_the_token_takes_the_seat_for_good() {
    let (mut world, [one, _]) = lobby_game("othello");
    let copy = world.add_machine();
    world.program(copy).disk.bookmarks = world.programs[&one].disk.bookmarks.clone();
    world.resume(copy);
    world.expect(one, |event| matches!(event, Event::Closed(Closure::Failed(Failure::Refused(_)))));
}

#[test]
fn a_spectator_returns_to_the_game_in_view_after_a_rematch_and_a_refused_watch() {
    let (mut world, [one, two]) = lobby_game("othello");
    let spectator = world.visitor();
    world.give(spectator, Command::Watch(FIRST_GAME));
    world.give(one, Command::Resign);
    [one, two].into_iter().for_each(|player| world.give(player, Command::Offer(Offer::Rematch)));
    world.give(spectator, Command::Watch(Ticket::Id(GameId(9))));
    world.cut(spectator, true);
    world.give(two, play("f5"));
    assert_eq!(world.moves(spectator), "f5");
}
