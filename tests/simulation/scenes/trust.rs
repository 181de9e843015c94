//! Whose key is believed, and who may take a host's seat.

use std::net::IpAddr;

use netdot::app::{Message, Stage};
use netdot::ids::Fingerprint;
use netdot::session::{Basis, Closure, Distrust, Failure, Impostor, Security};
use netdot::wire::native::ErrorWord;
use netdot::wire::{Mapping, Reach, Target, Unreachable};

use super::*;

const ROUTER: [u8; 4] = [192, 168, 1, 1];

impl World {
    fn invite_of(&self, host: Machine) -> Invite {
        let Stage::Hosting(gate) = &self.view(host).unwrap().stage else { panic!("no host") };
        Invite { address: address(host).into(), ..gate.invite() }
    }

    fn follower_of(&mut self, invite: Invite) -> Machine {
        let machine = self.launch(|name| Plan::follow(invite, name.as_str(), ClassicOptions::DEFAULT));
        self.wait(2 * SECOND);
        machine
    }

    fn failure(&self, machine: Machine) -> Option<Failure> {
        match self.view(machine).unwrap().message.clone() {
            Some(Message::Failed(failure)) => Some(failure),
            _ => None,
        }
    }

    fn distrust(&self, machine: Machine) -> (Impostor, Basis) {
        let Some(Failure::Distrust(_, Distrust { found, basis })) = self.failure(machine) else { panic!("trusted") };
        (found, basis)
    }

    fn change_key(&mut self, machine: Machine) {
        self.network.keys.insert(machine, Fingerprint::of(b"another"));
    }

    fn host_on_the_internet(&mut self, reach: Reach) -> Machine {
        let host = self.host("dots");
        self.give(host, Command::Internet(true));
        self.input(host, Input::Reach(reach));
        host
    }
}

fn mapped() -> Reach {
    Reach::On(Mapping { outside: "192.0.2.7:1234".parse().unwrap(), web: None, router: ROUTER.into() })
}

#[test]
fn both_sides_say_verified_with_the_link_and_unverified_without() {
    for (has_link, security) in [(true, Security::Verified), (false, Security::Unverified)] {
        let mut world = World::new(1);
        let host = world.host("dots");
        let invite = if has_link { world.invite_of(host) } else { Invite::host_at(address(host).into()) };
        let guest = world.follower_of(invite);
        for machine in [host, guest] {
            world.expect(machine, |event| matches!(event, Event::Started(shown) if shown.security == security));
        }
        assert_eq!(world.shown(host).names[1].as_str(), "3 Player");
    }
}

#[test]
fn whoever_answers_in_place_of_a_links_host_learns_nothing() {
    for (answer, found) in [
        ("Eve  \nNetDot/1\nsecure", Impostor::OtherKey),
        ("Eve  \nNetDot/1\nerror unknown-command Pardon?", Impostor::Plain),
        ("Eve", Impostor::Classic),
        ("Eve  \nC 25 10", Impostor::Classic),
    ] {
        let mut world = World::new(1);
        let (host, eve) = (world.host("dots"), world.puppet());
        let guest = world.follower_of(Invite { address: address(eve).into(), ..world.invite_of(host) });
        world.puppet_says(eve, answer);
        assert_eq!(world.distrust(guest), (found, Basis::Link));
        let heard = world.puppet_hears(eve);
        assert!(heard.iter().all(|line| ["Client  ", "NetDot/1", "secure", "closed"].contains(&&**line)), "{heard:?}");
    }
}

#[test]
fn a_seat_is_shown_to_no_other_key_and_is_kept() {
    for (mut world, [_, player]) in both_kinds("dots") {
        let referee = world.referee_of(player);
        let refused = (Impostor::OtherKey, Basis::Seat { is_lobby: referee == SERVER });
        world.change_key(referee);
        world.cut(player, true);
        world.expect(player, |event| matches!(event, Event::Closed(Closure::Failed(_))));
        assert_eq!(world.distrust(player), refused);
        world.resume(player);
        world.wait(SECOND);
        assert_eq!(world.distrust(player), refused);

        world.network.keys.clear();
        world.resume(player);
        world.expect(player, is(Notice::Reconnected));
        assert_eq!(world.shown(player).security, Security::Verified);
    }
}

