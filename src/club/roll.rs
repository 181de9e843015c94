//! The members, and the ways to find one.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Rating;
use super::names::{is_same, keys, looks_alike};
use crate::game::Kind;
use crate::ids::{MemberId, TokenHash};
use crate::text::Name;
use crate::wire::native::ClubRefusal;

const MAX_MEMBERS: usize = 10_000;

/// One more signs out the oldest.
const MAX_DEVICES: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub id: MemberId,
    pub name: Name,
    /// Of each device's secret, the oldest first.
    pub devices: Vec<TokenHash>,
    pub othello: Rating,
    pub dots: Rating,
    pub is_muted: bool,
    /// The name stays taken, and the games stay.
    pub is_removed: bool,
}

impl Member {
    pub fn rating(&self, kind: Kind) -> Rating {
        match kind {
            Kind::Othello => self.othello,
            Kind::Dots => self.dots,
        }
    }

    pub fn rating_mut(&mut self, kind: Kind) -> &mut Rating {
        match kind {
            Kind::Othello => &mut self.othello,
            Kind::Dots => &mut self.dots,
        }
    }

    pub fn add_device(&mut self, device: TokenHash) {
        if self.devices.len() == MAX_DEVICES {
            self.devices.remove(0);
        }
        self.devices.push(device);
    }
}

#[derive(Default)]
pub struct Roll {
    members: BTreeMap<MemberId, Member>,
    by_name: [HashMap<String, MemberId>; 2],
    by_device: HashMap<TokenHash, MemberId>,
    changed: BTreeSet<MemberId>,
}

impl Roll {
    pub(super) fn new(members: Vec<Member>) -> Roll {
        let mut roll = Roll::default();
        members.into_iter().for_each(|member| roll.insert(member));
        roll
    }

    pub fn all(&self) -> impl Iterator<Item = &Member> {
        self.members.values()
    }

    pub fn get(&self, id: MemberId) -> Option<&Member> {
        self.members.get(&id)
    }

    /// Also for a member who has been erased.
    pub fn name_of(&self, id: MemberId) -> Name {
        self.get(id).map_or_else(Roll::erased_name, |member| member.name.clone())
    }

    pub fn erased_name() -> Name {
        Name::or("", "(erased)")
    }

    pub fn by_device(&self, device: TokenHash) -> Option<&Member> {
        self.get(*self.by_device.get(&device)?)
    }

    /// A look-alike finds nobody, so that a slip does not erase somebody else.
    pub fn by_name(&self, name: &Name) -> Result<&Member, ClubRefusal> {
        let mut alike = self.alike(name).filter_map(|id| self.get(id));
        alike.find(|member| is_same(&member.name, name)).ok_or_else(|| ClubRefusal::NoMember(name.clone()))
    }

    pub(super) fn add(&mut self, id: MemberId, name: Name) -> Result<(), ClubRefusal> {
        if self.members.len() >= MAX_MEMBERS {
            return Err(ClubRefusal::Full(MAX_MEMBERS));
        }
        self.check_name(id, &name)?;
        let (othello, dots) = (Rating::FIRST, Rating::FIRST);
        self.insert(Member { id, name, devices: Vec::new(), othello, dots, is_muted: false, is_removed: false });
        self.changed.insert(id);
        Ok(())
    }

    pub fn rename(&mut self, id: MemberId, name: Name) -> Result<(), ClubRefusal> {
        self.check_name(id, &name)?;
        self.change(id, |member| member.name = name);
        Ok(())
    }

    /// Does nothing to a member who has been erased.
    pub fn change(&mut self, id: MemberId, change: impl FnOnce(&mut Member)) {
        if let Some(mut member) = self.erase(id) {
            change(&mut member);
            self.insert(member);
        }
    }

    pub fn erase(&mut self, id: MemberId) -> Option<Member> {
        let member = self.members.remove(&id)?;
        for (names, key) in self.by_name.iter_mut().zip(keys(member.name.as_str())) {
            names.remove(&key);
        }
        for device in &member.devices {
            self.by_device.remove(device);
        }
        self.changed.insert(id);
        Some(member)
    }

    /// Those who have changed, and those who have been erased.
    pub(super) fn take_changes(&mut self) -> (Vec<Member>, Vec<MemberId>) {
        let changed = std::mem::take(&mut self.changed);
        let erased = changed.iter().copied().filter(|id| !self.members.contains_key(id)).collect();
        (changed.into_iter().filter_map(|id| self.get(id).cloned()).collect(), erased)
    }

    fn check_name(&self, id: MemberId, name: &Name) -> Result<(), ClubRefusal> {
        if !name.as_str().contains(char::is_alphanumeric) {
            return Err(ClubRefusal::NoLetters);
        }
        if self.alike(name).any(|other| other != id) || looks_alike(name, Roll::erased_name().as_str()) {
            return Err(ClubRefusal::NameTaken(name.clone()));
        }
        Ok(())
    }

    fn alike(&self, name: &Name) -> impl Iterator<Item = MemberId> {
        self.by_name.iter().zip(keys(name.as_str())).filter_map(|(names, key)| names.get(&key).copied())
    }

    fn insert(&mut self, member: Member) {
        for (names, key) in self.by_name.iter_mut().zip(keys(member.name.as_str())) {
            names.insert(key, member.id);
        }
        self.by_device.extend(member.devices.iter().map(|&device| (device, member.id)));
        self.members.insert(member.id, member);
    }
}
