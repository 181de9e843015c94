//! Carrying out the organiser's orders.

use std::time::Instant;

use serde_json::{Value, json};

use super::Role;
use super::archive::Wanted;
use super::door::CODE_LIFE;
use super::order::{Door, Order, Switch};
use super::rows::qr_rows;
use crate::club::{Member, Roll, Tournament};
use crate::game::Player;
use crate::ids::{Code, GameId, MemberId};
use crate::lobby::Lobby;
use crate::table::{Occupant, Presence, Table};
use crate::text::{Chat, Name};
use crate::wire::native::{ClubRefusal, ClubReport};
use crate::wire::{Admission, LinkId, MAX_LINE};

impl Lobby {
    pub(super) fn take_order(&mut self, link: LinkId, json: &str, now: Instant) -> Result<(), ClubRefusal> {
        let role = self.connections[&link].role;
        if !matches!(role, Role::Desk | Role::Projector) {
            return Err(ClubRefusal::DeskOnly);
        }
        let order: Order = serde_json::from_str(json).map_err(|error| ClubRefusal::NotAnOrder(error.to_string()))?;
        if role == Role::Projector && !order.is_for_the_projector() {
            return Err(ClubRefusal::DeskOnly);
        }
        if self.premises().pairing.is_some() && !order.only_reads() {
            return Err(ClubRefusal::StillPairing);
        }
        let rows = match order {
            Order::Status => vec![self.status_row(role == Role::Desk)],
            Order::Members => self.member_rows(),
            Order::Live => self.live_rows(now),
            Order::Standings { tournament, csv } => self.standing_rows(tournament, csv)?,
            Order::Pairings { round } => self.pairing_rows(round)?,
            Order::Code { name } => vec![self.replace_devices(self.member_called(&name)?, now)],
            Order::Invite => {
                self.premises_mut().club.charter_mut().invite = Code::from_random((self.entropy)());
                vec![json!({"invite": self.club_invite().map(|invite| invite.to_string())})]
            }

            // The answers to these come later.
            Order::Tournament { system, rounds, everyone, terms } => {
                return self.start_tournament(link, system, rounds, everyone, &terms);
            }
            Order::Next => return self.next_round(link),
            Order::Games { member, tournament, before, records } => {
                let member = member.map(|name| self.member_called(&name)).transpose()?;
                self.browse(link, if records { Wanted::Records } else { Wanted::Games }, member, tournament, before);
                return Ok(());
            }
            Order::Game { id } => {
                self.browse(link, Wanted::Positions(GameId(id)), None, None, id.checked_add(1));
                return Ok(());
            }

            silent => self.carry_out(silent, now).map(|()| Vec::new())?,
        };
        self.send_rows(link, rows);
        Ok(())
    }

    /// The orders that are answered with no row.
    fn carry_out(&mut self, order: Order, now: Instant) -> Result<(), ClubRefusal> {
        match order {
            Order::Enter { name } => self.enter_late(name)?,
            Order::Withdraw { name } => {
                let member = self.member_called(&name)?;
                if !self.tournament()?.has_rounds_left() {
                    return Err(ClubRefusal::TournamentIsOver);
                }
                self.tournament_mut()?.withdraw(member).then_some(()).ok_or(ClubRefusal::NotEntered(name))?;
            }
            Order::Result { name, result, round } => self.enter_result(&name, result, round, now)?,
            Order::End => self.end_tournament(now)?,
            Order::Add { name } => drop(self.premises_mut().club.admit(name)?),
            Order::Mute { name } => self.change_member(&name, |member| member.is_muted = true)?,
            Order::Unmute { name } => self.change_member(&name, |member| member.is_muted = false)?,
            Order::Rename { name, new_name } => self.rename(self.member_called(&name)?, new_name, now)?,
            Order::Remove { name } => self.remove(self.member_called(&name)?, now),
            Order::Erase { name } => {
                let member = self.member_called(&name)?;
                self.remove(member, now);
                self.premises_mut().club.roll.erase(member);
                self.rename_seats(member, &Roll::erased_name(), now);
            }
            Order::Chat { state } => self.premises_mut().club.charter_mut().has_chat = state == Switch::On,
            Order::Joining { state } => self.premises_mut().club.charter_mut().is_joining_open = state == Door::Open,
            Order::Announce { text } => self.announce_to_club(text),
            answered => unreachable!("{answered:?} has an answer of its own"),
        }
        Ok(())
    }

