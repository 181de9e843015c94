//! `netdot replay` and `netdot convert`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::Home;

fn replay(content: &[u8], options: &str) -> assert_cmd::assert::Assert {
    let home = Home::new();
    let path = home.path().join("games.txt");
    std::fs::write(&path, content).unwrap();
    home.once(&format!("replay {options}")).arg(path).assert()
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_printed() {
    replay(b"Club night\r\nf5a1\r\nF5 D6\r\n", "--json")
        .code(1)
        .stdout(concat!(
            r#"{"game":"othello","moves":["f5","d6"],"score":[3,3],"finished":false,"#,
            r#""players":["Black","White"],"winner":null,"reason":null,"date":null}"#,
            "\n"
        ))
        .stderr("Game 1, move 2: A disc on a1 would flip nothing.\n1 of 2 games could not be read.\n");
}

#[test]
fn a_file_saved_as_utf_16_reads_like_a_plain_one() {
    let bytes: Vec<u8> = "\u{feff}f5d6\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    replay(&bytes, "--transcript").success().stdout("f5d6\n");
}

#[test]
fn a_file_that_is_not_read_is_refused_with_what_it_is() {
    let cases: [(&[u8], &str); 7] = [
        (b"Shopping list\n", "holds no game"),
        (b"PK\x03\x04 f5d6c3d3c4", "a ZIP archive"),
        (b"<?xml version=\"1.0\"?><game/>", "XML"),
        (b"{\"transcript\": \"f5d6\"}", "It is JSON, but not a game from Othello Quest"),
        (b"f\x005\x00d\x006\x00", "UTF-16 with no byte order mark"),
        (b"\x14\x1a\x0c\x01\x01\0\0\0\0\0\xb9\x07\x0a\0\0\0", "WTHOR file of games on 10 × 10"),
        (b"\x14\x1a\x0c\x01\0\0\0\0\x02\0\0\0\0\0\0\0", "WTHOR's lists of names"),
    ];
    for (content, cause) in cases {
        let stderr = String::from_utf8(replay(content, "").code(1).stdout("").get_output().stderr.clone()).unwrap();
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    let stderr = Home::new().once("replay /dev/zero").assert().code(1).get_output().stderr.clone();
    assert!(String::from_utf8(stderr).unwrap().contains("larger than 128 MiB"));
}

fn import(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/imports").join(name)
}

fn games_in(path: &Path) -> Vec<Value> {
    let output = Home::new().once("replay --json").arg(path).assert().success().stderr("").get_output().stdout.clone();
    serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect()
}

/// Each good file of one game, with its number of moves and what else its JSON must say.
fn expectations() -> Vec<(&'static str, usize, Value)> {
    let whole = json!({"score": [26, 38], "finished": true, "winner": 2, "reason": "finished"});
    let named = json!({"score": [26, 38], "winner": 2, "reason": "finished", "players": ["Ann", "Bo"]});
    vec![
        ("wrapped.pgn", 60, named.clone()),
        ("pairs.pgn", 60, named.clone()),
        ("square.sgf", 60, named.clone()),
        ("letters.sgf", 60, named),
        ("wrapped.txt", 60, whole.clone()),
        ("quest.json", 60, whole.clone()),
        ("round-label.txt", 60, whole.clone()),
        ("board-moves.txt", 14, whole),
        ("two-lines-silent.txt", 4, json!({"moves": ["f5", "f6", "e6", "f4"], "winner": null, "reason": null})),
        ("comment.txt", 5, json!({"moves": ["f5", "d6", "c3", "d3", "c4"]})),
        (
            "resigned.pgn",
            5,
            json!({"players": ["Ann", "Bo"], "winner": 1, "date": "2026-12-01", "event": "Club night"}),
        ),
        ("time-full.ggf", 60, json!({"score": [26, 38], "winner": 1, "reason": "time"})),
        ("komi.ggf", 60, json!({"score": [32, 32], "winner": 1, "reason": "stated"})),
        ("result-only.ggf", 10, json!({"finished": false, "winner": 2, "reason": "stated"})),
        ("date2.ggf", 4, json!({"date": "2026-12-01T19:00:00Z"})),
        ("position.obf", 0, json!({"start": "--XXXX-XX-OO--X-XOOXOOOOXOXXOOOXXXOOOOO-XXXOOO-OXXXXXO--X--XXXX- X"})),
    ]
}

#[test]
fn files_as_other_programs_write_them_give_their_games() {
    for (name, length, fields) in expectations() {
        let [game] = &games_in(&import(name))[..] else { panic!("{name} is not one game") };
        assert_eq!(game["moves"].as_array().unwrap().len(), length, "{name}");
        fields.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&game[key], value, "{name}: {key}"));
    }
    Home::new()
        .once("replay --transcript")
        .arg(import("mixed.txt"))
        .assert()
        .success()
        .stdout("f5d6c3\nd3c3b3e3\nf5f6\n");
}

