use std::num::NonZeroU32;

use super::*;
use crate::game::Position;
use crate::wire::native::SILENCE;

#[test]
fn a_full_server_says_so_until_somebody_leaves() {
    let mut rig = Rig::new(Limits { connections: 2, ..Limits::DEFAULT });
    let [first, _, third] = [rig.client(), rig.client(), rig.dial("127.0.0.1")];
    assert_eq!(rig.ask(third, "create"), ["error limit The server is full. Try again later.", "(closed)"]);
    rig.cut(first);
    rig.client();
}

#[test]
fn an_address_or_an_ipv6_network_has_its_share_of_connections() {
    let mut rig = Rig::new(Limits { per_address: 1, ..Limits::DEFAULT });
    for (first, same, other) in
        [("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"), ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")]
    {
        let (holder, excess) = (rig.client_at(first), rig.dial(same));
        assert_eq!(rig.hear(excess), ["error limit There are too many connections from your address.", "(closed)"]);
        rig.client_at(other);
        rig.cut(holder);
        rig.client_at(same);
    }
    for own in ["127.0.0.1", "127.0.0.1", "::1", "::1"] {
        rig.client_at(own);
    }
}

#[test]
fn an_address_cannot_pile_up_games_by_reconnecting() {
    let mut rig = Rig::new(Limits { per_address: 1, ..Limits::DEFAULT });
    let first = rig.client_at("192.0.2.1");
    rig.say(first, "create");
    rig.cut(first);
    let second = rig.client_at("192.0.2.1");
    assert_eq!(rig.ask(second, "create"), ["error limit There are too many games from your address."]);
    rig.wait(Limits::DEFAULT.grace);
    assert_eq!(rig.ask(second, "create")[0], "created 2");
}

#[test]
fn only_live_games_count_and_a_refusal_costs_nobody_their_place() {
    let mut rig = Rig::new(Limits { games: 1, ..Limits::DEFAULT });
    let (([one, _], _), watcher) = (rig.game(""), rig.client());
    assert!(rig.last_answer(watcher, "watch 1\ncreate").starts_with("error limit The server has as many games"));
    rig.say(one, "resign");
    assert_eq!(rig.hear(watcher), ["status 2 over 2 resigned score 2 2"]);
    assert_eq!(rig.ask(watcher, "create")[0], "created 2");
}

#[test]
fn a_game_takes_500_spectators() {
    let mut rig = Rig::new(Limits::DEFAULT);
    rig.game("");
    let answers: Vec<String> = [(); 501].map(|()| rig.client()).map(|link| rig.ask(link, "watch 1").remove(0)).into();
    assert_eq!(answers[499..], ["table 1 othello 8x8", "error limit Game 1 has all the spectators it can take."]);
}

#[test]
fn past_its_burst_a_client_is_read_at_the_rate() {
    let mut rig = Rig::new(Limits { rate: NonZeroU32::new(10).unwrap(), ..Limits::DEFAULT });
    let link = rig.client();
    assert_eq!(rig.ask(link, &["list"; 38].join("\n")), ["games 0 of 0"; 38]);
    for line in ["list", "", "nonsense", "move f5"] {
        assert_eq!(rig.last_answer(link, line), "(paused) 100ms");
        rig.wait(100 * MILLISECOND);
    }
    rig.wait(SECOND);
    assert_eq!(rig.ask(link, &["list"; 10].join("\n")), ["games 0 of 0"; 10]);
}

#[test]
fn a_legal_move_is_never_slowed_even_with_the_rate_used_up() {
    let mut rig = Rig::new(Limits { rate: NonZeroU32::MIN, ..Limits::DEFAULT });
    let (players, _) = rig.game("dots 20x20");
    assert!(players.iter().all(|&link| rig.last_answer(link, "list\nlist\nlist").starts_with("(paused)")));
    let mut position = Position::start("20x20".parse().unwrap());
    for mv in position.legal_moves() {
        let answer = rig.last_answer(players[position.turn().unwrap()], &mv.to_string());
        assert!(answer.starts_with("status"), "{answer}");
        position.play(mv).unwrap();
    }
}

#[test]
fn a_connection_must_give_a_command_in_time_and_may_then_think_for_ever() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let (mute, thinker) = (rig.dial("127.0.0.1"), rig.client());
    rig.wait(Limits::DEFAULT.greeting - MILLISECOND);
    assert_eq!(rig.ask(mute, " ").len(), 1);
    rig.wait(MILLISECOND);
    assert_eq!(rig.hear(mute), ["error idle You sent no command in time.", "(closed)"]);
    assert_eq!(rig.lobby.deadline(), None);
    assert_eq!(rig.ask(thinker, "list"), ["games 0 of 0"]);
}

