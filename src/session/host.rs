//! The server of a direct game. It greets whoever calls, and seats the first to give a name.
//! For a native guest it is the referee too, by running a lobby with one table.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::classic::Classic;
use super::client::Client;
use super::{
    CLIENT_NAME, ClassicOptions, Closure, Command, Effect, Notice, Outbox, Protocol, Refused, Route, Session,
    Suspended, earliest,
};
use crate::game::{Player, Terms, Variant};
use crate::ids::{Entropy, GameId, Ticket};
use crate::lobby::{Limits, Lobby, Output};
use crate::table::SavedTable;
use crate::text::Name;
use crate::wire::classic::{Greeting, Message};
use crate::wire::native::{Action, GRACE, HELLO, Refusal, Report, Request};
use crate::wire::{LinkEvent, LinkId};

/// The host's own player, as its lobby knows it. The network never uses this id.
const OWN: LinkId = LinkId(0);

/// Callers without a seat. One more pushes out the oldest, so that idle connections cannot lock a player out.
const MAX_CALLERS: usize = 32;

const NAME_PATIENCE: Duration = Duration::from_secs(60);

/// A person may have typed the two spaces that mark a name, and then no hello comes.
const HELLO_PATIENCE: Duration = Duration::from_millis(1500);

enum Caller {
    Nameless(Instant),
    Marked(Greeting, Instant),
    /// With whether it has claimed the game, which counts once it proves its seat.
    Native(Name, bool),
}

impl Caller {
    fn deadline(&self) -> Option<Instant> {
        match self {
            Caller::Nameless(at) | Caller::Marked(_, at) => Some(*at),
            Caller::Native(..) => None,
        }
    }
}

pub struct Host {
    name: Name,
    listening: SocketAddr,
    options: ClassicOptions,
    callers: BTreeMap<LinkId, Caller>,
    guest: Option<LinkId>,
    classic: Option<Classic>,
    lobby: Lobby,
    client: Client,
    table: Option<SavedTable>,
    /// We were gone past the grace period, and the guest has not been back since.
    overstayed: bool,
}

impl Host {
    pub fn start(
        name: Name,
        listening: SocketAddr,
        terms: Terms,
        options: ClassicOptions,
        entropy: Entropy,
        now: Instant,
        out: &mut Outbox,
    ) -> Host {
        let lobby = Lobby::new(Limits::DEFAULT, entropy, GameId(0), Vec::new(), now);
        Host::new(name, listening, options, lobby).opened_with(Request::Create(terms), now, out)
    }

    pub fn resume(
        saved: &Suspended,
        (listening, table): (SocketAddr, SavedTable),
        away_for: Duration,
        entropy: Entropy,
        now: Instant,
        out: &mut Outbox,
    ) -> Host {
        let seat = table.second.as_ref().filter(|_| saved.you == Some(Player::Two)).unwrap_or(&table.first);
        let resume = Request::Resume(seat.token);
        let lobby = Lobby::new(Limits::DEFAULT, entropy, table.id, vec![table.clone()], now);
        let host = Host::new(saved.own_name(), listening, ClassicOptions::DEFAULT, lobby);
        Host { table: Some(table), overstayed: away_for >= GRACE, ..host }.opened_with(resume, now, out)
    }

    fn new(name: Name, listening: SocketAddr, options: ClassicOptions, lobby: Lobby) -> Host {
        let (callers, client) = (BTreeMap::new(), Client::new(Protocol::Direct, None));
        Host {
            name,
            listening,
            options,
            callers,
            guest: None,
            classic: None,
            lobby,
            client,
            table: None,
            overstayed: false,
        }
    }

    fn opened_with(mut self, request: Request, now: Instant, out: &mut Outbox) -> Host {
        self.lobby.admit(OWN, now);
        self.client.requests = vec![Request::Board(Some(false)), Request::Name(self.name.clone()), request];
        self.settle(now, out);
        self
    }

    /// The table, for as long as its second seat is free.
    fn open_table(&self) -> Option<&SavedTable> {
        self.table.as_ref().filter(|table| table.second.is_none())
    }

