//! Getting into a club: the invite, devices' secrets, codes for new devices, and the desk's secret.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::Role;
use crate::ids::{Code, MemberId, Token, TokenHash};
use crate::lobby::connection::Channel;
use crate::lobby::{Lobby, Meter, Source};
use crate::text::Name;
use crate::wire::LinkId;
use crate::wire::native::{ClubRefusal, ClubReport, Refusal, Report};

pub const CODE_LIFE: Duration = Duration::from_secs(15 * 60);

/// An address may guess wrong 20 times at once, and then once in this time.
const GUESS_COST: Duration = Duration::from_secs(3);
const GUESS_CREDIT: Duration = GUESS_COST.saturating_mul(20);

#[derive(Default)]
pub struct Door {
    /// A member has one at a time, with the moment at which it lapses.
    codes: HashMap<MemberId, (Code, Instant)>,
    guesses: HashMap<Source, Meter>,
}

impl Door {
    /// Lets a short secret count only while its address has guesses left. A device's secret is too long to guess, so
    /// no member can be locked out by someone who shares their address.
    fn weigh_guess<T>(&mut self, source: Source, found: Option<T>, now: Instant) -> Result<Option<T>, ClubRefusal> {
        if self.guesses.len() == self.guesses.capacity() {
            self.guesses.retain(|_, meter| meter.paid_until() > now);
        }
        let charged = self.guesses.get(&source).copied().unwrap_or(Meter::paid_at(now)).plus(GUESS_COST, now);
        if charged.paid_until() > now + GUESS_CREDIT {
            return Err(ClubRefusal::TooManyGuesses);
        }
        if found.is_none() {
            self.guesses.insert(source, charged);
        }
        Ok(found)
    }

    pub fn withdraw_code(&mut self, member: MemberId) {
        self.codes.remove(&member);
    }
}

impl Lobby {
    /// A lobby that is no club lets anyone in, and so ignores it.
    pub(in crate::lobby) fn show_invite(&mut self, link: LinkId, shown: Code, now: Instant) -> Result<(), ClubRefusal> {
        let (Some(premises), Some(connection)) = (&mut self.premises, self.connections.get_mut(&link)) else {
            return Ok(());
        };
        if let Role::Stranger(invite) = &mut connection.role {
            let right = Some(shown).filter(|&shown| shown == premises.club.charter().invite);
            *invite = premises.door.weigh_guess(connection.source, right, now)?;
        }
        Ok(())
    }

    pub(super) fn introduce_club(&mut self, link: LinkId) -> Result<(), ClubRefusal> {
        let charter = self.premises().club.charter();
        if matches!(self.connections[&link].role, Role::Stranger(invite) if invite != Some(charter.invite)) {
            return Err(ClubRefusal::MembersOnly);
        }
        self.tell(link, ClubReport::Club(charter.is_joining_open, charter.name.clone()));
        Ok(())
    }

    /// A device that is known signs in, so a request whose answer was lost can be sent again.
    pub(super) fn enrol(
        &mut self,
        link: LinkId,
        invite: Option<Code>,
        secret: Token,
        name: Name,
    ) -> Result<(), ClubRefusal> {
        let (device, is_reserved) = (secret.hashed(), self.is_house_name(&name));
        let club = &mut self.premises_mut().club;
        if club.roll.by_device(device).is_none() {
            if invite != Some(club.charter().invite) {
                return Err(ClubRefusal::OldInvite);
            }
            if !club.charter().is_joining_open {
                return Err(ClubRefusal::JoiningClosed);
            }
            if is_reserved {
                return Err(ClubRefusal::NameTaken(name));
            }
            let member = club.admit(name)?;
            club.roll.change(member, |member| member.add_device(device));
        }
        self.sign_in(link, device)
    }

    pub(super) fn add_device(
        &mut self,
        link: LinkId,
        code: Code,
        secret: Token,
        now: Instant,
    ) -> Result<(), ClubRefusal> {
        let (source, device) = (self.connections[&link].source, secret.hashed());
        let premises = self.premises_mut();
        if premises.club.roll.by_device(device).is_none() {
            let found = premises.door.codes.iter().find(|&(_, &(given, lapses))| given == code && now < lapses);
            let member = premises
                .door
                .weigh_guess(source, found.map(|(&member, _)| member), now)?
                .ok_or(ClubRefusal::WrongCode)?;
            premises.door.withdraw_code(member);
            premises.club.roll.change(member, |member| member.add_device(device));
            self.turn_out_old_devices(member, now);
        }
        self.sign_in(link, device)
    }

    pub(super) fn sign_in(&mut self, link: LinkId, device: TokenHash) -> Result<(), ClubRefusal> {
        let member = self.premises().club.roll.by_device(device).ok_or(ClubRefusal::UnknownDevice)?;
        if member.is_removed {
            return Err(ClubRefusal::Removed);
        }
        let (id, name) = (member.id, member.name.clone());
        self.connections
            .entry(link)
            .and_modify(|connection| (connection.role, connection.name) = (Role::Member(id, device), name.clone()));
        self.introduce_club(link)?;
        self.tell(link, ClubReport::You(name));
        self.note_arrival(link, id);
        Ok(())
    }

    pub(super) fn issue_code(&mut self, member: MemberId, now: Instant) -> Code {
        let code = Code::from_random((self.entropy)());
        self.premises_mut().door.codes.insert(member, (code, now + CODE_LIFE));
        code
    }

    pub(super) fn sign_out(
        &mut self,
        link: LinkId,
        member: MemberId,
        device: TokenHash,
        now: Instant,
    ) -> Result<(), Refusal> {
        self.check_free(link)?;
        self.premises_mut().club.roll.change(member, |member| member.devices.retain(|&known| known != device));
        self.send(link, Report::Bye);
        self.disconnect(link, now);
        self.turn_out_old_devices(member, now);
        Ok(())
    }

    /// Closes each of the member's connections that could not sign in again.
    pub(super) fn turn_out_old_devices(&mut self, member: MemberId, now: Instant) {
        for link in self.links_of(member) {
            let Role::Member(_, device) = self.connections[&link].role else { continue };
            match self.premises().club.roll.by_device(device) {
                None => self.turn_out(link, ClubRefusal::UnknownDevice.into(), now),
                Some(member) if member.is_removed => self.turn_out(link, ClubRefusal::Removed.into(), now),
                Some(_) => {}
            }
        }
    }

    pub(super) fn open_desk(&mut self, link: LinkId, secret: Token) -> Result<(), ClubRefusal> {
        let desk = self.premises().desk_secret;
        let connection = self.connections.get_mut(&link).expect("only connections are answered");
        let is_private = connection.channel == Channel::Encrypted || !connection.source.is_counted();
        // Hashes are compared, so the time that takes says nothing of the secret.
        connection.role = match secret.hashed() {
            shown if shown == desk.lesser().hashed() => Role::Projector,
            _ if !is_private => return Err(ClubRefusal::DeskInTheOpen),
            shown if shown == desk.hashed() => Role::Desk,
            _ => return Err(ClubRefusal::DeskOnly),
        };
        self.tell(link, ClubReport::Done);
        Ok(())
    }
}
