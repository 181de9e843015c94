//! PGN, GGF, SGF, Othello Quest and WTHOR.

use super::*;
use crate::testing::play;

/// Ends 13–0.
const WIPE_OUT: &str = "e6 f4 e3 f6 g5 d6 e7 f5 c5";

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
            "Game 2: It is Othello on another board than 8 × 8, which NetDot does not play.",
            "Game 3, move 1: It is not your turn.",
            "Game 4: It breaks off before move 2.",
        ]
    );
}

#[test]
fn ggf_may_start_from_any_board() {
    let record = only(&format!("(;GM[Othello]TY[8r]BO[8 {:-<64} O]W[c1];)", "O*-*"));
    assert_eq!(record.transcript(), format!("{:-<64} O c1", "OX-X"));
}

#[test]
fn a_game_that_is_cut_short_does_not_take_the_next_with_it() {
    for (cut, next) in [
        ("(;GM[Othello]B[f5]W[d", "(;GM[Othello]B[d3];)"),
        ("(;GM[2];B[fe]", "(;GM[2];B[dc])"),
        ("[Event \"a\"]\n1. f5 {never closed", "[Event \"b\"]\n1. d3"),
        ("[Event \"a\"]\n1. f5 (1. e6", "[Event \"b\"]\n1. d3"),
    ] {
        assert_eq!(transcripts(&format!("{cut}\n{next}")), ["Game 1: It breaks off before move 2.", "d3"]);
    }
    let quest = "{\"position\":{\"moves\":[{\"m\":\"d3\"}]}}";
    let read = transcripts(&format!("{}\n{quest}", &quest[..20]));
    assert!(read[0].contains("It is JSON") && read[1] == "d3", "{read:?}");
}

#[test]
fn pgn_leaves_out_comments_and_variations_and_nothing_else() {
    let moves = "1. f5 $1 {good,\n[Note \"x\"] e6} d6!? (1... f6 (1... f4) 2. e6) ; not c5\n2.c3 2... d3 *";
    assert_eq!(transcripts(&format!("[Black \"A\"] [White \"B\"] {moves}")), ["f5d6c3d3"]);
    assert_eq!(
        transcripts("[Black \"A\"]\n1. f5 d6\n2. c3 oops\n3. c4 f4\n[Black \"A\"]\n1. f5 -- 2. c3\n[Black Ann]\n"),
        ["Game 1, move 4: \"oops\" is not a move.", "Game 2, move 2: A pass is written, but there was a move to make."]
    );
}

#[test]
fn pgn_games_need_no_closing_score_blank_line_or_moves() {
    let text = format!(
        "[Event \"a\"]\n[Result \"0-64\"]\n[Event \"b\"]\n{WIPE_OUT}\nf5\n[Event \"c\"] 1. d3 * [Event \"d\"] 1. c4"
    );
    assert_eq!(transcripts(&text), ["", &WIPE_OUT.replace(' ', ""), "f5", "d3", "c4"]);
}

#[test]
fn a_stated_result_outranks_the_board() {
    let pgn = |tags: &str, moves: &str| only(&format!("[Black \"A\"][White \"B\"]{tags}\n{moves}")).result();
    assert_eq!(pgn("[Result \"64-0\"]", WIPE_OUT), "A wins 13–0.");
    assert_eq!(pgn("[Result \"0-1\"]", WIPE_OUT), "B wins, as the record states.");
    assert_eq!(pgn("[Result \"0-1\"][Termination \"Time forfeit\"]", WIPE_OUT), "B wins: A ran out of time.");
    assert_eq!(pgn("[Result \"0-1\"][Termination \"normal\"]", "f5 d6"), "B wins: A resigned.");
    assert_eq!(pgn("", "f5 d6 1/2-1/2"), "A draw, as the record states.");
    assert_eq!(pgn("[Result \"*\"]", "f5 d6 *"), "Unfinished at 3–3.");
    assert_eq!(transcripts("[Result \"1-0\"] f5 0-1"), ["Game 1: It states two results that disagree."]);
    assert_eq!(transcripts("[Result \"Ann\"] f5"), ["Game 1: The result \"Ann\" cannot be read."]);
}