    /// Carries requests and reports between our own player, the referee and the callers, until all is said.
    fn settle(&mut self, now: Instant, out: &mut Outbox) {
        loop {
            for request in std::mem::take(&mut self.client.requests) {
                self.lobby.handle_request(OWN, Ok(request), now);
            }
            match self.lobby.poll_output() {
                None => return,
                Some(Output::Store(table)) => self.table = Some(*table),
                Some(Output::StoreMove(mv)) => {
                    self.table.iter_mut().try_for_each(|table| table.apply(mv)).expect("the referee skips no event");
                }
                Some(Output::Send(OWN, report)) => self.client.handle_report(report, now, out),
                Some(Output::Send(link, report)) => {
                    if matches!(report, Report::Seat(..)) {
                        (self.guest, self.overstayed) = (Some(link), false);
                    }
                    out.send(link, report);
                }
                Some(Output::Close(OWN) | Output::Pause(OWN, _)) => {}
                Some(Output::Close(link)) => {
                    self.callers.remove(&link);
                    out.close(link);
                }
                Some(Output::Pause(link, until)) => out.effects.push(Effect::Pause(link, until)),
                Some(Output::Recall(link, token)) => self.lobby.handle_recall(link, token, None, now),
            }
        }
    }

    fn handle_call(&mut self, link: LinkId, now: Instant, out: &mut Outbox) {
        let oldest = self.callers.keys().copied().find(|&caller| Some(caller) != self.guest);
        if let Some(oldest) = oldest.filter(|_| self.callers.len() > MAX_CALLERS) {
            self.drop_caller(oldest, now);
        }
        self.callers.insert(link, Caller::Nameless(now + NAME_PATIENCE));
        out.send(link, self.options.greeting(&self.name));
    }

    fn handle_line(&mut self, link: LinkId, line: String, now: Instant, out: &mut Outbox) {
        let Some(caller) = self.callers.get_mut(&link) else { return };
        match caller {
            Caller::Nameless(_) => match Greeting::parse(&line, CLIENT_NAME) {
                greeting if self.options.expects_hello(&greeting) => {
                    *caller = Caller::Marked(greeting, now + HELLO_PATIENCE)
                }
                greeting => self.offer_classic_seat(link, greeting, now, out),
            },
            Caller::Marked(greeting, _) if line == HELLO => {
                *caller = Caller::Native(greeting.name.clone(), false);
                out.send(link, HELLO);
                self.lobby.admit(link, now);
            }
            Caller::Marked(greeting, _) => {
                let greeting = greeting.clone();
                self.offer_classic_seat(link, greeting, now, out);
                self.handle_link(LinkEvent::Line(link, line), now, out);
            }
            Caller::Native(..) if line.trim().is_empty() => self.lobby.handle_line(link, &line, now),
            Caller::Native(..) => self.handle_request(link, &line, now),
        }
    }

    /// Passes a native caller's request to the referee, less what only a real lobby offers.
    fn handle_request(&mut self, link: LinkId, line: &str, now: Instant) {
        let joinable = self.table.as_ref().filter(|table| table.second.is_none() || self.lobby.is_repeating(link));
        let open_id = joinable.map(|table| table.id);
        let holds_a_seat = |token| self.table.as_ref().is_some_and(|table| table.has_seat(token));
        let Some(Caller::Native(name, has_claimed)) = self.callers.get_mut(&link) else { return };
        let request = match (line.parse(), open_id) {
            (Ok(Request::Join(_)), Some(id)) => {
                self.lobby.handle_request(link, Ok(Request::Name(name.clone())), now);
                Ok(Request::Join(Some(Ticket::Id(id))))
            }
            (Ok(Request::Join(_)), None) => Err(Refusal::SeatTaken),
            (Ok(Request::Create(_) | Request::List(_) | Request::Follow(_) | Request::Watch(_)), _) => {
                Err(Refusal::NotALobby)
            }
            (Ok(Request::Act(Action::Claim)), _) if self.guest != Some(link) => return *has_claimed = true,
            (Ok(Request::Resume(token)), _) if *has_claimed && self.overstayed && holds_a_seat(token) => {
                self.lobby.abandon(OWN, now);
                Ok(Request::Resume(token))
            }
            (request, _) => request,
        };
        self.lobby.handle_request(link, request, now);
    }

