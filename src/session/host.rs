//! The player who is called in a direct game. It greets whoever calls, and seats the first to give a name: at its
//! referee's table, or in a classic game.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Instant;

use super::classic::Classic;
use super::handshake::{Handshake, Role, Verdict};
use super::referee::Referee;
use super::{ClassicOptions, Closure, Command, HostPlan, MatchKey, Notice, Outbox, Progress, Route, Session, earliest};
use crate::game::{Player, Terms, Variant};
use crate::ids::Entropy;
use crate::table::SavedTable;
use crate::wire::classic::{Greeting, Message};
use crate::wire::native::{HELLO, Refusal};
use crate::wire::{LinkEvent, LinkId};

/// Callers without a seat. One more pushes out the oldest, so that idle connections cannot lock a player out.
const MAX_CALLERS: usize = 32;

pub struct Host {
    listening: SocketAddr,
    options: ClassicOptions,
    handshakes: BTreeMap<LinkId, Handshake>,
    referee: Referee,
    /// Takes over from the referee if the guest is a classic program.
    classic: Option<Classic>,
}

impl Host {
    pub fn start(plan: HostPlan, listening: SocketAddr, entropy: Entropy, now: Instant, out: &mut Outbox) -> Host {
        let terms = Terms { variant: plan.variant, clock: plan.clock, unlisted: false };
        Host::new(listening, plan.classic, Referee::open(plan.name, terms, entropy, now, out))
    }

    pub fn resume(
        table: SavedTable,
        you: Player,
        listening: SocketAddr,
        entropy: Entropy,
        now: Instant,
        out: &mut Outbox,
    ) -> Host {
        Host::new(listening, ClassicOptions::DEFAULT, Referee::reopen(table, you, entropy, now, out))
    }

    fn new(listening: SocketAddr, options: ClassicOptions, referee: Referee) -> Host {
        Host { listening, options, handshakes: BTreeMap::new(), referee, classic: None }
    }

    fn unseated_callers(&self) -> Vec<LinkId> {
        self.handshakes.keys().copied().chain(self.referee.onlookers()).collect()
    }

    fn handle_call(&mut self, link: LinkId, now: Instant, out: &mut Outbox) {
        let callers = self.unseated_callers();
        if let Some(&oldest) = callers.iter().min().filter(|_| callers.len() >= MAX_CALLERS) {
            self.drop_caller(oldest, now, out);
        }
        let role = Role::Host(self.options.greeting(self.referee.name()));
        self.handshakes.insert(link, Handshake::begin(link, role, now, out));
    }

    fn handle_line(&mut self, link: LinkId, line: String, now: Instant, out: &mut Outbox) {
        let Some(handshake) = self.handshakes.get_mut(&link) else {
            return self.referee.handle_line(link, line, now, out);
        };
        if let Some(verdict) = handshake.handle_line(line, now, out) {
            self.handle_verdict(link, verdict, now, out);
        }
    }

    fn handle_verdict(&mut self, link: LinkId, verdict: Verdict, now: Instant, out: &mut Outbox) {
        match verdict {
            Verdict::NameIsLate if self.referee.open_table().is_some() => out.notify(Notice::Nameless),
            Verdict::NameIsLate => {}
            Verdict::Native(Some(name)) => {
                self.handshakes.remove(&link);
                self.referee.admit(link, name, now, out);
            }
            Verdict::Classic(guest, next_line) => {
                self.handshakes.remove(&link);
                self.offer_classic_seat(link, guest, now, out);
                if let Some(line) = next_line {
                    self.handle_link(LinkEvent::Line(link, line), now, out);
                }
            }
            _ => self.drop_caller(link, now, out),
        }
    }

    fn offer_classic_seat(&mut self, link: LinkId, guest: Greeting, now: Instant, out: &mut Outbox) {
        // Whoever sets the geometry knows what board the other program has.
        let takes_any_size = self.options.only || self.options.geometry.is_some();
        match self.referee.open_table().map(|table| (table.game.variant(), table.clock.is_some())) {
            Some((variant @ Variant::Dots(size), is_timed)) if variant == Variant::CLASSIC || takes_any_size => {
                self.unseated_callers().into_iter().for_each(|other| self.drop_caller(other, now, out));
                let (own, options) =
                    ((Player::One, self.referee.name().clone()), ClassicOptions { size, ..self.options });
                self.classic = Some(Classic::start(link, own, guest, options, now, out));
                if is_timed {
                    out.notify(Notice::NoClassicClock);
                }
                return;
            }
            Some((variant, _)) => out.notify(Notice::TurnedAway(guest.name.brief(), variant)),
            None => {}
        }
        out.send(link, Message::Quit);
        out.close(link);
    }

    fn drop_caller(&mut self, link: LinkId, now: Instant, out: &mut Outbox) {
        self.handshakes.remove(&link);
        self.referee.disconnect(link, now, out);
    }
}

impl Session for Host {
    fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refusal> {
        if let Some(classic) = &mut self.classic {
            return classic.handle_command(command, now, out);
        }
        if matches!(command, Command::Quit | Command::PutAside) && self.referee.open_table().is_some() {
            self.handshakes.keys().for_each(|&link| out.send(link, Message::Quit));
            out.finish(Closure::Quit);
            return Ok(());
        }
        self.referee.handle_command(command, now, out)
    }

    fn handle_link(&mut self, event: LinkEvent, now: Instant, out: &mut Outbox) {
        if let Some(classic) = &mut self.classic {
            let Some((link, name)) = classic.late_hello(&event) else { return classic.handle_link(event, now, out) };
            self.classic = None;
            out.send(link, HELLO);
            return self.referee.admit(link, name, now, out);
        }
        match event {
            LinkEvent::Accepted(link, _) => self.handle_call(link, now, out),
            LinkEvent::Line(link, line) => self.handle_line(link, line, now, out),
            LinkEvent::Ended(link, _) => self.drop_caller(link, now, out),
            LinkEvent::Dialled(_) | LinkEvent::DialFailed(_) => {}
        }
    }

    fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) {
        while let Some((link, verdict)) =
            self.handshakes.iter_mut().find_map(|(&link, handshake)| Some((link, handshake.handle_timeout(now)?)))
        {
            self.handle_verdict(link, verdict, now, out);
        }
        match &mut self.classic {
            Some(classic) => classic.handle_timeout(now, out),
            None => self.referee.handle_timeout(now, out),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        match &self.classic {
            Some(classic) => classic.deadline(),
            None => earliest([self.handshakes.values().map(Handshake::deadline).min(), self.referee.deadline()]),
        }
    }

    fn is_ready(&self) -> bool {
        self.classic.as_ref().map_or(self.referee.is_ready(), Classic::is_ready)
    }

    fn progress(&self, out: &Outbox) -> Option<(MatchKey, Progress)> {
        // A host's games all have one referee, so here an id does tell them apart. Ids start at 1.
        let progress = match &self.classic {
            Some(classic) => classic.progress(out)?.1,
            None => self.referee.progress()?,
        };
        Some((MatchKey(progress.id.map_or(0, |id| id.0)), progress))
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Host { listening: self.listening, table: self.referee.full_table()?.clone().into() })
    }

    fn awaits_storage(&self) -> bool {
        self.referee.awaits_storage()
    }

    fn handle_stored(&mut self, now: Instant, out: &mut Outbox) {
        self.referee.handle_stored(now, out);
    }

    fn handle_not_stored(&mut self, now: Instant, out: &mut Outbox) {
        self.referee.handle_not_stored(now, out);
    }
}
