//! What a session tells its player.

use std::net::SocketAddr;
use std::sync::Arc;

use super::notice::{Failure, Notice};
use super::shown::Match;
use crate::game::{Move, Player, Terms};
use crate::ids::{Code, GameId};
use crate::text::{Chat, Name};
use crate::wire::Address;
use crate::wire::native::{Entry, Refusal};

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
    /// Who spoke, of the two named.
    Said(Player, [Name; 2], Chat),
    Hint(Move),
    Refused(Refusal),
    Notice(Notice),
    /// The last event.
    Closed(Closure),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Closure {
    Quit,
    /// With what the other player is called.
    PeerQuit(String),
    Failed(Failure),
}