    fn offer_classic_seat(&mut self, link: LinkId, greeting: Greeting, now: Instant, out: &mut Outbox) {
        // Whoever sets the geometry knows what board the other program has.
        let takes_any_size = self.options.only || self.options.geometry.is_some();
        match self.open_table().map(|table| (table.game.variant(), table.clock)) {
            Some((variant @ Variant::Dots(size), clock)) if variant == Variant::CLASSIC || takes_any_size => {
                std::mem::take(&mut self.callers)
                    .into_keys()
                    .filter(|&other| other != link)
                    .for_each(|other| out.close(other));
                let options = ClassicOptions { size, ..self.options };
                self.classic =
                    Some(Classic::start(link, (Player::One, self.name.clone()), greeting, options, now, out));
                return clock.into_iter().for_each(|_| out.notify(Notice::NoClassicClock));
            }
            Some((variant, _)) => out.notify(Notice::TurnedAway(greeting.name, variant)),
            None => {}
        }
        out.send(link, Message::Quit);
        self.drop_caller(link, now);
    }

    fn drop_caller(&mut self, link: LinkId, now: Instant) {
        self.callers.remove(&link);
        self.lobby.handle_disconnect(link, now);
    }
}

impl Session for Host {
    fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refused> {
        if let Some(classic) = &mut self.classic {
            return classic.handle_command(command, now, out);
        }
        match (command, out.shown().map(|shown| shown.outcome)) {
            (Command::Quit | Command::Suspend, None) => {
                let greeted = self.callers.iter().filter(|(_, caller)| caller.deadline().is_some());
                greeted.for_each(|(&link, _)| out.send(link, Message::Quit));
                out.finish(Closure::Quit);
            }
            (command, None) => return Refused::not_started(&command),
            (Command::Suspend, Some(None)) => {
                // Closing the window does not give back the time spent on this move.
                let saved = self.table.as_mut().and_then(|table| table.clock.as_mut());
                if let Some((saved, clocks)) = saved.zip(out.shown().and_then(|shown| shown.clocks)) {
                    saved.millis_left = clocks.left(now).map(|left| left.as_millis() as u32);
                }
                out.finish(Closure::Quit);
            }
            (Command::Suspend, Some(Some(_))) => self.client.handle_command(Command::Quit, out)?,
            (command, Some(_)) => self.client.handle_command(command, out)?,
        }
        self.settle(now, out);
        Ok(())
    }

    fn handle_link(&mut self, event: LinkEvent, now: Instant, out: &mut Outbox) {
        if let Some(classic) = &mut self.classic {
            return classic.handle_link(event, now, out);
        }
        match event {
            LinkEvent::Accepted(link, _) => self.handle_call(link, now, out),
            LinkEvent::Line(link, line) => self.handle_line(link, line, now, out),
            LinkEvent::Ended(link, _) => self.drop_caller(link, now),
            LinkEvent::Dialled(_) | LinkEvent::DialFailed(_) => {}
        }
        self.settle(now, out);
    }

    fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) {
        let is_due = |caller: &Caller| caller.deadline().is_some_and(|at| at <= now);
        while let Some((&link, caller)) = self.callers.iter().find(|(_, caller)| is_due(caller)) {
            match caller {
                Caller::Marked(greeting, _) => self.offer_classic_seat(link, greeting.clone(), now, out),
                _ => self.drop_caller(link, now),
            }
        }
        if let Some(classic) = &mut self.classic {
            return classic.handle_timeout(now, out);
        }
        self.lobby.handle_timeout(now);
        self.client.handle_timeout(now, out);
        self.settle(now, out);
    }

    fn deadline(&self) -> Option<Instant> {
        match &self.classic {
            Some(classic) => classic.deadline(),
            None => earliest(
                self.callers.values().map(Caller::deadline).chain([self.lobby.deadline(), self.client.deadline()]),
            ),
        }
    }

    fn is_ready(&self) -> bool {
        self.classic.as_ref().is_none_or(Classic::is_ready)
    }

    fn route(&self) -> Option<Route> {
        let table = self.table.clone().filter(|table| table.second.is_some())?;
        Some(Route::Host { listening: self.listening, table: table.into() })
    }
}
