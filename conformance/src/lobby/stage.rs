//! What each step of a case does.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::browser::Browser;
use super::case::{Action, Comparison, Step};
use super::cast::{CLOSED, Cast};
use super::entering;
use super::listing::{self, Search, Section};
use super::pattern::{Pattern, pattern};
use super::server::{Server, Target};
use crate::native::link::Link;
use crate::outcome::Stop;
use crate::patience::poll;
use crate::transcript::{Speaker, Transcript};
use crate::transport::Transport;

/// The 12 seconds of N10.2, less a margin for coarse timers, and its 15.
const LEAST_SILENCE: Duration = Duration::from_secs(11);
const MOST_SILENCE: Duration = Duration::from_secs(15);

/// Long enough for each byte to travel alone.
const TRICKLE: Duration = Duration::from_millis(2);

/// Whether the case goes on, or the reason why it is skipped.
pub type Flow = Result<ControlFlow<String>, Stop>;

/// Returns at once if the case is to be skipped.
macro_rules! go_on {
    ($flow:expr) => {
        if let std::ops::ControlFlow::Break(reason) = $flow {
            return Ok(std::ops::ControlFlow::Break(reason));
        }
    };
}
pub(super) use go_on;

pub struct Stage {
    pub cast: Cast,
    transport: Transport,
    longest_wait: Duration,
    transcript: Transcript,
}

impl Stage {
    pub fn new(server: Server, target: &Target, transcript: Transcript) -> Self {
        let cast = Cast::new(server, target.patience, transcript.clone());
        Self { cast, transport: target.transport, longest_wait: target.longest_wait, transcript }
    }

    pub fn perform(&mut self, step: &Step) -> Flow {
        match step {
            Step::Each(clients, action) => {
                for name in clients {
                    go_on!(self.act(name, action)?);
                }
            }
            Step::Start([first, second], terms) => return self.start(first, second, terms),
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
            Step::OnlyIfKnown(request) => return entering::probe(&mut self.cast, request),
            Step::OnlyIfPage => return Ok(self.cast.server.has_page()),
            Step::OnlyIfInvite => {
                let Some((invite, port)) = self.cast.server.invite.clone().zip(self.cast.server.port()) else {
                    return Ok(Break("the kit has seen no `invite` in a `listening` event".into()));
                };
                self.cast.variables.extend([("invite".into(), invite), ("port".into(), port.to_string())]);
            }
            Step::ReadLink(text) => self.read_link(&text.text(&self.cast.variables))?,
            Step::Http { resource, headers, granted } => {
                go_on!(self.cast.server.has_page());
                let (headers, deadline) = (headers.text(&self.cast.variables), self.cast.patience.deadline());
                Browser::connect(&self.cast, &self.transcript)?.ask(*resource, &headers, *granted, deadline)?;
            }
            Step::SlowRequest => {
                go_on!(self.cast.server.has_page());
                Browser::connect(&self.cast, &self.transcript)?.dawdle(self.cast.patience.deadline())?;
            }
        }
        Ok(Continue(()))
    }

    fn act(&mut self, name: &str, action: &Action) -> Flow {
        let cast = &mut self.cast;
        match action {
            Action::Connect(by) => return entering::connect(cast, name, by.unwrap_or(self.transport)),
            Action::Arrive(by) => return entering::arrive(cast, name, by.unwrap_or(self.transport)),
            Action::Visit(by) => return entering::visit(cast, name, by.unwrap_or(self.transport)),
            Action::Call => return entering::call(cast, name),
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
            Action::SeeKey(variable) => {
                let key = cast.client(name).channel.key();
                let key = key.ok_or_else(|| Stop::Kit(format!("the case has not connected {name} by TLS")))?;
                same(cast.variables.entry(variable.clone()).or_insert_with(|| key.clone()), &key, |key| {
                    format!("the key {key}")
                })?;
            }
            Action::OfferOldTls => entering::offer_old_tls(cast, name)?,
            Action::GetCutOff => cast.await_cut(name)?,
            Action::HangUp => cast.remove(name).into_iter().for_each(|client| client.hang_up()),
            Action::GetClosed => self.get_closed(name)?,
            Action::TimeOut => self.time_out(name)?,
        }
        Ok(Continue(()))
    }

    fn read_link(&mut self, text: &str) -> Result<(), Stop> {
        let Link { key, secret, game, port, .. } = text.parse().map_err(|form| Stop::mismatch(form, text))?;
        let fields = [("k", Some(key)), ("s", secret), ("g", game), ("p", Some(port.to_string()))];
        self.cast.variables.extend(fields.map(|(name, value)| (name.into(), value.unwrap_or_else(|| "none".into()))));
        Ok(())
    }

    /// The game is unlisted, so that no stranger can join or watch it.
    fn start(&mut self, first: &str, second: &str, terms: &str) -> Flow {
        for name in [first, second] {
            if !self.cast.is_connected(name) {
                go_on!(entering::arrive(&mut self.cast, name, self.transport)?);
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
        [second, first].into_iter().try_for_each(started).map(Continue).map_err(|stop| stop.under("N3.5"))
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
