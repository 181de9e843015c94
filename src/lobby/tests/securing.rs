use super::*;

impl Rig {
    fn secure_client(&mut self) -> LinkId {
        let link = self.dial("127.0.0.1");
        assert_eq!(self.ask(link, "secure\nboard off")[1..], ["secure", "(secured)"]);
        link
    }
}

#[test]
fn only_a_first_request_can_ask_for_tls() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let browser = LinkId(99);
    rig.lobby.handle_upgrade(browser, [127, 0, 0, 1].into(), false, rig.now);
    for link in [rig.client(), rig.secure_client(), browser] {
        assert!(rig.last_answer(link, "secure").starts_with("error not-now"));
    }
}

#[test]
fn a_handshake_that_never_ends_is_cut_off() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let link = rig.dial("127.0.0.1");
    rig.ask(link, "secure");
    rig.wait(Limits::DEFAULT.greeting);
    assert_eq!(rig.hear(link).pop().unwrap(), "(closed)");
}

#[test]
fn an_encrypted_player_is_told_of_a_plain_one_also_when_that_comes_later() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let (ann, bo) = (rig.secure_client(), rig.secure_client());
    rig.say(ann, "create");
    let snapshot = rig.ask(bo, "join 1");
    assert!(rig.hear(ann).iter().chain(&snapshot).all(|line| !line.starts_with("plain")));

    let plain = rig.client();
    let answer = rig.last_answer(plain, &format!("resume {}", &snapshot[1]["seat 2 ".len()..]));
    assert!(answer.starts_with("status"));
    assert_eq!(rig.hear(ann), ["plain 2"]);
    let watcher = rig.secure_client();
    assert_eq!(rig.last_answer(watcher, "watch 1"), "plain 2");
}

#[test]
fn a_client_that_ends_its_heartbeats_may_sleep() {
    let mut rig = Rig::new(Limits::DEFAULT);
    let link = rig.client();
    assert_eq!(rig.ask(link, "ping\nping off"), ["pong", "pong"]);
    rig.wait(DAY);
    assert_eq!(rig.ask(link, "ping"), ["pong"]);
}
