//! Who plays whom in a tournament's next round. The same problem always gives the same pairing.

mod lookahead;
mod matching;
mod round_robin;
mod sides;
mod swiss;
#[cfg(test)]
mod tests;

use crate::game::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Swiss,
    RoundRobin,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub system: System,
    /// Swiss only: rounds still to play, this one included.
    pub rounds_left: u32,
    /// In seed order, strongest first; late entrants follow.
    pub players: Vec<Contender>,
}

#[derive(Clone, Debug)]
pub struct Contender {
    pub half_points: u32,
    /// False once withdrawn.
    pub is_active: bool,
    /// One for each earlier round, the same length for all.
    pub past: Vec<Past>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Past {
    /// `was_played` is false for a no-show: the two still never meet again, but the colour does not count.
    Met {
        opponent: usize,
        side: Player,
        was_played: bool,
    },
    Bye,
    /// Not entered yet, withdrawn, or sitting out for no point.
    Absent,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// Indices into `players`, Player 1 first; the top board first.
    pub boards: Vec<[usize; 2]>,
    pub bye: Option<usize>,
}

/// `None` if no round can be made without a repeated pairing or a second bye, or fewer than two are active.
pub fn pair(problem: &Problem) -> Option<Pairing> {
    if problem.active().len() < 2 {
        return None;
    }
    match problem.system {
        System::Swiss => swiss::pair(problem),
        System::RoundRobin => round_robin::pair(problem),
    }
}

impl Problem {
    fn active(&self) -> Vec<usize> {
        (0..self.players.len()).filter(|&index| self.players[index].is_active).collect()
    }
}

impl Contender {
    fn has_met(&self, other: usize) -> bool {
        self.past.iter().any(|past| matches!(past, Past::Met { opponent, .. } if *opponent == other))
    }

    fn has_had_bye(&self) -> bool {
        self.past.contains(&Past::Bye)
    }
}
