//! `netdot replay`.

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
        .stdout("{\"game\":\"othello\",\"moves\":[\"f5\",\"d6\"],\"score\":[3,3],\"finished\":false}\n")
        .stderr("Game 1, move 2: A disc on a1 would flip nothing.\n1 of 2 games could not be read.\n");
}

#[test]
fn a_file_saved_as_utf_16_reads_like_a_plain_one() {
    let bytes: Vec<u8> = "\u{feff}f5d6\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    replay(&bytes, "--transcript").success().stdout("f5d6\n");
}

#[test]
fn a_file_with_no_game_or_too_many_bytes_is_refused() {
    for (content, cause) in
        [(b"Shopping list\n".to_vec(), "holds no game"), (vec![b' '; (16 << 20) + 1], "larger than 16 MiB")]
    {
        let stderr = replay(&content, "").code(1).get_output().stderr.clone();
        assert!(String::from_utf8(stderr).unwrap().contains(cause));
    }
}

#[test]
fn analysis_names_the_move_that_lost_the_game() {
    let record = b"NetDot record 1\nGame: dots 2x1\nMoves: a1b1 a2b2 b1c1 b2c2 a1a2 c1c2 b1b2";
    let output = replay(record, "--analyse").success().get_output().stdout.clone();
    let text = String::from_utf8(output).unwrap();
    assert!(text.contains("6. c1c2   Orange  =-2  loses 4; better was b1b2"), "{text}");
}
