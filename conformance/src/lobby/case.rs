//! A case of the lobby suite.

use std::cmp::Ordering;
use std::num::NonZeroU16;
use std::time::Duration;

use super::listing::Section;
use super::pattern::{Pattern, Template};
use crate::transport::Transport;
use crate::trial::Heading;

#[derive(Debug)]
pub struct Case {
    pub heading: Heading,
    pub file: String,
    pub hosting: Hosting,
    /// The transports that the case makes no sense over, each with the reason.
    pub unsuited: Vec<(Transport, String)>,
    pub lines: Vec<Line>,
}

/// How a program is started for a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hosting {
    Lobby,
    LobbyWithShortGrace,
    Host,
}

#[derive(Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub times: NonZeroU16,
    pub step: Step,
}

#[derive(Debug)]
pub enum Step {
    /// Each of these clients in turn.
    Each(Vec<String>, Action),
    /// The first creates an unlisted game, and the second joins it.
    Start([String; 2], String),
    Play(Vec<String>, Vec<String>),
    PlayToTheEnd(Vec<String>),
    Race {
        clients: Vec<String>,
        winner: Pattern,
        others: Pattern,
    },
    ChooseToken(String),
    Check(Comparison),
    OnlyIf(Comparison),
    Wait(Duration),
    /// For as many seconds as this variable holds.
    WaitOut(String),
    Restart,
    HostTypes(String),
    /// Skips the case if this request is unknown.
    OnlyIfKnown(String),
    OnlyIfPage,
    /// Skips the case if `listening` had no `invite`, and otherwise sets `$invite` and `$port`.
    OnlyIfInvite,
    /// Sets `$k`, `$s`, `$g` and `$p` to the fields of a link.
    ReadLink(Template),
    Http {
        resource: Resource,
        headers: Template,
        granted: bool,
    },
    SlowRequest,
}

#[derive(Clone, Copy, Debug)]
pub enum Resource {
    Page,
    Socket,
}

#[derive(Debug)]
pub enum Action {
    /// By this transport, or else by the run's.
    Connect(Option<Transport>),
    Arrive(Option<Transport>),
    Visit(Option<Transport>),
    Call,
    Write(Template),
    Trickle(Template),
    Expect(Pattern),
    SkipTo(Pattern),
    HearNothing,
    SeeMoves(Vec<String>),
    SeeBoard(bool),
    /// With the variable that holds the id.
    Find(String, Section, Pattern),
    FindNo(String),
    /// With the variable that holds the fingerprint, or takes it.
    SeeKey(String),
    OfferOldTls,
    HangUp,
    GetClosed,
    /// Whatever bytes come first.
    GetCutOff,
    TimeOut,
}

#[derive(Debug)]
pub struct Comparison {
    pub left: Template,
    pub ordering: Ordering,
    pub holds: bool,
    pub right: Template,
}

impl Case {
    /// Why the case cannot be played against a server that the kit did not start.
    pub fn needs_command(&self) -> Option<&'static str> {
        let restarts = self.lines.iter().any(|line| matches!(line.step, Step::Restart));
        match self.hosting {
            Hosting::Host => Some("only a program that the kit starts can be made a host"),
            _ => restarts.then_some("only a server that the kit starts can be restarted"),
        }
    }
}
