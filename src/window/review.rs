//! The graph and the verdicts beside a game under review.

use std::rc::Rc;

use slint::{ComponentHandle, VecModel};

use super::models::{number, shared, shared_or_empty, update};
use super::remote::Remote;
use super::ui::{App, Bar, Review};
use crate::app::{Gesture, Reviewing, View};
use crate::game::Player;

/// The graph reaches at least this many boxes or discs either way, so that a close game looks close.
const LEAST_SCALE: f32 = 8.0;

#[derive(Default)]
pub struct ReviewPage {
    bars: Rc<VecModel<Bar>>,
}

impl ReviewPage {
    pub fn connect(ui: &App, remote: &Remote) -> ReviewPage {
        let (page, review) = (ReviewPage::default(), ui.global::<Review>());
        review.set_bars(page.bars.clone().into());
        review.on_go_to(remote.given(|_, _, step: i32| Some(Gesture::GoTo(step.max(0) as usize))));
        review.on_step_by(remote.given(|_, _, by: i32| Some(Gesture::Step(by as isize))));
        review.on_next_mistake(remote.always(Gesture::NextMistake));
        review.on_play_on(remote.always(Gesture::PlayOn));
        page
    }

    pub fn show(&self, ui: &App, view: &View) {
        let Some(reviewing) = &view.review else { return };
        let (review, record, step) = (ui.global::<Review>(), &reviewing.record, reviewing.step);
        update(&self.bars, bars(reviewing));
        review.set_length(reviewing.verdicts.len() as i32);
        review.set_result(record.result().into());
        review.set_text(shared(record.for_sharing()));
        review.set_step(step as i32);
        review.set_judged(reviewing.verdicts.iter().flatten().count() as i32);
        review.set_has_mistakes((1..=reviewing.verdicts.len()).any(|step| reviewing.is_mistake(step)));

        let game = reviewing.game();
        let last = game.plies().last();
        review.set_mover_name(shared_or_empty(last.map(|ply| ply.by.called(&record.names))));
        review.set_move(shared_or_empty(last.map(|ply| ply.mv)));
        review.set_can_play_on(game.position().turn().is_some());

        let (lead, is_exact) = reviewing.value(step).unwrap_or_default();
        let leader = (lead.round() != 0.0).then_some(if lead < 0.0 { Player::Two } else { Player::One });
        review.set_leader(shared_or_empty(leader.map(|player| player.called(&record.names))));
        review.set_lead(lead.abs().round() as i32);
        review.set_is_known(reviewing.value(step).is_some());
        review.set_is_exact(is_exact);

        let verdict = reviewing.led_to(step);
        let mistake = verdict.and_then(|verdict| verdict.mistake);
        review.set_better(shared_or_empty(mistake.map(|mistake| mistake.better)));
        review.set_cost(mistake.map_or(0, |mistake| mistake.cost.round() as i32));
        review.set_cost_is_exact(verdict.is_some_and(|verdict| verdict.exact));
    }
}

fn bars(reviewing: &Reviewing) -> Vec<Bar> {
    let values: Vec<_> = (0..=reviewing.verdicts.len()).map(|step| reviewing.value(step)).collect();
    let scale = values.iter().flatten().map(|(lead, _)| lead.abs()).fold(LEAST_SCALE, f32::max);
    let bar = |(step, value): (usize, &Option<(f32, bool)>)| {
        let (lead, is_exact) = value.unwrap_or_default();
        let erred = reviewing.is_mistake(step).then(|| reviewing.record.game.plies()[step - 1].by);
        Bar { lead: lead / scale, is_known: value.is_some(), is_exact, mistake_by: number(erred) }
    };
    values.iter().enumerate().map(bar).collect()
}
