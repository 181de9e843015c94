//! A host's referee: a lobby with one table, at which the host's own player sits like any client.
//!
//! It confirms only what is stored. From each change of the table until that is on the disk, the lobby is left alone:
//! its output stays in it, and whatever comes in waits here. Time in which it is left alone is charged to nobody.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use super::client::Client;
use super::{Closure, Command, Credentials, Effect, Outbox, Progress, Protocol, earliest};
use crate::game::{Player, Terms};
use crate::ids::{Entropy, GameId, Ticket, Token};
use crate::lobby::{Lobby, Output};
use crate::table::SavedTable;
use crate::text::Name;
use crate::wire::LinkId;
use crate::wire::native::{Refusal, Report, Request};

/// The host's own player, as its lobby knows it. The network never uses this id.
const OWN: LinkId = LinkId(0);

/// A write that takes this long pauses the game, and the guest is reminded this often, in place of a heartbeat.
const PAUSE_NOTICE: Duration = Duration::from_secs(2);

/// Lines of one caller that may wait for the disk: a quarter of an hour of heartbeats. One more drops the caller.
const MAX_WAITING: usize = 256;

enum Errand {
    Admit,
    Line(String),
    Disconnect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Quit,
    PutAside,
}

pub struct Referee {
    lobby: Lobby,
    client: Client,
    own_token: Option<Token>,
    /// As the lobby last asked to have it stored.
    table: Option<SavedTable>,
    /// While the table is not on the disk: when to say next that the game is paused.
    unstored: Option<Instant>,
    errands: VecDeque<(LinkId, Errand)>,
    /// The native callers, by the names with which they greeted.
    callers: BTreeMap<LinkId, Name>,
    guest: Option<LinkId>,
    exit: Option<Exit>,
}

impl Referee {
    pub fn open(name: Name, terms: Terms, entropy: Entropy, now: Instant, out: &mut Outbox) -> Referee {
        let lobby = Lobby::direct(entropy, GameId(0), Vec::new(), now);
        Referee::new(name, lobby, None, Request::Create(terms), now, out)
    }

    pub fn reopen(table: SavedTable, you: Player, entropy: Entropy, now: Instant, out: &mut Outbox) -> Referee {
        let seat = table.second.as_ref().filter(|_| you == Player::Two).unwrap_or(&table.first).clone();
        let lobby = Lobby::direct(entropy, table.id, vec![table.clone()], now);
        Referee::new(seat.name, lobby, Some(table), Request::Resume(seat.token), now, out)
    }

    fn new(
        name: Name,
        mut lobby: Lobby,
        table: Option<SavedTable>,
        opening: Request,
        now: Instant,
        out: &mut Outbox,
    ) -> Referee {
        lobby.admit(OWN, now);
        let mut client = Client::new(Protocol::Direct, Credentials::blank(name.clone()));
        client.requests = vec![Request::Board(Some(false)), Request::Name(name), opening];
        let (errands, callers) = (VecDeque::new(), BTreeMap::new());
        let mut referee = Referee {
            lobby,
            client,
            own_token: None,
            table,
            unstored: None,
            errands,
            callers,
            guest: None,
            exit: None,
        };
        referee.settle(now, out);
        referee.own_token = referee.client.credentials.token;
        referee
    }

    pub fn name(&self) -> &Name {
        &self.client.credentials.name
    }

    /// The table, for as long as its second seat is free.
    pub fn open_table(&self) -> Option<&SavedTable> {
        self.table.as_ref().filter(|table| table.second.is_none())
    }

    /// The table, once its game has started.
    pub fn full_table(&self) -> Option<&SavedTable> {
        self.table.as_ref().filter(|table| table.second.is_some())
    }

    /// The game as it is being stored, which our own player sees only afterwards.
    pub fn progress(&self) -> Option<Progress> {
        let table = self.table.as_ref()?;
        let second = table.second.as_ref()?;
        Some(Progress {
            id: Some(table.id),
            event: table.event,
            game: table.game.clone(),
            names: [table.first.name.clone(), second.name.clone()],
            you: Some(if Some(second.token) == self.own_token { Player::Two } else { Player::One }),
            outcome: table.outcome,
        })
    }

    /// The native callers that have no seat, oldest first.
    pub fn onlookers(&self) -> impl Iterator<Item = LinkId> {
        self.callers.keys().copied().filter(|&link| Some(link) != self.guest)
    }

    pub fn admit(&mut self, link: LinkId, name: Name, now: Instant, out: &mut Outbox) {
        self.callers.insert(link, name);
        if self.client.is_paused() {
            out.send(link, Report::Paused);
        }
        self.errands.push_back((link, Errand::Admit));
        self.settle(now, out);
    }

    pub fn handle_line(&mut self, link: LinkId, line: String, now: Instant, out: &mut Outbox) {
        if self.errands.iter().filter(|(from, _)| *from == link).count() >= MAX_WAITING {
            return self.disconnect(link, now, out);
        }
        if self.callers.contains_key(&link) {
            self.errands.push_back((link, Errand::Line(line)));
            self.settle(now, out);
        }
    }

    pub fn disconnect(&mut self, link: LinkId, now: Instant, out: &mut Outbox) {
        out.close(link);
        if self.callers.remove(&link).is_none() {
            return;
        }
        // Callers that come and go during a pause leave nothing behind.
        if self.errands.iter().any(|(from, errand)| *from == link && matches!(errand, Errand::Admit)) {
            self.errands.retain(|(from, _)| *from != link);
        } else {
            self.errands.push_back((link, Errand::Disconnect));
        }
        self.settle(now, out);
    }

