//! A client's connection to a referee elsewhere: dialling, heartbeats, and dialling again when the link is lost.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::client::Client;
use super::{Closure, Command, Effect, Event, Failure, Match, Notice, Outbox, Protocol, Refused, earliest};
use crate::wire::native::{Action, ErrorWord, HEARTBEAT, Report, Request, SILENCE};
use crate::wire::{Address, Hangup, LinkEvent, LinkId};

const DIAL_PATIENCE: Duration = Duration::from_secs(10);
const REDIAL_PATIENCE: Duration = Duration::from_secs(3);
const FIRST_REST: Duration = Duration::from_millis(100);
const LONGEST_REST: Duration = Duration::from_secs(2);

/// How long a lost link is dialled again. After that the seat is still kept, to resume later.
pub const GIVE_UP: Duration = Duration::from_secs(180);

/// How long a goodbye may go unanswered.
const FAREWELL: Duration = Duration::from_secs(2);

/// What the owner, which knows how this kind of peer greets, has to deal with.
pub enum Step {
    Dialled(LinkId),
    /// A line before `go_native`.
    Greeted(LinkId, String),
    /// The first attempt failed before `go_native`. `None` is a peer that said nothing.
    Failed(Option<Failure>),
}

#[derive(Clone, Copy)]
enum State {
    Down,
    Resting(Instant),
    Dialling,
    Greeting(LinkId, Instant),
    Up(Pulse),
    Closing(LinkId, Instant),
}

#[derive(Clone, Copy)]
struct Pulse {
    link: LinkId,
    heard: Instant,
    sent: Instant,
    pings_out: u32,
    /// The referee answers in order, so a pong after a command means that the command is answered.
    pongs_until_ready: u32,
}

impl Pulse {
    fn next_ping(&self) -> Instant {
        // With a ping on its way there is no need to ask again, only to be heard.
        if self.pings_out > 0 { self.sent + HEARTBEAT } else { self.sent.min(self.heard) + HEARTBEAT }
    }
}

pub struct Uplink {
    pub address: Address,
    pub client: Client,
    state: State,
    greeting_patience: Duration,
    /// Since when the link has been down, and how long to rest after the next failure.
    outage: Option<(Instant, Duration)>,
    dialled: Instant,
    /// Links given up with a request unanswered. It may yet arrive, and take our seat from a later link.
    strays: u32,
}

impl Uplink {
    pub fn dial(
        address: Address,
        client: Client,
        greeting_patience: Duration,
        now: Instant,
        out: &mut Outbox,
    ) -> Uplink {
        // A token means a game to go back to, which is worth many tries.
        let outage = client.token.map(|_| (now, FIRST_REST));
        let mut uplink =
            Uplink { address, client, state: State::Down, greeting_patience, outage, dialled: now, strays: 0 };
        out.emit(Event::Dialling(uplink.address.clone()));
        uplink.redial(now, out);
        uplink
    }

    pub fn outage_since(&self) -> Option<Instant> {
        self.outage.map(|(since, _)| since)
    }

    pub fn is_dialling(&self) -> bool {
        matches!(self.state, State::Dialling)
    }

    /// The link, while it is connected but not yet native.
    pub fn greeting_link(&self) -> Option<LinkId> {
        self.link().filter(|_| matches!(self.state, State::Greeting(..)))
    }

    pub fn is_up(&self) -> bool {
        matches!(self.state, State::Up(_))
    }

    pub fn is_ready(&self) -> bool {
        match self.state {
            State::Up(pulse) => pulse.pongs_until_ready == 0 && !self.client.awaits_referee(),
            State::Closing(..) => false,
            State::Down => true,
            _ => self.outage.is_some(),
        }
    }

    /// The greeting is done: `opening` goes first, and from now on lines are reports.
    pub fn go_native(&mut self, link: LinkId, opening: Vec<Request>, now: Instant, out: &mut Outbox) {
        self.state = State::Up(Pulse { link, heard: now, sent: now, pings_out: 0, pongs_until_ready: 0 });
        let again =
            self.client.seeking.clone().into_iter().flat_map(|(token, request)| [Request::Token(token), request]);
        self.client.requests = [Request::Board(Some(false))].into_iter().chain(opening).chain(again).collect();
        self.send_requests(now, out);
    }

    pub fn hang_up(&mut self, out: &mut Outbox) {
        self.link().into_iter().for_each(|link| out.close(link));
        self.strays += u32::from(matches!(self.state, State::Up(pulse) if pulse.pongs_until_ready > 0));
        self.state = State::Down;
        self.client.handle_link_lost();
    }

    /// The attempt or the link has come to nothing. Says whether it will be dialled again.
    pub fn retry(&mut self, now: Instant, out: &mut Outbox) -> bool {
        self.hang_up(out);
        let Some((since, rest)) = &mut self.outage else { return false };
        if now - *since >= GIVE_UP {
            let lost = Closure::Failed(Failure::Lost(self.address.to_string()));
            let is_settled = |shown: &&Arc<Match>| shown.protocol == Protocol::Direct && shown.outcome.is_some();
            let host = out.shown().filter(is_settled).and_then(|shown| shown.opponent_name());
            out.finish(host.map_or(lost, Closure::PeerQuit));
        }
        self.state = State::Resting(now + *rest);
        *rest = LONGEST_REST.min(*rest * 2);
        true
    }

