use std::time::Duration;

use super::*;
use crate::ids::GameId;
use crate::lobby::Limits;
use crate::table::SavedTable;

const ANN: LinkId = LinkId(1);
const BO: LinkId = LinkId(2);

/// Commits complete only when a test says so.
struct Rig {
    service: Service,
    now: Instant,
    commit: Option<Commit>,
    sent: String,
}

impl Rig {
    fn playing(terms: &str) -> Rig {
        let now = Instant::now();
        let lobby = Lobby::new(Limits::DEFAULT, crate::entropy::from_system(), GameId(0), Vec::new(), now);
        let mut rig = Rig { service: Service::new(lobby), now, commit: None, sent: String::new() };
        for (link, line) in [(ANN, format!("create {terms}")), (BO, "join 1".into())] {
            rig.connect(link);
            rig.say(link, &line);
            rig.complete(Vec::new());
        }
        rig.sent.clear();
        rig
    }

    fn connect(&mut self, link: LinkId) {
        self.service.handle_link(LinkEvent::Accepted(link, [127, 0, 0, 1].into()), self.now);
        self.say(link, "board off");
    }

    fn say(&mut self, link: LinkId, line: &str) {
        self.service.handle_link(LinkEvent::Line(link, line.into()), self.now);
        self.wait(Duration::ZERO);
    }

    fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(at) = self.service.deadline().filter(|&at| at <= end) {
            self.now = self.now.max(at);
            self.service.handle_timeout(self.now);
            self.do_tasks();
        }
        self.now = end;
    }

    fn complete(&mut self, seats: Vec<(Recall, Option<SavedTable>)>) -> Commit {
        let done = self.commit.take().unwrap();
        self.service.handle_committed(Recalled { seats, ..Recalled::default() }, self.now);
        self.do_tasks();
        done
    }

    fn do_tasks(&mut self) {
        while let Some(task) = self.service.poll_task() {
            match task {
                Task::Send(_, bytes) => self.sent += str::from_utf8(bytes).unwrap(),
                Task::Commit(commit) => assert!(self.commit.replace(*commit).is_none()),
                Task::Secure(_) | Task::Work(_) | Task::Close(_) | Task::Pause(..) | Task::Resume(_) => {}
            }
        }
    }
}

#[test]
fn each_move_is_told_only_after_its_own_commit() {
    let mut rig = Rig::playing("");
    rig.say(ANN, "f5");
    rig.say(BO, "d6");
    rig.say(ANN, "c3");
    assert_eq!(rig.sent, "");
    assert_eq!(rig.complete(Vec::new()).changes.moves.len(), 1);
    assert!(rig.sent.contains("moved 1 f5") && !rig.sent.contains("d6"), "{}", rig.sent);
    assert_eq!(rig.complete(Vec::new()).changes.moves.len(), 2);
    assert!(rig.sent.contains("moved 1 c3") && rig.commit.is_none(), "{}", rig.sent);
}

#[test]
fn a_stalled_disk_runs_down_no_clock() {
    let mut rig = Rig::playing("10s+0");
    rig.say(ANN, "f5");
    rig.wait(Duration::from_secs(60));
    rig.complete(Vec::new());
    rig.say(BO, "d6");
    rig.complete(Vec::new());
    assert!(rig.sent.ends_with("status 3 turn 1 score 3 3 clock 10000 9500\n"), "{}", rig.sent);
}

#[test]
fn a_recall_that_was_overtaken_does_not_bring_back_an_older_game() {
    let mut rig = Rig::playing("");
    let token = rig.service.lobby.connections[&ANN].token.unwrap();
    [ANN, BO].into_iter().for_each(|link| rig.service.handle_link(LinkEvent::Ended(link, Hangup::Dropped), rig.now));
    rig.wait(Limits::DEFAULT.grace);
    let shelved = rig.complete(Vec::new()).changes.tables.pop();

    let (early, late) = (LinkId(3), LinkId(4));
    for link in [early, late] {
        rig.connect(link);
        rig.say(link, &format!("resume {token}"));
    }
    rig.complete(vec![(Recall { link: early, token }, shelved.clone())]);
    rig.say(early, "leave");
    rig.complete(vec![(Recall { link: late, token }, shelved)]);
    rig.sent.clear();
    rig.complete(Vec::new());
    assert!(rig.sent.ends_with("status 2 over 2 resigned score 2 2\nback 1\n"), "{}", rig.sent);
}
