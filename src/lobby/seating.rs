//! Coming to a table and leaving it. A connection is at one table at a time.

use std::time::Instant;

use super::connection::Place;
use super::rooms::Room;
use super::{Alarm, Lobby, Output};
use crate::game::{Ending, Outcome, Player, Terms};
use crate::ids::{Code, GameId, Ticket, Token};
use crate::table::{Presence, SavedTable, Seat, Table};
use crate::wire::LinkId;
use crate::wire::native::{Phase, Refusal, Report};

const MAX_WATCHERS: usize = 500;

impl Lobby {
    pub(super) fn create(&mut self, link: LinkId, terms: Terms, now: Instant) -> Result<(), Refusal> {
        let token = self.take_token(link);
        if let Some(room) = self.rooms.by_token(token).and_then(|(id, _)| self.rooms.get(id)) {
            self.send(link, Report::Created(room.table.id(), room.table.code()));
            return self.resume(link, token, now);
        }
        self.check_free(link)?;
        let source = self.connections[&link].source;
        if self.rooms.live_count() >= self.limits.games {
            return Err(Refusal::ServerHasItsGames);
        }
        if self.rooms.created_by(source) >= self.limits.per_address {
            return Err(Refusal::AddressHasItsGames);
        }
        self.vacate(link, Presence::Left, now);
        let (id, code) = (self.next_id(), terms.unlisted.then(|| Code::from_random((self.entropy)())));
        let table = Table::open(id, terms, code, self.new_seat(link, token));
        // The id is news too, so it follows the stored table.
        self.outputs.push_back(Output::Store(table.save().into()));
        self.send(link, Report::Created(id, code));
        self.rooms.insert(Room::new(table, source));
        self.enter(link, id, Some(Player::One));
        self.send_snapshot(link, now);
        self.at_table(id, now, |_, _| {});
        Ok(())
    }

    pub(super) fn join(&mut self, link: LinkId, ticket: Ticket, now: Instant) -> Result<(), Refusal> {
        let token = self.take_token(link);
        if self.rooms.by_token(token).is_some() {
            return self.resume(link, token, now);
        }
        let room = self.find(ticket)?;
        let id = room.table.id();
        if room.players.contains(&Some(link)) {
            return Err(Refusal::OwnGame);
        }
        if room.table.phase() != Phase::Waiting {
            return Err(Refusal::GameFull(ticket));
        }
        if !room.is_open() {
            return Err(Refusal::CreatorGone(ticket));
        }
        self.check_free(link)?;
        self.vacate(link, Presence::Left, now);
        let seat = self.new_seat(link, token);
        let mut room = self.rooms.remove(id).expect("an open room stays");
        room.table.start(seat, now);
        self.rooms.insert(room);
        self.enter(link, id, Some(Player::Two));
        self.begin(id, now);
        Ok(())
    }

    pub(super) fn watch(&mut self, link: LinkId, ticket: Ticket, now: Instant) -> Result<(), Refusal> {
        let room = self.find(ticket)?;
        let id = room.table.id();
        if room.watchers.len() >= MAX_WATCHERS {
            return Err(Refusal::GameHasItsSpectators(ticket));
        }
        self.check_free(link)?;
        self.vacate(link, Presence::Left, now);
        // The others hear the new count; the newcomer has it in the snapshot.
        let count = self.rooms.get(id).map_or(0, |room| room.watchers.len()) + 1;
        self.at_table(id, now, |_, news| news.push(Report::Watchers(count)));
        self.enter(link, id, None);
        self.send_snapshot(link, now);
        Ok(())
    }

    pub(super) fn resume(&mut self, link: LinkId, token: Token, now: Instant) -> Result<(), Refusal> {
        let held = self.rooms.by_token(token);
        if held.is_some_and(|(id, player)| self.rooms.get(id).is_some_and(|room| room.players[player] == Some(link))) {
            self.send_snapshot(link, now);
            return Ok(());
        }
        self.check_free(link)?;
        // Leaving may be what empties and removes the very table, so the token is looked up again after it.
        if held.is_some() {
            self.vacate(link, Presence::Left, now);
        }
        match self.rooms.by_token(token) {
            Some((id, player)) => self.take_seat_again(link, id, player, now),
            None => self.outputs.push_back(Output::Recall(link, token)),
        }
        Ok(())
    }

