//! What reaches the real disk, and what the player is told when it cannot.

use std::fs;
use std::time::SystemTime;

use serde_json::json;

use crate::support::{Home, play_out};

fn transcripts(home: &Home) -> Vec<String> {
    let replay = |path| String::from_utf8(home.once("replay --transcript").arg(path).unwrap().stdout).unwrap();
    home.files("games", "netdot").into_iter().map(replay).collect()
}

#[test]
fn game_1_of_a_second_lobby_gets_a_record_of_its_own() {
    let (homes, spectators) = ([Home::new(), Home::new()], Home::new());
    let lobbies = homes.each_ref().map(|home| home.listen("serve"));
    let mut spectator = spectators.start(&format!("lobby {}", lobbies[0].1));
    for ((home, (_, address)), moves) in homes.iter().zip(&lobbies).zip(["f5 d6", "c4"]) {
        let mut players = home.lobby_game(address, "");
        play_out(&mut players, moves);
        spectator.say(&format!("connect {}\nwatch 1", address.replace(':', " ")));
        spectator.expect("state");
    }
    spectator.say("quit");
    spectator.expect_closed("quit");
    assert_eq!(transcripts(&spectators), ["f5d6\n", "c4\n"]);
}

#[test]
fn a_host_that_cannot_store_pauses_the_game_until_it_can() {
    let (home, guests_home) = (Home::new(), Home::new());
    let (host, address) = home.listen("host --game othello");
    let mut players = [host, guests_home.start(&format!("join {address}"))];
    players.iter_mut().for_each(|player| drop(player.expect("state")));
    play_out(&mut players, "f5");

    let (seats, moved) = (home.path().join("seats"), home.path().join("moved"));
    fs::rename(&seats, &moved).unwrap();
    fs::write(&seats, "in the way").unwrap();
    players[1].say("d6");
    players[0].expect_notice("The game is not being saved. Cannot write");
    for player in &mut players {
        player.expect_notice("The game is paused");
        assert_eq!(player.refusal("resign"), "The game is paused until the host can save it.");
        assert_eq!(player.all_seen("state").last().unwrap()["moves"], json!(["f5"]));
    }
    fs::remove_file(&seats).unwrap();
    for player in &mut players {
        assert_eq!(player.expect("state")["moves"], json!(["f5", "d6"]));
    }
}

#[test]
fn a_result_is_on_the_disk_when_it_is_announced() {
    let home = Home::new();
    let mut players = home.direct_game("--game othello");
    play_out(&mut players, "f5");
    home.wait_for_records(2, "f5");
    players[0].say("undo");
    players[1].expect_notice("asks to take back");
    players[1].say("undo");
    players[0].expect("state");
    players[0].say("resign");
    for player in &mut players {
        player.expect("over");
    }
    players.iter_mut().for_each(|player| player.kill());
    let records: Vec<String> =
        home.files("games", "netdot").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    assert_eq!(records.len(), 2);
    assert!(records.iter().all(|text| text.ends_with("Result: player 2 wins, resigned, 2-2\nMoves:\n")), "{records:?}");
    assert!(home.files("seats", "toml").is_empty());
}

#[test]
fn drafts_that_a_kill_left_behind_are_removed_and_one_in_use_is_not() {
    let home = Home::new();
    let seats = home.path().join("seats");
    fs::create_dir(&seats).unwrap();
    let [abandoned, in_use, other] = [".tmpAb12Cd", ".tmpEf34Gh", ".tmp-notes"].map(|name| seats.join(name));
    [&abandoned, &in_use, &other].iter().for_each(|path| fs::write(path, "token = 'secret'").unwrap());
    let writer = fs::File::open(&in_use).unwrap();
    writer.lock().unwrap();
    home.once("local --json").write_stdin("a1b1").assert().success();
    assert_eq!([abandoned, in_use, other].map(|path| path.exists()), [false, true, true]);
}

#[test]
fn what_a_kill_during_the_first_save_left_is_removed_though_there_is_no_game_to_resume() {
    let home = Home::new();
    home.once("local --json").write_stdin("a1b1\naside").assert().success();
    let (kept, seats) = (home.files("seats", "toml").remove(0), home.path().join("seats"));
    let (stray_lock, new_lock) = (home.files("seats", "lock").remove(0), seats.join("being-made.lock"));
    let draft = seats.join(".tmpAb12Cd");
    fs::rename(kept, &draft).unwrap();
    fs::File::create(&stray_lock).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    fs::File::create(&new_lock).unwrap();
    home.once("resume --json").assert().code(1).stderr("There is no game to resume.\n");
    assert_eq!([draft, stray_lock, new_lock].map(|path| path.exists()), [false, false, true]);
}

