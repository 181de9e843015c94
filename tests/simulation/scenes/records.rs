//! What is on the disk afterwards.

use netdot::app::Question;
use netdot::game::{Ending, Game, Outcome, Player};
use netdot::session::{Breach, Closure, Contact, Failure};
use netdot::wire::native::Offer;

use super::*;

#[test]
fn game_1_of_a_fresh_server_leaves_the_record_of_the_earlier_game_1() {
    let (mut world, players @ [one, two]) = lobby_game("othello");
    let spectator = world.visitor();
    world.give(spectator, Command::Watch(FIRST_GAME));
    world.play_out(players, "f5 d6");
    world.replace_server();
    world.wait(5 * SECOND);
    world.give(one, Command::Create(terms("othello")));
    world.give(two, Command::Join(FIRST_GAME));
    world.give(spectator, Command::Watch(FIRST_GAME));
    world.play_out(players, "c4");
    for machine in [one, two, spectator] {
        assert_eq!(world.records(machine).into_iter().map(Record::transcript).collect::<Vec<_>>(), ["f5d6", "c4"]);
    }
}

#[test]
fn a_spectator_does_not_take_a_fresh_servers_game_for_a_takeback_in_the_earlier_one() {
    let (mut world, players @ [one, two]) = lobby_game("othello");
    let spectator = world.visitor();
    world.give(spectator, Command::Watch(FIRST_GAME));
    world.play_out(players, "f5");
    world.partition(spectator, 30 * SECOND);
    world.replace_server();
    world.wait(5 * SECOND);
    world.give(one, Command::Create(terms("othello")));
    world.give(two, Command::Join(FIRST_GAME));
    world.play_out(players, "d3");
    players.into_iter().for_each(|player| world.give(player, Command::Offer(Offer::Undo)));
    world.play_out(players, "c4");
    world.wait(30 * SECOND);
    assert_eq!(world.records(spectator).into_iter().map(Record::transcript).collect::<Vec<_>>(), ["f5", "c4"]);
}

#[test]
fn watching_a_game_again_goes_on_with_its_record() {
    let (mut world, players) = lobby_game("othello");
    let spectator = world.visitor();
    for mv in ["f5", "d6"] {
        world.give(spectator, Command::Watch(FIRST_GAME));
        world.play_out(players, mv);
        world.give(spectator, Command::Leave);
    }
    assert_eq!(world.records(spectator).into_iter().map(Record::transcript).collect::<Vec<_>>(), ["f5d6"]);
}

#[test]
fn a_host_with_a_full_disk_confirms_nothing_and_both_are_told_until_it_can() {
    let (mut world, players @ [host, guest]) = direct_game("othello 20s+0");
    world.play_out(players, "f5 d6 c3");
    world.program(host).disk.is_full = true;
    world.order(guest, play("d3"));
    let link = world.link_of(guest);
    world.wait(120 * SECOND);
    for player in players {
        world.expect(player, is(Notice::Paused));
        assert_eq!((world.moves(player).as_str(), world.shown(player).contact), ("f5 d6 c3", Contact::Paused));
        assert_eq!(world.view(player).unwrap().question(), Some(Question::Interrupted));
    }
    world.program(host).disk.is_full = false;
    world.wait(3 * SECOND);
    for player in players {
        world.expect(player, is(Notice::Unpaused));
        assert_eq!((world.moves(player).as_str(), world.shown(player).outcome), ("f5 d6 c3 d3", None));
    }
    assert_eq!(world.link_of(guest), link);
}

#[test]
fn a_referee_that_comes_back_with_fewer_moves_is_named_and_the_longer_record_stays() {
    for is_killed in [false, true] {
        for (mut world, players @ [_, two]) in both_kinds("othello") {
            let referee = world.referee_of(two);
            world.audit = None;
            world.play_out(players, "f5 d6");
            let (journal, bookmarks) =
                (world.server.journal.clone(), world.programs[&players[0]].disk.bookmarks.clone());
            world.play_out(players, "c3 d3 c4 f4 f6 f3");
            world.kill(referee);
            if referee == SERVER {
                world.server.journal = journal;
                world.start_server();
            } else {
                world.program(referee).disk.bookmarks = bookmarks;
                world.resume(referee);
            }
            if is_killed {
                world.resume(two);
            }
            let lost = Failure::WrongReferee(Breach::LostMoves { confirmed: 8, kept: 2 });
            world.expect(two, |event| *event == Event::Closed(Closure::Failed(lost.clone())));
            assert_eq!(
                world.records(two).into_iter().map(Record::transcript).collect::<Vec<_>>(),
                ["f5d6c3d3c4f4f6f3"]
            );
        }
    }
}