#[test]
fn a_date_is_kept_as_far_as_it_is_known() {
    let date = |text: &str| read_all(&format!("[Date \"{text}\"] f5")).next().unwrap().map(|record| record.iso_date());
    for (written, meant) in [
        ("1977", "1977"),
        ("1977.??.??", "1977"),
        ("2026.3.00", "2026-03"),
        ("2026/12/01", "2026-12-01"),
        ("20261201", "2026-12-01"),
        ("31.12.2026", "2026-12-31"),
        ("12/31/2026 7:05 PM", "2026-12-31T19:05:00Z"),
        ("1 December 2026", "2026-12-01"),
        ("Tue Dec 1 19:00:00 2026", "2026-12-01T19:00:00Z"),
        ("2026-12-01T20:00:00+01:00", "2026-12-01T19:00:00Z"),
        ("1796151600", "2026-12-01T19:00:00Z"),
    ] {
        assert_eq!(date(written), Ok(Some(meant.into())), "{written}");
    }
    assert_eq!(date("????.??.??"), Ok(None));
    for unclear in ["01/02/2026", "26.12.01", "2026.13.01"] {
        assert!(date(unclear).unwrap_err().to_string().contains("is unclear"), "{unclear}");
    }
}

#[test]
fn a_day_is_the_same_day_in_every_zone() {
    let far_east = jiff::tz::TimeZone::fixed(jiff::tz::offset(14));
    assert_eq!(only("[Date \"2026.12.01\"] f5").local_date(far_east.clone()).unwrap(), "2026-12-01");
    assert_eq!(only("[Date \"2026.12.01\"][Time \"20:13:30\"] f5").local_date(far_east).unwrap(), "2026-12-02 10:13");
}

#[test]
fn sgf_gives_its_main_line_with_edaxs_nodes_too() {
    for text in [
        "(;FF[4]GM[2]PB[A\\]n]RE[W+Resign];B[fe]C[a [note\\] (;B[aa\\])](;W[df](;B[cc])(;B[ce]))(;W[ff]))",
        "(;FF[4]GM[2]PB[A\\]n]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[W+R]B[f5];W[d6];B[c3];)",
    ] {
        let record = only(text);
        assert_eq!((record.result().as_str(), record.game), ("White wins: A]n resigned.", play("othello", "f5 d6 c3")));
    }
}

#[test]
fn other_games_are_named() {
    for (text, game) in [
        ("[White \"A\"]\n1. e4 e5 2. Nf3 Nc6 1-0", "chess"),
        ("(;FF[4]GM[1]SZ[19];B[pd])", "a game of Go in SGF"),
        ("(;FF[4]GM[2]SZ[10];B[ed])", "SGF on a board of size \"10\""),
        ("(;GM[Othello]TY[8a]B[f5];)", "anti-Othello"),
        ("{\"gtype\":\"go9\",\"position\":{\"moves\":[]}}", "\"go9\""),
    ] {
        assert_eq!(transcripts(text), [format!("Game 1: It is {game}, which NetDot does not play.")]);
    }
}

#[test]
fn othello_quest_gives_players_date_and_who_gave_up() {
    let game = |moves: &str, status: &str| {
        let moves: String = moves.split(' ').map(|mv| format!(r#"{{"m":"{mv}","t":1}},"#)).collect();
        let header = r#""gtype":"reversi","created":"2026-12-01T19:00:00.000Z","players":[{"name":"A"},{"id":"b"}]"#;
        format!(r#"{{{header},"position":{{"moves":[{moves}{{"s":"{status}"}}]}}}}"#)
    };
    let list =
        [game("f5", "LOSE:RESIGN"), game("f5", "WIN:DISCONNECT"), game(&format!("{UP_TO_A_PASS} -"), "LOSE:TIMEUP")];
    let records: Vec<Record> = read_all(&format!("[\n {}\n]", list.join(",\n "))).map(Result::unwrap).collect();
    assert_eq!(
        records.iter().map(Record::result).collect::<Vec<_>>(),
        ["A wins: b resigned.", "b wins: A abandoned the game.", "A wins: b ran out of time."]
    );
    assert_eq!(records[0].iso_date().unwrap(), "2026-12-01T19:00:00Z");
}

#[test]
fn wthor_reports_a_bad_move_and_a_cut_file() {
    let game = |moves: [u8; 2]| [&[0, 0, 7, 0, 8, 0, 40, 0][..], &moves, &[0; 58]].concat();
    let header = vec![20, 26, 12, 1, 4, 0, 0, 0, 0, 0, 0xb9, 7, 8, 0, 0, 0];
    let file = [header, game([56, 64]), game([56, 99]), game([56, 66])].concat();
    assert_eq!(wthor::content(&file), Some(wthor::Content::Games));
    let shown = |record: Record| format!("{} {} {:?}", record.transcript(), record.result(), record.stated_margin);
    assert_eq!(
        wthor::read(&file, &[], &[]).map(|read| read.map_or_else(|error| error.to_string(), shown)).collect::<Vec<_>>(),
        [
            "f5d6 Player 7 wins, as the record states. Some(16)",
            "Game 2, move 2: \"99\" is not a move.",
            "f5f6 Player 7 wins, as the record states. Some(16)",
            "Game 4: It breaks off before move 1.",
        ]
    );
}
