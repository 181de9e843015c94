//! Games that both players have dropped.

use super::*;

const GRACE: Duration = Limits::DEFAULT.grace;

#[test]
fn after_the_grace_period_a_dropped_game_is_unlisted_blocks_nobody_and_can_be_resumed() {
    let mut rig = Rig::new(Limits { games: 1, ..Limits::DEFAULT });
    let ((players, resume), other) = (rig.game("10+0"), rig.client());
    rig.say(players[0], "f5");
    players.into_iter().for_each(|link| rig.cut(link));
    rig.wait(GRACE - MILLISECOND);
    assert_eq!(rig.last_answer(other, "list"), "games 1 of 1");
    rig.wait(MILLISECOND);
    assert_eq!(rig.ask(other, "list\ncreate\nleave")[..2], ["games 0 of 0", "created 2"]);
    assert!(!rig.lobby.rooms.has(GameId(1)));

    rig.restart_after(30 * DAY);
    assert_eq!(rig.lobby.live_games(), []);
    let two = rig.client();
    assert!(rig.ask(two, &resume[1]).contains(&"status 2 turn 2 score 4 1 clock 600000 540000".into()));
    assert_eq!(rig.last_answer(two, "list"), "games 1 of 1");
    assert!(rig.last_answer(two, "claim").starts_with("error not-now"));
    rig.say(two, "d6");
    rig.restart_after(SECOND);
    assert_eq!(rig.lobby.save(GameId(1)).unwrap().game.to_string(), "othello 8x8: f5 d6");
}

#[test]
fn a_spectator_keeps_a_dropped_game_in_view_but_not_in_the_count() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ((players, resume), watcher) = (rig.game(""), rig.client());
    rig.say(watcher, "watch 1");
    players.into_iter().for_each(|link| rig.cut(link));
    rig.wait(GRACE);
    assert_eq!((rig.last_answer(watcher, "list").as_str(), rig.lobby.live_games()), ("games 0 of 0", vec![]));
    let one = rig.client();
    rig.say(one, &format!("{}\nf5", resume[0]));
    assert_eq!(rig.hear(watcher)[..2], ["back 1", "moved 1 f5"]);
    assert_eq!(rig.last_answer(watcher, "list"), "games 1 of 1");
    assert!(rig.stored[&GameId(1)].is_live());
}

#[test]
fn an_address_cannot_wake_more_games_than_it_may_have() {
    let mut rig = Rig::new(Limits { per_address: 1, ..Limits::DEFAULT });
    let games = [rig.game(""), rig.game("")];
    games.iter().flat_map(|(players, _)| *players).for_each(|link| rig.cut(link));
    rig.wait(GRACE);
    let first = rig.client_at("192.0.2.1");
    rig.say(first, &games[0].1[0]);
    rig.cut(first);
    let second = rig.client_at("192.0.2.1");
    assert_eq!(rig.ask(second, &games[1].1[0]), ["error limit There are too many games from your address."]);
    rig.wait(GRACE);
    assert_eq!(rig.ask(second, &games[1].1[0])[0], "table 2 othello 8x8");
}
