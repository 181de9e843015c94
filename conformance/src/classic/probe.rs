//! Finds out how much a program's clicks reveal, where the wire is all that the kit sees.

use std::time::Instant;

use super::board::{Edge, Role};
use super::case::Action;
use super::dialect::Message;
use super::habits::Habits;
use super::playthrough::Playthrough;
use super::target::Target;
use super::wire::{Delivery, PEER_NAME};
use crate::outcome::Stop;
use crate::transcript::Transcript;

pub fn habits(target: Target, role: Role) -> Result<Habits, String> {
    let mut habits = Habits::default();
    match observe(&mut habits, target, role) {
        Err(Stop::Kit(reason)) => Err(reason),
        // The cases will show such a fault, each with its clause.
        Ok(()) | Err(Stop::Mismatch(_)) => Ok(habits),
    }
}

fn observe(habits: &mut Habits, target: Target, role: Role) -> Result<(), Stop> {
    let mut game = Playthrough::start(target, role, None, Delivery::Whole, *habits, &Transcript::default())
        .map_err(|failed| failed.stop)?;
    let [opening, own, early, reply] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(column, row)| Edge::across(column, row));
    let peer_plays = |edge| Action::PeerClicks(target.geometry.aim(edge), edge);

    game.perform(&Action::PeerGreets(PEER_NAME.into()))?;
    if role == Role::Client {
        game.perform(&peer_plays(opening))?;
    }
    game.perform(&Action::PlayerPlays(own))?;
    // A program that wrongly draws the line sends it once; one that only echoes sends it again.
    habits.sends_out_of_turn = is_sent(&mut game, early, target)? && is_sent(&mut game, early, target)?;
    game.perform(&peer_plays(reply))?;
    habits.sends_drawn_lines = is_sent(&mut game, own, target)?;
    Ok(())
}

fn is_sent(game: &mut Playthrough, edge: Edge, target: Target) -> Result<bool, Stop> {
    game.operator.click(edge, &game.board)?;
    let deadline = Instant::now() + 2 * game.quiet();
    while let Some(message) = game.umpire.wire.receive(deadline, "an open connection")? {
        if matches!(message, Message::Click(point) if target.geometry.readings(point).contains(&edge)) {
            return Ok(true);
        }
    }
    Ok(false)
}
