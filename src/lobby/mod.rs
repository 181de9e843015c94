//! Who is connected, and which tables exist. A server runs one on sockets; a direct game's host runs one with a single table.

mod alarms;
mod connection;
mod followers;
mod limits;
mod list;
mod news;
mod requests;
mod rooms;
mod seating;

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Instant;

use alarms::Alarms;
use connection::{Connection, Watch};
use followers::Followers;
pub use limits::Limits;
use limits::{Source, Tally};
use rooms::{Room, Rooms};

use crate::ids::{Entropy, GameId, Token};
use crate::table::{Presence, SavedMove, SavedTable, Table};
use crate::wire::LinkId;
use crate::wire::native::{Refusal, Report, VERSION};

/// What the lobby wants done, in this order.
#[derive(Debug)]
pub enum Output {
    /// Nothing after this may reach a client until the table is stored.
    Store(Box<SavedTable>),
    /// The same for a move that leaves its game in play.
    StoreMove(SavedMove),
    Send(LinkId, Report),
    Close(LinkId),
    /// Read no more from this client for now.
    Pause(LinkId, Instant),
    /// Look the token up among finished games, and answer with `handle_recall` before reading on.
    Recall(LinkId, Token),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Alarm {
    Connection(LinkId),
    Table(GameId),
    ListChanged,
    NextFollowers,
}

pub struct Lobby {
    limits: Limits,
    entropy: Entropy,
    last_id: GameId,
    connections: HashMap<LinkId, Connection>,
    connections_by_source: Tally,
    followers: Followers,
    rooms: Rooms,
    alarms: Alarms<Alarm>,
    outputs: VecDeque<Output>,
}

impl Lobby {
    /// Carries on after `last_id`, with the `tables` that were live.
    pub fn new(limits: Limits, entropy: Entropy, last_id: GameId, tables: Vec<SavedTable>, now: Instant) -> Lobby {
        let mut lobby = Lobby {
            limits,
            entropy,
            last_id,
            connections: HashMap::new(),
            connections_by_source: Tally::default(),
            followers: Followers::default(),
            rooms: Rooms::default(),
            alarms: Alarms::new(),
            outputs: VecDeque::new(),
        };
        for saved in tables {
            lobby.restore(saved, now);
        }
        lobby
    }

    /// A new connection to a server, which is greeted or turned away.
    pub fn handle_connect(&mut self, link: LinkId, address: IpAddr, now: Instant) {
        let source = Source::of(address);
        let refusal = if self.connections.len() >= self.limits.connections {
            Refusal::ServerFull
        } else if self.connections_by_source.count(source) >= self.limits.per_address {
            Refusal::AddressHasItsConnections
        } else {
            self.send(link, Report::Greeting(VERSION));
            return self.add_connection(link, source, now);
        };
        tracing::warn!(%address, "turned a connection away: {refusal}");
        self.dismiss(link, refusal, now);
    }

    /// A connection that has already agreed on the protocol.
    pub fn admit(&mut self, link: LinkId, now: Instant) {
        self.add_connection(link, Source::UNCOUNTED, now);
    }

    /// The connection is gone. Its seat is kept.
    pub fn handle_disconnect(&mut self, link: LinkId, now: Instant) {
        self.vacate(link, Presence::Away(now + self.limits.grace), now);
        if let Some(connection) = self.connections.remove(&link) {
            self.connections_by_source.remove(connection.source);
        }
        self.followers.remove(link);
        self.alarms.cancel(Alarm::Connection(link));
        self.outputs.push_back(Output::Close(link));
    }

    /// Says why, and disconnects.
    pub fn dismiss(&mut self, link: LinkId, refusal: Refusal, now: Instant) {
        self.send(link, Report::Error(refusal));
        self.handle_disconnect(link, now);
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.alarms.next()
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        while let Some(alarm) = self.alarms.pop_due(now) {
            match alarm {
                Alarm::Connection(link) => self.check_silence(link, now),
                Alarm::Table(id) => self.at_table(id, now, |table, news| table.handle_timeout(now, news)),
                Alarm::ListChanged => self.start_telling_followers(now),
                Alarm::NextFollowers => self.tell_next_followers(now),
            }
        }
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// The games that are open or in play.
    pub fn live_games(&self) -> Vec<GameId> {
        self.rooms.live().collect()
    }

    /// A game as it stands, if it is live.
    pub fn save(&self, id: GameId) -> Option<SavedTable> {
        self.rooms.get(id).filter(|room| !room.is_over()).map(|room| room.table.save())
    }

    fn add_connection(&mut self, link: LinkId, source: Source, now: Instant) {
        self.connections.insert(link, Connection::new(source, now));
        self.connections_by_source.add(source);
        self.check_silence(link, now);
    }

    fn restore(&mut self, saved: SavedTable, now: Instant) {
        let table = Table::restore(saved, self.limits.grace, now);
        let id = table.id();
        self.alarms.ring_by(Alarm::Table(id), table.deadline());
        self.rooms.insert(Room::new(table, Source::UNCOUNTED));
        self.rooms.relist(id);
    }

    fn check_silence(&mut self, link: LinkId, now: Instant) {
        let Some(connection) = self.connections.get(&link) else { return };
        match connection.deadline(&self.limits) {
            Some(deadline) if deadline <= now => {
                let refusal = match connection.watch {
                    Watch::FirstLine => Refusal::NoFirstCommand,
                    _ => Refusal::HeartbeatsStopped,
                };
                self.dismiss(link, refusal, now);
            }
            deadline => self.alarms.ring_by(Alarm::Connection(link), deadline),
        }
    }

    fn send(&mut self, link: LinkId, report: Report) {
        self.outputs.push_back(Output::Send(link, report));
    }
}

#[cfg(test)]
mod tests;
