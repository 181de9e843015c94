//! What each step of a case does.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::case::{Action, Comparison, Step};
use super::cast::{CLOSED, Cast};
use super::listing::{self, Search, Section};
use super::pattern::Pattern;
use super::server::{Server, Target};
use crate::outcome::Stop;
use crate::patience::poll;
use crate::transcript::{Speaker, Transcript};

/// The 12 seconds of N10.2, less a margin for coarse timers, and its 15.
const LEAST_SILENCE: Duration = Duration::from_secs(11);
const MOST_SILENCE: Duration = Duration::from_secs(15);

/// Long enough for each byte to travel alone.
const TRICKLE: Duration = Duration::from_millis(2);

/// Whether the case goes on, or the reason why it is skipped.
type Flow = Result<ControlFlow<String>, Stop>;

pub struct Stage {
    pub cast: Cast,
    longest_wait: Duration,
    transcript: Transcript,
}

fn pattern(text: &str) -> Pattern {
    text.parse().expect("the kit's own patterns are well formed")
}

impl Stage {
    pub fn new(server: Server, target: &Target, transcript: Transcript) -> Self {
        let cast = Cast::new(server, target.patience, transcript.clone());
        Self { cast, longest_wait: target.longest_wait, transcript }
    }

    pub fn perform(&mut self, step: &Step) -> Flow {
        match step {
            Step::Each(clients, action) => {
                for name in clients {
                    if let Break(reason) = self.act(name, action)? {
                        return Ok(Break(reason));
                    }
                }
            }
            Step::Start([first, second], terms) => self.start(first, second, terms)?,
            Step::Play(clients, moves) => moves.iter().try_for_each(|notation| self.play(clients, notation))?,
            Step::PlayToTheEnd(clients) => {
                let mut random = fastrand::Rng::with_seed(1);
                while let Some(notation) = self.cast.view(&clients[0])?.position.random_move(&mut random) {
                    self.play(clients, &notation)?;
                }
            }
            Step::Race { clients, winner, others } => self.race(clients, winner, others)?,
            Step::ChooseToken(name) => {
                self.cast.variables.insert(name.clone(), format!("{:032x}", fastrand::u128(..)));
            }
            Step::Check(comparison) => {
                if let Some(untrue) = self.untrue(comparison) {
                    return Err(Stop::mismatch("this to hold", untrue));
                }
            }
            Step::OnlyIf(comparison) => {
                if let Some(untrue) = self.untrue(comparison) {
                    return Ok(Break(format!("does not suit this server's settings: {untrue}")));
                }
            }
            Step::Wait(time) => self.cast.wait(*time),
            Step::WaitOut(name) => match Duration::from_secs(self.number(name)?) {
                time if time > self.longest_wait => {
                    return Ok(Break(format!("needs --longest-wait {}", time.as_secs())));
                }
                time => self.cast.wait(time + self.cast.patience.millis(200)),
            },
            Step::Restart => {
                self.transcript.record(Speaker::Player, "kills the server, and starts it again");
                self.cast.restart_server()?;
            }
            Step::HostTypes(line) => {
                self.transcript.record(Speaker::Player, &format!("types: {line}"));
                self.cast.server.type_line(line);
            }
        }
        Ok(Continue(()))
    }

