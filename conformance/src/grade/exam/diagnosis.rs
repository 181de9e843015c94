//! Finds out why a move did not show as it should, by trying other clicks.

use super::both_boards::BothBoards;
use super::incident::{Halt, line_name};
use super::room::PROMPT_MILLIS;
use super::screen::Difference;
use crate::classic::board::{Edge, Role};
use crate::grade::desk::Trouble;
use crate::grade::desk::watch::{eventually, pause};

/// The board already holds the move. `early` are the lines that were clicked out of turn.
pub fn diagnose(
    both: &mut BothBoards,
    mover: Role,
    differences: &[Difference; 2],
    early: &[Edge],
) -> Result<Halt, Trouble> {
    let (number, other) = (both.board.moves().len(), mover.other());
    let edge = both.board.moves()[number - 1];
    let clicked = format!("At move {number} the {mover} clicks {}", line_name(edge));
    for role in [mover, other] {
        let Difference { missing, extra } = &differences[role.index()];
        if let Some(&line) = extra.iter().find(|line| early.contains(line)) {
            let sentence =
                format!("A click out of turn on {} is drawn later, on the {role}'s screen.", line_name(line));
            return Ok(Halt::on_line("A5.2", sentence, line));
        }
        if let Some(&line) = extra.first() {
            let how = if missing.contains(&edge) { "instead" } else { "as well" };
            return Ok(Halt::on_line(
                "A4.1",
                format!("{clicked}, and the {role}'s screen draws {} {how}.", line_name(line)),
                line,
            ));
        }
        if let Some(&line) = missing.iter().find(|&&line| line != edge) {
            return Ok(Halt::on_line(
                "A4.1",
                format!("{clicked}, and {} vanishes from the {role}'s screen.", line_name(line)),
                line,
            ));
        }
    }

    let wrong_turn = |both: &BothBoards, believer: &str| {
        let (clause, rule) = match boxes_closed_by(both, number - 1) {
            _ if number == 1 => ("A5.1", "The server should move first".to_owned()),
            0 => ("A5.3", format!("Move {} closed no box, so the turn should pass to the {mover}", number - 1)),
            _ => ("A5.3", format!("The {mover} closed a box with move {}, and should move again", number - 1)),
        };
        Halt::on_line(clause, format!("{rule}, but {believer}."), edge)
    };
    let lacks = |role: Role| differences[role.index()].count() > 0;
    let spare = spare_line(both);
    if lacks(mover) != lacks(other) {
        let (has, lacking) = if lacks(other) { (mover, other) } else { (other, mover) };
        let follows_a_box = (number.saturating_sub(2)..number).any(|earlier| boxes_closed_by(both, earlier) > 0);
        if follows_a_box
            && lacking == other
            && draws(both, other, spare)?
            && both.difference(other)?.missing.contains(&edge)
        {
            return Ok(wrong_turn(both, &format!("the {other} ignores that move and takes the turn itself")));
        }
        return Ok(Halt::on_line(
            "A4.1",
            format!("{clicked}. It is drawn on the {has}'s screen, but not on the {lacking}'s."),
            edge,
        ));
    }
    both.click(other, edge)?;
    if eventually(PROMPT_MILLIS / 2, || Ok(!both.difference(other)?.missing.contains(&edge)))? {
        return Ok(wrong_turn(both, &format!("its click does nothing and the {other} can move")));
    }
    if draws(both, mover, spare)? || number <= 2 {
        return Ok(Halt::on_line("A4.1", format!("{clicked}, and it is drawn on neither screen."), edge));
    }
    if draws(both, other, spare)? {
        return Ok(wrong_turn(both, &format!("its click does nothing and the {other} can move")));
    }
    Ok(wrong_turn(both, "neither player can move"))
}

/// By the move with this number, which counts from 1.
fn boxes_closed_by(both: &BothBoards, number: usize) -> u16 {
    let boxes = |moves: usize| both.board.standing_after(moves).map_or(0, |standing| standing.score.iter().sum());
    boxes(number) - boxes(number.saturating_sub(1))
}

/// A free line as near to the middle as there is.
fn spare_line(both: &BothBoards) -> Option<Edge> {
    let size = both.board.size;
    let free = size.edges().filter(|&edge| !both.board.is_drawn(edge));
    free.min_by_key(|edge| edge.column.abs_diff(size.columns / 2) + edge.row.abs_diff(size.rows / 2))
}

fn draws(both: &mut BothBoards, role: Role, edge: Option<Edge>) -> Result<bool, Trouble> {
    let Some(edge) = edge else {
        return Ok(false);
    };
    both.click(role, edge)?;
    // Long enough for a preview of the line to have gone.
    pause(PROMPT_MILLIS / 4)?;
    Ok(both.difference(role)?.extra.contains(&edge))
}
