//! The exercise on the board.

use slint::ComponentHandle;

use crate::app::{Gesture, StudyGesture, Studying};
use crate::study::Attempt;
use crate::window::models::{number, player, shared_or_empty};
use crate::window::remote::Remote;
use crate::window::ui::{App, Exercise, Practice};

pub fn connect(ui: &App, remote: &Remote) {
    let practice = ui.global::<Practice>();
    practice.on_start(remote.given(|_, _, side: i32| Some(Gesture::Study(StudyGesture::Practise(player(side)?)))));
    practice.on_go_on(remote.always(Gesture::Study(StudyGesture::GoOn)));
}

pub fn show(ui: &App, studying: &Studying) {
    let (shown, mistakes) = (ui.global::<Practice>(), studying.mistakes_of(studying.you));
    shown.set_side(number(Some(studying.you)));
    shown.set_total(mistakes.len() as i32);
    let Some(practice) = &studying.practice else { return shown.set_exercise(Exercise::None) };

    let (exercise, tried) = match practice.attempt {
        _ if practice.step.is_none() => (Exercise::Done, None),
        None => (Exercise::Asking, None),
        Some(Attempt::Unjudged(mv)) => (Exercise::Judging, Some(mv)),
        Some(Attempt::Good(mv)) => (Exercise::Good, Some(mv)),
        Some(Attempt::GivenUp(mv)) => (Exercise::GivenUp, Some(mv)),
        Some(Attempt::Worse(mv, cost, is_exact)) => {
            shown.set_cost(cost.round() as i32);
            shown.set_cost_is_exact(is_exact);
            (Exercise::Worse, Some(mv))
        }
    };
    shown.set_exercise(exercise);
    shown.set_tried(shared_or_empty(tried));
    shown.set_played(shared_or_empty(studying.played()));
    shown.set_number(mistakes.iter().filter(|&&step| Some(step) <= practice.step).count() as i32);
    shown.set_solved(practice.solved as i32);
}
