mod direct;
mod house;
mod limits;
mod list;
mod seats;
mod securing;
mod shelf;
mod time;

use std::collections::BTreeMap;
use std::time::Duration;

use super::*;

const DAY: Duration = Duration::from_secs(24 * 3600);
const SECOND: Duration = Duration::from_secs(1);
const MILLISECOND: Duration = Duration::from_millis(1);

/// A lobby on virtual time, with a journal in memory. Its other outputs are heard as `(secured)`, `(closed)` and `(paused)`.
struct Rig {
    lobby: Lobby,
    now: Instant,
    links: usize,
    stored: BTreeMap<GameId, SavedTable>,
    heard: HashMap<LinkId, Vec<String>>,
    jobs: Vec<Job>,
}

fn entropy() -> Entropy {
    let mut rng = fastrand::Rng::with_seed(1);
    Box::new(move || rng.u128(..))
}

impl Rig {
    fn new(limits: Limits) -> Rig {
        let now = Instant::now();
        let lobby = Lobby::new(limits, entropy(), GameId(0), Vec::new(), now);
        Rig { lobby, now, links: 0, stored: BTreeMap::new(), heard: HashMap::new(), jobs: Vec::new() }
    }

    fn direct() -> Rig {
        let rig = Rig::new(Limits::DEFAULT);
        Rig { lobby: Lobby::direct(entropy(), GameId(0), Vec::new(), rig.now), ..rig }
    }

    fn restart_after(&mut self, downtime: Duration) {
        self.settle();
        self.now += downtime;
        let live = self.stored.values().filter(|saved| saved.is_live()).cloned().collect();
        let entropy = std::mem::replace(&mut self.lobby.entropy, entropy());
        self.lobby = Lobby::new(self.lobby.limits, entropy, *self.stored.keys().last().unwrap(), live, self.now);
    }

    fn dial(&mut self, address: &str) -> LinkId {
        self.links += 1;
        self.lobby.handle_connect(LinkId(self.links), address.parse().unwrap(), self.now);
        LinkId(self.links)
    }

    fn client_at(&mut self, address: &str) -> LinkId {
        let link = self.dial(address);
        assert_eq!(self.ask(link, "board off"), [Report::Greeting(VERSION).to_string()]);
        link
    }

    fn client(&mut self) -> LinkId {
        self.client_at("127.0.0.1")
    }

    /// The players of a game that has just started, and the lines with which each can resume.
    fn game(&mut self, terms: &str) -> ([LinkId; 2], [String; 2]) {
        let players @ [one, two] = [self.client(), self.client()];
        let created = self.ask(one, &format!("create {terms}")).remove(0);
        self.say(two, &format!("join {}", created.rsplit(' ').next().unwrap()));
        let resume = |lines: Vec<String>| format!("resume {}", &lines[1]["seat 1 ".len()..]);
        (players, players.map(|link| resume(self.hear(link))))
    }

    fn say(&mut self, link: LinkId, lines: &str) {
        for line in lines.split('\n') {
            self.lobby.handle_line(link, line, self.now);
            self.settle();
        }
    }

    /// What `link` has been sent since this was last asked.
    fn hear(&mut self, link: LinkId) -> Vec<String> {
        self.settle();
        self.heard.remove(&link).unwrap_or_default()
    }

    fn ask(&mut self, link: LinkId, lines: &str) -> Vec<String> {
        self.say(link, lines);
        self.hear(link)
    }

    fn last_answer(&mut self, link: LinkId, lines: &str) -> String {
        self.ask(link, lines).pop().unwrap()
    }

    fn cut(&mut self, link: LinkId) {
        self.lobby.handle_disconnect(link, self.now);
        self.settle();
    }

    /// Wakes the lobby only when it has asked to be woken.
    fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(at) = self.lobby.deadline().filter(|&at| at <= end) {
            self.now = self.now.max(at);
            self.lobby.handle_timeout(self.now);
        }
        self.now = end;
    }

    fn settle(&mut self) {
        while let Some(output) = self.lobby.poll_output() {
            let mut tell = |link, line| self.heard.entry(link).or_default().push(line);
            match output {
                Output::Store(saved) => drop(self.stored.insert(saved.id, *saved)),
                Output::StoreMove(mv) => self.stored.get_mut(&mv.id).unwrap().apply(mv).unwrap(),
                Output::Send(link, report) => tell(link, report.to_string()),
                Output::Secure(link) => tell(link, "(secured)".into()),
                Output::Work(job) => self.jobs.push(job),
                Output::Browse(link, _) => tell(link, "(browsing)".into()),
                Output::Close(link) => tell(link, "(closed)".into()),
                Output::Pause(link, until) => tell(link, format!("(paused) {:?}", until - self.now)),
                Output::Recall(link, token) => {
                    let found = self.stored.values().rfind(|saved| saved.has_seat(token.hashed())).cloned();
                    self.lobby.handle_recall(link, token, found, self.now);
                }
            }
        }
    }
}
