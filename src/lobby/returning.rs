//! Finding a seat by its token, in memory or in the journal.

use std::time::Instant;

use super::rooms::Room;
use super::{Lobby, Output};
use crate::game::{Player, Terms};
use crate::ids::{GameId, Token};
use crate::table::{Occupant, Presence, SavedTable, Table};
use crate::wire::LinkId;
use crate::wire::native::{Refusal, Report};

/// What a request that named a token comes to if no seat has that token.
pub enum Otherwise {
    Create(Terms),
    Refuse(Refusal),
}

impl Lobby {
    pub(super) fn resume(&mut self, link: LinkId, token: Token, now: Instant) -> Result<(), Refusal> {
        let held = self.rooms.by_token(token);
        if held.is_some_and(|(room, player)| self.is_anothers(link, room, player)) {
            return Err(Refusal::BadToken);
        }
        if held.is_some_and(|(room, player)| room.players[player] == Some(link)) {
            self.send_snapshot(link, now);
            return Ok(());
        }
        self.check_free(link)?;
        // Leaving may be what empties and removes the very table, so the token is looked up again after it.
        if held.is_some() {
            self.vacate(link, Presence::Left, now);
        }
        match self.rooms.by_token(token) {
            Some((room, player)) => self.take_seat_again(link, room.table.id(), player, token, now),
            None => self.recall(link, token, Otherwise::Refuse(Refusal::BadToken)),
        }
        Ok(())
    }

    pub(super) fn recall(&mut self, link: LinkId, token: Token, otherwise: Otherwise) {
        self.recalls.insert(link, otherwise);
        self.outputs.push_back(Output::Recall(link, token));
    }

    /// The answer to `Output::Recall`: the latest stored game that has this token, if any.
    pub fn handle_recall(&mut self, link: LinkId, token: Token, saved: Option<SavedTable>, now: Instant) {
        let now = self.wake(now);
        if !self.connections.contains_key(&link) {
            return;
        }
        let otherwise = self.recalls.remove(&link).unwrap_or(Otherwise::Refuse(Refusal::BadToken));
        let played = saved.filter(|saved| saved.second.is_some());
        let answer = match otherwise {
            _ if played.is_some() || self.rooms.by_token(token).is_some() => {
                self.return_to(link, token, played, matches!(otherwise, Otherwise::Create(_)), now)
            }
            Otherwise::Create(terms) => self.open_table(link, terms, token, now),
            Otherwise::Refuse(refusal) => Err(refusal),
        };
        if let Err(refusal) = answer {
            self.send(link, Report::Error(refusal));
        }
    }

    /// Whether the next `create` or `join` from `link` only repeats one whose answer was lost.
    pub fn is_repeating(&self, link: LinkId) -> bool {
        self.connections.get(&link).and_then(|connection| self.rooms.by_token(connection.next_token?)).is_some()
    }

    fn return_to(
        &mut self,
        link: LinkId,
        token: Token,
        saved: Option<SavedTable>,
        repeats_create: bool,
        now: Instant,
    ) -> Result<(), Refusal> {
        self.check_free(link)?;
        let source = self.connections[&link].source;
        let wakes_a_game = saved.as_ref().is_some_and(|saved| saved.outcome.is_none() && !self.rooms.has(saved.id));
        if wakes_a_game && self.rooms.charged_to(source) >= self.limits.per_address {
            return Err(Refusal::AddressHasItsGames);
        }
        self.vacate(link, Presence::Left, now);
        // What is in memory is newer than what was stored.
        if let Some(saved) = saved.filter(|saved| self.rooms.by_token(token).is_none() && !self.rooms.has(saved.id)) {
            let table = Table::restore(saved, self.absence, self.limits.grace, now);
            if wakes_a_game {
                self.outputs.push_back(Output::Store(table.save().into()));
            }
            self.add_restored(Room::new(table, source), now);
        }
        let (room, player) = self.rooms.by_token(token).ok_or(Refusal::BadToken)?;
        let (id, code) = (room.table.id(), room.table.code());
        if self.is_anothers(link, room, player) {
            self.tidy(id, now);
            return Err(Refusal::BadToken);
        }
        if repeats_create {
            self.send(link, Report::Created(id, code));
        }
        self.take_seat_again(link, id, player, token, now);
        Ok(())
    }

    /// A member's token is no use to the next who signs in on that device.
    fn is_anothers(&self, link: LinkId, room: &Room, player: Player) -> bool {
        let own = [Occupant::Anyone, self.connections[&link].role.occupant()];
        room.table.seat(player).is_some_and(|seat| !own.contains(&seat.occupant))
    }

    /// A member needs no earlier token for a seat of their own: that of a tournament, or one from another device.
    pub(super) fn take_own_seat(
        &mut self,
        link: LinkId,
        id: GameId,
        side: Player,
        token: Token,
        now: Instant,
    ) -> Result<(), Refusal> {
        self.check_free(link)?;
        self.vacate(link, Presence::Left, now);
        let mut room = self.rooms.remove(id).expect("a live room stays");
        room.table.change_token(side, token);
        self.outputs.push_back(Output::Store(room.table.save().into()));
        self.rooms.insert(room);
        self.take_seat_again(link, id, side, token, now);
        self.tidy(id, now);
        Ok(())
    }

    fn take_seat_again(&mut self, link: LinkId, id: GameId, player: Player, token: Token, now: Instant) {
        self.connections.entry(link).and_modify(|connection| connection.token = Some(token));
        let Some(old) = self.rooms.get(id).and_then(|room| room.players[player]) else {
            self.enter(link, id, Some(player));
            self.send_snapshot(link, now);
            self.at_table(id, now, |table, news| table.set_presence(player, Presence::Here, now, news));
            return self.warn_of_plain_return(link, id);
        };
        // The old connection is usually dead without anyone knowing yet. The seat passes straight to the new one.
        self.at_table(id, now, |table, news| table.note_lost_link(player, now, news));
        self.enter(link, id, Some(player));
        self.connections.entry(old).and_modify(|connection| connection.place = None);
        self.turn_out(old, Refusal::Replaced, now);
        self.send_snapshot(link, now);
        self.warn_of_plain_return(link, id);
    }
}