    fn act(&mut self, name: &str, action: &Action) -> Flow {
        let cast = &mut self.cast;
        match action {
            Action::Connect => self.connect(name)?,
            Action::Arrive => self.arrive(name)?,
            Action::Call => {
                cast.connect(name)?;
                let line = cast.next_line(name, cast.patience.deadline());
                if !line.map_err(|actual| Stop::mismatch("the host's name", actual))?.ends_with("  ") {
                    return Ok(Break("the host does not offer the native protocol".into()));
                }
            }
            Action::Write(text) => cast.write(name, &text.bytes(&cast.variables)),
            Action::Trickle(text) => text.bytes(&cast.variables).into_iter().for_each(|byte| {
                cast.write(name, &[byte]);
                cast.wait(TRICKLE);
            }),
            Action::Expect(wanted) => cast.expect(name, wanted)?,
            Action::SkipTo(wanted) => cast.skip_to(name, wanted)?,
            Action::HearNothing => {
                cast.send(name, "ping");
                cast.expect(name, &pattern("pong"))?;
            }
            Action::SeeMoves(moves) => same(moves, &cast.view(name)?.moves, |moves| format!("[{}]", moves.join(" ")))?,
            Action::SeeBoard(wanted) => {
                same(wanted, &cast.view(name)?.had_board, |&had| if had { "a board" } else { "no board" }.into())?;
            }
            Action::Find(id, section, wanted) => self.find(name, id, *section, wanted)?,
            Action::FindNo(id) => {
                for section in [Section::Open, Section::Playing] {
                    if let Some(entry) = self.search(name, id, section)?.entry {
                        return Err(Stop::mismatch("no such entry in the list", entry));
                    }
                }
            }
            Action::HangUp => cast.remove(name).into_iter().for_each(|client| client.hang_up()),
            Action::GetClosed => self.get_closed(name)?,
            Action::TimeOut => self.time_out(name)?,
        }
        Ok(Continue(()))
    }

    fn connect(&mut self, name: &str) -> Result<(), Stop> {
        self.cast.connect(name)?;
        let greeting = pattern("NetDot/1 lobby");
        let line = self.cast.next_line(name, self.cast.patience.deadline());
        let line = line.map_err(|actual| self.cast.mismatch(name, &greeting, &actual).under("N1.1"))?;
        self.cast.check(name, &line)?;
        let fits = greeting.matches(&line, &mut self.cast.variables);
        if fits { Ok(()) } else { Err(self.cast.mismatch(name, &greeting, &line).under("N1.1")) }
    }

    fn arrive(&mut self, name: &str) -> Result<(), Stop> {
        self.connect(name)?;
        let naming = format!("name {}{}", name[..1].to_uppercase(), &name[1..]);
        self.cast.send(name, &naming);
        self.cast.expect(name, &pattern(&naming)).map_err(|stop| stop.under("N2.1"))
    }

    /// The game is unlisted, so that no stranger can join or watch it.
    fn start(&mut self, first: &str, second: &str, terms: &str) -> Result<(), Stop> {
        for name in [first, second] {
            if !self.cast.is_connected(name) {
                self.arrive(name)?;
            }
        }
        let cast = &mut self.cast;
        cast.variables.retain(|name, _| name != "id" && name != "code");
        cast.send(first, &format!("create {terms} unlisted"));
        cast.expect(first, &pattern("created $id $code")).map_err(|stop| stop.under("N3.8"))?;
        cast.skip_to(first, &pattern("status")).map_err(|stop| stop.under("N3.1"))?;
        cast.send(second, &format!("join {}", cast.variables["code"]));
        let started = |name| {
            cast.expect(name, &pattern("table $id"))?;
            cast.skip_to(name, &pattern("status"))
        };
        [second, first].into_iter().try_for_each(started).map_err(|stop| stop.under("N3.5"))
    }

    /// The client whose turn it is sends the move, and all must hear of it.
    fn play(&mut self, clients: &[String], notation: &str) -> Result<(), Stop> {
        let cast = &mut self.cast;
        let views: Vec<_> = clients.iter().map(|name| cast.view(name)).collect::<Result<_, _>>()?;
        let by_rules = views[0].position.clone().play(notation);
        let player = by_rules.ok_or_else(|| Stop::Kit(format!("the case plays {notation}, which is not legal")))?;
        let mover = clients.iter().zip(views).find(|(_, view)| view.seat == Some(player));
        let (mover, _) = mover.ok_or_else(|| Stop::mismatch(format!("one of the clients in seat {player}"), "none"))?;
        cast.send(mover, &format!("move {notation}"));
        let (moved, status) = (pattern(&format!("moved {player} {notation}")), pattern("status"));
        // The mover comes first, so that a refusal is seen at once.
        for name in [mover].into_iter().chain(clients.iter().filter(|&name| name != mover)) {
            cast.expect(name, &moved)?;
            cast.skip_to(name, &status)?;
        }
        Ok(())
    }

