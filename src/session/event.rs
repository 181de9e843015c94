//! What a session tells its front end.

use std::net::SocketAddr;
use std::sync::Arc;

use super::{Match, Notice};
use crate::game::{Move, Player, Terms};
use crate::ids::{Code, GameId};
use crate::text::{Chat, Name};
use crate::wire::native::{Entry, VERSION};
use crate::wire::{Address, DialError, MAX_LINE};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// With the addresses to give the other player, never none.
    Listening(Vec<SocketAddr>),
    Dialling(Address),
    /// To a lobby.
    Connected(Address),
    Created(GameId, Terms, Option<Code>),
    /// A page of the list, and the number of games on all pages.
    Games(Vec<Entry>, usize),
    Started(Arc<Match>),
    /// Follows `Started`, every change of board or turn, and every resumed connection.
    State(Arc<Match>),
    Over(Arc<Match>),
    /// Something beside the board has changed.
    Changed(Arc<Match>),
    /// At no table any more.
    InLobby,
    Said(Player, Name, Chat),
    Hint(Move),
    Refused(String),
    Notice(Notice),
    /// The last event.
    Closed(Closure),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Closure {
    Quit,
    PeerQuit(Name),
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Dial(#[from] DialError),
    #[error("{0} closed the connection before the game began: it may already be in a game.")]
    TurnedAway(Address),
    #[error("{0} took the connection but sent no name: it may not be a NetDot program.")]
    Nameless(Address),
    #[error("{0} is a lobby server, not a direct game: use the Lobby tab, or netdot lobby.")]
    IsLobby(Address),
    #[error("{0} is not a lobby server: if it is a direct game, use the Network tab, or netdot join.")]
    NotLobby(Address),
    #[error("The server speaks version {0} of the protocol, and this program speaks version {VERSION}.")]
    Version(u32),
    #[error("The connection to {0} was lost.")]
    Lost(String),
    #[error(
        "The connection was lost, and the host has started another game: yours is kept, to resume if the host does."
    )]
    GameGone,
    #[error("The other program sent a line of more than {MAX_LINE} bytes, so the connection was ended.")]
    LineTooLong,
    #[error("The referee reported something that the rules do not allow, so the connection was ended.")]
    BadReferee,
    /// A sentence from the referee or the system.
    #[error("{0}")]
    Other(String),
}
