//! Who sits at a table.

use std::time::Instant;

use super::Table;
use crate::engine::Level;
use crate::game::Player;
use crate::ids::{MemberId, Token, TokenHash};
use crate::text::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// With the moment from which the other player may claim the game.
    Away(Instant),
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// Whoever has the token.
    Anyone,
    Member(MemberId),
    /// The lobby's own computer player.
    House(Level),
}

#[derive(Clone, Debug)]
pub struct Seat {
    pub name: Name,
    pub hash: TokenHash,
    pub occupant: Occupant,
    pub presence: Presence,
}

impl Table {
    pub fn seat(&self, player: Player) -> Option<&Seat> {
        [Some(&self.first), self.second.as_ref()][player]
    }

    pub fn seats(&self) -> impl Iterator<Item = (Player, &Seat)> {
        Player::BOTH.into_iter().filter_map(|player| Some((player, self.seat(player)?)))
    }

    pub(super) fn seat_mut(&mut self, player: Player) -> Option<&mut Seat> {
        [Some(&mut self.first), self.second.as_mut()][player].take()
    }

    pub fn rename(&mut self, player: Player, name: Name) {
        if let Some(seat) = self.seat_mut(player) {
            seat.name = name;
        }
    }

    /// The seat's earlier token leads nowhere from now on.
    pub fn change_token(&mut self, player: Player, token: Token) {
        if let Some(seat) = self.seat_mut(player) {
            seat.hash = token.hashed();
        }
    }

    pub fn side_of(&self, occupant: Occupant) -> Option<Player> {
        self.seats().find(|(_, seat)| seat.occupant == occupant).map(|(player, _)| player)
    }

    pub fn members(&self) -> Option<[MemberId; 2]> {
        match (self.first.occupant, self.second.as_ref()?.occupant) {
            (Occupant::Member(one), Occupant::Member(two)) => Some([one, two]),
            _ => None,
        }
    }

    /// The computer's side and level, if it plays here. It opens its games, so it is Player 1.
    pub fn house(&self) -> Option<(Player, Level)> {
        if let Occupant::House(level) = self.first.occupant { Some((Player::One, level)) } else { None }
    }
}