    pub(super) fn send_rows(&mut self, link: LinkId, rows: Vec<Value>) {
        for row in rows {
            let text = row.to_string();
            let mut rest = text.as_str();
            while rest.len() > MAX_LINE - "part ".len() {
                let (part, more) = rest.split_at(rest.floor_char_boundary(MAX_LINE - "part ".len()));
                self.tell(link, ClubReport::Part(part.into()));
                rest = more;
            }
            self.tell(link, ClubReport::Row(rest.into()));
        }
        self.tell(link, ClubReport::Done);
    }

    fn member_called(&self, name: &Name) -> Result<MemberId, ClubRefusal> {
        Ok(self.premises().club.roll.by_name(name)?.id)
    }

    fn tournament_mut(&mut self) -> Result<&mut Tournament, ClubRefusal> {
        self.premises_mut().club.tournament_mut().ok_or(ClubRefusal::NoTournament)
    }

    fn change_member(&mut self, name: &Name, change: impl FnOnce(&mut Member)) -> Result<(), ClubRefusal> {
        let member = self.member_called(name)?;
        self.premises_mut().club.roll.change(member, change);
        Ok(())
    }

    /// Whoever has found a lost device can no longer use it.
    fn replace_devices(&mut self, member: MemberId, now: Instant) -> Value {
        self.premises_mut()
            .club
            .roll
            .change(member, |member| (member.devices, member.is_removed) = (Vec::new(), false));
        self.turn_out_old_devices(member, now);
        let code = self.issue_code(member, now);
        let link = self.invite.clone().map(|lobby| lobby.with_admission(Admission::Device(code)));
        let qr = link.as_ref().and_then(qr_rows);
        json!({"code": code, "seconds": CODE_LIFE.as_secs(), "link": link.map(|link| link.to_string()), "qr": qr})
    }

    fn rename(&mut self, member: MemberId, name: Name, now: Instant) -> Result<(), ClubRefusal> {
        let old_name = self.premises().club.roll.name_of(member);
        self.premises_mut().club.roll.rename(member, name.clone())?;
        for link in self.links_of(member) {
            self.connections.entry(link).and_modify(|connection| connection.name = name.clone());
            self.tell(link, ClubReport::You(name.clone()));
        }
        self.tell_onlookers(&ClubReport::Gone(old_name));
        self.show_member(member);
        self.rename_seats(member, &name, now);
        Ok(())
    }

    fn rename_seats(&mut self, member: MemberId, name: &Name, now: Instant) {
        for (game, side) in self.rooms.seats_of(Occupant::Member(member)) {
            self.rooms.get_mut(game).into_iter().for_each(|room| room.table.rename(side, name.clone()));
            self.rename_challenger(game, name);
            if self.rooms.get(game).is_some_and(|room| room.is_live()) {
                self.announce(game, now);
                self.note_list_change(now);
            }
        }
    }

    /// A table that has been in the journal may have missed a change of name.
    pub(in crate::lobby) fn refresh_names(&self, table: &mut Table) {
        for (premises, side) in self.premises.iter().flat_map(|premises| Player::BOTH.map(|side| (premises, side))) {
            if let Some(Occupant::Member(member)) = table.seat(side).map(|seat| seat.occupant) {
                table.rename(side, premises.club.roll.name_of(member));
            }
        }
    }

    /// The member resigns every game, and is paired no more.
    fn remove(&mut self, member: MemberId, now: Instant) {
        let premises = self.premises_mut();
        premises.club.roll.change(member, |member| member.is_removed = true);
        premises.door.withdraw_code(member);
        if self.tournament().is_ok_and(Tournament::has_rounds_left) {
            self.premises_mut().club.tournament_mut().map(|tournament| tournament.withdraw(member));
        }
        self.turn_out_old_devices(member, now);
        for (game, side) in self.rooms.seats_of(Occupant::Member(member)) {
            self.at_table(game, now, |table, news| table.set_presence(side, Presence::Left, now, news));
        }
    }

    fn announce_to_club(&mut self, text: Option<Chat>) {
        self.premises_mut().club.charter_mut().announcement = text.clone();
        for member in self.premises().online.keys().copied().collect::<Vec<_>>() {
            self.tell_member(member, &ClubReport::Announced(text.clone()));
        }
    }
}
