//! A lobby client.

use std::time::{Duration, Instant};

use super::client::Client;
use super::uplink::{Step, Uplink};
use super::{Command, Event, Failure, Match, Notice, Outbox, Protocol, Refused, Route, Session, Suspended};
use crate::ids::Token;
use crate::text::Name;
use crate::wire::native::{Report, Request, VERSION};
use crate::wire::{Address, LinkEvent, LinkId};

/// A lobby greets at once.
const GREETING_PATIENCE: Duration = Duration::from_secs(5);

pub struct Visitor {
    name: Name,
    uplink: Uplink,
    /// Whether failing to reach the lobby ends the session.
    insist: bool,
    follow: bool,
    /// Why there is no connection.
    failure: Option<Failure>,
}

impl Visitor {
    pub fn start(name: Name, address: Address, insist: bool, follow: bool, now: Instant, out: &mut Outbox) -> Visitor {
        Visitor { name, uplink: dial(address, None, now, out), insist, follow, failure: None }
    }

    pub fn resume(
        saved: &Suspended,
        address: Address,
        token: Token,
        follow: bool,
        now: Instant,
        out: &mut Outbox,
    ) -> Visitor {
        out.show(Match { offline: true, ..saved.view() });
        let uplink = dial(address, Some(token), now, out);
        Visitor { name: saved.own_name(), uplink, insist: true, follow, failure: None }
    }

    fn handle_step(&mut self, step: Option<Step>, now: Instant, out: &mut Outbox) {
        let not_lobby = || Failure::NotLobby(self.uplink.address.clone());
        let failure = match step {
            // Staying silent until the greeting keeps a direct game's host from taking us for a player.
            None | Some(Step::Dialled(_)) => return,
            Some(Step::Greeted(link, line)) => match Report::parse(&line) {
                Some(Report::Greeting(VERSION)) => return self.enter(link, now, out),
                Some(Report::Greeting(version)) => Failure::Version(version),
                Some(Report::Error(refusal)) => Failure::Other(refusal.to_string()),
                _ => not_lobby(),
            },
            Some(Step::Failed(None | Some(Failure::TurnedAway(_)))) => not_lobby(),
            Some(Step::Failed(Some(failure))) => failure,
        };
        if self.uplink.retry(now, out) {
            return;
        }
        match self.insist {
            true => out.fail(failure),
            false => out.notify(Notice::NoLobby(self.failure.insert(failure).clone())),
        }
    }

    fn enter(&mut self, link: LinkId, now: Instant, out: &mut Outbox) {
        out.emit(Event::Connected(self.uplink.address.clone()));
        let was_watching = out.shown().is_some_and(|shown| shown.is_spectator() && shown.outcome.is_none());
        let token = self.uplink.client.token;
        if token.is_none() && out.shown().is_some() {
            self.uplink.client.leave_table(out);
        }
        let back =
            token.map(Request::Resume).or(self.uplink.client.ticket.filter(|_| was_watching).map(Request::Watch));
        let follow = self.follow.then_some(Request::Follow(true));
        let opening = [Some(Request::Name(self.name.clone())), follow, back];
        self.uplink.go_native(link, opening.into_iter().flatten().collect(), now, out);
    }

    fn connect(&mut self, address: Address, now: Instant, out: &mut Outbox) -> Result<(), Refused> {
        if out.shown().is_some_and(|shown| shown.is_yours_to_finish()) {
            return Refused::because("You are in a game. Leave it first.");
        }
        self.uplink.hang_up(out);
        self.uplink.client.leave_table(out);
        (self.uplink, self.insist, self.failure) = (dial(address, None, now, out), false, None);
        Ok(())
    }
}

fn dial(address: Address, token: Option<Token>, now: Instant, out: &mut Outbox) -> Uplink {
    Uplink::dial(address, Client::new(Protocol::Lobby, token), GREETING_PATIENCE, now, out)
}

impl Session for Visitor {
    fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refused> {
        match (&command, &self.failure) {
            (Command::Connect(address), _) => return self.connect(address.clone(), now, out),
            // The server withdraws a game that has not started by itself, once its creator stays away.
            (Command::Leave, None)
                if !self.uplink.is_up() && !out.shown().is_some_and(|shown| shown.is_yours_to_finish()) =>
            {
                self.uplink.client.leave_table(out);
                return Ok(());
            }
            // Whoever never reached a lobby has not succeeded.
            (Command::Quit, Some(failure)) => out.fail(failure.clone()),
            _ => {}
        }
        self.uplink.handle_command(command, now, out)
    }

    fn handle_link(&mut self, event: LinkEvent, now: Instant, out: &mut Outbox) {
        let step = self.uplink.handle_link(event, now, out);
        self.handle_step(step, now, out);
    }

    fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) {
        let step = self.uplink.handle_timeout(now, out);
        self.handle_step(step, now, out);
    }

    fn deadline(&self) -> Option<Instant> {
        self.uplink.deadline()
    }

    fn is_ready(&self) -> bool {
        self.uplink.is_ready()
    }

    fn is_lobby(&self) -> bool {
        true
    }

    fn route(&self) -> Option<Route> {
        self.uplink.client.token.map(|token| Route::Lobby { address: self.uplink.address.clone(), token })
    }
}