#[test]
fn games_are_listed_and_resumed_by_number() {
    let home = Home::new();
    for (name, mv) in [("Ann", "a1b1"), ("Bo", "a2b2")] {
        home.once(&format!("local --json --name {name}")).write_stdin(format!("{mv}\naside")).assert().success();
    }
    let list = String::from_utf8(home.once("resume --list").unwrap().stdout).unwrap();
    let starts: Vec<&str> = list.lines().map(|line| line.split("  Dots").next().unwrap()).collect();
    assert_eq!(starts, ["  1  Bo – Orange", "  2  Ann – Orange"]);
    home.once("resume 3 --json").assert().code(1).stderr("There is no game 3 to resume: netdot resume --list has 2.\n");
    assert_eq!(home.start("resume 2").expect("state")["moves"], json!(["a1b1"]));
}

#[test]
fn a_dead_seat_gives_way_to_an_older_game() {
    let (home, hosts_home) = (Home::new(), Home::new());
    home.once("local --json").write_stdin("a1b1\naside").assert().success();
    let (mut host, address) = hosts_home.listen("host");
    let mut guest = home.start(&format!("join {address}"));
    guest.expect("state");
    host.kill();
    let _other = hosts_home.start(&format!("host --bind 127.0.0.1 --port {}", address.rsplit(':').next().unwrap()));
    guest.expect_closed("lost");
    assert_eq!(home.start("resume").expect("started")["protocol"], "local");
}

#[test]
fn a_renamed_seat_file_is_named_and_hides_no_game() {
    let home = Home::new();
    for mv in ["a1b1", "a2b2"] {
        home.once("local --json").write_stdin(format!("{mv}\naside")).assert().success();
    }
    let newest = home.files("seats", "toml").into_iter().max().unwrap();
    fs::rename(&newest, newest.with_file_name("copy.toml")).unwrap();
    let output = home.once("resume --json").write_stdin("aside").unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("a1b1"));
    let advice = format!("copy.toml is damaged: its name must be {}", newest.file_name().unwrap().display());
    assert!(String::from_utf8(output.stderr).unwrap().contains(&advice));
}

#[test]
fn a_game_that_cannot_be_opened_is_not_called_missing() {
    let home = Home::new();
    home.once("local --json").write_stdin("a1b1\naside").assert().success();
    // Permissions would not stop a test that runs as root.
    let lock = &home.files("seats", "lock")[0];
    fs::remove_file(lock).and_then(|()| fs::create_dir(lock)).unwrap();
    let stderr = home.once("resume --json").assert().code(1).get_output().stderr.clone();
    assert!(String::from_utf8(stderr).unwrap().starts_with("Cannot write"));
}

#[test]
fn the_saved_name_is_used_and_namesakes_are_told_apart() {
    let home = Home::new();
    fs::write(home.path().join("settings.toml"), "name = 'Sam'").unwrap();
    let (mut host, address) = home.listen("host --name sam");
    let output = std::thread::scope(|scope| {
        let guest = scope.spawn(|| home.once(&format!("join {address} --console --bot 1")).unwrap());
        assert_eq!(host.expect("started")["players"], json!(["sam", "Sam"]));
        host.say("resign");
        guest.join().unwrap()
    });
    assert!(String::from_utf8(output.stdout).unwrap().contains("Sam (Player 2) wins: sam (Player 1) resigned."));
    assert_eq!(fs::read_to_string(home.path().join("settings.toml")).unwrap(), "name = 'Sam'");
}

#[test]
fn a_damaged_settings_file_is_named_when_it_costs_the_saved_name() {
    let home = Home::new();
    fs::write(home.path().join("settings.toml"), "name = 'Sam'\nport = 'any'\n").unwrap();
    let stderr = home.once("local --json").assert().success().get_output().stderr.clone();
    assert!(String::from_utf8(stderr).unwrap().contains("settings.toml is damaged: line 2"));
    home.once("local --json --name Ann").assert().success().stderr("");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_names_the_file_and_a_game_that_is_not_kept_is_a_failure() {
    let home = Home::new();
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" local --json", env!("CARGO_BIN_EXE_netdot")]);
    let output = shell.env("NETDOT_HOME", home.path()).write_stdin("a1b1\naside").output().unwrap();
    assert_eq!(output.status.code(), Some(1), "a game that could not be put aside is a failure");
    let events = String::from_utf8(output.stdout).unwrap();
    assert!(
        events.contains("File too large") && !events.contains("seats/.") && !events.contains("games/."),
        "{events}"
    );
}
