//! TLS, links and keys, between real programs.

use std::io::Read;
use std::path::Path;

use serde_json::Value;

use crate::support::{Home, Peer, Process, Relay, play_out};

fn invite(event: &Value) -> String {
    event["invite"].as_str().unwrap().into()
}

/// The link, leading to `address` in place of its referee.
fn diverted(link: &str, address: &str) -> String {
    format!("{}p={}", link.rsplit_once("p=").unwrap().0, address.rsplit_once(':').unwrap().1)
}

fn restart(home: &Home, server: &mut Process, options: &str) {
    server.kill();
    *server = home.start(&format!("serve --bind 127.0.0.1 --port {} {options}", server.seen[0]["port"]));
    server.expect("listening");
}

fn security(player: &mut Process, event: &str) -> String {
    player.expect(event)["security"].as_str().unwrap().into()
}

#[test]
fn nothing_of_a_game_by_link_shows_on_the_wire() {
    let home = Home::new();
    for command in ["host", "serve"] {
        let (referee, address) = home.listen(command);
        let (tap, overheard) = Relay::tap(&address);
        let mut guest = home.start(&format!("join {} --name Zebedee", diverted(&invite(&referee.seen[0]), &tap)));
        let _other = (command == "serve").then(|| {
            guest.say("create");
            home.start(&format!("lobby {}", invite(&guest.expect("created"))))
        });
        assert_eq!(security(&mut guest, "started"), "verified");
        guest.say("say xylophone");
        guest.expect("chat");
        let overheard = String::from_utf8_lossy(&overheard.lock().unwrap()).into_owned();
        assert!(overheard.contains("secure\n"));
        for secret in ["Zebedee", "xylophone", "token ", "seat ", "invite "] {
            assert!(!overheard.contains(secret), "{secret}");
        }
    }
}

#[test]
fn a_link_refuses_another_key_plain_text_and_a_classic_program() {
    let home = Home::new();
    let (host, address) = home.listen("host");
    let (_other, other_key) = Home::new().listen("host");
    let (_classic, classic) = home.listen("host --classic");
    for (found, cause) in
        [(other_key, "another key than the link"), (Relay::to(&address).address, "no encryption"), (classic, "classic")]
    {
        let mut guest = home.start(&format!("join {}", diverted(&invite(&host.seen[0]), &found)));
        let said = guest.expect_closed("error");
        assert!(said.contains(cause) && guest.all_seen("started").is_empty(), "{said}");
    }
}

#[test]
fn a_first_contact_falls_back_to_plain_text_and_says_so_on_both_sides() {
    let home = Home::new();
    let (host, address) = home.listen("host");
    let guest = home.start(&format!("join {}", Relay::to(&address).address));
    for mut player in [host, guest] {
        assert_eq!(security(&mut player, "started"), "plain");
    }
}

#[test]
fn a_lobby_keeps_its_key_and_a_new_one_must_be_accepted_on_purpose() {
    let (home, player) = (Home::new(), Home::new());
    let (mut server, address) = home.listen("serve");
    let visit = |arguments: &str| {
        let mut visitor = player.start(&format!("lobby {arguments}"));
        let found = security(&mut visitor, "connected");
        visitor.end_input();
        visitor.expect_closed("quit");
        found
    };
    assert_eq!(visit(&address), "unverified");
    restart(&home, &mut server, "");
    assert_eq!(visit(&address), "verified");

    for by_link in [false, true] {
        std::fs::remove_file(home.path().join("server/key.pem")).unwrap();
        restart(&home, &mut server, "");
        let said = player.start(&format!("lobby {address}")).expect_closed("error");
        assert!(said.contains("another key than at your last visit") && said.contains("--forget-key"), "{said}");
        visit(&if by_link { invite(&server.seen[0]) } else { format!("{address} --forget-key") });
        assert_eq!(visit(&address), "verified");
    }
}

#[test]
fn a_seat_comes_back_verified_after_both_sides_were_killed() {
    let homes = [Home::new(), Home::new()];
    let (host, address) = homes[0].listen("host");
    let web = host.seen[0]["web"].clone();
    let mut players = [host, homes[1].start(&format!("join {address}"))];
    players.iter_mut().for_each(|player| drop(player.expect("state")));
    play_out(&mut players, "a1b1");
    players.iter_mut().for_each(Process::kill);

    let mut players = homes.each_ref().map(|home| home.start("resume"));
    assert_eq!(players[0].expect("listening")["web"], web);
    players.iter_mut().for_each(|player| assert_eq!(security(player, "started"), "verified"));
    players[1].expect_notice("Connected again.");
}

#[test]
fn a_damaged_key_or_list_of_lobbies_is_named_and_kept() {
    let home = Home::new();
    let (server, address) = home.listen("serve");
    for (file, arguments) in
        [("key.pem", "host --port 0 --bind 127.0.0.1".into()), ("lobbies.toml", format!("lobby {address}"))]
    {
        std::fs::write(home.path().join(file), "cut sh").unwrap();
        assert!(home.start(&arguments).expect_closed("error").contains(&format!("{file} is damaged")));
        assert_eq!(std::fs::read_to_string(home.path().join(file)).unwrap(), "cut sh");
    }
    assert_eq!(security(&mut home.start(&format!("lobby {}", invite(&server.seen[0]))), "connected"), "verified");
}

#[test]
fn the_list_of_lobbies_in_format_1_opens() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let list = include_str!("../data/format-1/lobbies.toml").replace("127.0.0.1:3030", &address);
    std::fs::write(home.path().join("lobbies.toml"), list).unwrap();
    assert!(home.start(&format!("lobby {address}")).expect_closed("error").contains("another key"));
}

fn holds(folder: &Path, token: &str) -> bool {
    folder.read_dir().unwrap().any(|file| {
        let mut bytes = Vec::new();
        std::fs::File::open(file.unwrap().path()).unwrap().read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).contains(token)
    })
}

#[test]
fn no_file_of_a_journal_or_its_backup_holds_a_token_old_or_new() {
    let (home, backups) = (Home::new(), Home::new());
    let folder = home.path().join("server");
    std::fs::create_dir(&folder).unwrap();
    let journal = rusqlite::Connection::open(folder.join("journal.sqlite")).unwrap();
    journal.execute_batch(include_str!("../data/format-1/journal.sql")).unwrap();
    drop(journal);
    let mut tokens: Vec<String> = (2..=5).map(|token| format!("{token:032x}")).collect();
    assert!(tokens.iter().all(|token| holds(&folder, token)));
    let back_up = |name: &str| drop(home.once("backup").arg(backups.path().join(name)).assert().success());
    back_up("before");

    let (_server, address) = home.listen("serve");
    let (mut players, new_tokens) = Peer::seated(&address, "");
    players[0].ask("resign", |line| line.starts_with("status")).unwrap();
    back_up("after");
    tokens.extend(new_tokens);
    for token in &tokens {
        assert!(!holds(&folder, token) && !holds(backups.path(), token), "{token}");
    }

    let restored = Home::new();
    std::fs::create_dir(restored.path().join("server")).unwrap();
    std::fs::copy(backups.path().join("before"), restored.path().join("server/journal.sqlite")).unwrap();
    let (_server, address) = restored.listen("serve");
    assert_eq!(Peer::resumed(&address, &tokens[0]).1.to_string(), "othello 8x8: f5 d6 c3");
}
