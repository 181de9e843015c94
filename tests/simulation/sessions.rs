//! What takes too long, or needs too exact a moment, to test on sockets.

use std::time::{Duration, Instant};

use netdot::game::{Ending, Outcome, Player};
use netdot::ids::{GameId, Ticket};
use netdot::session::*;
use netdot::text::Name;
use netdot::wire::native::{GRACE, HELLO, Offer};
use netdot::wire::{LinkEvent, LinkId};

use crate::network::{Machine, SERVER};
use crate::world::{World, address, terms};

const SECOND: Duration = Duration::from_secs(1);
const FIRST_GAME: Ticket = Ticket::Id(GameId(1));

fn direct_game() -> (World, [Machine; 2]) {
    let mut world = World::new(1);
    let host = world.host(terms("othello"));
    let guest = world.guest(host);
    world.wait(5 * SECOND);
    (world, [host, guest])
}

fn lobby_game() -> (World, [Machine; 2]) {
    let mut world = World::new(1);
    let players @ [one, two] = [world.visitor(), world.visitor()];
    world.wait(SECOND);
    give(&mut world, one, Command::Create(terms("othello")));
    give(&mut world, two, Command::Join(FIRST_GAME));
    (world, players)
}

fn give(world: &mut World, machine: Machine, command: Command) {
    world.command(machine, command).unwrap();
    world.wait(SECOND);
}

fn play(mv: &str) -> Command {
    Command::Play(mv.parse().unwrap())
}

fn link_of(world: &World, machine: Machine) -> LinkId {
    world.network.links_of(machine)[0]
}

fn cut(world: &mut World, machine: Machine, noticed: bool) {
    world.network.cut(link_of(world, machine), noticed, world.now);
}

fn is(notice: Notice) -> impl Fn(&Event) -> bool {
    move |event| *event == Event::Notice(notice.clone())
}

fn is_claimable(event: &Event) -> bool {
    matches!(event, Event::Notice(Notice::Claimable(_)))
}

fn moves(world: &World, machine: Machine) -> String {
    world.shown(machine).unwrap().game.to_string()
}

fn assert_untroubled(world: &World, machine: Machine) {
    let is_trouble = |event: &&Event| matches!(event, Event::Refused(_) | Event::Closed(_));
    assert_eq!(world.nodes[&machine].events.iter().find(is_trouble), None);
}

#[test]
fn a_silent_link_is_noticed_within_15_seconds_on_both_sides() {
    for (mut world, [one, two]) in [direct_game(), lobby_game()] {
        world.unreachable = Some(world.network.peer(link_of(&world, two), two));
        cut(&mut world, two, false);
        let away = world.expect(one, |event| matches!(event, Event::Notice(Notice::Away(..))));
        assert!(away + world.expect(two, is(Notice::Reconnecting)) <= 15 * SECOND);
        world.wait(60 * SECOND);
        world.unreachable = None;
        assert!(world.expect(two, is(Notice::Reconnected)) <= 3 * SECOND);
    }
}

#[test]
fn heartbeats_keep_a_quiet_game_connected() {
    for (mut world, [_, two]) in [direct_game(), lobby_game()] {
        let link = link_of(&world, two);
        world.wait(600 * SECOND);
        assert_eq!(link_of(&world, two), link);
    }
}

#[test]
fn after_three_minutes_a_client_gives_up_as_lost_and_can_still_resume() {
    for (mut world, [_, two]) in [direct_game(), lobby_game()] {
        let referee = world.network.peer(link_of(&world, two), two);
        world.crash(referee);
        let taken = world.expect(two, |event| matches!(event, Event::Closed(Closure::Failed(Failure::Lost(_)))));
        assert!((180..185).contains(&taken.as_secs()));
        [referee, two].into_iter().for_each(|machine| world.restart(machine));
        world.expect(two, is(Notice::Reconnected));
        assert!(world.shown(two).is_some_and(|shown| !shown.offline && shown.outcome.is_none()));
    }
}

#[test]
fn a_guest_claims_while_the_host_is_away_and_the_host_is_told_on_returning() {
    let (mut world, [host, guest]) = direct_game();
    world.crash(host);
    world.wait(GRACE - SECOND);
    assert!(world.command(guest, Command::Claim).is_err());
    assert!(world.expect(guest, is_claimable) <= 4 * SECOND);
    give(&mut world, guest, Command::Claim);
    let result = Some(Outcome::forfeit(Player::One, Ending::Abandoned));
    assert_eq!(world.shown(guest).unwrap().outcome, result);
    world.restart(host);
    world.wait(5 * SECOND);
    assert_eq!([host, guest].map(|machine| world.shown(machine).unwrap().outcome), [result; 2]);
    assert_untroubled(&world, guest);
}

#[test]
fn a_claim_against_a_host_that_never_left_is_taken_back_with_a_reason() {
    let (mut world, [host, guest]) = direct_game();
    world.unreachable = Some(host);
    cut(&mut world, guest, true);
    world.expect(guest, is_claimable);
    give(&mut world, guest, Command::Claim);
    world.unreachable = None;
    world.expect(guest, |event| matches!(event, Event::Refused(reason) if reason.ends_with("The game goes on.")));
    assert_eq!([host, guest].map(|machine| world.shown(machine).unwrap().outcome), [None; 2]);
}

