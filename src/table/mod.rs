//! The referee of one game: seats, turn, clocks, offers and chat. It knows no connection.

mod actions;
mod clocks;
mod saved;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub use clocks::{Clocks, clock_face};
pub use saved::{SavedClock, SavedMove, SavedSeat, SavedTable};

use crate::game::{Ending, Game, Move, Outcome, Player, Terms, TimeControl};
use crate::ids::{Code, GameId, Token};
use crate::text::Name;
use crate::wire::native::{Entry, Offer, Phase, Report, Said, Status};

/// A game that both players have been away from for this long ends with no winner.
const DESERTED: Duration = Duration::from_secs(7 * 24 * 3600);

/// Keeps a `moves` line of the largest board well within the line limit.
const MOVES_PER_LINE: usize = 100;

/// What happened at a table, for everyone who is at it.
pub type News = Vec<Report>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// With the moment from which the other player may claim the game.
    Away(Instant),
    Left,
}

#[derive(Clone, Debug)]
pub struct Seat {
    pub name: Name,
    pub token: Token,
    pub presence: Presence,
}

pub struct Table {
    id: GameId,
    code: Option<Code>,
    game: Game,
    event: u64,
    first: Seat,
    second: Option<Seat>,
    clock: Option<(TimeControl, Clocks)>,
    outcome: Option<Outcome>,
    offer: Option<(Player, Offer)>,
    /// The latest lines, for a player who was away.
    chat: VecDeque<Said>,
}

impl Table {
    pub fn open(id: GameId, terms: Terms, code: Option<Code>, creator: Seat) -> Table {
        Table {
            id,
            code,
            game: Game::new(terms.variant),
            event: 0,
            first: creator,
            second: None,
            clock: terms.clock.map(|control| (control, Clocks::stopped([control.start(); 2]))),
            outcome: None,
            offer: None,
            chat: VecDeque::new(),
        }
    }

    /// Fills the second seat and starts the game. Everyone then needs a new snapshot.
    pub fn start(&mut self, joiner: Seat, now: Instant) {
        self.second = Some(joiner);
        self.advance(now);
    }