#[test]
fn a_takeback_that_was_agreed_before_a_kill_is_believed_afterwards() {
    for (mut world, players @ [one, two]) in both_kinds("othello") {
        world.play_out(players, "f5 d6 c3");
        world.give(two, Command::Offer(Offer::Undo));
        world.kill(two);
        world.give(one, Command::Offer(Offer::Undo));
        world.resume(two);
        world.wait(5 * SECOND);
        assert_eq!((world.moves(two), world.records(two)[0].transcript()), ("f5".into(), "f5".into()));
    }
}

#[test]
fn a_kill_at_any_moment_of_a_games_end_loses_no_result() {
    for victim in 0..2 {
        for delay in (0..900).step_by(30) {
            for (mut world, players) in both_kinds("dots 1x1") {
                world.play_out(players, "a1b1 a2b2 a1a2");
                world.program(players[victim]).disk.latency = 100..101;
                world.order(players[1], play("b1b2"));
                world.wait(Duration::from_millis(delay));
                world.kill(players[victim]);
                if !world.programs[&players[victim]].disk.bookmarks.is_empty() {
                    world.resume(players[victim]);
                }
                world.wait(10 * SECOND);
                let [record] = world.records(players[victim])[..] else { panic!("one record") };
                assert_eq!(record.outcome.and_then(|outcome| outcome.winner), Some(Player::Two), "after {delay} ms");
            }
        }
    }
}

#[test]
fn quitting_over_a_slow_link_still_brings_the_result_home() {
    for (mut world, players @ [_, two]) in both_kinds("othello") {
        world.play_out(players, "f5");
        world.network.latency = 3000..3001;
        world.order(two, Command::Quit);
        world.wait(10 * SECOND);
        assert_eq!(world.records(two)[0].outcome, Some(Outcome::forfeit(Player::Two, Ending::Resigned)));
        assert!(world.programs[&two].disk.bookmarks.is_empty());
    }
}

#[test]
fn taking_back_the_first_move_and_resigning_leaves_the_result_and_no_move() {
    for (mut world, players @ [one, two]) in both_kinds("othello") {
        world.play_out(players, "f5");
        [one, two].into_iter().for_each(|player| world.give(player, Command::Offer(Offer::Undo)));
        world.give(one, Command::Resign);
        for player in players {
            let [record] = world.records(player)[..] else { panic!("one record") };
            assert_eq!(
                (record.game.plies().len(), record.outcome),
                (0, Some(Outcome::forfeit(Player::One, Ending::Resigned)))
            );
        }
    }
}

#[test]
fn a_slow_disk_holds_up_a_confirmation_by_one_write_and_a_local_move_not_at_all() {
    let (mut world, players @ [host, guest]) = direct_game("othello");
    world.network.latency = 1..2;
    players.into_iter().for_each(|player| world.program(player).disk.latency = 100..101);
    world.play_out(players, "f5 d6");
    world.order(host, play("c3"));
    world.expect(guest, |event| matches!(event, Event::State(shown) if shown.game.plies().len() == 3));
    world.order(guest, play("d3"));
    let taken = world.expect(guest, |event| matches!(event, Event::State(shown) if shown.game.plies().len() == 4));
    assert!((100..120).contains(&taken.as_millis()), "{taken:?}");

    let local = world.launch(|_| Plan::local(Game::new(terms("othello").variant), ["", ""], None));
    world.program(local).disk.latency = 100..101;
    world.order(local, play("f5"));
    assert_eq!(world.moves(local), "f5");
}

#[test]
fn a_seat_that_leads_nowhere_stops_hiding_older_games() {
    let mut world = World::new(1);
    let player = world.launch(|_| Plan::local(Game::new(terms("othello").variant), ["Ann", "Bo"], None));
    world.give(player, play("f5"));
    world.kill(player);
    let host = world.host("othello");
    let plan = Plan::Join {
        name: Name::or("2 Ann", ""),
        invite: Invite::host_at(address(host).into()),
        classic: ClassicOptions::DEFAULT,
    };
    world.start(player, Opening::Play(Launch::New(plan)), Options::WINDOW);
    world.wait(2 * SECOND);
    world.kill(host);
    for expected in [Contact::Offline, Contact::Live] {
        world.resume(player);
        world.wait(SECOND);
        assert_eq!(world.shown(player).contact, expected);
    }
    assert_eq!(world.moves(player), "f5");
}
