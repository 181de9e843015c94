//! Sending the list, when it changes, to the clients that asked for that.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::{Alarm, Lobby, Output};
use crate::wire::LinkId;
use crate::wire::native::Query;

/// Changes to the list are gathered for this long, so that a busy server sends it no more often.
const LIST_DELAY: Duration = Duration::from_millis(500);

/// Followers are told a few at a time, so that no move waits behind thousands of lists.
const AT_A_TIME: usize = 8;
const GAP: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Followers {
    all: BTreeSet<LinkId>,
    untold: BTreeSet<LinkId>,
}

impl Followers {
    pub fn add(&mut self, link: LinkId) {
        self.all.insert(link);
    }

    pub fn remove(&mut self, link: LinkId) {
        self.all.remove(&link);
        self.untold.remove(&link);
    }

    pub fn contains(&self, link: LinkId) -> bool {
        self.all.contains(&link)
    }
}

impl Lobby {
    pub(super) fn note_list_change(&mut self, now: Instant) {
        if !self.followers.all.is_empty() {
            self.alarms.ring_by(Alarm::ListChanged, Some(now + LIST_DELAY));
        }
    }

    pub(super) fn start_telling_followers(&mut self, now: Instant) {
        // Starting over before the last are told would starve them.
        if !self.followers.untold.is_empty() {
            return self.note_list_change(now);
        }
        self.followers.untold = self.followers.all.clone();
        self.tell_next_followers(now);
    }

    /// Those who are at a table get the list when they leave it.
    pub(super) fn tell_next_followers(&mut self, now: Instant) {
        let list = self.rooms.list(Query::FIRST);
        let untold = std::iter::from_fn(|| self.followers.untold.pop_first());
        for link in untold.filter(|link| self.connections[link].place.is_none()).take(AT_A_TIME) {
            self.outputs.extend(list.iter().map(|report| Output::Send(link, report.clone())));
        }
        self.alarms.ring_by(Alarm::NextFollowers, self.followers.untold.first().map(|_| now + GAP));
    }
}