#[test]
fn a_wrong_first_or_last_move_is_an_error_at_that_move() {
    for (name, error) in [
        ("typo-tail.txt", "move 5: \"cc4\" is not a move."),
        ("cyrillic-tail.txt", "move 5: \"\u{441}4\" is not a move."),
        ("bad-first.txt", "move 1: A disc on c3 would flip nothing."),
    ] {
        let stderr = format!("Game 1, {error}\n1 of 1 games could not be read.\n");
        Home::new().once("replay").arg(import(name)).assert().code(1).stdout("").stderr(stderr);
    }
}

#[test]
fn wthor_takes_its_names_from_the_lists_beside_it() {
    let home = Home::new();
    let header = |games: u8, names: u8| vec![20, 26, 12, 1, games, 0, 0, 0, names, 0, 0xb9, 7, 8, 0, 0, 0];
    let padded = |bytes: &[u8], size: usize| [bytes, &vec![0; size - bytes.len()]].concat();
    for (name, parts) in [
        ("WTH_1977.wtb", vec![header(1, 0), padded(&[0, 0, 1, 0, 0, 0, 0, 0, 56, 64], 68)]),
        ("wthor.jou", vec![header(0, 2), padded(b"Bo", 20), padded(b"Ren\xe9e\0left over", 20)]),
        ("WTHOR.TRN", vec![header(0, 1), padded(b"Club night", 26)]),
    ] {
        std::fs::write(home.path().join(name), parts.concat()).unwrap();
    }
    let game = &games_in(&home.path().join("WTH_1977.wtb"))[0];
    let fields = ["moves", "players", "event", "date", "winner"].map(|key| game[key].clone());
    assert_eq!(json!(fields), json!([["f5", "d6"], ["Renée", "Bo"], "Club night", "1977", 2]));
}

#[test]
fn converted_files_read_back_the_same() {
    let home = Home::new();
    let mut path = home.path().join("all.txt");
    let texts = expectations().into_iter().map(|(name, ..)| std::fs::read_to_string(import(name)).unwrap() + "\n");
    std::fs::write(&path, texts.collect::<String>()).unwrap();
    let games = games_in(&path);
    assert_eq!(games.len(), expectations().len());
    for extension in ["PGN", "ggf", "sgf", "netdot"] {
        let next = path.with_extension(extension);
        home.once("convert").args([&path, &next]).assert().success().stdout("");
        assert_eq!(games_in(&next), games, "{extension}");
        path = next;
    }
}

#[test]
fn convert_replaces_no_file_and_says_what_it_leaves_out() {
    let home = Home::new();
    let (path, text) = (home.path().join("games.pgn"), "f5\nNetDot record 1\nGame: dots 1x1\nMoves: a1b1\n");
    std::fs::write(&path, text).unwrap();
    home.once("convert").arg(&path).assert().code(2);
    home.once("convert").args([&path, &path]).assert().code(1);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    home.once("convert --to sgf")
        .arg(&path)
        .assert()
        .code(1)
        .stdout("(;FF[4]GM[2]CA[UTF-8]SZ[8]PB[Black]PW[White]RE[?]AB[ed][de]AW[dd][ee]PL[B];B[fe])\n")
        .stderr("Game 2: Dots and Boxes can be written only with --to record.\n1 of 2 games were left out.\n");
}

#[test]
fn a_game_from_a_board_is_analysed_from_that_board() {
    let output = Home::new().once("replay --json --analyse").arg(import("board-moves.txt")).assert().success();
    let game: Value = serde_json::from_slice(&output.get_output().stdout).unwrap();
    assert_eq!((&game["analysis"][0]["value"], &game["analysis"][0]["exact"]), (&json!(44), &json!(true)));
}

#[test]
fn analysis_names_the_move_that_lost_the_game() {
    let record = b"NetDot record 1\nGame: dots 2x1\nMoves: a1b1 a2b2 b1c1 b2c2 a1a2 c1c2 b1b2";
    let output = replay(record, "--analyse").success().get_output().stdout.clone();
    let text = String::from_utf8(output).unwrap();
    assert!(text.contains("6. c1c2   Orange  =-2  loses 4; better was b1b2"), "{text}");
}