    /// The next game between the same two, with sides swapped. Tokens and the event count carry over.
    pub fn rematch(&self, id: GameId, now: Instant) -> Option<Table> {
        let mut next = Table::open(id, self.terms(), self.code, self.second.clone()?);
        next.event = self.event;
        next.start(self.first.clone(), now);
        Some(next)
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn code(&self) -> Option<Code> {
        self.code
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Grows with every change that must be stored.
    pub fn event(&self) -> u64 {
        self.event
    }

    pub fn terms(&self) -> Terms {
        let clock = self.clock.map(|(control, _)| control);
        Terms { variant: self.game.variant(), clock, unlisted: self.code.is_some() }
    }

    pub fn seat(&self, player: Player) -> Option<&Seat> {
        [Some(&self.first), self.second.as_ref()][player]
    }

    pub fn seats(&self) -> impl Iterator<Item = (Player, &Seat)> {
        Player::BOTH.into_iter().filter_map(|player| Some((player, self.seat(player)?)))
    }

    pub fn phase(&self) -> Phase {
        match (self.outcome, self.game.position().turn().filter(|_| self.second.is_some())) {
            (Some(outcome), _) => Phase::Over(outcome),
            (None, Some(player)) => Phase::Turn(player),
            (None, None) => Phase::Waiting,
        }
    }

    pub fn entry(&self) -> Entry {
        let second = self.second.as_ref().map(|seat| seat.name.clone());
        Entry { id: self.id, terms: self.terms(), first: self.first.name.clone(), second }
    }

    pub fn status(&self, now: Instant) -> Report {
        Report::Status(Status {
            event: self.event,
            phase: self.phase(),
            score: self.game.position().score(),
            clocks: self.clock.map(|(_, clocks)| clocks.reading(now)),
        })
    }

    /// All that `viewer`, or a spectator, needs in order to follow the news from here on.
    pub fn snapshot(&self, viewer: Option<Player>, now: Instant) -> Vec<Report> {
        let moves: Vec<Move> = self.game.moves().collect();
        let mut reports = vec![Report::Table(self.id, self.terms())];
        reports.extend(viewer.and_then(|player| Some(Report::Seat(player, self.seat(player)?.token))));
        reports.extend(self.seats().map(|(player, seat)| Report::Player(player, seat.name.clone())));
        reports.extend(moves.chunks(MOVES_PER_LINE).map(|moves| Report::Moves(moves.into())));
        reports.extend(self.chat.iter().cloned().map(Report::Said));
        let absent = self.seats().filter(|&(player, seat)| seat.presence != Presence::Here && Some(player) != viewer);
        reports.extend(absent.map(|(player, seat)| presence_report(player, seat.presence, now)));
        reports.extend(self.offer.map(|(player, offer)| Report::Offered(player, offer)));
        reports.push(self.status(now));
        reports
    }

    /// Leaving resigns a game in progress, and withdraws one that has not started.
    pub fn set_presence(&mut self, player: Player, presence: Presence, now: Instant, news: &mut News) {
        let Some(seat) = [Some(&mut self.first), self.second.as_mut()][player].take() else { return };
        seat.presence = presence;
        match (presence, self.phase(), &mut self.clock) {
            (Presence::Left, Phase::Waiting, _) => self.end(NO_RESULT, now, news),
            (Presence::Left, Phase::Turn(_), _) => self.end(Outcome::forfeit(player, Ending::Resigned), now, news),
            (Presence::Left, Phase::Over(_), _) => self.offer = None,
            (Presence::Here, Phase::Turn(mover), Some((_, clocks))) if mover == player && !clocks.is_running() => {
                clocks.run(Some(mover), now);
                news.push(self.status(now));
            }
            _ => {}
        }
        news.push(presence_report(player, presence, now));
    }

    /// When and how the game ends if nobody does anything.
    fn expiry(&self) -> Option<(Instant, Outcome)> {
        if self.outcome.is_some() {
            return None;
        }
        let deserted = match (self.first.presence, self.second.as_ref().map(|seat| seat.presence)) {
            (Presence::Away(claimable), None) => Some(claimable),
            (Presence::Away(one), Some(Presence::Away(two))) => Some(one.max(two) + DESERTED),
            _ => None,
        };
        let flag = self.clock.and_then(|(_, clocks)| clocks.flag());
        let on_time = flag.map(|(player, at)| (at, Outcome::forfeit(player, Ending::Time)));
        on_time.into_iter().chain(deserted.map(|at| (at, NO_RESULT))).min_by_key(|&(at, _)| at)
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.expiry().map(|(at, _)| at)
    }

    pub fn handle_timeout(&mut self, now: Instant, news: &mut News) {
        if let Some((_, outcome)) = self.expiry().filter(|&(at, _)| at <= now) {
            self.end(outcome, now, news);
        }
    }

    /// Ends a game that is not over yet.
    pub fn end(&mut self, outcome: Outcome, now: Instant, news: &mut News) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            self.advance(now);
            news.push(self.status(now));
        }
    }

    /// Counts an event: offers lapse, and the clock goes to whoever is now to move.
    fn advance(&mut self, now: Instant) {
        self.event = self.event.saturating_add(1);
        self.offer = None;
        let mover = self.game.position().turn().filter(|_| self.outcome.is_none());
        if let Some((_, clocks)) = &mut self.clock {
            clocks.run(mover, now);
        }
    }
}

const NO_RESULT: Outcome = Outcome { winner: None, ending: Ending::Abandoned };

fn presence_report(player: Player, presence: Presence, now: Instant) -> Report {
    match presence {
        Presence::Here => Report::Back(player),
        Presence::Away(claimable) => Report::Away(player, claimable - now),
        Presence::Left => Report::Left(player),
    }
}