#[test]
fn a_join_whose_answer_is_lost_still_gets_its_seat() {
    for is_direct in [true, false] {
        let mut world = World::new(1);
        let one = if is_direct { world.host(terms("othello")) } else { world.visitor() };
        let two = if is_direct { world.guest(one) } else { world.visitor() };
        if !is_direct {
            world.wait(SECOND);
            give(&mut world, one, Command::Create(terms("othello")));
            world.command(two, Command::Join(FIRST_GAME)).unwrap();
            world.network.stall(link_of(&world, two), two, world.now + 10 * SECOND);
        }
        world.expect(one, |event| matches!(event, Event::Started(_)));
        assert_eq!(world.shown(two), None);
        cut(&mut world, two, true);
        give(&mut world, one, play("f5"));
        world.wait(10 * SECOND);
        assert_eq!(moves(&world, two), "othello 8x8: f5");
        assert_untroubled(&world, two);
    }
}

#[test]
fn a_move_made_at_any_moment_of_reconnecting_is_sent_once() {
    for delay in (0..600).step_by(20) {
        let (mut world, [one, two]) = lobby_game();
        cut(&mut world, one, true);
        world.wait(Duration::from_millis(delay));
        give(&mut world, one, play("f5"));
        assert_eq!(moves(&world, two), "othello 8x8: f5");
        assert_untroubled(&world, one);
    }
}

#[test]
fn a_resume_that_arrives_late_on_an_abandoned_link_does_not_end_the_session() {
    let (mut world, [one, two]) = lobby_game();
    cut(&mut world, one, true);
    world.nodes.get_mut(&one).unwrap().events.clear();
    world.expect(one, |event| matches!(event, Event::Connected(_)));
    world.network.stall(link_of(&world, one), SERVER, world.now + 20 * SECOND);
    world.wait(25 * SECOND);
    give(&mut world, one, play("f5"));
    assert_eq!(moves(&world, two), "othello 8x8: f5");
    assert_untroubled(&world, one);
}

#[test]
fn a_second_copy_with_the_token_takes_the_seat_for_good() {
    let (mut world, [one, _]) = lobby_game();
    let copy = world.visitor();
    world.crash(copy);
    world.nodes.get_mut(&copy).unwrap().kept = world.nodes[&one].kept.clone();
    world.restart(copy);
    world.expect(one, |event| matches!(event, Event::Closed(Closure::Failed(Failure::Other(_)))));
}

#[test]
fn a_spectator_returns_to_the_game_in_view_after_a_rematch_and_a_refused_watch() {
    let (mut world, [one, two]) = lobby_game();
    let spectator = world.visitor();
    world.wait(SECOND);
    give(&mut world, spectator, Command::Watch(FIRST_GAME));
    give(&mut world, one, Command::Resign);
    [one, two].into_iter().for_each(|player| give(&mut world, player, Command::Offer(Offer::Rematch)));
    give(&mut world, spectator, Command::Watch(Ticket::Id(GameId(9))));
    cut(&mut world, spectator, true);
    give(&mut world, two, play("f5"));
    assert_eq!(moves(&world, spectator), "othello 8x8: f5");
}

/// A guest whose host is played by the test.
struct Scripted {
    guest: Guest,
    out: Outbox,
    now: Instant,
}

impl Scripted {
    fn greeted_with(greeting: &str) -> Scripted {
        let (mut out, now) = (Outbox::default(), Instant::now());
        let mut guest = Guest::start(Name::or("Bo", ""), address(1).into(), ClassicOptions::DEFAULT, now, &mut out);
        guest.handle_link(LinkEvent::Dialled(LinkId(1)), now, &mut out);
        let mut scripted = Scripted { guest, out, now };
        scripted.hear(greeting);
        scripted
    }

    fn hear(&mut self, lines: &str) {
        for line in lines.lines() {
            self.guest.handle_link(LinkEvent::Line(LinkId(1), line.into()), self.now, &mut self.out);
        }
    }

    /// Wakes the guest whenever it asks, until `done`, and says how long that took.
    fn wait_until(&mut self, done: impl Fn(&Scripted) -> bool) -> Duration {
        let start = self.now;
        while !done(self) {
            self.now = self.guest.deadline().expect("a timer is set");
            self.guest.handle_timeout(self.now, &mut self.out);
        }
        self.now - start
    }
}

#[test]
fn a_classic_peer_that_takes_a_minute_over_its_move_gets_one_notice() {
    let mut scripted = Scripted::greeted_with("Ann");
    let quiet = Event::Notice(Notice::Quiet(Name::or("Ann", "")));
    assert_eq!(scripted.wait_until(|scripted| scripted.out.events.contains(&quiet)), 60 * SECOND);
    assert_eq!(scripted.guest.deadline(), None);
    scripted.hear("C 25 10");
    assert_eq!(scripted.guest.deadline(), None, "our own turn may take as long as it likes");
}

#[test]
fn moves_to_a_classic_peer_are_50_ms_apart() {
    let mut scripted = Scripted::greeted_with("Ann\nC 25 10");
    scripted.guest.handle_command(play("a2b2"), scripted.now, &mut scripted.out).unwrap();
    assert!((50..100).contains(&scripted.wait_until(|scripted| scripted.guest.is_ready()).as_millis()));
}

#[test]
fn a_late_confirmation_of_the_hello_counts_only_before_the_first_click() {
    for (before, protocol) in [("", Protocol::Direct), ("C 25 10", Protocol::Classic)] {
        let mut scripted = Scripted::greeted_with("Ann  ");
        assert_eq!(scripted.wait_until(|scripted| scripted.out.shown().is_some()), 2 * SECOND);
        assert_eq!(scripted.out.shown().unwrap().protocol, Protocol::Classic);
        scripted.hear(&format!("{before}\n{HELLO}\ntable 1 othello 8x8\nseat 2 ff\nstatus 1 turn 1 score 2 2"));
        assert_eq!(scripted.out.shown().unwrap().protocol, protocol);
    }
}
