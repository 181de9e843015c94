//! The first lines on a new link, from which each side learns what the other speaks.
//!
//! | Role | Says | Goes native on |
//! |---|---|---|
//! | host | its marked name | a marked name and the hello, which it confirms |
//! | guest | its marked name, and the hello once it has seen a marked name | the host's confirmation |
//! | visitor | nothing, so that a host does not take it for a player | a lobby's greeting |

use std::time::{Duration, Instant};

use super::outbox::Outbox;
use super::plan::{CLIENT_NAME, SERVER_NAME};
use crate::text::Name;
use crate::wire::LinkId;
use crate::wire::classic::{Greeting, Style};
use crate::wire::foreign::is_foreign;
use crate::wire::native::{HEARTBEAT, HELLO, Refusal, Report, SILENCE, VERSION};

/// The most that the heartbeat allows, so a link that is good enough to play on brings any answer within it.
pub const LONGEST_ROUND_TRIP: Duration = SILENCE.saturating_sub(HEARTBEAT);

/// Some classic programs send their name only once their player has typed it.
const NAME_PATIENCE: Duration = Duration::from_secs(60);

/// After this long, a missing name is worth telling the player.
const NAME_IS_LATE: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub enum Role {
    Host(Greeting),
    Guest(Greeting),
    /// A guest on its way back to a native game. It keeps its name until it has seen the mark, so as not to take a
    /// seat in some other, classic game.
    Returner(Greeting),
    Visitor,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With the peer's name, unless it is a lobby.
    Native(Option<Name>),
    /// With the line after the name, if one has come.
    Classic(Greeting, Option<String>),
    /// A lobby where none was wanted.
    IsLobby,
    /// A lobby of this version.
    OtherVersion(u32),
    /// A lobby that will not have us.
    Refused(Refusal),
    /// Neither this protocol nor the classic one.
    Foreign,
    Silent,
    /// Not final: the peer has given no name so far.
    NameIsLate,
}

pub struct Handshake {
    link: LinkId,
    role: Role,
    /// The peer's marked name, while the hello is awaited.
    marked: Option<Greeting>,
    late_at: Option<Instant>,
    ends_at: Instant,
}

impl Handshake {
    pub fn begin(link: LinkId, role: Role, now: Instant, out: &mut Outbox) -> Handshake {
        let (late_at, ends_at) = match &role {
            Role::Host(own) | Role::Guest(own) => {
                out.send(link, own);
                (Some(now + NAME_IS_LATE), now + NAME_PATIENCE)
            }
            Role::Returner(_) | Role::Visitor => (None, now + SILENCE),
        };
        Handshake { link, role, marked: None, late_at, ends_at }
    }

    pub fn link(&self) -> LinkId {
        self.link
    }

    pub fn handle_line(&mut self, line: String, now: Instant, out: &mut Outbox) -> Option<Verdict> {
        let Some(peer) = self.marked.take() else { return self.handle_first_line(&line, now, out) };
        if line != HELLO {
            return Some(Verdict::Classic(peer, Some(line)));
        }
        if matches!(self.role, Role::Host(_)) {
            out.send(self.link, HELLO);
        }
        Some(Verdict::Native(Some(peer.name)))
    }

    pub fn deadline(&self) -> Instant {
        self.late_at.unwrap_or(self.ends_at)
    }

    pub fn handle_timeout(&mut self, now: Instant) -> Option<Verdict> {
        if now < self.deadline() {
            return None;
        }
        if self.late_at.take().is_some() {
            return Some(Verdict::NameIsLate);
        }
        Some(self.marked.take().map_or(Verdict::Silent, |peer| Verdict::Classic(peer, None)))
    }

    fn handle_first_line(&mut self, line: &str, now: Instant, out: &mut Outbox) -> Option<Verdict> {
        let (own, peer) = match (&self.role, Report::parse(line)) {
            (Role::Visitor, Ok(Report::Greeting(VERSION))) => return Some(Verdict::Native(None)),
            (Role::Visitor, Ok(Report::Greeting(version))) => return Some(Verdict::OtherVersion(version)),
            (Role::Visitor, Ok(Report::Error(refusal))) => return Some(Verdict::Refused(refusal)),
            (Role::Visitor, _) => return Some(Verdict::Foreign),
            (Role::Host(_), _) if is_foreign(line) => return Some(Verdict::Foreign),
            (Role::Host(own), _) => (own, Greeting::parse(line, CLIENT_NAME)),
            (_, Ok(Report::Greeting(_))) => return Some(Verdict::IsLobby),
            (Role::Guest(own) | Role::Returner(own), _) => (own, Greeting::parse(line, SERVER_NAME)),
        };
        if own.style != Style::Marked || peer.style != Style::Marked {
            return Some(Verdict::Classic(peer, None));
        }
        if matches!(self.role, Role::Returner(_)) {
            out.send(self.link, own);
        }
        if !matches!(self.role, Role::Host(_)) {
            out.send(self.link, HELLO);
        }
        // A person may have typed the two spaces that mark a name, and then no hello comes.
        (self.marked, self.late_at, self.ends_at) = (Some(peer), None, now + LONGEST_ROUND_TRIP);
        None
    }
}
