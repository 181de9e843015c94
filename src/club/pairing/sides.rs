//! Which side each player is due, and who gets their way when two are due the same.

use super::{Contender, Past};
use crate::game::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Alternate,
    Equalise,
    /// The other side would make three alike in a row, or a difference of more than two.
    Absolute,
}

#[derive(Clone, Copy)]
struct Due {
    side: Player,
    need: Need,
    difference: usize,
}

/// The sides that one player has had in games that were played.
pub struct Sides {
    latest_first: Vec<Player>,
    due: Option<Due>,
}

impl Sides {
    pub fn of(player: &Contender) -> Sides {
        let side_played = |past: &Past| match *past {
            Past::Met { side, was_played: true, .. } => Some(side),
            _ => None,
        };
        let latest_first: Vec<_> = player.past.iter().rev().filter_map(side_played).collect();
        Sides { due: due(&latest_first), latest_first }
    }

    /// The need that goes unmet if these two play each other.
    pub fn clash(&self, other: &Sides) -> Option<Need> {
        let (own, theirs) = (self.due?, other.due?);
        (own.side == theirs.side).then(|| own.need.min(theirs.need))
    }

    /// This player's side against a lower-ranked one.
    pub fn side_against(&self, lower: &Sides, board: usize) -> Player {
        let (own, theirs) = match (self.due, lower.due) {
            (Some(own), Some(theirs)) => (own, theirs),
            (Some(own), None) => return own.side,
            (None, Some(theirs)) => return theirs.side.other(),
            (None, None) => return if board.is_multiple_of(2) { Player::One } else { Player::Two },
        };
        let (own_claim, their_claim) = ((own.need, own.difference), (theirs.need, theirs.difference));
        if own.side != theirs.side || own_claim > their_claim {
            return own.side;
        }
        if own_claim < their_claim {
            return theirs.side.other();
        }
        let last_unlike = self.latest_first.iter().zip(&lower.latest_first).find(|(own, theirs)| own != theirs);
        last_unlike.map_or(own.side, |(own_then, _)| own_then.other())
    }
}

fn due(latest_first: &[Player]) -> Option<Due> {
    let last = *latest_first.first()?;
    let ones = latest_first.iter().filter(|&&side| side == Player::One).count();
    let twos = latest_first.len() - ones;
    let rarer = if ones < twos { Player::One } else { Player::Two };
    let is_twice_running = latest_first.get(1) == Some(&last);
    let difference = ones.abs_diff(twos);
    let (side, need) = match difference {
        2.. => (rarer, Need::Absolute),
        _ if is_twice_running => (last.other(), Need::Absolute),
        1 => (rarer, Need::Equalise),
        0 => (last.other(), Need::Alternate),
    };
    Some(Due { side, need, difference })
}

/// The two players of a board, Player 1 first.
pub fn seat(side_of_first: Player, [first, second]: [usize; 2]) -> [usize; 2] {
    match side_of_first {
        Player::One => [first, second],
        Player::Two => [second, first],
    }
}
