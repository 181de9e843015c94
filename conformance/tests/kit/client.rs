//! The client suite, on a small client of the native protocol with one fault at a time.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use assert_cmd::assert::OutputAssertExt;
use libtest_mimic::Trial;
use netdot_conformance::native::link::Link;
use netdot_conformance::transport::Channel;
use serde_json::{Value, json};

use crate::harness::{Bench, kit, test};

pub const MODE: &str = "client-specimen";

const PATIENCE: Duration = Duration::from_secs(10);

/// Each fault, and the case that is meant to catch it.
const FAULTS: [(&str, &str); 27] = [
    ("dies-on-unknown-report", "unknown-reports"),
    ("drops-long-reports", "trailing-words"),
    ("hides-errors", "unknown-error"),
    ("shows-at-once", "waits-for-confirmation"),
    ("ignores-moves-in-snapshots", "snapshot-unasked"),
    ("one-token", "fresh-token"),
    ("trusts-any-greeting", "lobby-client-at-a-host"),
    ("trusts-any-greeting", "guest-at-a-lobby"),
    ("always-asks", "unmarked-host"),
    ("cites-nothing", "cites-the-event"),
    ("redials-once", "keeps-trying"),
    ("never-resends", "sends-again"),
    ("always-resends", "sends-once"),
    ("fights-for-the-seat", "replaced"),
    ("pings-once", "heartbeat"),
    ("waits-for-ever", "silence"),
    ("resumes-in-plain", "secures-first"),
    ("guest-never-secures", "guest-secures-first"),
    ("insists-on-tls", "plain-if-refused"),
    ("ignores-the-game", "link-to-a-game"),
    ("keeps-the-secret", "link-to-a-host"),
    ("takes-any-key", "link-other-key"),
    ("takes-any-key", "host-other-key"),
    ("falls-back-to-plain", "link-no-key"),
    ("falls-back-to-classic", "link-classic"),
    ("forgets-the-key", "seat-other-key"),
    ("forgets-the-key", "seat-no-key"),
];

pub fn tests() -> Vec<Trial> {
    let caught = FAULTS.map(|(fault, case)| {
        test(&format!("client::{case}_catches_{fault}"), move || {
            let verdicts = verdicts(fault, &format!("--filter /{case}/"), 1);
            assert!(verdicts == ["fail"] || verdicts == ["warning"], "{verdicts:?}");
        })
    });
    let sound =
        test("client::a_right_client_passes", || assert!(verdicts("none", "", 0).iter().all(|one| one == "pass")));
    let plain = test("client::a_client_without_encryption_is_skipped", || {
        assert!(verdicts("never-secures", "--filter trust/", 3).iter().all(|one| one == "skipped"));
    });
    let linkless = test("client::a_client_without_links_is_skipped", || {
        assert!(verdicts("takes-no-link", "--filter trust/link", 3).iter().all(|one| one == "skipped"));
    });
    [sound, plain, linkless].into_iter().chain(caught).collect()
}

fn verdicts(fault: &str, filter: &str, status: i32) -> Vec<String> {
    let bench = Bench::new();
    let mut kit = kit(bench.path(), &format!("run --suite client --strict --json report.json {filter} --"));
    kit.arg(std::env::current_exe().unwrap()).args([MODE, fault]).assert().code(status);
    bench.verdicts()
}

enum Input {
    Typed(String),
    /// From the link with this number. None when that has ended.
    Heard(usize, Option<String>),
}

struct Specimen {
    fault: String,
    is_guest: bool,
    address: String,
    inputs: Sender<Input>,
    invite: Option<Link>,
    /// The fingerprint to expect.
    key: Option<String>,
    is_securing: bool,
    link: Option<Channel>,
    links: usize,
    lines_heard: usize,
    token: String,
    seat: u8,
    started: bool,
    event: String,
    moves: Vec<String>,
    /// A request, and the event that it answers.
    unconfirmed: Option<(String, String)>,
}

pub fn main(fault: &str, arguments: &[String]) -> ExitCode {
    let (inputs, queue) = mpsc::channel();
    let keyboard = inputs.clone();
    thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| keyboard.send(Input::Typed(line)))
    });
    let invite = arguments[1].parse::<Link>().ok();
    if invite.is_some() && fault == "takes-no-link" {
        return ExitCode::from(2);
    }
    let mut specimen = Specimen {
        fault: fault.to_owned(),
        is_guest: arguments[0] == "join",
        address: invite.as_ref().map_or(arguments[1].clone(), |link| format!("{}:{}", link.host, link.port)),
        key: invite.as_ref().map(|link| link.key.clone()),
        invite,
        is_securing: false,
        inputs,
        link: None,
        links: 0,
        lines_heard: 0,
        token: String::new(),
        seat: 0,
        started: false,
        event: String::new(),
        moves: Vec::new(),
        unconfirmed: None,
    };
    specimen.dial();
    let mut heard = Instant::now();
    loop {
        match queue.recv_timeout(Duration::from_secs(4)) {
            Ok(Input::Typed(line)) => specimen.typed(&line),
            Ok(Input::Heard(link, _)) if link != specimen.links => {}
            Ok(Input::Heard(_, Some(line))) => {
                heard = Instant::now();
                specimen.heard(&line);
            }
            Ok(Input::Heard(_, None)) => specimen.dial(),
            Err(_) if heard.elapsed().as_secs() >= 12 && fault != "waits-for-ever" => specimen.dial(),
            Err(_) if fault == "pings-once" => {}
            Err(_) => specimen.send("ping"),
        }
    }
}

fn print(event: Value) {
    println!("{event}");
}

