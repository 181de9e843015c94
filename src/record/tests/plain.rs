//! Transcripts and boards.

use super::*;

const BOARD: &str = "--XXXX-XX-OO--X-XOOXOOOOXOXXOOOXXXOOOOO-XXXOOO-OXXXXXO--X--XXXX- X";

#[test]
fn a_transcript_reads_however_it_is_written() {
    for text in [
        "f5d6c3d3c4",
        "F5 D6 C3 D3 C4\r\n",
        "1. f5 d6 2. c3 d3 3. c4",
        "1.f52.d63.c34.d35.c4",
        "f5, d6; c3-d3\tc4\t31\t33",
        "f 5 d 6 c 3 d 3 c 4",
        "Club games, group A1\n\n# from d4 e5 d5 e4 and a1\n\u{feff}f5d6c3d3c4\r\r",
        "Round R1: f5 d6 c3 d3 c4",
        "Ann2 vs B52 f5d6c3d3c4 -- a quiet game",
        "(f5, d6) (c3, d3) (c4)",
        "1) f5 (Tiger) 2) d6 {or f6} 3) c3 (3. c5 f4) 4) d3 5) c4!",
        "1 f5 d6 2 c3 d3 3 c4",
        "----------------------------------------------------------------------\nOpenings\nf5d6c3d3c4",
        "f5\nd6\nc3\nd3\nc4",
        "1. f5 d6\n\n2. c3 d3\n\n3. c4",
        "Group A1, Ann - Paul: f5d6c3d3c4 Black resigns",
    ] {
        assert_eq!(transcripts(text), ["f5d6c3d3c4"], "{text}");
    }
}

#[test]
fn a_pass_may_be_written_or_not() {
    let expected = [UP_TO_A_PASS.replace(' ', "") + "b4"];
    for pass in ["", "pass", "PA", "--"] {
        assert_eq!(transcripts(&format!("{UP_TO_A_PASS} {pass} b4")), expected);
        assert_eq!(transcripts(&format!("{UP_TO_A_PASS}{pass}b4").replace(' ', "")), expected);
    }
}

#[test]
fn a_bad_game_is_named_and_the_others_are_read() {
    assert_eq!(
        transcripts("f5d6\nf5a1\nf5d6z9\nf5 d6 oops c3 d3 c4\nf5 pass d6\nf5 oops d6 c3 d3 c4\nd3"),
        [
            "f5d6",
            "Game 2, move 2: A disc on a1 would flip nothing.",
            "Game 3, move 3: \"z9\" is not a move.",
            "Game 4, move 3: \"oops\" is not a move.",
            "Game 5, move 2: A pass is written, but there was a move to make.",
            "Game 6, move 2: \"oops\" is not a move.",
            "d3",
        ]
    );
}

#[test]
fn bare_moves_of_dots_are_recognised_and_explained() {
    assert!(transcripts("a1b1 a1a2")[0].contains("look like moves of Dots and Boxes"));
}

#[test]
fn a_damaged_move_is_an_error_wherever_it_stands() {
    for (text, number, word) in [
        ("f5 d6 c3 d3 c44", 5, "c44"),
        ("f5 d6 c3 d3 4c", 5, "4c"),
        ("f5 d6 c3 d3 c", 5, "c"),
        ("f5 d6 c3 d3 c0 Black resigns", 5, "c0"),
        ("f5 d6 c3 d3 \u{fffd}4", 5, "\u{fffd}4"),
        ("f5 d6 7 d3", 3, "7"),
        ("f5 oops d6", 2, "oops"),
        ("f5 dd6", 2, "dd6"),
        ("ff5 d6 c3 d3 c4", 1, "ff5"),
        ("f5 d6 {never closed c3 d3", 3, "{never closed c3 d3"),
        ("f5 d6\nc3 d3\ncc4", 5, "cc4"),
        ("1. f5 d6\n2. cc3 d3\n3. c4 f4\n4. c5 b3", 3, "cc3"),
        ("f5 d6 oops\nc3 d3", 3, "oops"),
        ("f5 d6 c3 d3 cr", 5, "cr"),
    ] {
        assert_eq!(transcripts(text), [format!("Game 1, move {number}: \"{word}\" is not a move.")], "{text}");
    }
}

#[test]
fn lines_that_could_be_games_of_their_own_are_unless_the_text_shows_otherwise() {
    for (text, games) in [
        ("f5f6\ne6f4", &["f5f6", "e6f4"][..]),
        ("1. f5 f6\n1. e6 f4", &["f5f6", "e6f4"]),
        ("1. f5 f6\n2. e6 f4", &["f5f6e6f4"]),
        ("f5 f6\ne6 f4\ng5 e7", &["f5f6e6f4g5e7"]),
        ("f5\nf6\ne6\nf4", &["f5f6e6f4"]),
        ("1. f5d6c3\n2. f5f6\n3. d3c3", &["f5d6c3", "f5f6", "d3c3"]),
        ("Game 1: f5 f6\nGame 2: e6 f4", &["f5f6", "e6f4"]),
        ("f5d6\nc3d3\nf5f6\ne6f4\ng5", &["f5d6c3d3", "f5f6e6f4g5"]),
    ] {
        assert_eq!(transcripts(text), games, "{text}");
    }
}

#[test]
fn a_result_after_unfinished_moves_is_kept_and_a_count_of_discs_is_not() {
    assert_eq!(only("f5 d6 c3 0-64").result(), "White wins, as the record states.");
    assert_eq!(only("f5 d6 c3 5-2").outcome, None);
}

#[test]
fn a_board_reads_in_rows_or_with_edaxs_notes() {
    let rows: Vec<&str> = (0..8).map(|row| &BOARD[8 * row..8 * row + 8]).chain(["x"]).collect();
    for text in [format!("% FFO\n{BOARD}; E2:+0; H2:+44;"), rows.join("\r\n"), rows.join(" ").replace('-', ".")] {
        assert_eq!(transcripts(&text), [BOARD], "{text}");
    }
}

#[test]
fn a_board_with_a_square_too_few_or_too_many_is_refused() {
    for text in [BOARD[1..].to_owned(), format!("-{}", BOARD.replace("- X", "O X")), BOARD.replace(" X", "")] {
        let refusal = "Game 1: A position is 64 squares, and then X or O for the side to move.";
        assert_eq!(transcripts(&format!("{text}\n")), [refusal], "{text}");
    }
}

#[test]
fn a_board_whose_side_has_no_move_may_open_with_a_pass() {
    let board = format!("{:-<64}", "XO");
    assert_eq!(transcripts(&format!("{board} O pass c1")), [format!("{board} X c1")]);
    assert!(transcripts(&format!("{board} X pass c1"))[0].contains("A pass is written"));
}
