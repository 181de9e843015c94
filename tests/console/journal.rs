//! The journal when things go wrong.

use std::path::{Path, PathBuf};

#[cfg(unix)]
use netdot::game::{Game, Variant};
use rusqlite::Connection;

use crate::support::{Home, Peer};

fn journal(home: &Home) -> PathBuf {
    home.path().join("server").join("journal.sqlite")
}

/// The sentence with which the server refuses to start.
fn refusal(home: &Home) -> String {
    let output = home.once("serve --port 0 --bind 127.0.0.1").assert().code(1).get_output().clone();
    let path = journal(home).display().to_string();
    String::from_utf8(output.stderr).unwrap().replace(&path, "FILE")
}

/// The home of a server that was killed two moves into a game.
fn killed_in_mid_game() -> Home {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let (mut players, _) = Peer::seated(&address, "");
    for (player, mv) in players.iter_mut().zip(["f5", "d6"]) {
        player.play(mv.parse().unwrap()).unwrap();
    }
    home
}

#[test]
fn a_second_server_on_the_folder_is_refused_and_the_first_goes_on() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    assert_eq!(refusal(&home), "FILE is in use by another copy of NetDot.\n");
    Peer::seated(&address, "");
}

#[test]
fn a_newer_or_damaged_journal_is_named_and_left_as_it_is() {
    for (change, sentence) in [
        ("PRAGMA user_version = 99", "FILE is in format 99, which needs a newer NetDot."),
        ("PRAGMA user_version = 0", "FILE is damaged: it is not a NetDot journal."),
        ("DROP TABLE log", "FILE is damaged: no such table: log"),
        ("DROP TABLE seats", "FILE is damaged: no such table: seats"),
        ("UPDATE games SET state = substr(state, 1, 20)", "FILE is damaged: EOF while parsing"),
        ("UPDATE log SET moves = 'x'", "FILE is damaged: its log holds \"x\"."),
        ("DELETE FROM log WHERE entry = 1", "FILE is damaged: event 3 of game 1 does not follow"),
        ("UPDATE log SET moves = replace(moves, 'd6', 'a1')", "FILE is damaged: event 3 of game 1 does not follow"),
    ] {
        let home = killed_in_mid_game();
        Connection::open(journal(&home)).unwrap().execute_batch(change).unwrap();
        let before = std::fs::read(journal(&home)).unwrap();
        let said = refusal(&home);
        assert!(said.starts_with(sentence) && said.lines().count() == 1, "{change}: {said}");
        assert!(std::fs::read(journal(&home)).unwrap() == before, "{change}");
    }
}

#[test]
fn a_damaged_game_of_the_past_stops_no_other() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let ([mut black, mut white], tokens) = Peer::seated(&address, "");
    [&mut black, &mut white].into_iter().for_each(|player| drop(player.ask("leave", |line| line == "lobby")));
    Connection::open(journal(&home)).unwrap().execute_batch("UPDATE games SET state = 'x'").unwrap();
    black.send(&format!("resume {}\ncreate", tokens[0]));
    black.expect("error bad-token");
    black.expect("created 2");
}

#[test]
fn a_file_that_is_cut_short_or_no_database_is_damaged() {
    let home = killed_in_mid_game();
    Connection::open(journal(&home)).unwrap().execute_batch("VACUUM").unwrap();
    let whole = std::fs::read(journal(&home)).unwrap();
    for bytes in [&whole[..whole.len() / 2], &whole[1..]] {
        std::fs::write(journal(&home), bytes).unwrap();
        assert!(refusal(&home).starts_with("FILE is damaged: "));
    }
}

#[test]
fn a_journal_that_is_emptied_or_deleted_is_not_taken_for_a_new_one() {
    let home = killed_in_mid_game();
    let latest_commits = || std::fs::read(journal(&home).with_extension("sqlite-wal")).unwrap();
    let before = latest_commits();
    std::fs::write(journal(&home), "").unwrap();
    assert_eq!(refusal(&home), "FILE is damaged: it has been cut to 0 bytes.\n");
    std::fs::remove_file(journal(&home)).unwrap();
    assert_eq!(refusal(&home), "FILE is damaged: it is missing, though journal.sqlite-wal is there.\n");
    assert!(latest_commits() == before);
}

#[test]
fn a_table_that_nobody_joined_leaves_nothing_but_its_id() {
    let home = Home::new();
    let (mut server, address) = home.listen("serve");
    let mut client = Peer::connect(&address);
    client.send(&("create\nleave\n".repeat(50) + "ping"));
    client.expect("pong");
    server.kill();
    let count = "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM seats)";
    assert_eq!(Connection::open(journal(&home)).unwrap().query_row(count, [], |row| row.get(0)), Ok(0));
    let (_server, address) = home.listen("serve");
    let mut client = Peer::connect(&address);
    client.send("create");
    assert_eq!(client.expect("created"), "created 51");
}