    pub fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refused> {
        let keeps_seat = out.shown().is_some_and(|shown| shown.is_yours_to_finish());
        match (command, self.state) {
            (Command::Suspend, _) if keeps_seat => out.finish(Closure::Quit),
            (Command::Quit | Command::Suspend, State::Up(pulse)) => {
                self.client.handle_command(Command::Quit, out)?;
                self.send_requests(now, out);
                self.state = State::Closing(pulse.link, now + FAREWELL);
            }
            (Command::Quit | Command::Suspend, _) => out.finish(Closure::Quit),
            (command, State::Up(_)) | (command @ (Command::Play(_) | Command::Computed(_)), _) => {
                self.client.handle_command(command, out)?;
                self.send_requests(now, out);
            }
            _ => return Refused::because("There is no connection at the moment."),
        }
        Ok(())
    }

    pub fn handle_link(&mut self, event: LinkEvent, now: Instant, out: &mut Outbox) -> Option<Step> {
        let failure = match (event, self.state) {
            (LinkEvent::Dialled(link), State::Dialling) => {
                let patience = self.outage.map_or(self.greeting_patience, |_| REDIAL_PATIENCE);
                self.state = State::Greeting(link, now + patience);
                return Some(Step::Dialled(link));
            }
            (LinkEvent::DialFailed(error), State::Dialling) => error.into(),
            (LinkEvent::Line(link, _) | LinkEvent::Ended(link, _), _) if Some(link) != self.link() => return None,
            (LinkEvent::Line(link, line), State::Greeting(..)) => return Some(Step::Greeted(link, line)),
            (LinkEvent::Line(_, line), _) => {
                self.handle_line(&line, now, out);
                return None;
            }
            (LinkEvent::Ended(_, Hangup::LineTooLong), _) => {
                out.fail(Failure::LineTooLong);
                return None;
            }
            (LinkEvent::Ended(..), State::Greeting(..)) => Failure::TurnedAway(self.address.clone()),
            (LinkEvent::Ended(..), _) => {
                self.handle_loss(now, out);
                return None;
            }
            _ => return None,
        };
        (!self.retry(now, out)).then_some(Step::Failed(Some(failure)))
    }

    pub fn deadline(&self) -> Option<Instant> {
        let own = match self.state {
            State::Down | State::Dialling => None,
            State::Resting(at) | State::Greeting(_, at) | State::Closing(_, at) => Some(at),
            State::Up(pulse) => Some(pulse.next_ping().min(pulse.heard + SILENCE)),
        };
        earliest([own, self.client.deadline()])
    }

    pub fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) -> Option<Step> {
        self.client.handle_timeout(now, out);
        match &mut self.state {
            State::Resting(at) if *at <= now => self.redial(now, out),
            State::Greeting(_, at) if *at <= now => return (!self.retry(now, out)).then_some(Step::Failed(None)),
            State::Closing(_, at) if *at <= now => out.finish(Closure::Quit),
            State::Up(pulse) if pulse.heard + SILENCE <= now => self.handle_loss(now, out),
            State::Up(pulse) if pulse.next_ping() <= now => ping(pulse, now, out),
            _ => {}
        }
        None
    }

    fn link(&self) -> Option<LinkId> {
        match self.state {
            State::Greeting(link, _) | State::Up(Pulse { link, .. }) | State::Closing(link, _) => Some(link),
            _ => None,
        }
    }

    fn redial(&mut self, now: Instant, out: &mut Outbox) {
        let patience = self.outage.map_or(DIAL_PATIENCE, |_| REDIAL_PATIENCE);
        out.effects.push(Effect::Dial(self.address.clone(), patience));
        (self.state, self.dialled) = (State::Dialling, now);
    }

    fn handle_line(&mut self, line: &str, now: Instant, out: &mut Outbox) {
        match (Report::parse(line), &mut self.state) {
            (Some(Report::Error(_) | Report::Left(_)), State::Closing(..)) => {}
            // The link closes next, and is dialled again.
            (Some(Report::Error(refusal)), _) if refusal.word() == ErrorWord::Replaced && self.strays > 0 => {
                self.strays -= 1
            }
            (Some(Report::Pong), State::Up(pulse)) => {
                pulse.pings_out = pulse.pings_out.saturating_sub(1);
                pulse.pongs_until_ready = pulse.pongs_until_ready.saturating_sub(1);
                self.client.seeking.take_if(|_| pulse.pongs_until_ready == 0);
                if self.outage.take().is_some() {
                    out.notify(Notice::Reconnected);
                }
            }
            (Some(report), _) => self.client.handle_report(report, now, out),
            (None, _) => {}
        }
        if let State::Up(pulse) = &mut self.state {
            pulse.heard = now;
        }
        self.send_requests(now, out);
    }

    fn handle_loss(&mut self, now: Instant, out: &mut Outbox) {
        if matches!(self.state, State::Closing(..)) {
            return out.finish(Closure::Quit);
        }
        out.amend(|shown| (shown.offline, shown.can_claim) = (true, false));
        if self.outage.is_some() {
            self.retry(now, out);
            return;
        }
        out.notify(Notice::Reconnecting);
        self.hang_up(out);
        self.outage = Some((now, FIRST_REST));
        // At once, unless the link was hardly up: a server that keeps hanging up is not hammered.
        self.state = State::Resting(now.max(self.dialled + FIRST_REST));
    }

    fn send_requests(&mut self, now: Instant, out: &mut Outbox) {
        let requests = std::mem::take(&mut self.client.requests);
        let (State::Up(pulse), Some(last)) = (&mut self.state, requests.last()) else { return };
        requests.iter().for_each(|request| out.send(pulse.link, request));
        pulse.sent = now;
        // A move has its own confirmation, and so costs no more of the server's rate limit than it must.
        if !matches!(last, Request::Act(Action::Move(..)) | Request::Close) {
            ping(pulse, now, out);
            pulse.pongs_until_ready = pulse.pings_out;
        }
    }
}

fn ping(pulse: &mut Pulse, now: Instant, out: &mut Outbox) {
    out.send(pulse.link, Request::Ping);
    pulse.pings_out += 1;
    pulse.sent = now;
}