    /// The answer to `Output::Recall`: the latest stored game that has this token, if any.
    pub fn handle_recall(&mut self, link: LinkId, token: Token, saved: Option<SavedTable>, now: Instant) {
        if !self.connections.contains_key(&link) {
            return;
        }
        let played = saved.filter(|saved| saved.outcome.is_some() && saved.second.is_some());
        if played.is_some() || self.rooms.by_token(token).is_some() {
            self.vacate(link, Presence::Left, now);
        }
        let is_absent = |saved: &SavedTable| self.rooms.by_token(token).is_none() && self.rooms.get(saved.id).is_none();
        if let Some(saved) = played.filter(is_absent) {
            self.restore(saved, now);
        }
        match self.rooms.by_token(token) {
            Some((id, player)) => self.take_seat_again(link, id, player, now),
            None => self.send(link, Report::Error(Refusal::BadToken)),
        }
    }

    /// Whether the next `create` or `join` from `link` only repeats one whose answer was lost.
    pub fn is_repeating(&self, link: LinkId) -> bool {
        self.connections.get(&link).and_then(|connection| self.rooms.by_token(connection.next_token?)).is_some()
    }

    /// Ends the game of the player on `link` as abandoned by them.
    pub fn abandon(&mut self, link: LinkId, now: Instant) {
        if let Some(Place { game, player: Some(player) }) =
            self.connections.get(&link).and_then(|connection| connection.place)
        {
            self.at_table(game, now, |table, news| table.end(Outcome::forfeit(player, Ending::Abandoned), now, news));
        }
    }

    pub(super) fn rematch(&mut self, finished: GameId, now: Instant) {
        let id = self.next_id();
        let Some(old) = self.rooms.remove(finished) else { return };
        self.alarms.cancel(Alarm::Table(finished));
        self.rooms.insert(Room::new(old.table.rematch(id, now).expect("two players agreed"), old.creator));
        for (link, player) in old.audience() {
            self.enter(link, id, player.map(Player::other));
        }
        self.begin(id, now);
    }

    /// Takes `link` from its table, if it is at one. A player's seat is then as `presence` says.
    pub(super) fn vacate(&mut self, link: LinkId, presence: Presence, now: Instant) {
        let Some(Place { game, player }) =
            self.connections.get_mut(&link).and_then(|connection| connection.place.take())
        else {
            return;
        };
        let Some(room) = self.rooms.get_mut(game) else { return };
        let Some(player) = player else {
            room.watchers.retain(|&watcher| watcher != link);
            let count = room.watchers.len();
            return self.at_table(game, now, |_, news| news.push(Report::Watchers(count)));
        };
        room.players[player] = None;
        self.at_table(game, now, |table, news| table.set_presence(player, presence, now, news));
    }

    fn take_seat_again(&mut self, link: LinkId, id: GameId, player: Player, now: Instant) {
        // The old connection is usually dead without anyone knowing yet. The seat passes straight to the new one.
        let room = self.rooms.get_mut(id).expect("a token leads to a room");
        let old = room.players[player];
        self.enter(link, id, Some(player));
        if let Some(old) = old {
            self.connections.entry(old).and_modify(|connection| connection.place = None);
            self.dismiss(old, Refusal::Replaced, now);
        }
        self.send_snapshot(link, now);
        if old.is_none() {
            self.at_table(id, now, |table, news| table.set_presence(player, Presence::Here, now, news));
        }
    }

    fn begin(&mut self, id: GameId, now: Instant) {
        if let Some(room) = self.rooms.get(id) {
            tracing::info!(game = id.0, terms = %room.table.terms(), "started");
        }
        self.announce(id, now);
    }

    fn enter(&mut self, link: LinkId, game: GameId, player: Option<Player>) {
        let (Some(room), Some(connection)) = (self.rooms.get_mut(game), self.connections.get_mut(&link)) else {
            return;
        };
        connection.place = Some(Place { game, player });
        match player {
            Some(player) => room.players[player] = Some(link),
            None => room.watchers.push(link),
        }
    }

    fn find(&self, ticket: Ticket) -> Result<&Room, Refusal> {
        self.rooms.by_ticket(ticket).ok_or(Refusal::NoGame(ticket))
    }

    /// A finished game, or one that is only watched, is left without asking.
    fn check_free(&self, link: LinkId) -> Result<(), Refusal> {
        match self.connections[&link].place {
            Some(Place { game, player: Some(_) }) if self.rooms.get(game).is_some_and(|room| !room.is_over()) => {
                Err(Refusal::Busy(game))
            }
            _ => Ok(()),
        }
    }

    fn take_token(&mut self, link: LinkId) -> Token {
        let chosen = self.connections.get_mut(&link).and_then(|connection| connection.next_token.take());
        chosen.unwrap_or_else(|| Token((self.entropy)()))
    }

    fn new_seat(&self, link: LinkId, token: Token) -> Seat {
        Seat { name: self.connections[&link].name.clone(), token, presence: Presence::Here }
    }

    fn next_id(&mut self) -> GameId {
        self.last_id.0 += 1;
        self.last_id
    }
}
