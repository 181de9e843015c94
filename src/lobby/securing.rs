//! Which connections are encrypted, and telling those that are of a player whose connection is not.

use super::connection::Channel;
use super::{Lobby, Output};
use crate::ids::GameId;
use crate::wire::LinkId;
use crate::wire::native::Report;

impl Lobby {
    /// Answers a connection's first request, if that is `secure`.
    pub(super) fn secure(&mut self, link: LinkId) {
        self.connections.entry(link).and_modify(|connection| connection.channel = Channel::Encrypted);
        self.send(link, Report::Secure);
        self.outputs.push_back(Output::Secure(link));
    }

    /// Warns `reader`, if it is encrypted, of each player at the table who is not.
    pub(super) fn warn_of_plain_players(&mut self, reader: LinkId, game: GameId) {
        let is_encrypted = |link: LinkId| self.connections[&link].channel == Channel::Encrypted;
        let Some(room) = self.rooms.get(game).filter(|_| is_encrypted(reader)) else { return };
        let plain = room.audience().filter(|&(link, _)| !is_encrypted(link)).filter_map(|(_, player)| player);
        self.outputs.extend(plain.map(|player| Output::Send(reader, Report::Plain(player))));
    }

    /// Warns the others at the table, if the player who has come back on `link` is not encrypted.
    pub(super) fn warn_of_plain_return(&mut self, link: LinkId, game: GameId) {
        let Some(room) = self.rooms.get(game) else { return };
        if self.connections[&link].channel != Channel::Encrypted {
            for (reader, _) in room.audience().collect::<Vec<_>>() {
                self.warn_of_plain_players(reader, game);
            }
        }
    }
}
