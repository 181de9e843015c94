//! A player or spectator in a lobby.

use std::time::Instant;

use super::client::Client;
use super::uplink::{Arrival, Uplink};
use super::{Command, Credentials, Event, Failure, Notice, Outbox, Progress, Protocol, Route, Session};
use crate::text::Name;
use crate::wire::native::{Refusal, Request};
use crate::wire::{Address, LinkEvent, LinkId};

pub struct Visitor {
    uplink: Uplink,
    /// Whether failing to reach the lobby ends the session.
    insist: bool,
    /// Whether to be sent the list whenever it changes.
    follow: bool,
    /// Why there is no connection.
    failure: Option<Failure>,
}

impl Visitor {
    pub fn start(name: Name, address: Address, insist: bool, follow: bool, now: Instant, out: &mut Outbox) -> Visitor {
        Visitor { uplink: dial_afresh(name, address, now, out), insist, follow, failure: None }
    }

    pub fn resume(
        address: Address,
        credentials: Credentials,
        progress: Option<Progress>,
        follow: bool,
        now: Instant,
        out: &mut Outbox,
    ) -> Visitor {
        let client = Client::resume(Protocol::Lobby, credentials, progress, out);
        Visitor { uplink: Uplink::dial(address, client, None, now, out), insist: true, follow, failure: None }
    }

    fn handle_arrival(&mut self, arrival: Option<Arrival>, now: Instant, out: &mut Outbox) {
        let failure = match arrival {
            None => return,
            Some(Arrival::Native(link)) => return self.enter(link, now, out),
            Some(Arrival::Classic(..)) => Failure::NotLobby(self.uplink.address.clone()),
            Some(Arrival::Failed(failure)) => failure,
        };
        if self.insist {
            return out.fail(failure);
        }
        out.notify(Notice::NoLobby(failure.clone()));
        self.failure = Some(failure);
    }

    fn enter(&mut self, link: LinkId, now: Instant, out: &mut Outbox) {
        out.emit(Event::Connected(self.uplink.address.clone()));
        let client = &mut self.uplink.client;
        let was_watching = out.shown().is_some_and(|shown| shown.is_spectator() && shown.outcome.is_none());
        let watched = client.ticket.filter(|_| was_watching && client.credentials.wish.is_none());
        if client.credentials.token.is_none() && watched.is_none() && out.shown().is_some() {
            client.leave_table(out);
        }
        let mut opening = vec![Request::Name(client.credentials.name.clone())];
        opening.extend(self.follow.then_some(Request::Follow(true)));
        opening.extend(watched.map(Request::Watch));
        self.uplink.go_native(link, opening, now, out);
    }

    fn connect(&mut self, address: Address, now: Instant, out: &mut Outbox) -> Result<(), Refusal> {
        if out.has_game_to_finish() {
            return Err(Refusal::StillPlaying);
        }
        self.uplink.client.leave_table(out);
        self.uplink.hang_up(now, out);
        let name = self.uplink.client.credentials.name.clone();
        (self.uplink, self.insist, self.failure) = (dial_afresh(name, address, now, out), false, None);
        Ok(())
    }
}

fn dial_afresh(name: Name, address: Address, now: Instant, out: &mut Outbox) -> Uplink {
    Uplink::dial(address, Client::new(Protocol::Lobby, Credentials::blank(name)), None, now, out)
}

impl Session for Visitor {
    fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refusal> {
        match (command, &self.failure) {
            (Command::Connect(address), _) => return self.connect(address, now, out),
            // The server withdraws a game that has not started by itself, once its creator stays away.
            (Command::Leave, None) if !self.uplink.is_connected() && !out.has_game_to_finish() => {
                self.uplink.client.leave_table(out);
            }
            // Whoever never reached a lobby has not succeeded.
            (Command::Quit, Some(failure)) => out.fail(failure.clone()),
            (command, _) => return self.uplink.handle_command(command, now, out),
        }
        Ok(())
    }

    fn handle_link(&mut self, event: LinkEvent, now: Instant, out: &mut Outbox) {
        let arrival = self.uplink.handle_link(event, now, out);
        self.handle_arrival(arrival, now, out);
    }

    fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) {
        let arrival = self.uplink.handle_timeout(now, out);
        self.handle_arrival(arrival, now, out);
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
        let credentials = &self.uplink.client.credentials;
        credentials.are_worth_keeping().then(|| Route::Lobby(self.uplink.address.clone(), credentials.clone()))
    }

    fn awaits_storage(&self) -> bool {
        self.uplink.awaits_storage()
    }

    fn handle_stored(&mut self, now: Instant, out: &mut Outbox) {
        self.uplink.release_requests(now, out);
    }

    fn handle_not_stored(&mut self, now: Instant, out: &mut Outbox) {
        self.uplink.release_requests(now, out);
    }
}
