use proptest::prelude::*;

use super::*;
use crate::game::Ending;
use crate::testing::{any_game, play, seeded};

const UP_TO_A_PASS: &str = "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8";

fn transcripts(text: &str) -> Vec<String> {
    read_all(text).map(|read| read.map_or_else(|error| error.to_string(), |record| record.transcript())).collect()
}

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
fn ggf_gives_names_date_and_an_early_ending() {
    let board = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
    let text = format!(
        "1 (;GM[Othello]DT[2003.12.15_13:24:03.MST]PB[Ann]PW[Bo]RE[-64.00:r]TY[8]{board}\nB[F5//0.1]W[d6/-2.5/1];)\n\
         (;GM[Othello]BO[10 ---]B[f5];)(;GM[Othello]W[f5];)(;GM[Othello]B[f5]W[d"
    );
    let record = read_all(&text).next().unwrap().unwrap();
    assert_eq!((record.result().as_str(), &record.game), ("Bo wins: Ann resigned.", &play("othello", "f5 d6")));
    assert_eq!(record.date.unwrap().to_string(), "2003-12-15T13:24:03Z");
    assert_eq!(
        transcripts(&text)[1..],
        [
            "Game 2: It has another board or start, which NetDot does not play.",
            "Game 3, move 1: It is not your turn.",
            "Game 4: It breaks off before move 2.",
        ]
    );
}

const FORMAT_1: &str = include_str!("../../tests/data/format-1/game.netdot");

#[test]
fn format_1_opens_whole_even_after_an_editor() {
    for text in
        [FORMAT_1.into(), format!("My games\r\n\r\n{}", FORMAT_1.replace('\n', " \r\n\r\n").replace(": ", " :  "))]
    {
        let record = read_all(&text).next().unwrap().unwrap();
        assert_eq!(record.to_string(), FORMAT_1);
        assert_eq!((record.names[1].as_str(), record.result().as_str()), ("李雷", "A draw, 2–2."));
    }
}

#[test]
fn a_newer_or_cut_record_is_refused_with_the_reason() {
    let newer = FORMAT_1.replace("record 1", "record 2");
    let cut = FORMAT_1.replace(" b2b3", "");
    assert_eq!(
        transcripts(&(newer + &cut)),
        [
            "Game 1: It is in format 2, which needs a newer NetDot.",
            "Game 2: Its moves do not lead to its result: some may be missing."
        ]
    );
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_record_is_read_as_it_was_saved(
        game in any_game(),
        names in prop::array::uniform2("(?s).{0,40}|Moves: f5|NetDot record 1|\\(;GM\\[x\\]"),
        second in 0..4_000_000_000_i64,
        ending in prop::option::of(prop::sample::select(&Ending::ALL[1..])),
    ) {
        let record = Record {
            names: names.map(|name| Name::or(&name, "Nobody")),
            date: Timestamp::from_second(second).ok(),
            outcome: game.position().outcome().or(ending.map(|ending| Outcome::forfeit(Player::Two, ending))),
            game,
        };
        prop_assert_eq!(read_all(&record.to_string()).collect::<Vec<_>>(), [Ok(record)]);
    }
}
