//! The client of a direct game: it finds out which protocol the host speaks, and then plays by it.

use std::time::{Duration, Instant};

use super::classic::Classic;
use super::client::Client;
use super::uplink::{Step, Uplink};
use super::{
    ClassicOptions, Closure, Command, Event, Failure, Match, Notice, Outbox, Protocol, Refused, Route, SERVER_NAME,
    Session, Suspended, earliest,
};
use crate::game::{Ending, Outcome, Player};
use crate::ids::Token;
use crate::text::Name;
use crate::wire::classic::{Greeting, Message};
use crate::wire::native::{Action, GRACE, HELLO, Report, Request};
use crate::wire::{Address, LinkEvent, LinkId};

const GREETING_PATIENCE: Duration = Duration::from_secs(30);

/// A person may have typed the two spaces that mark a name, and then no confirmation comes.
const CONFIRMATION_PATIENCE: Duration = Duration::from_secs(2);

/// Commands typed ahead wait this long for the dial, so that a refusal is reported and not outrun by a quit.
const DIAL_HEAD_START: Duration = Duration::from_secs(1);

enum Stage {
    /// Dialling, greeting or playing natively, as the uplink knows.
    Uplink,
    Offering(LinkId, Greeting, Instant),
    /// With whether we sent a hello, whose confirmation may yet come.
    Classic(Box<Classic>, bool),
}

pub struct Guest {
    name: Name,
    options: ClassicOptions,
    uplink: Uplink,
    stage: Stage,
    head_start: Option<Instant>,
    /// We claimed the game while the host was out of reach, and will tell it when it is back.
    has_claimed: bool,
}

impl Guest {
    pub fn start(name: Name, address: Address, options: ClassicOptions, now: Instant, out: &mut Outbox) -> Guest {
        Guest::dial(name, address, options, None, now, out)
    }

    pub fn resume(saved: &Suspended, address: Address, token: Token, now: Instant, out: &mut Outbox) -> Guest {
        out.show(Match { offline: true, ..saved.view() });
        Guest::dial(saved.own_name(), address, ClassicOptions::DEFAULT, Some(token), now, out)
    }

    fn dial(
        name: Name,
        address: Address,
        options: ClassicOptions,
        token: Option<Token>,
        now: Instant,
        out: &mut Outbox,
    ) -> Guest {
        let uplink = Uplink::dial(address, Client::new(Protocol::Direct, token), GREETING_PATIENCE, now, out);
        Guest {
            name,
            options,
            uplink,
            stage: Stage::Uplink,
            head_start: Some(now + DIAL_HEAD_START),
            has_claimed: false,
        }
    }

    fn is_returning(&self) -> bool {
        self.uplink.client.token.is_some() || self.uplink.client.seeking.is_some()
    }

    fn handle_step(&mut self, step: Option<Step>, now: Instant, out: &mut Outbox) {
        match step {
            // A returning guest keeps its name back at first, so as not to take a seat in some other, classic game.
            Some(Step::Dialled(link)) if !self.is_returning() => out.send(link, self.options.greeting(&self.name)),
            Some(Step::Greeted(link, line)) => self.handle_greeting(link, line, now, out),
            Some(Step::Failed(failure)) => out.fail(failure.unwrap_or(Failure::Nameless(self.uplink.address.clone()))),
            _ => {}
        }
    }

    fn handle_greeting(&mut self, link: LinkId, line: String, now: Instant, out: &mut Outbox) {
        let greeting = Greeting::parse(&line, SERVER_NAME);
        match std::mem::replace(&mut self.stage, Stage::Uplink) {
            Stage::Offering(..) if line == HELLO => self.go_native(link, now, out),
            Stage::Offering(_, greeting, _) => {
                self.go_classic(link, greeting, now, out);
                self.handle_link(LinkEvent::Line(link, line), now, out);
            }
            _ if matches!(Report::parse(&line), Some(Report::Greeting(_))) => {
                out.fail(Failure::IsLobby(self.uplink.address.clone()));
            }
            _ if self.options.expects_hello(&greeting) => {
                if self.is_returning() {
                    out.send(link, self.options.greeting(&self.name));
                }
                out.send(link, HELLO);
                self.stage = Stage::Offering(link, greeting, now + CONFIRMATION_PATIENCE);
            }
            _ => self.go_classic(link, greeting, now, out),
        }
    }

    fn go_native(&mut self, link: LinkId, now: Instant, out: &mut Outbox) {
        self.stage = Stage::Uplink;
        let client = &mut self.uplink.client;
        if client.token.is_none() && client.seeking.is_none() {
            client.with_token(Request::Join(None), out);
        }
        let seat = client.token.map(Request::Resume).or(client.seeking.is_none().then_some(Request::Join(None)));
        // The claim goes first, so that the snapshot already holds the result.
        let claim = self.has_claimed.then_some(Request::Act(Action::Claim));
        self.uplink.go_native(link, claim.into_iter().chain(seat).collect(), now, out);
    }

