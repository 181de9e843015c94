//! What the engine says of the position on the board.

use slint::{ComponentHandle, SharedString};

use super::margin_text;
use crate::app::Studying;
use crate::engine::analysis::Control;
use crate::engine::dots::{Shape, structures};
use crate::game::{Player, Position};
use crate::window::models::{number, shared_or_empty};
use crate::window::ui::{App, Holder, Verdict};

pub fn show(ui: &App, studying: &Studying) {
    let (verdict, position) = (ui.global::<Verdict>(), studying.game.position());
    let ending = position.outcome().map(|outcome| outcome.sentence(&studying.study.record.names, position.score()));
    verdict.set_mover(number(position.turn()));
    verdict.set_ending(shared_or_empty(ending));
    verdict.set_chains(lengths(position, |shape| shape != Shape::Loop));
    verdict.set_loops(lengths(position, |shape| shape == Shape::Loop));

    let appraisal = studying.shown_appraisal().cloned().unwrap_or_default();
    let best = appraisal.choices.first();
    verdict.set_value(shared_or_empty(best.map(|best| margin_text(best.margin, best.is_exact))));
    verdict.set_best(shared_or_empty(appraisal.best()));
    verdict.set_best_line(spaced(&appraisal.best_line));
    verdict.set_is_exact(appraisal.is_exact());
    verdict.set_is_final(appraisal.is_final);
    verdict.set_depth(appraisal.depth.unwrap_or(0) as i32);
    verdict.set_control(match appraisal.control {
        None => Holder::Unknown,
        Some(Control::Moot) => Holder::Nobody,
        Some(Control::HeldBy(Player::One)) => Holder::One,
        Some(Control::HeldBy(Player::Two)) => Holder::Two,
    });

    let cost = studying.cost_ahead();
    verdict.set_mistake(shared_or_empty(cost.and(studying.played())));
    verdict.set_mistake_line(cost.map(|_| spaced(&appraisal.asked_line)).unwrap_or_default());
    verdict.set_cost(cost.map_or(0, |(cost, _)| cost.round() as i32));
    verdict.set_cost_is_exact(cost.is_some_and(|(_, is_exact)| is_exact));
}

/// Of the chains or loops of Dots, the longest first.
fn lengths(position: &Position, is_wanted: impl Fn(Shape) -> bool) -> SharedString {
    let Position::Dots(board) = position else { return SharedString::new() };
    let wanted = structures(board).into_iter().filter(|structure| is_wanted(structure.shape));
    let mut lengths: Vec<usize> = wanted.map(|structure| structure.cells.len()).collect();
    lengths.sort_by(|a, b| b.cmp(a));
    spaced(&lengths)
}

fn spaced(items: &[impl ToString]) -> SharedString {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ").into()
}
