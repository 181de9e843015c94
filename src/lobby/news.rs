//! After something happens at a table: storing it, telling the room, and keeping list and alarms true.

use std::time::Instant;

use super::{Alarm, Lobby, Output};
use crate::game::Player;
use crate::ids::GameId;
use crate::table::{Absence, News, Table};
use crate::wire::LinkId;
use crate::wire::native::{BoardStyle, Phase, Report, cells};

impl Lobby {
    /// Lets `change` work on a table, and does all that follows from it.
    pub(super) fn at_table(&mut self, id: GameId, now: Instant, change: impl FnOnce(&mut Table, &mut News)) {
        let Some(room) = self.rooms.get_mut(id) else { return };
        let (event, was_in_play, mut news) = (room.table.event(), is_in_play(&room.table), News::new());
        let (plies, was_deserted) = (room.table.game().plies().len(), room.table.is_deserted());
        change(&mut room.table, &mut news);

        let room = &*room;
        let desertion_changed = room.table.is_deserted() != was_deserted;
        if room.table.event() != event || desertion_changed {
            let only_moved = room.table.game().plies().len() > plies && is_in_play(&room.table);
            // A host has no log of moves, only the one table.
            let mv = room.table.save_move().filter(|_| only_moved && self.absence == Absence::Counts);
            self.outputs.push_back(mv.map_or_else(|| Output::Store(room.table.save().into()), Output::StoreMove));
        }
        for (link, player) in room.audience() {
            let reports = with_board(news.iter().cloned(), &room.table, player, self.connections[&link].board);
            self.outputs.extend(reports.map(|report| Output::Send(link, report)));
        }
        self.alarms.ring_by(Alarm::Table(id), room.table.deadline());
        let plays_on = was_in_play && is_in_play(&room.table) && room.is_live() && !desertion_changed;
        let has_house = room.table.house().is_some();
        if let (true, Phase::Over(outcome)) = (was_in_play, room.table.phase()) {
            let winner = outcome.winner.map(Player::number);
            tracing::info!(game = id.0, ending = outcome.ending.word(), winner, "over");
            self.note_end_in_club(id);
        }
        if has_house {
            self.prompt_the_house(id);
        }
        if !plays_on {
            self.tidy(id, now);
        }
    }

    /// Stores a new or newly started table, and shows it afresh to everyone at it.
    pub(super) fn announce(&mut self, id: GameId, now: Instant) {
        let Some(room) = self.rooms.get(id) else { return };
        self.outputs.push_back(Output::Store(room.table.save().into()));
        self.alarms.ring_by(Alarm::Table(id), room.table.deadline());
        for (link, _) in room.audience().collect::<Vec<_>>() {
            self.send_snapshot(link, now);
        }
        self.prompt_the_house(id);
        self.tidy(id, now);
    }

    pub(super) fn send_snapshot(&mut self, link: LinkId, now: Instant) {
        let connection = &self.connections[&link];
        let Some((place, room)) = connection.place.and_then(|place| Some((place, self.rooms.get(place.game)?))) else {
            return;
        };
        let mut snapshot = room.table.snapshot(place.player.zip(connection.token), now);
        if !room.watchers.is_empty() {
            snapshot.insert(1, Report::Watchers(room.watchers.len()));
        }
        let reports = with_board(snapshot.into_iter(), &room.table, place.player, connection.board);
        self.outputs.extend(reports.map(|report| Output::Send(link, report)));
        self.warn_of_plain_players(link, place.game);
    }

    /// Updates the list, and forgets a finished or deserted table that nobody is at. The journal still has it.
    pub(super) fn tidy(&mut self, id: GameId, now: Instant) {
        if self.rooms.relist(id) {
            self.note_list_change(now);
        }
        self.drop_challenge_unless_waiting(id);
        if self.rooms.get(id).is_some_and(|room| !room.is_live() && room.table.house().is_some()) {
            self.alarms.ring_by(Alarm::House, Some(now));
        }
        if self.rooms.get(id).is_some_and(|room| !room.is_live() && room.audience().next().is_none()) {
            self.rooms.remove(id);
            self.alarms.cancel(Alarm::Table(id));
        }
    }
}

fn is_in_play(table: &Table) -> bool {
    matches!(table.phase(), Phase::Turn(_))
}

/// Puts the board, as `viewer` may see it, before each status line.
pub(super) fn with_board(
    reports: impl Iterator<Item = Report>,
    table: &Table,
    viewer: Option<Player>,
    style: BoardStyle,
) -> impl Iterator<Item = Report> {
    let to_move = viewer.is_some_and(|player| table.phase() == Phase::Turn(player));
    reports.flat_map(move |report| {
        let position = table.game().position();
        let board = match (&report, style) {
            (Report::Status(_), BoardStyle::Picture) => {
                position.picture(['1', '2'], to_move).into_iter().map(Report::Board).collect()
            }
            (Report::Status(_), BoardStyle::Data) => vec![Report::Position(cells(position, to_move))],
            _ => Vec::new(),
        };
        board.into_iter().chain([report])
    })
}