    fn race(&mut self, clients: &[String], winner: &Pattern, others: &Pattern) -> Result<(), Stop> {
        let cast = &mut self.cast;
        let mut winners = 0;
        for name in clients {
            let line = cast.next_report(name, winner, cast.patience.deadline())?;
            if winner.matches(&line, &mut cast.variables) {
                winners += 1;
            } else if !others.matches(&line, &mut cast.variables) {
                return Err(cast.mismatch(name, others, &line));
            }
        }
        same(&1, &winners, |count| format!("{count} of them with `{}`", winner.describe(&cast.variables)))
    }

    fn search(&mut self, name: &str, id: &str, section: Section) -> Result<Search, Stop> {
        listing::search((section, Reverse(self.number(id)?)), |number| {
            self.cast.send(name, &if number == 1 { "list".into() } else { format!("list {number}") });
            self.cast.skip_to(name, &pattern("games"))?;
            Ok(self.cast.client(name).page.clone())
        })
    }

    fn find(&mut self, name: &str, id: &str, section: Section, wanted: &Pattern) -> Result<(), Stop> {
        let settled = poll(self.cast.patience.deadline(), || match self.search(name, id, section) {
            Ok(Search { entry: None, took_several_pages: true }) => None,
            search => Some(search.map(|search| search.entry)),
        });
        match settled.transpose()?.flatten() {
            Some(entry) if wanted.matches(&entry, &mut self.cast.variables) => Ok(()),
            entry => Err(self.cast.mismatch(name, wanted, entry.as_deref().unwrap_or("no such entry in the list"))),
        }
    }

    fn get_closed(&mut self, name: &str) -> Result<(), Stop> {
        let deadline = self.cast.patience.deadline();
        loop {
            match self.cast.next_line(name, deadline) {
                Err(end) if end == CLOSED => break,
                Ok(line) if self.cast.check(name, &line)? => {}
                Ok(actual) | Err(actual) => {
                    return Err(Stop::mismatch(format!("the end of {name}'s connection"), actual));
                }
            }
        }
        self.cast.remove(name);
        Ok(())
    }

    /// A busy machine can only lengthen the silence that the kit measures, so the lower bound is safe.
    fn time_out(&mut self, name: &str) -> Result<(), Stop> {
        let client = self.cast.client(name);
        client.sends_heartbeats = false;
        let silent_since = client.last_sent;
        self.cast.expect_by(name, &pattern("error idle"), self.cast.patience.deadline() + MOST_SILENCE)?;
        match silent_since.elapsed() {
            silence if silence < LEAST_SILENCE => Err(Stop::mismatch("12 s of patience", format!("{silence:.1?}"))),
            _ => self.get_closed(name),
        }
    }

    fn number(&self, variable: &str) -> Result<u64, Stop> {
        let value = self.cast.variables.get(variable).and_then(|value| value.parse().ok());
        value.ok_or_else(|| Stop::Kit(format!("the case uses ${variable} as a number, which it is not")))
    }

    /// The comparison with its values, if it does not hold. Numbers compare as numbers.
    fn untrue(&self, Comparison { left, ordering, holds, right }: &Comparison) -> Option<String> {
        let [left, right] = [left, right].map(|side| side.text(&self.cast.variables));
        let found = (left.parse::<u64>().ok(), &left).cmp(&(right.parse().ok(), &right));
        let sign = ["<", "=", ">"][(found as i8 + 1) as usize];
        ((found == *ordering) != *holds).then(|| format!("{left} {sign} {right}"))
    }
}

fn same<T: PartialEq>(expected: &T, actual: &T, show: impl Fn(&T) -> String) -> Result<(), Stop> {
    if expected == actual { Ok(()) } else { Err(Stop::mismatch(show(expected), show(actual))) }
}
