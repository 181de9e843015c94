//! Who is online, and telling those who want to know.

use super::Role;
use crate::club::Member;
use crate::ids::MemberId;
use crate::lobby::Lobby;
use crate::wire::LinkId;
use crate::wire::native::{ClubReport, Online};

fn listed(member: &Member) -> ClubReport {
    ClubReport::Member(Online { name: member.name.clone(), othello: member.othello.shown(), dots: member.dots.shown() })
}

impl Lobby {
    /// Tells a connection that has signed in all that it has missed.
    pub(super) fn note_arrival(&mut self, link: LinkId, member: MemberId) {
        let links = self.premises_mut().online.entry(member).or_default();
        links.push(link);
        if links.len() == 1 {
            self.show_member(member);
        }
        if let Some(text) = self.premises().club.charter().announcement.clone() {
            self.tell(link, ClubReport::Announced(Some(text)));
        }
        self.repeat_challenges(link, member);
        self.summon(member);
    }

    pub(in crate::lobby) fn note_departure(&mut self, link: LinkId, role: Role) {
        let Some(premises) = &mut self.premises else { return };
        premises.onlookers.remove(&link);
        premises.browsing.remove(&link);
        let Some((member, links)) = role.member().and_then(|id| Some((id, premises.online.get_mut(&id)?))) else {
            return;
        };
        links.retain(|&other| other != link);
        if links.is_empty() {
            premises.online.remove(&member);
            let name = premises.club.roll.name_of(member);
            self.tell_onlookers(&ClubReport::Gone(name));
        }
    }

    /// From now on the connection is told of each change too.
    pub(super) fn list_online(&mut self, link: LinkId) {
        let premises = self.premises_mut();
        premises.onlookers.insert(link);
        let all: Vec<ClubReport> =
            premises.online.keys().filter_map(|&id| premises.club.roll.get(id)).map(listed).collect();
        self.tell(link, ClubReport::Online(all.len()));
        all.into_iter().for_each(|report| self.tell(link, report));
    }

    /// If the member is online.
    pub(super) fn show_member(&mut self, member: MemberId) {
        let premises = self.premises();
        if let Some(member) = premises.club.roll.get(member).filter(|_| premises.online.contains_key(&member)) {
            self.tell_onlookers(&listed(member));
        }
    }

    /// Those who are at a table get the whole list when they leave it.
    pub(super) fn tell_onlookers(&mut self, report: &ClubReport) {
        let is_looking = |link: &LinkId| self.connections[link].place.is_none();
        for link in self.premises().onlookers.iter().copied().filter(is_looking).collect::<Vec<_>>() {
            self.tell(link, report.clone());
        }
    }

    pub(in crate::lobby) fn list_online_again(&mut self, link: LinkId) {
        if self.premises.as_ref().is_some_and(|premises| premises.onlookers.contains(&link)) {
            self.list_online(link);
        }
    }
}