    fn go_classic(&mut self, link: LinkId, greeting: Greeting, now: Instant, out: &mut Outbox) {
        if self.is_returning() {
            self.stage = Stage::Uplink;
            self.uplink.retry(now, out);
            return;
        }
        let may_switch = self.options.expects_hello(&greeting);
        let classic = Classic::start(link, (Player::Two, self.name.clone()), greeting, self.options, now, out);
        self.stage = Stage::Classic(Box::new(classic), may_switch);
    }

    /// When the host, being out of reach, can be claimed against.
    fn claim_at(&self, shown: Option<&Match>) -> Option<Instant> {
        let since = self.uplink.outage_since().filter(|_| !self.uplink.is_up() && !self.has_claimed)?;
        shown.is_none_or(|shown| shown.outcome.is_none() && !shown.can_claim).then_some(since + GRACE)
    }

    /// With no seat to go back to, or no game left to play, a lost link is the end.
    fn end_if_nothing_to_resume(&mut self, out: &mut Outbox) {
        if self.uplink.outage_since().is_none()
            && std::mem::take(&mut self.has_claimed)
            && out.shown().is_some_and(|shown| shown.outcome.is_none())
        {
            out.emit(Event::Refused("The host had not left: only the link was down. The game goes on.".into()));
        }
        if self.uplink.outage_since().is_none() || self.has_claimed || self.uplink.is_up() {
            return;
        }
        let peer = out.shown().filter(|shown| shown.outcome.is_some()).and_then(|shown| shown.opponent_name());
        if peer.is_some() || !self.is_returning() {
            out.events.retain(|event| *event != Event::Notice(Notice::Reconnecting));
            out.finish(
                peer.map_or(Closure::Failed(Failure::TurnedAway(self.uplink.address.clone())), Closure::PeerQuit),
            );
        }
    }
}

impl Session for Guest {
    fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refused> {
        match (&mut self.stage, command) {
            (Stage::Classic(classic, _), command) => classic.handle_command(command, now, out),
            (_, Command::Claim) if out.shown().is_some_and(|shown| shown.offline && shown.can_claim) => {
                self.has_claimed = true;
                out.amend(|shown| {
                    shown.outcome = shown.you.map(|you| Outcome::forfeit(you.other(), Ending::Abandoned));
                    shown.can_claim = false;
                });
                Ok(())
            }
            (_, command @ (Command::Quit | Command::Suspend)) => {
                if let Some(link) = self.uplink.greeting_link().filter(|_| !self.is_returning()) {
                    out.send(link, Message::Quit);
                }
                self.uplink.handle_command(command, now, out)
            }
            (_, command) if out.shown().is_none() => Refused::not_started(&command),
            (_, command) => self.uplink.handle_command(command, now, out),
        }
    }

    fn handle_link(&mut self, event: LinkEvent, now: Instant, out: &mut Outbox) {
        match (&mut self.stage, event) {
            (Stage::Classic(classic, true), LinkEvent::Line(link, line)) if line == HELLO && !classic.has_moves() => {
                self.go_native(link, now, out);
            }
            (Stage::Classic(classic, _), event) => classic.handle_link(event, now, out),
            (stage, event) => {
                if matches!(event, LinkEvent::Ended(..)) {
                    *stage = Stage::Uplink;
                }
                let step = self.uplink.handle_link(event, now, out);
                self.handle_step(step, now, out);
                self.end_if_nothing_to_resume(out);
            }
        }
    }

    fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) {
        self.head_start.take_if(|at| *at <= now);
        match &mut self.stage {
            Stage::Classic(classic, _) => return classic.handle_timeout(now, out),
            Stage::Offering(link, greeting, at) if *at <= now => {
                let (link, greeting) = (*link, greeting.clone());
                return self.go_classic(link, greeting, now, out);
            }
            Stage::Offering(..) => return,
            Stage::Uplink => {}
        }
        let step = self.uplink.handle_timeout(now, out);
        self.handle_step(step, now, out);
        self.end_if_nothing_to_resume(out);
        // Redialling wakes us every few seconds, which is soon enough.
        if self.claim_at(out.shown().map(AsRef::as_ref)).is_some_and(|at| at <= now) {
            out.amend(|shown| shown.can_claim = true);
            out.shown()
                .and_then(|shown| shown.opponent_name())
                .into_iter()
                .for_each(|name| out.notify(Notice::Claimable(name)));
        }
    }

    fn deadline(&self) -> Option<Instant> {
        let stage = match &self.stage {
            Stage::Uplink => self.uplink.deadline(),
            Stage::Offering(_, _, at) => Some(*at),
            Stage::Classic(classic, _) => classic.deadline(),
        };
        earliest([stage, self.head_start])
    }

    fn is_ready(&self) -> bool {
        match &self.stage {
            Stage::Classic(classic, _) => classic.is_ready(),
            _ if self.uplink.is_dialling() => self.head_start.is_none(),
            _ => self.uplink.is_ready() || self.uplink.greeting_link().is_some(),
        }
    }

    fn route(&self) -> Option<Route> {
        self.uplink.client.token.map(|token| Route::Guest { address: self.uplink.address.clone(), token })
    }
}
