//! The first lines on a new link, from which each side learns what the other speaks.
//!
//! | Role | Says | Goes native on |
//! |---|---|---|
//! | host | its marked name | a marked name and the hello, which it confirms |
//! | guest | its marked name, and the hello once it has seen a marked name | the host's confirmation |
//! | visitor | nothing, so that a host does not take it for a player | a lobby's greeting |
//!
//! Whoever dialled then asks for TLS, and goes on in plain text only if the referee refuses.

use std::time::{Duration, Instant};

use super::outbox::{Effect, Outbox};
use super::plan::{CLIENT_NAME, SERVER_NAME};
use crate::ids::Fingerprint;
use crate::text::Name;
use crate::wire::LinkId;
use crate::wire::classic::{Greeting, Style};
use crate::wire::foreign::is_foreign;
use crate::wire::native::{HEARTBEAT, HELLO, Refusal, Report, Request, SILENCE, VERSION};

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
    /// A guest with a link, or on its way back to a native game. It keeps its name until it has seen the mark, so as
    /// not to take a seat in some other, classic game.
    Returner(Greeting),
    Visitor,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// For a host: a native caller, with its name.
    Caller(Name),
    /// For whoever dialled: a referee, with the key that it has proved, or with no encryption.
    Referee(Option<Fingerprint>),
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

enum Awaited {
    FirstLine,
    /// With the peer's marked name.
    Hello(Greeting),
    /// To `secure`.
    Answer,
    Key,
}

pub struct Handshake {
    link: LinkId,
    role: Role,
    awaited: Awaited,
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
        Handshake { link, role, awaited: Awaited::FirstLine, late_at, ends_at }
    }

    /// For a guest whose host has said hello so late that it had been taken for classic.
    pub fn after_hello(link: LinkId, own: Greeting, now: Instant, out: &mut Outbox) -> Handshake {
        let mut handshake = Handshake::begin(link, Role::Returner(own), now, out);
        handshake.ask_for_tls(now, out);
        handshake
    }

    /// Whether the peer may still be a classic program.
    pub fn may_be_classic(&self) -> bool {
        matches!((&self.role, &self.awaited), (Role::Guest(_), Awaited::FirstLine | Awaited::Hello(_)))
    }

    pub fn link(&self) -> LinkId {
        self.link
    }

    pub fn handle_line(&mut self, line: String, now: Instant, out: &mut Outbox) -> Option<Verdict> {
        match &self.awaited {
            Awaited::FirstLine => self.handle_first_line(&line, now, out),
            Awaited::Hello(peer) if line != HELLO => Some(Verdict::Classic(peer.clone(), Some(line))),
            Awaited::Hello(peer) if matches!(self.role, Role::Host(_)) => {
                out.send(self.link, HELLO);
                Some(Verdict::Caller(peer.name.clone()))
            }
            Awaited::Hello(_) => self.ask_for_tls(now, out),
            Awaited::Answer => match Report::parse(&line) {
                Ok(Report::Error(_)) => Some(Verdict::Referee(None)),
                Ok(Report::Secure) => {
                    out.effects.push(Effect::CallSecurely(self.link));
                    (self.awaited, self.ends_at) = (Awaited::Key, now + SILENCE);
                    None
                }
                _ => None,
            },
            Awaited::Key => None,
        }
    }

    fn ask_for_tls(&mut self, now: Instant, out: &mut Outbox) -> Option<Verdict> {
        out.send(self.link, Request::Secure);
        (self.awaited, self.ends_at) = (Awaited::Answer, now + SILENCE);
        None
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
        Some(match &self.awaited {
            Awaited::Hello(peer) => Verdict::Classic(peer.clone(), None),
            _ => Verdict::Silent,
        })
    }

    fn handle_first_line(&mut self, line: &str, now: Instant, out: &mut Outbox) -> Option<Verdict> {
        let (own, peer) = match (&self.role, Report::parse(line)) {
            (Role::Visitor, Ok(Report::Greeting(VERSION))) => return self.ask_for_tls(now, out),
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
        (self.awaited, self.late_at, self.ends_at) = (Awaited::Hello(peer), None, now + LONGEST_ROUND_TRIP);
        None
    }
}
