//! Links, and what the window says of encryption.

use netdot::window::ui::Invitation;

use crate::desk::{Desk, at_a_desk};
use crate::support::Peer;

fn link(desk: &Desk) -> String {
    desk.expect("Invite a friend");
    desk.global::<Invitation>().get_link().into()
}

#[test]
fn a_host_shows_its_link_and_says_how_each_kind_of_guest_is_protected() {
    at_a_desk(|desk| {
        for (has_link, security) in [(true, "Encrypted and verified"), (false, "Encrypted, not verified")] {
            let address = desk.host();
            assert!(desk.shows("In a browser the game is not encrypted."));
            let (_, fields) =
                link(desk).split_once('#').map(|(page, fields)| (page.to_owned(), fields.to_owned())).unwrap();
            let way = if has_link { format!("netdot://127.0.0.1/#{fields}") } else { address };
            let _guest = desk.others.start(&format!("join {way}"));
            desk.expect(security);
            desk.quit_for_good();
        }
        let mut classic = Peer::connect(&desk.host());
        classic.send("Mira");
        desk.expect("Not encrypted");
    });
}

#[test]
fn the_host_id_field_takes_a_link_to_a_host_or_to_a_game_in_a_lobby() {
    at_a_desk(|desk| {
        let (host, _) = desk.others.listen("host");
        let (_server, address) = desk.others.listen("serve");
        let mut creator = desk.others.start(&format!("lobby {address}"));
        creator.say("create unlisted");
        desk.click("Client");
        for (event, way_out) in
            [(host.seen[0].clone(), ["QUIT", "Quit"]), (creator.expect("created"), ["LEAVE", "Give up"])]
        {
            desk.control("Host ID").set_accessible_value(event["invite"].as_str().unwrap());
            desk.click("CONNECT");
            desk.expect("Encrypted and verified");
            way_out.into_iter().for_each(|label| desk.click(label));
        }
    });
}

#[test]
fn a_lobbys_new_key_is_refused_until_the_player_forgets_the_old_one() {
    at_a_desk(|desk| {
        let (mut server, address) = desk.others.listen("serve");
        desk.enter_lobby(&address);
        desk.expect("Encrypted, not verified");
        desk.click("QUIT");
        server.kill();
        std::fs::remove_file(desk.others.path().join("server/key.pem")).unwrap();
        let mut server = desk.others.start(&format!("serve --bind 127.0.0.1 --port {}", server.seen[0]["port"]));
        server.expect("listening");

        desk.click("CONNECT");
        desk.expect("has another key than at your last visit");
        desk.click("Forget the old key");
        desk.control("New game");
    });
}
