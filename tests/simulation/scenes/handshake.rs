//! Finding out what the other side speaks.

use netdot::app::Stage;
use netdot::session::Protocol;

use super::*;

fn protocols(world: &World, machine: Machine) -> Vec<Protocol> {
    let started = |event: &Event| if let Event::Started(shown) = event { Some(shown.protocol) } else { None };
    world.programs[&machine].events.iter().filter_map(started).collect()
}

fn caller_of(world: &mut World, host: Machine) -> Machine {
    let caller = world.puppet();
    world.network.connect(caller, host, world.now);
    caller
}

#[test]
fn a_link_that_is_good_enough_to_play_on_never_decides_the_protocol() {
    for game in ["dots", "othello"] {
        for one_way in [850, 1700, 3900] {
            let mut world = World::new(1);
            world.network.latency = one_way..one_way + 1;
            let host = world.host(game);
            let guest = world.guest(host);
            world.wait(60 * SECOND);
            assert_eq!([host, guest].map(|machine| protocols(&world, machine)), [[Protocol::Direct]; 2]);
        }
    }
}

#[test]
fn a_hello_that_comes_even_later_still_counts_before_the_first_click() {
    let mut world = World::new(1);
    let host = world.host("dots");
    let guest = world.guest(host);
    world.network.stall(world.link_of(guest), guest, world.now + 20 * SECOND);
    world.wait(30 * SECOND);
    assert_eq!([host, guest].map(|machine| world.shown(machine).protocol), [Protocol::Direct; 2]);

    for (before, protocol) in [("", Protocol::Direct), ("C 25 10", Protocol::Classic)] {
        let host = world.puppet();
        let guest = world.guest(host);
        world.puppet_says(host, "Ann  ");
        world.wait(8 * SECOND);
        assert_eq!(world.shown(guest).protocol, Protocol::Classic);
        world.puppet_says(host, &format!("{before}\nNetDot/1\nerror unknown-command Pardon?"));
        world.puppet_says(host, "table 1 othello 8x8\nseat 2 ff\nstatus 1 turn 1 score 2 2");
        assert_eq!(world.shown(guest).protocol, protocol);
    }
}

#[test]
fn a_peer_that_sends_no_name_is_mentioned_in_either_role() {
    let mut world = World::new(1);
    let (host, silent) = (world.host("dots"), world.puppet());
    let guest = world.guest(silent);
    let caller = caller_of(&mut world, host);
    for machine in [host, guest] {
        assert!(world.expect(machine, is(Notice::Nameless)) <= 3 * SECOND);
    }
    world.puppet_says(caller, "Mira");
    assert_eq!((world.shown(host).protocol, &world.view(host).unwrap().message), (Protocol::Classic, &None));
}

#[test]
fn a_browser_gets_no_seat() {
    for first_lines in ["GET / HTTP/1.1\nHost: den", "\x16\x03\x01\x02"] {
        let mut world = World::new(1);
        let host = world.host("dots");
        let browser = caller_of(&mut world, host);
        world.puppet_says(browser, first_lines);
        assert_eq!(world.puppet_hears(browser).last().unwrap(), "closed");
        assert!(matches!(world.view(host).unwrap().stage, Stage::Hosting(_)));
    }
}

#[test]
fn a_classic_peer_that_takes_a_minute_over_its_move_gets_one_notice() {
    let mut world = World::new(1);
    let host = world.puppet();
    let guest = world.guest(host);
    world.puppet_says(host, "Ann");
    assert_eq!(world.expect(guest, is(Notice::Quiet("Ann".into()))).as_secs(), 59);
    world.puppet_says(host, "C 25 10");
    assert_eq!(world.programs[&guest].deadline(world.now), None, "our own turn may take as long as it likes");
}

#[test]
fn moves_to_a_classic_peer_are_50_ms_apart_however_fast_the_clicks() {
    let mut world = World::new(1);
    world.network.latency = 0..1;
    let host = world.puppet();
    let guest = world.guest(host);
    world.puppet_says(host, "Ann\nC 25 10");
    world.give(guest, play("a2b2"));
    world.puppet_says(host, "C 10 25");
    world.puppet_hears(host);
    for mv in ["b1b2", "c1d1"] {
        world.gesture(guest, Gesture::Play(mv.parse().unwrap(), world.view(guest).unwrap().stamp));
    }
    for (wait, heard) in [(49, 1), (50, 1)] {
        world.wait(Duration::from_millis(wait));
        assert_eq!(world.puppet_hears(host).len(), heard);
    }
}