#[test]
fn a_lobbys_key_is_remembered_until_the_player_forgets_it() {
    let mut world = World::new(1);
    let player = world.visitor();
    let visit = |world: &mut World| {
        world.kill(player);
        let plan = Plan::follow(Invite::lobby_at(address(SERVER).into()), "2 Ann", ClassicOptions::DEFAULT);
        world.start(player, Opening::Play(Launch::New(plan)), Options::WINDOW);
        world.wait(SECOND);
        world.view(player).unwrap().lobby_security
    };
    assert_eq!(world.view(player).unwrap().lobby_security, Some(Security::Unverified));
    assert_eq!(visit(&mut world), Some(Security::Verified));

    world.change_key(SERVER);
    assert_eq!(visit(&mut world), None);
    assert_eq!(world.distrust(player), (Impostor::OtherKey, Basis::Visit));
    world.gesture(player, Gesture::ForgetKey);
    world.wait(SECOND);
    assert_eq!(world.view(player).unwrap().lobby_security, Some(Security::Unverified));
    assert_eq!(visit(&mut world), Some(Security::Verified));
}

#[test]
fn forgetting_a_lobbys_key_in_mid_game_leads_back_to_the_seat() {
    let (mut world, [_, player]) = lobby_game("dots");
    world.change_key(SERVER);
    world.cut(player, true);
    world.wait(2 * SECOND);
    world.gesture(player, Gesture::ForgetKey);
    world.wait(2 * SECOND);
    let shown = world.view(player).unwrap().running().unwrap();
    assert_eq!((shown.event, shown.security), (1, Security::Unverified));
}

#[test]
fn the_link_to_a_lobbys_game_seats_whoever_follows_it() {
    let mut world = World::new(1);
    let creator = world.visitor();
    world.give(creator, Command::Create(terms("dots unlisted")));
    let Stage::Waiting(_, invite) = world.view(creator).unwrap().stage.clone() else { panic!("no game") };
    let friend = world.follower_of(invite.to_string().parse().unwrap());
    assert_eq!(world.shown(friend).security, Security::Verified);
}

#[test]
fn from_outside_only_the_links_secret_takes_the_seat() {
    let outside: [IpAddr; 3] = [[198, 51, 100, 9].into(), [10, 0, 0, 9].into(), "2001:db8::9".parse().unwrap()];
    let states = [Reach::Asking, mapped(), Reach::Failed(Unreachable::Refused)];
    let cases = states.into_iter().flat_map(|reach| outside.map(|caller| (reach.clone(), caller)));
    for (reach, caller) in cases.chain([(mapped(), ROUTER.into())]) {
        let mut world = World::new(1);
        let host = world.host_on_the_internet(reach);
        let invite = world.invite_of(host);
        world.network.caller = caller;
        for secret in [None, "aaaaaaaaaa".parse().ok()] {
            let stranger = world.follower_of(Invite { target: Target::Host(secret), ..invite.clone() });
            let Some(Failure::Refused(refusal)) = world.failure(stranger) else { panic!("{caller} was let in") };
            assert_eq!(refusal.word(), ErrorWord::NotInvited);
        }
        let classic = world.puppet();
        world.network.connect(classic, host, world.now);
        world.puppet_says(classic, "Eve");
        assert_eq!(world.puppet_hears(classic), ["Server  ", "Q", "closed"]);

        let friend = world.follower_of(invite);
        assert_eq!(world.shown(friend).names[0].as_str(), "2 Player");
    }
}

#[test]
fn a_neighbour_needs_no_link_while_the_host_is_on_the_internet() {
    let mut world = World::new(1);
    let host = world.host_on_the_internet(mapped());
    world.network.caller = [192, 168, 1, 9].into();
    let neighbour = world.follower_of(Invite::host_at(address(host).into()));
    assert_eq!(world.shown(neighbour).security, Security::Unverified);
}
