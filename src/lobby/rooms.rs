//! The tables, who is at them, and the ways to find one.

use std::collections::{BTreeSet, HashMap};

use super::limits::{Source, Tally};
use crate::game::Player;
use crate::table::{Presence, Table};
use crate::wire::LinkId;
use crate::wire::native::{Code, GameId, Phase, Query, Report, Ticket, Token};

pub struct Room {
    pub table: Table,
    pub players: [Option<LinkId>; 2],
    pub watchers: Vec<LinkId>,
    pub creator: Source,
}

impl Room {
    pub fn new(table: Table, creator: Source) -> Room {
        Room { table, players: [None, None], watchers: Vec::new(), creator }
    }

    /// Each connection in the room, with its seat.
    pub fn audience(&self) -> impl Iterator<Item = (LinkId, Option<Player>)> {
        let players = Player::BOTH.into_iter().filter_map(|player| Some((self.players[player]?, Some(player))));
        players.chain(self.watchers.iter().map(|&link| (link, None)))
    }

    pub fn is_open(&self) -> bool {
        self.table.phase() == Phase::Waiting && self.table.seats().all(|(_, seat)| seat.presence == Presence::Here)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.table.phase(), Phase::Over(_))
    }
}

#[derive(Default)]
pub struct Rooms {
    /// Boxed, so that the map's spare capacity stays small.
    by_id: HashMap<GameId, Box<Room>>,
    by_token: HashMap<Token, GameId>,
    by_code: HashMap<Code, GameId>,
    by_creator: Tally,
    open: BTreeSet<GameId>,
    playing: BTreeSet<GameId>,
}

impl Rooms {
    pub fn count(&self) -> usize {
        self.by_id.len()
    }

    pub fn created_by(&self, source: Source) -> usize {
        self.by_creator.count(source)
    }

    pub fn get(&self, id: GameId) -> Option<&Room> {
        self.by_id.get(&id).map(Box::as_ref)
    }

    pub fn get_mut(&mut self, id: GameId) -> Option<&mut Room> {
        self.by_id.get_mut(&id).map(Box::as_mut)
    }

    /// By id, an unlisted game is as missing as one that never was.
    pub fn by_ticket(&self, ticket: Ticket) -> Option<&Room> {
        let room = match ticket {
            Ticket::Id(id) => self.get(id).filter(|room| room.table.code().is_none()),
            Ticket::Code(code) => self.get(*self.by_code.get(&code)?),
        };
        room.filter(|room| !room.is_over())
    }

    pub fn by_token(&self, token: Token) -> Option<(GameId, Player)> {
        let table = &self.get(*self.by_token.get(&token)?)?.table;
        table.seats().find(|(_, seat)| seat.token == token).map(|(player, _)| (table.id(), player))
    }

    pub fn insert(&mut self, room: Room) {
        let id = room.table.id();
        self.by_token.extend(room.table.seats().map(|(_, seat)| (seat.token, id)));
        self.by_code.extend(room.table.code().map(|code| (code, id)));
        self.by_creator.add(room.creator);
        self.by_id.insert(id, Box::new(room));
    }

    pub fn remove(&mut self, id: GameId) -> Option<Room> {
        let room = *self.by_id.remove(&id)?;
        for (_, seat) in room.table.seats() {
            self.by_token.remove(&seat.token);
        }
        room.table.code().and_then(|code| self.by_code.remove(&code));
        self.by_creator.remove(room.creator);
        self.relist(id);
        Some(room)
    }

    /// Puts a game in the part of the list where it now belongs, and says whether that changed the list.
    pub fn relist(&mut self, id: GameId) -> bool {
        let listed = self.get(id).filter(|room| room.table.code().is_none());
        let open = listed.is_some_and(Room::is_open);
        let playing = listed.is_some_and(|room| matches!(room.table.phase(), Phase::Turn(_)));
        let place = |set: &mut BTreeSet<GameId>, belongs| if belongs { set.insert(id) } else { set.remove(&id) };
        place(&mut self.open, open) | place(&mut self.playing, playing)
    }

    /// One page: open games before those in play, and newest first.
    pub fn list(&self, Query { kind, page }: Query) -> Vec<Report> {
        let wanted = |id: &&GameId| kind.is_none_or(|kind| self.by_id[id].table.game().variant().kind() == kind);
        let ids = self.open.iter().rev().chain(self.playing.iter().rev()).filter(wanted);
        let total = kind.map_or(self.open.len() + self.playing.len(), |_| ids.clone().count());
        let shown = ids.skip((page.get() as usize - 1).saturating_mul(Query::PAGE_SIZE)).take(Query::PAGE_SIZE);
        let mut reports: Vec<Report> = shown.map(|id| Report::Game(self.by_id[id].table.entry())).collect();
        reports.push(Report::Games(reports.len(), total));
        reports
    }
}