#[test]
fn a_game_that_both_dropped_comes_back_from_the_shelf_after_a_restart() {
    let home = Home::new();
    let (mut server, address) = home.listen("serve --grace 0");
    let (mut players, tokens) = Peer::seated(&address, "60+0");
    players[0].play("f5".parse().unwrap()).unwrap();
    let mut follower = Peer::connect(&address);
    follower.send("follow on");
    follower.expect("games 1");
    drop(players);
    follower.expect("games 0");
    for mv in ["d6", "c3"] {
        server.kill();
        let address;
        (server, address) = home.listen("serve");
        let mut players = tokens.each_ref().map(|token| Peer::resumed(&address, token));
        let turn = players[0].1.position().turn().unwrap();
        players[turn].0.play(mv.parse().unwrap()).unwrap();
    }
}

#[test]
fn the_server_outwaits_a_program_that_holds_the_journal() {
    let home = Home::new();
    let (_server, address) = home.listen("serve");
    let ([mut black, _white], _) = Peer::seated(&address, "");
    let holder = Connection::open(journal(&home)).unwrap();
    holder.execute_batch("BEGIN IMMEDIATE").unwrap();
    black.send("f5");
    // The length of the hold is what is tested: SQLite by itself gives up after five seconds.
    black.stream().set_read_timeout(Some(std::time::Duration::from_secs(6))).unwrap();
    assert!(black.stream().peek(&mut [0]).is_err(), "the move was answered, or the server ended");
    drop(holder);
    black.stream().set_read_timeout(Some(crate::support::PATIENCE)).unwrap();
    black.expect("moved 1 f5");
}

#[test]
fn the_bundled_sqlite_is_free_of_the_wal_reset_bug() {
    assert!(rusqlite::version_number() >= 3_051_003, "{}", rusqlite::version());
}

fn back_up(home: &Home, copy: &Path) -> assert_cmd::assert::Assert {
    home.once("backup").arg(copy).assert()
}

#[test]
fn each_backup_of_a_running_server_holds_every_confirmed_move() {
    let (home, restored) = (Home::new(), Home::new());
    let (_server, address) = home.listen("serve");
    let (mut players, tokens) = Peer::seated(&address, "");
    std::fs::create_dir(restored.path().join("server")).unwrap();
    for (player, mv) in players.iter_mut().zip(["f5", "d6"]) {
        player.play(mv.parse().unwrap()).unwrap();
        back_up(&home, &journal(&restored)).success();
    }
    assert_eq!(restored.path().join("server").read_dir().unwrap().count(), 1);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&journal(&restored).metadata().unwrap()) & 0o077, 0);
    let (_server, address) = restored.listen("serve");
    assert_eq!(Peer::resumed(&address, &tokens[0]).1.to_string(), "othello 8x8: f5 d6");
}

#[test]
fn a_backup_needs_a_journal_and_replaces_only_a_backup() {
    let said = |run: assert_cmd::assert::Assert| String::from_utf8(run.code(1).get_output().stderr.clone()).unwrap();
    let empty = Home::new();
    assert!(said(back_up(&empty, &empty.path().join("copy"))).starts_with("There is no journal at "));
    assert_eq!(empty.path().read_dir().unwrap().count(), 0);

    let (home, letter) = (killed_in_mid_game(), empty.path().join("letter"));
    std::fs::write(&letter, "Dear Bo, ".repeat(100)).unwrap();
    for precious in [&letter, &journal(&home)] {
        assert!(said(back_up(&home, precious)).contains("is not an earlier backup"));
    }
    assert_eq!(std::fs::read_to_string(letter).unwrap(), "Dear Bo, ".repeat(100));
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_journal() {
    use std::os::unix::fs::PermissionsExt;
    let home = killed_in_mid_game();
    for extension in ["sqlite", "sqlite-wal"] {
        assert_eq!(journal(&home).with_extension(extension).metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

/// A limit on the size of files stands in for the full disk.
#[cfg(unix)]
#[test]
fn on_a_full_disk_the_server_stops_having_confirmed_only_what_it_stored() {
    let home = Home::new();
    let (mut server, address) = home.serve_after("trap '' XFSZ; ulimit -f 256");
    let (mut players, tokens) = Peer::seated(&address, "dots");
    let mut confirmed = Game::new(Variant::CLASSIC);
    for mv in confirmed.position().legal_moves() {
        if players[confirmed.position().turn().unwrap()].play(mv).is_none() {
            break;
        }
        confirmed.play(mv).unwrap();
    }
    assert!((5..100).contains(&confirmed.plies().len()), "{confirmed}");
    let (status, log) = server.wait();
    assert_eq!(status, Some(1));
    assert!(log.lines().last().unwrap().starts_with(&format!("Cannot write {}: ", journal(&home).display())), "{log}");

    let (_server, address) = home.listen("serve");
    assert_eq!(Peer::resumed(&address, &tokens[1]).1, confirmed);
}
