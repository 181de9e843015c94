//! A club: its members, their ratings, and its tournaments. It knows no connection and no table.

mod names;
pub mod pairing;
mod rating;
mod results;
mod roll;
mod standings;
mod tournament;

use std::collections::BTreeSet;

pub use names::looks_alike;
pub use rating::Rating;
pub use results::{GameResult, Reason};
pub use roll::{Member, Roll};
pub use standings::Standing;
pub use tournament::{Board, Entrant, Fixture, Round, Tournament, Verdict};

use crate::ids::{Code, MemberId};
use crate::text::{Chat, Name};
use crate::wire::native::ClubRefusal;

/// What the organiser has set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Charter {
    pub name: Name,
    pub invite: Code,
    pub is_joining_open: bool,
    pub has_chat: bool,
    pub announcement: Option<Chat>,
    /// An erased member's id is not given out again.
    pub last_member: MemberId,
}

impl Charter {
    pub fn new(name: Name, invite: Code) -> Charter {
        Charter { name, invite, is_joining_open: true, has_chat: true, announcement: None, last_member: MemberId(0) }
    }
}

/// All of a club that is in memory. Its past games are only in the journal.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedClub {
    pub charter: Charter,
    pub members: Vec<Member>,
    /// The latest last.
    pub tournaments: Vec<Tournament>,
}

/// What has changed since the last commit. A journal applies it after that commit's tables, in this order.
#[derive(Clone, Debug, Default)]
pub struct ClubChanges {
    pub charter: Option<Charter>,
    pub members: Vec<Member>,
    /// Each replaces the one with its number.
    pub tournaments: Vec<Tournament>,
    /// Each replaces any earlier result of its game.
    pub results: Vec<GameResult>,
    /// Their names go from every game too.
    pub erased: Vec<MemberId>,
}

impl ClubChanges {
    pub fn is_empty(&self) -> bool {
        let has_no_people = self.members.is_empty() && self.erased.is_empty();
        self.charter.is_none() && has_no_people && self.tournaments.is_empty() && self.results.is_empty()
    }
}

/// Every way to change it notes the change, so nothing can be left out of a commit.
pub struct Club {
    charter: Charter,
    stored_charter: Option<Charter>,
    pub roll: Roll,
    tournaments: Vec<Tournament>,
    changed_tournaments: BTreeSet<usize>,
    results: Vec<GameResult>,
}

impl Club {
    pub fn new(SavedClub { charter, members, tournaments }: SavedClub) -> Club {
        let (changed_tournaments, results) = (BTreeSet::new(), Vec::new());
        Club { charter, stored_charter: None, roll: Roll::new(members), tournaments, changed_tournaments, results }
    }

    pub fn charter(&self) -> &Charter {
        &self.charter
    }

    pub fn charter_mut(&mut self) -> &mut Charter {
        &mut self.charter
    }

    pub fn admit(&mut self, name: Name) -> Result<MemberId, ClubRefusal> {
        let id = MemberId(self.charter.last_member.0 + 1);
        self.roll.add(id, name)?;
        self.charter.last_member = id;
        Ok(id)
    }

    pub fn tournaments(&self) -> &[Tournament] {
        &self.tournaments
    }

    /// The latest.
    pub fn tournament_mut(&mut self) -> Option<&mut Tournament> {
        self.changed_tournaments.insert(self.tournaments.len().checked_sub(1)?);
        self.tournaments.last_mut()
    }

    /// Adds it, or puts it in the place of the one with its number.
    pub fn put_tournament(&mut self, tournament: Tournament) {
        self.tournaments.pop_if(|latest| latest.number == tournament.number);
        self.changed_tournaments.insert(self.tournaments.len());
        self.tournaments.push(tournament);
    }

    pub fn take_changes(&mut self) -> ClubChanges {
        let is_new = self.stored_charter.as_ref() != Some(&self.charter);
        let (members, erased) = self.roll.take_changes();
        let changed = std::mem::take(&mut self.changed_tournaments);
        ClubChanges {
            charter: is_new.then(|| self.stored_charter.insert(self.charter.clone()).clone()),
            members,
            tournaments: changed.into_iter().map(|index| self.tournaments[index].clone()).collect(),
            results: std::mem::take(&mut self.results),
            erased,
        }
    }
}