#[test]
fn after_one_ping_silence_ends_the_connection_but_keeps_the_seat() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ([one, two], _) = rig.game("");
    assert_eq!(rig.ask(one, "ping"), ["pong"]);
    rig.wait(SILENCE - MILLISECOND);
    rig.say(one, "f5");
    rig.wait(SILENCE - MILLISECOND);
    assert_eq!([rig.hear(one).len(), rig.hear(two).len()], [2, 2]);
    rig.wait(MILLISECOND);
    assert_eq!(rig.hear(one), ["error idle Your heartbeats stopped.", "(closed)"]);
    assert_eq!(rig.hear(two), ["away 1 60"]);
}

#[test]
fn redialling_does_not_renew_the_burst() {
    for address in ["192.0.2.1", "127.0.0.1"] {
        let mut rig = Rig::new(Limits::DEFAULT);
        let first = rig.client_at(address);
        assert!(!rig.last_answer(first, &["list"; 198].join("\n")).starts_with("(paused)"));
        rig.cut(first);
        let second = rig.dial(address);
        assert_eq!(rig.hear(second).pop().unwrap(), "(paused) 20ms");
        rig.cut(second);
        rig.wait(5 * SECOND);
        assert_eq!(rig.lobby.deadline(), None);
        rig.client_at(address);
    }
}

#[test]
fn the_connections_of_an_address_share_one_rate_that_slows_no_other() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let crowd: Vec<LinkId> = (0..40).map(|_| rig.client_at("192.0.2.1")).collect();
    let answers: Vec<String> = crowd.iter().map(|&link| rig.last_answer(link, &["list"; 100].join("\n"))).collect();
    assert_eq!(answers[38..], ["games 0 of 0", "(paused) 80ms"]);
    rig.client_at("192.0.2.2");
}

#[test]
fn an_address_starts_only_the_games_that_it_can_store() {
    let mut rig = Rig::new(Limits { stored_mib: NonZeroU32::MIN, ..Limits::DEFAULT });
    let creator = rig.client();
    let join = |rig: &mut Rig, address: &str| {
        let id = rig.ask(creator, "leave\ncreate 20x20 5+3").into_iter().find(|line| line.starts_with("created"));
        let joiner = rig.dial(address);
        let answer = rig.last_answer(joiner, &id.unwrap().replace("created", "join"));
        rig.cut(joiner);
        rig.wait(SECOND);
        answer
    };
    // Half a MiB at once, at 28,928 bytes each.
    let answers: Vec<String> = (0..19).map(|_| join(&mut rig, "192.0.2.1")).collect();
    assert!(answers[..18].iter().all(|answer| answer.starts_with("status 1")), "{answers:?}");
    assert_eq!(answers[18], "error limit Your address has started too many games. Try again later.");
    assert!(join(&mut rig, "192.0.2.2").starts_with("status 1"));
    rig.wait(200 * SECOND);
    assert!(join(&mut rig, "192.0.2.1").starts_with("status 1"));
}

#[test]
fn a_rematch_counts_as_a_game_to_store() {
    let mut rig = Rig::new(Limits { stored_mib: NonZeroU32::MIN, ..Limits::DEFAULT });
    let (one, two) = (rig.client(), rig.client_at("192.0.2.1"));
    rig.say(one, "create 20x20 5+3");
    rig.say(two, "join 1");
    for _ in 0..30 {
        rig.say(one, "resign\nrematch");
        rig.say(two, "rematch");
    }
    assert_eq!(rig.stored.len(), 18);
}

#[test]
fn no_game_is_stored_larger_than_it_was_counted() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let players = [rig.client(), rig.client()];
    players.into_iter().for_each(|link| rig.say(link, &format!("name {}", "\"".repeat(256))));
    rig.say(players[0], "create 20x20 180+180");
    rig.say(players[1], "join 1");
    let mut position = Position::start("20x20".parse().unwrap());
    for mv in position.legal_moves().into_iter().skip(1) {
        rig.say(players[position.turn().unwrap()], &mv.to_string());
        position.play(mv).unwrap();
    }
    let terms = rig.lobby.rooms.get(GameId(1)).unwrap().table.terms();
    let stored = crate::store::table::StoredTable::from(rig.stored[&GameId(1)].clone());
    let (bytes, counted) = (serde_json::to_string(&stored).unwrap().len(), accounts::most_bytes(terms));
    assert!((counted / 2..counted).contains(&bytes), "{bytes} of {counted}");
}

#[test]
fn nothing_in_the_body_of_a_web_request_is_run() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let browser = rig.dial("192.0.2.1");
    let answer = rig.ask(browser, "POST / HTTP/1.1\nHost: a\n\ncreate");
    assert_eq!(answer[1..], ["error unknown-command This port speaks NetDot, not HTTP or TLS.", "(closed)"]);
    assert!(rig.stored.is_empty());
}
