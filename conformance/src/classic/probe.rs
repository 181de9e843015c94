//! Finds out how much a program's clicks reveal, where the wire is all that the kit sees.

use std::time::Instant;

use super::board::{Edge, Role};
use super::case::Action;
use super::game::Game;
use super::script::Script;
use super::target::Target;
use super::wire::{Delivery, Message, PEER_NAME};
use crate::outcome::Stop;
use crate::transcript::Transcript;

/// Which refused clicks a program sends all the same.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    pub sends_out_of_turn: bool,
    pub sends_drawn_lines: bool,
}

impl Habits {
    pub fn probe(target: &Target, role: Role) -> Result<Self, String> {
        let mut habits = Self::default();
        match habits.observe(target, role) {
            Err(Stop::Kit(reason)) => Err(reason),
            // The cases will show such a fault, each with its clause.
            Ok(()) | Err(Stop::Mismatch(_)) => Ok(habits),
        }
    }

    /// Why these habits hide what the script is about, if they do.
    pub fn hide(self, script: &Script) -> Option<&'static str> {
        if script.case.wire_only {
            None
        } else if self.sends_out_of_turn {
            Some("the program sends even refused clicks, so the wire does not show whose turn it believes it is")
        } else if self.sends_drawn_lines && script.tries_drawn_line {
            Some("the program sends clicks on drawn lines, so the wire does not show which lines it has drawn")
        } else {
            None
        }
    }

    fn observe(&mut self, target: &Target, role: Role) -> Result<(), Stop> {
        let mut game = Game::start(target, role, None, Delivery::Whole, *self, &Transcript::default())
            .map_err(|failed| failed.stop)?;
        let [opening, own, early, reply] =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(column, row)| Edge::across(column, row));
        let peer_plays = |edge| Action::PeerClicks(target.geometry.aim(edge), edge);

        game.perform(&Action::PeerGreets(PEER_NAME.into()))?;
        if role == Role::Client {
            game.perform(&peer_plays(opening))?;
        }
        game.perform(&Action::PlayerPlays(own))?;
        // A program that wrongly draws the line sends it once; one that only echoes sends it again.
        self.sends_out_of_turn = is_sent(&mut game, early, target)? && is_sent(&mut game, early, target)?;
        game.perform(&peer_plays(reply))?;
        self.sends_drawn_lines = is_sent(&mut game, own, target)?;
        Ok(())
    }
}

fn is_sent(game: &mut Game, edge: Edge, target: &Target) -> Result<bool, Stop> {
    game.seat.click(edge, &game.board)?;
    let deadline = Instant::now() + 2 * game.seat.quiet(target.patience);
    while let Some(message) = game.referee.wire.receive(deadline, "an open connection")? {
        if matches!(message, Message::Click(point) if target.geometry.readings(point).contains(&edge)) {
            return Ok(true);
        }
    }
    Ok(false)
}
