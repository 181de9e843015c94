use super::*;

const TOKEN: &str = "token 0123456789abcdef0123456789abcdef";

#[test]
fn a_spectator_who_arrives_with_a_move_gets_it_once_in_either_order() {
    for (watches_first, told) in [(true, "moved 1 f5"), (false, "moves f5")] {
        let mut rig = Rig::new(Limits::DEFAULT);
        let (([one, _], _), watcher) = (rig.game(""), rig.client());
        let mut lines = [(one, "f5"), (watcher, "watch 1")];
        lines.rotate_left(watches_first.into());
        lines.into_iter().for_each(|(link, line)| rig.lobby.handle_line(link, line, rig.now));
        let heard = rig.hear(watcher);
        assert_eq!(Vec::from_iter(heard.iter().filter(|line| line.contains("f5"))), [told]);
        assert_eq!(heard.last().unwrap(), "status 2 turn 2 score 4 1");
        assert!(!heard.iter().any(|line| line.starts_with("seat")));
    }
}

#[test]
fn whatever_changes_a_game_is_stored_before_anyone_is_told() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let [one, two] = [rig.client(), rig.client()];
    let script = [(one, "create"), (two, "join 1"), (one, "f5"), (two, "undo"), (one, "resign"), (one, "rematch")];
    for (link, line) in script {
        if ["undo", "rematch"].contains(&line) {
            rig.say(if link == one { two } else { one }, line);
        }
        rig.lobby.handle_line(link, line, rig.now);
        assert!(matches!(rig.lobby.outputs[0], Output::Store(_) | Output::StoreMove(_)), "{line}");
        rig.settle();
    }
}

#[test]
fn clocks_add_the_increment_and_end_the_game_on_time() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ([one, two], _) = rig.game("1+5");
    rig.wait(20 * SECOND);
    assert_eq!(rig.last_answer(one, "f5"), "status 2 turn 2 score 4 1 clock 45000 60000");
    rig.wait(60 * SECOND - MILLISECOND);
    assert_eq!(rig.last_answer(two, "d6"), "status 3 turn 1 score 3 3 clock 45000 5001");
    rig.wait(45 * SECOND);
    assert_eq!(rig.hear(two), ["status 4 over 2 time score 3 3 clock 0 5001 stopped"]);
}

#[test]
fn a_move_after_the_flag_fell_is_late_even_before_the_alarm_rings() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ([one, _], _) = rig.game("1+5");
    rig.wait(60 * SECOND - MILLISECOND);
    rig.now += MILLISECOND;
    let told = ["status 2 over draw abandoned score 2 2 clock 0 60000 stopped", "error not-playing The game is over."];
    assert_eq!(rig.ask(one, "f5"), told);
}

#[test]
fn downtime_costs_no_clock_time_but_a_players_own_absence_does() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ([one, _], resume) = rig.game("1+5");
    rig.wait(20 * SECOND);
    rig.say(one, "f5");
    rig.restart_after(DAY);
    let [one, two] = [rig.client(), rig.client()];
    assert!(rig.ask(one, &resume[0]).contains(&"status 2 turn 2 score 4 1 clock 45000 60000 stopped".into()));
    rig.wait(30 * SECOND);
    assert!(rig.ask(two, &resume[1]).contains(&"status 2 turn 2 score 4 1 clock 45000 60000".into()));
    rig.cut(two);
    rig.wait(60 * SECOND);
    assert_eq!(rig.hear(one).pop().unwrap(), "status 3 over draw abandoned score 4 1 clock 45000 0 stopped");
}

#[test]
fn a_game_is_claimed_only_after_an_unbroken_grace_period() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ([one, two], resume) = rig.game("");
    rig.cut(two);
    rig.wait(59 * SECOND);
    let two = rig.client();
    rig.say(two, &resume[1]);
    assert_eq!(rig.ask(one, "claim"), ["away 2 60", "back 2", "error not-now The other player is still here."]);
    rig.cut(two);
    rig.wait(60 * SECOND - MILLISECOND);
    assert_eq!(rig.last_answer(one, "claim"), "error not-now The other player has 1 s more to come back.");
    rig.wait(MILLISECOND);
    assert_eq!(rig.ask(one, "claim\nleave"), ["status 2 over 1 abandoned score 2 2", "lobby"]);

    rig.restart_after(DAY);
    let late = rig.client();
    assert!(rig.ask(late, &resume[1]).contains(&"status 2 over 1 abandoned score 2 2".into()));
}

#[test]
fn only_the_token_takes_a_seat_over_and_the_opponent_notices_nothing() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let (([old, two], resume), new) = (rig.game(""), rig.client());
    assert_eq!(rig.ask(new, "resume 1"), ["error bad-token No seat has that token."]);
    assert_eq!(rig.ask(two, &resume[0]), ["error busy You are already in game 1. Leave it first."]);
    assert_eq!(rig.last_answer(new, &resume[0]), "status 1 turn 1 score 2 2");
    let replaced = "error replaced Your seat was taken up from another connection.";
    assert_eq!(rig.ask(old, "resign"), [replaced, "(closed)"]);
    rig.say(new, "f5");
    assert_eq!(rig.hear(two), ["moved 1 f5", "status 2 turn 2 score 4 1"]);
}

#[test]
fn a_move_sent_again_cannot_land_after_a_takeback() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let ([one, two], _) = rig.game("");
    rig.say(one, "move f5 1\nundo");
    rig.say(two, "undo");
    assert!(rig.last_answer(one, "move f5 1").starts_with("error stale"));
}

#[test]
fn a_create_or_join_repeated_with_its_token_finds_the_same_seat() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let (create, join) = (format!("{TOKEN}\ncreate"), format!("{}\njoin 1", TOKEN.replace('0', "f")));
    for (request, first) in [(create, "created 1"), (join, "table 1 othello 8x8")] {
        let lost = rig.client();
        let answer = rig.ask(lost, &request);
        rig.restart_after(SECOND);
        let again = rig.client();
        let repeated = rig.ask(again, &request);
        assert_eq!((repeated[0].as_str(), &repeated[..3]), (first, &answer[..3]));
    }
    assert_eq!(rig.stored.len(), 1);
}

#[test]
fn a_create_or_join_repeated_after_the_game_has_ended_gets_the_result() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let requests = [format!("{TOKEN}\ncreate"), format!("{}\njoin 1", TOKEN.replace('0', "f"))];
    let players = [rig.client(), rig.client()];
    players.iter().zip(&requests).for_each(|(&link, request)| rig.say(link, request));
    players.into_iter().for_each(|link| rig.say(link, "close"));
    for (request, first) in requests.iter().zip(["created 1", "table 1 othello 8x8"]) {
        rig.restart_after(SECOND);
        let again = rig.client();
        let answer = rig.ask(again, request);
        assert!(answer[0] == first && answer.contains(&"status 2 over 2 resigned score 2 2".into()), "{answer:?}");
    }
    assert_eq!(rig.stored.len(), 1);
}

#[test]
fn a_chosen_token_serves_one_request() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let link = rig.client();
    assert_eq!(rig.ask(link, &format!("{TOKEN}\njoin 1")), ["error no-game There is no game 1. It may be over."]);
    let fresh = rig.ask(link, &format!("{TOKEN}\ncreate\nleave\ncreate"));
    assert_eq!(fresh.iter().filter(|line| line.ends_with(&TOKEN[6..])).count(), 1);
}
