//! The tables, who is at them, and the ways to find one.

use std::collections::{BTreeSet, HashMap};

use super::limits::{Source, Tally};
use super::list::{List, Section};
use crate::game::Player;
use crate::ids::{Code, GameId, Ticket, Token, TokenHash};
use crate::table::{Occupant, Presence, Table};
use crate::wire::LinkId;
use crate::wire::native::{Phase, Query, Report, SmallBoard, cells};

pub struct Room {
    pub table: Table,
    pub players: [Option<LinkId>; 2],
    pub watchers: Vec<LinkId>,
    /// Whose limit it counts against: its creator, or whoever took it from the shelf.
    pub sponsor: Source,
}

impl Room {
    pub fn new(table: Table, sponsor: Source) -> Room {
        Room { table, players: [None, None], watchers: Vec::new(), sponsor }
    }

    /// Each connection in the room, with its seat.
    pub fn audience(&self) -> impl Iterator<Item = (LinkId, Option<Player>)> {
        let players = Player::BOTH.into_iter().filter_map(|player| Some((self.players[player]?, Some(player))));
        players.chain(self.watchers.iter().map(|&link| (link, None)))
    }

    pub fn is_open(&self) -> bool {
        self.table.phase() == Phase::Waiting && self.table.seats().all(|(_, seat)| seat.presence == Presence::Here)
    }

    /// Whether it is open or being played, and so counts against the limits.
    pub fn is_live(&self) -> bool {
        !self.is_over() && !self.table.is_deserted()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.table.phase(), Phase::Over(_))
    }
}

#[derive(Default)]
pub struct Rooms {
    /// Boxed, so that the map's spare capacity stays small.
    by_id: HashMap<GameId, Box<Room>>,
    by_token: HashMap<TokenHash, GameId>,
    by_code: HashMap<Code, GameId>,
    /// Any other game stays only while somebody is at it.
    live: BTreeSet<GameId>,
    by_sponsor: Tally,
    list: List,
}

impl Rooms {
    pub fn live(&self) -> impl Iterator<Item = GameId> {
        self.live.iter().copied()
    }

    pub fn live_count(&self) -> usize {
        self.live.len()
    }

    pub fn charged_to(&self, source: Source) -> usize {
        self.by_sponsor.count(source)
    }

    pub fn has(&self, id: GameId) -> bool {
        self.by_id.contains_key(&id)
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
        room.filter(|room| room.is_live())
    }

    pub fn by_token(&self, token: Token) -> Option<(&Room, Player)> {
        let hash = token.hashed();
        let room = self.get(*self.by_token.get(&hash)?)?;
        room.table.seats().find(|(_, seat)| seat.hash == hash).map(|(player, _)| (room, player))
    }

    /// Clients can choose tokens, and so use one twice: it then keeps leading to the room that had it first.
    pub fn insert(&mut self, room: Room) {
        let id = room.table.id();
        for (_, seat) in room.table.seats() {
            self.by_token.entry(seat.hash).or_insert(id);
        }
        self.by_id.insert(id, Box::new(room));
        self.recount(id);
    }

    pub fn remove(&mut self, id: GameId) -> Option<Room> {
        self.retire(id);
        let room = *self.by_id.remove(&id)?;
        for (_, seat) in room.table.seats() {
            if self.by_token.get(&seat.hash) == Some(&id) {
                self.by_token.remove(&seat.hash);
            }
        }
        self.list.place(&room.table, None);
        Some(room)
    }

    /// Puts a game where it now belongs, and says whether that changed the list.
    pub fn relist(&mut self, id: GameId) -> bool {
        self.recount(id);
        let Some(room) = self.by_id.get(&id).filter(|room| room.table.code().is_none()) else { return false };
        let section = match room.table.phase() {
            Phase::Turn(_) if room.is_live() => Some(Section::Playing),
            _ => room.is_open().then_some(Section::Open),
        };
        self.list.place(&room.table, section)
    }

    /// One page: open games before those in play, and newest first.
    pub fn list(&self, query: Query) -> Vec<Report> {
        let mut reports: Vec<Report> =
            self.list.page(query).map(|id| Report::Game(self.by_id[&id].table.entry())).collect();
        reports.push(Report::Games(reports.len(), self.list.count(query.kind)));
        reports
    }

    pub fn small_boards(&self, query: Query) -> Vec<Report> {
        let small = |table: &Table| {
            let position = table.game().position();
            Report::Small(SmallBoard { id: table.id(), score: position.score(), cells: cells(position, false) }.into())
        };
        self.list
            .page(query)
            .map(|id| &self.by_id[&id].table)
            .filter(|table| table.phase() != Phase::Waiting)
            .map(small)
            .collect()
    }

    /// It looks at every room, which only the desk makes it do.
    pub fn seats_of(&self, occupant: Occupant) -> Vec<(GameId, Player)> {
        self.by_id.iter().filter_map(|(&id, room)| Some((id, room.table.side_of(occupant)?))).collect()
    }

    fn recount(&mut self, id: GameId) {
        let Some(room) = self.by_id.get(&id).filter(|room| room.is_live()) else { return self.retire(id) };
        if self.live.insert(id) {
            self.by_sponsor.add(room.sponsor);
            self.by_code.extend(room.table.code().map(|code| (code, id)));
        }
    }

    fn retire(&mut self, id: GameId) {
        if let Some(room) = self.by_id.get(&id).filter(|_| self.live.remove(&id)) {
            self.by_sponsor.remove(room.sponsor);
            room.table.code().and_then(|code| self.by_code.remove(&code));
        }
    }
}
