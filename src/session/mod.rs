//! One player's side of things: `Command`s and lines in, `Event`s and lines out.

mod classic;
mod client;
mod event;
mod guest;
mod host;
mod local;
mod notice;
mod outbox;
mod plan;
mod uplink;
mod view;
mod visitor;

use std::time::Instant;

pub use classic::ClassicOptions;
pub use event::{Closure, Event, Failure};
pub use guest::Guest;
pub use host::Host;
pub use local::Local;
pub use notice::Notice;
pub use outbox::{Effect, Outbox};
pub use plan::{Plan, Route, Suspended};
pub use view::{Match, Protocol};
pub use visitor::Visitor;

use crate::game::{Move, Terms};
use crate::ids::Ticket;
use crate::text::Chat;
use crate::wire::native::{Offer, Query};
use crate::wire::{Address, LinkEvent};

/// The names of players who gave none.
pub const SERVER_NAME: &str = "Server";
pub const CLIENT_NAME: &str = "Client";
pub const VISITOR_NAME: &str = "Guest";

/// What a player can ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Move),
    /// A move by the computer, for whichever local seat is to move.
    Computed(Move),
    /// Asks for it or agrees to it. At one screen it just happens.
    Offer(Offer),
    Decline,
    Resign,
    Claim,
    Say(Chat),
    Origin(u16),
    Connect(Address),
    Create(Terms),
    List(Query),
    Join(Ticket),
    Watch(Ticket),
    /// Back to the lobby.
    Leave,
    Quit,
    /// Stops, but keeps the seat if the game can be resumed.
    Suspend,
}

/// A sentence that tells the player why a command did nothing.
#[derive(Debug, PartialEq, Eq)]
pub struct Refused(pub String);

impl<E: std::error::Error> From<E> for Refused {
    fn from(error: E) -> Refused {
        Refused(error.to_string())
    }
}

impl Refused {
    fn because<T>(sentence: &str) -> Result<T, Refused> {
        Err(Refused(sentence.into()))
    }

    /// For a command that belongs to another kind of session.
    fn elsewhere<T>(command: &Command) -> Result<T, Refused> {
        Refused::because(match command {
            Command::Origin(_) => "Only a game against a classic program has an origin.",
            Command::Connect(_)
            | Command::Create(_)
            | Command::List(_)
            | Command::Join(_)
            | Command::Watch(_)
            | Command::Leave => "That works only in a lobby.",
            _ => "That works only in a network game between two NetDot programs.",
        })
    }

    fn not_started<T>(command: &Command) -> Result<T, Refused> {
        match command {
            Command::Play(_)
            | Command::Computed(_)
            | Command::Offer(_)
            | Command::Decline
            | Command::Resign
            | Command::Claim
            | Command::Say(_) => Refused::because("The game has not started yet."),
            _ => Refused::elsewhere(command),
        }
    }
}

/// A session does no I/O and reads no clock. It is finished once it has emitted `Event::Closed`.
pub trait Session {
    fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refused>;

    fn handle_link(&mut self, _event: LinkEvent, _now: Instant, _out: &mut Outbox) {}

    /// Does whatever is due. It is harmless to call early.
    fn handle_timeout(&mut self, _now: Instant, _out: &mut Outbox) {}

    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// False while the last command awaits its answer. Only `Quit` and `Suspend` may be given then.
    fn is_ready(&self) -> bool {
        true
    }

    /// Whether the session outlives its games.
    fn is_lobby(&self) -> bool {
        false
    }

    /// How to get back to the game in progress, if it can be resumed.
    fn route(&self) -> Option<Route>;
}

pub(crate) fn earliest(deadlines: impl IntoIterator<Item = Option<Instant>>) -> Option<Instant> {
    deadlines.into_iter().flatten().min()
}
