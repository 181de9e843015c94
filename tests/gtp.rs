//! `netdot gtp`, as a process.

use std::time::Duration;

use assert_cmd::Command;
use netdot::game::{Game, Variant};

fn gtp(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_netdot"));
    command.arg("gtp").args(arguments);
    command
}

fn responses(arguments: &[&str], input: &str) -> Vec<String> {
    let output = gtp(arguments).write_stdin(input).assert().success().stderr("");
    String::from_utf8_lossy(&output.get_output().stdout).split_terminator("\n\n").map(str::to_owned).collect()
}

fn converse(exchanges: &[(&str, &str)]) {
    let (commands, expected): (Vec<&str>, Vec<&str>) = exchanges.iter().copied().unzip();
    assert_eq!(responses(&["--level", "1"], &commands.join("\n")), expected);
}

fn plays(moves: &str) -> String {
    let game = Game::replay(Variant::Othello, moves.split(' ').map(|mv| mv.parse().unwrap())).unwrap();
    game.plies().iter().map(|ply| format!("play {} {}\n", ["b", "w"][ply.by], ply.mv)).collect()
}

#[test]
fn it_introduces_itself() {
    converse(&[
        ("protocol_version", "= 2"),
        ("7 name", "=7 NetDot"),
        ("known_command genmove", "= true"),
        ("known_command fly", "= false"),
        ("8 fly", "?8 unknown command"),
        ("boardsize 8", "="),
        ("boardsize 19", "? unacceptable size"),
        ("komi 0", "="),
        ("set_game Othello", "="),
    ]);
    assert!(responses(&[], "list_commands")[0].lines().any(|line| line == "final_score"));
}

#[test]
fn bad_moves_are_refused_and_change_nothing() {
    converse(&[
        ("play white f5", "? illegal move"),
        ("play black a1", "? illegal move"),
        ("play black pass", "? illegal move"),
        ("play black z9", "? syntax error"),
        ("play green f5", "? syntax error"),
        ("genmove", "? syntax error"),
        ("undo", "? cannot undo"),
        ("final_score", "? cannot score"),
        ("play BLACK F5", "="),
        ("undo", "="),
        ("play b f5", "="),
        ("clear_board", "="),
        ("play b f5", "="),
    ]);
}

#[test]
fn comments_and_blank_lines_get_no_response_and_quit_is_the_end() {
    assert_eq!(responses(&[], "\u{feff}# a title\r\n\r\n\t1\tname # why\r\nquit\r\nname\r\n"), ["=1 NetDot", "="]);
}

#[test]
fn a_side_with_no_move_passes_by_itself() {
    let black_must_pass = plays("d3 c3 b3 b2 f5 a3 a1 c1");
    let all =
        responses(&["--level", "1"], &format!("{black_must_pass}genmove black\nplay black pass\nplay white e3\n"));
    assert_eq!(all[8..], ["= pass", "=", "="]);
}

#[test]
fn undo_takes_back_a_pass_before_any_move() {
    let opening = plays("d3 c3 b3 b2 f5 a3 a1 c1");
    for pass in ["play black pass", "genmove black"] {
        let all = responses(&[], &format!("{opening}showboard\n{pass}\nundo\nshowboard\nundo\nplay white c1\n"));
        assert_eq!(all[8], all[11], "{pass}");
        assert_eq!(all[12..], ["=", "="], "{pass}");
    }
}

#[test]
fn clocks_are_set_and_bad_times_refused() {
    converse(&[
        ("known_command time_settings", "= true"),
        ("time_settings 300 30 5", "="),
        ("time_settings 0 1 0", "="),
        ("time_left black 12 0", "="),
        ("time_left w -0.5 3", "="),
        ("time_left w 1e30 0", "="),
        ("time_settings 300", "? syntax error"),
        ("time_settings nan 0 0", "? syntax error"),
        ("time_left green 1 0", "? syntax error"),
    ]);
}

#[test]
fn the_clock_cuts_short_a_think_of_a_day() {
    for clock in ["time_settings 1 0 0", "time_settings 86400 0 0\ntime_left b 0 0"] {
        let input = format!("{clock}\ngenmove b\n");
        gtp(&["--think", "86400000"]).timeout(Duration::from_secs(120)).write_stdin(input).assert().success();
    }
}

#[test]
fn a_finished_game_is_shown_and_scored() {
    let all = responses(&[], &(plays("e6 f4 e3 f6 g5 d6 e7 f5 c5") + "final_score\ngenmove white\nshowboard\n"));
    assert_eq!(all[9..11], ["= B+64", "= pass"]);
    assert!(all[11].starts_with("= Game over\n") && all[11].contains("\n5 . . X X X X X .\n"), "{}", all[11]);
}

#[test]
fn it_plays_a_whole_legal_game_in_the_time_given() {
    let all = responses(&["--think", "2"], &"genmove b\ngenmove w\n".repeat(60));
    let moves = all.iter().filter(|response| *response != "= pass").map(|response| response[2..].parse().unwrap());
    assert_eq!(Game::replay(Variant::Othello, moves).unwrap().position().turn(), None);
}

#[test]
fn an_endless_line_is_refused() {
    let output = gtp(&[]).write_stdin("x".repeat(5000)).assert().code(1);
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("longer than 4096 bytes"));
}

#[test]
fn a_wrong_level_exits_2() {
    gtp(&["--level", "6"]).assert().code(2);
}
