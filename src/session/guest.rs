//! The player who calls a direct game's host, and then plays by whichever protocol that speaks.

use std::time::{Duration, Instant};

use super::classic::Classic;
use super::client::Client;
use super::uplink::{Arrival, Uplink};
use super::{
    Basis, ClassicOptions, Command, Credentials, Outbox, Progress, Protocol, Route, Security, Session, earliest,
};
use crate::game::Player;
use crate::ids::Code;
use crate::text::Name;
use crate::wire::native::{Refusal, Request};
use crate::wire::{Address, Invite, LinkEvent, LinkId, Target};

/// Commands typed ahead wait this long for the dial, so that a refusal is reported and not outrun by a quit.
const DIAL_HEAD_START: Duration = Duration::from_secs(1);

pub struct Guest {
    options: ClassicOptions,
    uplink: Uplink,
    /// From the host's link.
    secret: Option<Code>,
    /// Takes over from the uplink if the host is a classic program.
    classic: Option<Classic>,
    head_start: Option<Instant>,
}

impl Guest {
    pub fn start(name: Name, invite: Invite, options: ClassicOptions, now: Instant, out: &mut Outbox) -> Guest {
        let client = Client::new(Protocol::Direct, Credentials { key: invite.key, ..Credentials::blank(name) });
        let secret = if let Target::Host(secret) = invite.target { secret } else { None };
        Guest { secret, ..Guest::dial(invite.address, client, options, now, out) }
    }

    pub fn resume(
        address: Address,
        credentials: Credentials,
        progress: Option<Progress>,
        now: Instant,
        out: &mut Outbox,
    ) -> Guest {
        let client = Client::resume(Protocol::Direct, credentials, progress, out);
        Guest::dial(address, client, ClassicOptions::DEFAULT, now, out)
    }

    fn dial(address: Address, client: Client, options: ClassicOptions, now: Instant, out: &mut Outbox) -> Guest {
        let greeting = options.greeting(&client.credentials.name);
        let uplink = Uplink::dial(address, client, Some(greeting), Basis::Link, now, out);
        Guest { options, uplink, secret: None, classic: None, head_start: Some(now + DIAL_HEAD_START) }
    }

    fn enter(&mut self, link: LinkId, now: Instant, out: &mut Outbox) {
        let client = &self.uplink.client;
        // The name in the greeting was a stand-in, or could have been changed on the way.
        let name = (client.security != Security::Plain).then(|| Request::Name(client.credentials.name.clone()));
        self.uplink.go_native(link, name.into_iter().chain(self.secret.map(Request::Invite)).collect(), now, out);
    }

    fn handle_arrival(&mut self, arrival: Option<Arrival>, now: Instant, out: &mut Outbox) {
        match arrival {
            None => {}
            Some(Arrival::Native(link)) => self.enter(link, now, out),
            Some(Arrival::Classic(link, host, next_line)) => {
                let own = (Player::Two, self.uplink.client.credentials.name.clone());
                let classic = self.classic.insert(Classic::start(link, own, host, self.options, now, out));
                if let Some(line) = next_line {
                    classic.handle_link(LinkEvent::Line(link, line), now, out);
                }
            }
            Some(Arrival::Failed(failure)) => out.fail(failure),
        }
    }
}

impl Session for Guest {
    fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refusal> {
        let leaves = matches!(command, Command::Quit | Command::PutAside);
        match &mut self.classic {
            Some(classic) => classic.handle_command(command, now, out),
            None if out.shown().is_none() && !leaves => Err(command.comes_too_early()),
            None if command == Command::Claim => Err(Refusal::NoClaims),
            None => self.uplink.handle_command(command, now, out),
        }
    }

    fn handle_link(&mut self, event: LinkEvent, now: Instant, out: &mut Outbox) {
        let arrival = match &mut self.classic {
            None => self.uplink.handle_link(event, now, out),
            Some(classic) => match classic.late_hello(&event) {
                None => return classic.handle_link(event, now, out),
                Some((link, _)) => {
                    self.classic = None;
                    return self.uplink.handle_late_hello(link, now, out);
                }
            },
        };
        self.handle_arrival(arrival, now, out);
    }

    fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) {
        self.head_start.take_if(|at| *at <= now);
        if let Some(classic) = &mut self.classic {
            return classic.handle_timeout(now, out);
        }
        let arrival = self.uplink.handle_timeout(now, out);
        self.handle_arrival(arrival, now, out);
    }

    fn deadline(&self) -> Option<Instant> {
        earliest([self.classic.as_ref().and_then(Classic::deadline), self.uplink.deadline(), self.head_start])
    }

    fn is_ready(&self) -> bool {
        match &self.classic {
            Some(classic) => classic.is_ready(),
            None if self.uplink.is_dialling() => self.head_start.is_none(),
            None => self.uplink.is_ready() || self.uplink.is_greeting(),
        }
    }

    fn route(&self) -> Option<Route> {
        let credentials = &self.uplink.client.credentials;
        credentials.are_worth_keeping().then(|| Route::Guest(self.uplink.address.clone(), credentials.clone()))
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