fn give_up(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(1)
}

impl Specimen {
    fn dial(&mut self) {
        if self.fault == "redials-once" && self.links == 2 {
            std::process::exit(1);
        }
        let (channel, incoming) = Channel::new(TcpStream::connect(&self.address).unwrap(), PATIENCE).unwrap();
        self.link = Some(channel);
        (self.links, self.lines_heard, self.is_securing) = (self.links + 1, 0, false);
        let (number, inputs) = (self.links, self.inputs.clone());
        let lines = BufReader::new(incoming).lines().map_while(Result::ok).map(Some).chain([None]);
        thread::spawn(move || lines.into_iter().try_for_each(|line| inputs.send(Input::Heard(number, line))));
    }

    fn send(&mut self, line: &str) {
        self.link.as_ref().unwrap().write(format!("{line}\n").as_bytes());
    }

    fn typed(&mut self, line: &str) {
        if line == "create" {
            let random = if self.fault == "one-token" { 7 } else { fastrand::u128(..) };
            self.send(&format!("token {random:032x}"));
            self.started = false;
        }
        let Some(square) = line.strip_prefix("move ") else {
            return self.send(line);
        };
        if self.fault == "shows-at-once" {
            print(json!({"event": "state", "moves": [square]}));
        }
        let request = if self.fault == "cites-nothing" { line.to_owned() } else { format!("{line} {}", self.event) };
        self.send(&request);
        self.unconfirmed = Some((request, self.event.clone()));
    }

    fn greeted(&mut self, line: &str) {
        if line.starts_with("NetDot/1 lobby") == self.is_guest && self.fault != "trusts-any-greeting" {
            give_up(if self.is_guest { "That is a lobby." } else { "That is no lobby." });
        }
        if self.is_guest {
            self.send("Tess  ");
            if line.ends_with("  ") || self.fault == "always-asks" {
                self.send("NetDot/1");
            }
            if !line.ends_with("  ") {
                if self.key.is_some() && self.fault != "falls-back-to-classic" {
                    give_up("That host is classic.");
                }
                print(json!({"event": "started", "protocol": "classic"}));
            }
            return;
        }
        self.secure();
    }

    fn secure(&mut self) {
        let skips_it_to_resume = self.fault == "resumes-in-plain" && self.started;
        if skips_it_to_resume || self.fault == "never-secures" || self.fault == "guest-never-secures" && self.is_guest {
            return self.begin();
        }
        self.send("secure");
        self.is_securing = true;
    }

    fn secured(&mut self, is_granted: bool) {
        self.is_securing = false;
        let channel = self.link.as_ref().unwrap();
        if is_granted {
            channel.call_tls().unwrap();
            channel.await_open(Instant::now() + PATIENCE).unwrap();
        }
        let shown = channel.key();
        let is_excused = self.fault == if is_granted { "takes-any-key" } else { "falls-back-to-plain" };
        if self.key.is_some() && self.key != shown && !is_excused || !is_granted && self.fault == "insists-on-tls" {
            give_up("That referee does not show the right key.");
        }
        self.key = shown.filter(|_| self.fault != "forgets-the-key");
        self.begin();
    }

    fn begin(&mut self) {
        let (secret, game) = self.invite.take().map_or((None, None), |link| (link.secret, link.game));
        if let Some(secret) = secret.filter(|_| self.fault != "keeps-the-secret") {
            self.send(&format!("invite {secret}"));
        }
        if self.is_guest {
            return self.send("join");
        }
        if let Some(game) = game.filter(|_| self.fault != "ignores-the-game") {
            self.send(&format!("join {game}"));
        }
        print(json!({"event": "connected"}));
        self.send("ping");
        if self.started {
            self.send(&format!("resume {}", self.token));
        }
    }

    fn heard(&mut self, line: &str) {
        self.lines_heard += 1;
        match line.split(' ').collect::<Vec<_>>()[..] {
            _ if self.lines_heard == 1 => self.greeted(line),
            [answer, ..] if self.is_securing => self.secured(answer == "secure"),
            ["NetDot/1"] => self.secure(),
            ["C", "25", "10"] => print(json!({"event": "state", "moves": ["a1b1"]})),
            ["table", ..] => self.moves.clear(),
            ["seat", seat, token] => (self.seat, self.token) = (seat.parse().unwrap(), token.to_owned()),
            ["moves", ref moves @ ..] if self.fault != "ignores-moves-in-snapshots" => {
                self.moves.extend(moves.iter().map(|square| square.to_string()));
            }
            ["moved", _, _, _, ..] if self.fault == "drops-long-reports" => {}
            ["moved", _, square, ..] => {
                self.moves.push(square.to_owned());
                self.unconfirmed = None;
            }
            ["status", _, "over", ..] => print(json!({"event": "over"})),
            ["status", event, "turn", ..] => self.update(event),
            ["error", "replaced", ..] if self.fault != "fights-for-the-seat" => std::process::exit(1),
            ["error", ..] if self.fault != "hides-errors" => print(json!({"event": "refused", "reason": line})),
            ["rating", ..] if self.fault == "dies-on-unknown-report" => std::process::exit(1),
            _ => {}
        }
    }

    fn update(&mut self, event: &str) {
        if !std::mem::replace(&mut self.started, true) {
            print(json!({"event": "started", "protocol": "native", "you": self.seat}));
        }
        event.clone_into(&mut self.event);
        print(json!({"event": "state", "moves": self.moves}));
        if let Some((request, answered)) = self.unconfirmed.take()
            && (answered == event || self.fault == "always-resends")
            && self.fault != "never-resends"
        {
            self.send(&request);
        }
    }
}
