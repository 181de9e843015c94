//! A player or spectator in a lobby.

use std::time::Instant;

use super::client::Client;
use super::uplink::{Arrival, Uplink};
use super::{
    Basis, Command, Credentials, Event, Failure, KnownLobbies, Notice, Outbox, Progress, Protocol, Route, Session, Wish,
};
use crate::ids::Ticket;
use crate::text::Name;
use crate::wire::native::{Refusal, Request};
use crate::wire::{Address, Invite, LinkEvent, LinkId, Target};

pub struct Visitor {
    uplink: Uplink,
    known: KnownLobbies,
    /// The game that the link leads to, until it has been asked for.
    invited_to: Option<Ticket>,
    /// Whether failing to reach the lobby ends the session.
    insist: bool,
    /// Whether to be sent the list whenever it changes.
    follow: bool,
    /// Why there is no connection.
    failure: Option<Failure>,
}

impl Visitor {
    pub fn start(
        name: Name,
        invite: Invite,
        known: KnownLobbies,
        insist: bool,
        follow: bool,
        now: Instant,
        out: &mut Outbox,
    ) -> Visitor {
        let invited_to = if let Target::Lobby(ticket) = invite.target { ticket } else { None };
        let basis = if invite.key.is_some() { Basis::Link } else { Basis::Visit };
        let key = invite.key.or_else(|| known.key_of(&invite.address));
        let client = Client::new(Protocol::Lobby, Credentials { key, ..Credentials::blank(name) });
        let uplink = Uplink::dial(invite.address, client, None, basis, now, out);
        Visitor { uplink, known, invited_to, insist, follow, failure: None }
    }

    pub fn resume(
        address: Address,
        credentials: Credentials,
        progress: Option<Progress>,
        known: KnownLobbies,
        follow: bool,
        now: Instant,
        out: &mut Outbox,
    ) -> Visitor {
        let key = credentials.key.or_else(|| known.key_of(&address));
        let client = Client::resume(Protocol::Lobby, Credentials { key, ..credentials }, progress, out);
        let uplink = Uplink::dial(address, client, None, Basis::Visit, now, out);
        Visitor { uplink, known, invited_to: None, insist: true, follow, failure: None }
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
        let (address, client) = (self.uplink.address.clone(), &mut self.uplink.client);
        let key = client.credentials.key;
        self.known.set(&address, key);
        out.emit(Event::Connected(address.clone(), client.security, key));
        client.lobby_link = Some(Invite { key, ..Invite::lobby_at(address) });
        let was_watching = out.shown().is_some_and(|shown| shown.is_spectator() && shown.outcome.is_none());
        let watched = client.ticket.filter(|_| was_watching && client.credentials.wish.is_none());
        if client.credentials.token.is_none() && watched.is_none() && out.shown().is_some() {
            client.leave_table(out);
        }
        let mut opening = vec![Request::Name(client.credentials.name.clone())];
        // A lobby that has no TLS has no link either.
        opening.extend(key.map(|_| Request::Link));
        opening.extend(self.follow.then_some(Request::Follow(true)));
        opening.extend(watched.map(Request::Watch));
        self.uplink.go_native(link, opening, now, out);
        if let Some(ticket) = self.invited_to.take() {
            self.uplink.client.wish_for(Wish::Join(Some(ticket)), out);
        }
    }

    fn connect(&mut self, invite: Invite, now: Instant, out: &mut Outbox) -> Result<(), Refusal> {
        if out.has_game_to_finish() {
            return Err(Refusal::StillPlaying);
        }
        self.uplink.client.leave_table(out);
        self.uplink.hang_up(now, out);
        let name = self.uplink.client.credentials.name.clone();
        *self = Visitor::start(name, invite, std::mem::take(&mut self.known), false, self.follow, now, out);
        Ok(())
    }
}

impl Session for Visitor {
    fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refusal> {
        match (command, &self.failure) {
            (Command::Connect(invite), _) => return self.connect(invite, now, out),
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
