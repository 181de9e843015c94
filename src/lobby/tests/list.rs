use super::*;

fn ids(list: &[String]) -> Vec<u64> {
    list.iter().filter_map(|line| line.strip_prefix("game ")?.split(' ').next()?.parse().ok()).collect()
}

#[test]
fn ten_thousand_games_come_in_pages_with_the_open_ones_first() {
    let mut rig = Rig::new(Limits::DEFAULT);
    for id in 1..=10_000 {
        let [creator, joiner] = [rig.client(), rig.client()];
        rig.say(creator, if id % 4 == 0 { "create dots 2x2" } else { "create" });
        if id > 70 {
            rig.say(joiner, &format!("join {id}"));
        }
    }
    let reader = rig.client();
    let pages: Vec<_> = (1..=200).map(|page| rig.ask(reader, &format!("list {page}"))).collect();
    assert!(pages.iter().all(|page| page[50] == "games 50 of 10000"));
    assert_eq!(ids(&pages.concat()), Vec::from_iter((1..=70).rev().chain((71..=10_000).rev())));

    rig.wait(SECOND);
    assert_eq!(rig.ask(reader, "list 4294967295"), ["games 0 of 10000"]);
    assert_eq!(rig.last_answer(reader, "list othello"), "games 50 of 7500");
    let dots = rig.ask(reader, "list dots");
    assert_eq!((&ids(&dots)[15..19], dots[50].as_str()), (&[8, 4, 10_000, 9_996][..], "games 50 of 2500"));
}

#[test]
fn a_follower_gets_changes_gathered_and_nothing_else() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let follower = rig.client();
    assert_eq!(rig.ask(follower, "follow on"), ["games 0 of 0"]);
    let ([one, two], _) = rig.game("");
    rig.wait(SECOND);
    assert_eq!(rig.hear(follower), ["game 1 othello 8x8 playing Guest\tGuest", "games 1 of 1"]);

    rig.say(one, "f5");
    rig.game("unlisted");
    rig.wait(SECOND);
    assert_eq!(rig.hear(follower), [""; 0]);

    rig.say(two, "resign\ncreate");
    rig.wait(SECOND);
    assert_eq!(rig.hear(follower), ["game 3 othello 8x8 open Guest", "games 1 of 1"]);
    rig.cut(two);
    rig.wait(SECOND);
    assert_eq!(rig.ask(follower, "follow off"), ["games 0 of 0"]);
    rig.game("");
    rig.wait(SECOND);
    assert_eq!(rig.hear(follower), [""; 0]);
}

#[test]
fn a_follower_at_a_table_gets_the_list_on_leaving_it() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let follower = rig.client();
    rig.ask(follower, "follow on\ncreate");
    rig.wait(SECOND);
    assert_eq!(rig.ask(follower, "leave"), ["lobby", "games 0 of 0"]);
}

#[test]
fn a_crowd_of_followers_is_told_a_few_at_a_time_and_none_is_starved() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let crowd: Vec<LinkId> = (0..5000).map(|_| rig.client()).collect();
    crowd.iter().for_each(|&link| drop(rig.ask(link, "follow on")));
    let creator = rig.client();
    for _ in 0..1500 {
        rig.ask(creator, "leave\ncreate");
        rig.wait(MILLISECOND);
        assert!(rig.lobby.outputs.len() <= 16);
    }
    assert!(crowd.iter().all(|&link| !rig.hear(link).is_empty()));
}
