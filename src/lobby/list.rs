//! The listed games, kept in the order shown so that no request has to look at them all.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::game::Kind;
use crate::ids::GameId;
use crate::table::Table;
use crate::wire::native::Query;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Open,
    Playing,
}

/// All games, and those of each kind.
#[derive(Default)]
pub struct List([BTreeSet<(Section, Reverse<GameId>)>; 3]);

impl List {
    /// Says whether that changed anything.
    pub fn place(&mut self, table: &Table, wanted: Option<Section>) -> bool {
        let mut changed = false;
        for kind in [None, Some(table.game().variant().kind())] {
            for section in [Section::Open, Section::Playing] {
                let (games, key) = (&mut self.0[index(kind)], (section, Reverse(table.id())));
                changed |= if wanted == Some(section) { games.insert(key) } else { games.remove(&key) };
            }
        }
        changed
    }

    pub fn count(&self, kind: Option<Kind>) -> usize {
        self.0[index(kind)].len()
    }

    pub fn page(&self, Query { kind, page }: Query) -> impl Iterator<Item = GameId> {
        let before = (page.get() as usize - 1).saturating_mul(Query::PAGE_SIZE);
        self.0[index(kind)].iter().skip(before).take(Query::PAGE_SIZE).map(|&(_, Reverse(id))| id)
    }
}

fn index(kind: Option<Kind>) -> usize {
    kind.map_or(0, |kind| kind as usize + 1)
}