    pub fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refusal> {
        match command {
            _ if self.exit.is_some() => {}
            // A resignation could not be stored, so the game stays as it is on the disk.
            Command::Quit | Command::PutAside if self.client.is_paused() => out.finish(Closure::Quit),
            Command::Quit => self.exit = Some(Exit::Quit),
            Command::PutAside => self.exit = Some(Exit::PutAside),
            command if out.shown().is_none() => return Err(command.comes_too_early()),
            command => self.client.handle_command(command, out)?,
        }
        self.settle(now, out);
        Ok(())
    }

    pub fn is_ready(&self) -> bool {
        self.unstored.is_none() || self.client.is_paused()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.unstored.or_else(|| earliest([self.lobby.deadline(), self.client.deadline()]))
    }

    pub fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) {
        match self.unstored {
            Some(at) if at <= now => self.pause(now, out),
            Some(_) => {}
            None => {
                self.lobby.handle_timeout(now);
                self.settle(now, out);
            }
        }
    }

    pub fn awaits_storage(&self) -> bool {
        self.unstored.is_some()
    }

    pub fn handle_stored(&mut self, now: Instant, out: &mut Outbox) {
        self.unstored = None;
        self.client.set_paused(false, now, out);
        self.settle(now, out);
    }

    pub fn handle_not_stored(&mut self, now: Instant, out: &mut Outbox) {
        if !self.client.is_paused() {
            self.pause(now, out);
        }
    }

    fn pause(&mut self, now: Instant, out: &mut Outbox) {
        self.unstored = Some(now + PAUSE_NOTICE);
        self.callers.keys().for_each(|&link| out.send(link, Report::Paused));
        self.client.set_paused(true, now, out);
        if self.exit.is_some() {
            out.finish(Closure::Quit);
        }
    }

    /// Carries requests and reports between our own player, the lobby and the callers, until all is said or the table
    /// must be stored.
    fn settle(&mut self, now: Instant, out: &mut Outbox) {
        while self.unstored.is_none() && out.closure().is_none() {
            if let Some(output) = self.lobby.poll_output() {
                self.deliver(output, now, out);
            } else if !self.client.requests.is_empty() {
                let request = self.client.requests.remove(0);
                self.lobby.handle_request(OWN, Ok(request), now);
            } else if let Some((link, errand)) = self.errands.pop_front() {
                self.run(link, errand, now);
            } else {
                self.client.handle_all_answered(out);
                match self.exit {
                    None => return,
                    Some(exit) => self.leave(exit, now, out),
                }
            }
        }
    }

    fn leave(&mut self, exit: Exit, now: Instant, out: &mut Outbox) {
        if exit == Exit::Quit || !out.has_game_to_finish() {
            self.client.handle_command(Command::Quit, out).expect("a game that is not paused can be quit");
            return;
        }
        // Putting the game aside does not give back the time spent on this move.
        let clock = self.table.as_mut().and_then(|table| table.clock.as_mut());
        if let Some((saved, clocks)) = clock.zip(out.shown().and_then(|shown| shown.clocks)) {
            saved.millis_left = clocks.left(now).map(|left| left.as_millis() as u32);
        }
        out.finish(Closure::Quit);
    }

    fn deliver(&mut self, output: Output, now: Instant, out: &mut Outbox) {
        match output {
            Output::Store(table) => {
                // A game that waits for its second player is withdrawn if the host stops, so it is not stored.
                self.unstored = table.second.is_some().then_some(now + PAUSE_NOTICE);
                self.table = Some(*table);
            }
            Output::StoreMove(_) => unreachable!("a direct lobby stores whole tables"),
            Output::Send(OWN, report) => self.client.handle_report(report, now, out),
            Output::Send(link, report) => {
                if matches!(report, Report::Seat(..)) {
                    self.guest = Some(link);
                }
                out.send(link, report);
            }
            Output::Close(OWN) => out.finish(Closure::Quit),
            Output::Pause(OWN, _) => {}
            Output::Close(link) => {
                self.callers.remove(&link);
                out.close(link);
            }
            Output::Pause(link, until) => out.effects.push(Effect::Throttle(link, until)),
            Output::Recall(link, token) => self.lobby.handle_recall(link, token, None, now),
        }
    }

    fn run(&mut self, link: LinkId, errand: Errand, now: Instant) {
        match errand {
            Errand::Admit => self.lobby.admit(link, now),
            Errand::Disconnect => self.lobby.handle_disconnect(link, now),
            Errand::Line(line) if line.trim().is_empty() => self.lobby.handle_line(link, &line, now),
            Errand::Line(line) => {
                let request = line.parse().and_then(|request| self.narrow(link, request, now));
                self.lobby.handle_request(link, request, now);
            }
        }
    }

    /// Takes from a caller's request what only a real lobby offers, and aims a `join` at the one table.
    fn narrow(&mut self, link: LinkId, request: Request, now: Instant) -> Result<Request, Refusal> {
        match request {
            Request::Create(_) | Request::List(_) | Request::Follow(_) | Request::Watch(_) => Err(Refusal::NotALobby),
            Request::Join(_) => {
                let table = self.table.as_ref().filter(|table| table.second.is_none() || self.lobby.is_repeating(link));
                let id = table.ok_or(Refusal::SeatTaken)?.id;
                // A caller that has hung up meanwhile has no name here, and takes no seat.
                let name = self.callers.get(&link).ok_or(Refusal::SeatTaken)?;
                self.lobby.handle_request(link, Ok(Request::Name(name.clone())), now);
                Ok(Request::Join(Some(Ticket::Id(id))))
            }
            request => Ok(request),
        }
    }
}
