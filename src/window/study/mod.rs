//! The panel beside a study.

mod explorer;
mod graph;
mod practice;
mod tree;
mod verdict;

use std::rc::Rc;
use std::sync::Arc;

use slint::{ComponentHandle, SharedString, VecModel};

use super::models::{colours, has_changed, model, player, shared, shared_or_empty, update};
use super::remote::Remote;
use super::ui::{self, App, Bar, Study};
use crate::app::{Gesture, StudyGesture, Studying, View, Walk};
use crate::game::Player;
use crate::record::Record;
use crate::study::{NodeId, opening_name};

#[derive(Default)]
pub struct StudyPage {
    shown: Option<Arc<Studying>>,
    bars: Rc<VecModel<Bar>>,
    rows: tree::Rows,
}

impl StudyPage {
    pub fn connect(ui: &App, remote: &Remote) -> StudyPage {
        let (page, study) = (StudyPage::default(), ui.global::<Study>());
        let walking = |walk: Walk| Some(Gesture::Study(StudyGesture::Walk(walk)));
        study.set_bars(page.bars.clone().into());
        study.on_walk(remote.given(move |_, _, asked: ui::Walk| walking(walk(asked))));
        study.on_go_to_node(remote.given(move |_, _, node: i32| walking(Walk::To(NodeId(node.try_into().ok()?)))));
        study.on_go_to_step(remote.given(move |_, _, step: i32| walking(Walk::ToStep(step.max(0) as usize))));
        study
            .on_play(remote.given(|_, _, mv: SharedString| Some(Gesture::Study(StudyGesture::Play(mv.parse().ok()?)))));
        study.on_play_best(remote.always(Gesture::Study(StudyGesture::PlayBest)));
        study.on_promote(remote.always(Gesture::Study(StudyGesture::Promote)));
        study.on_prune(remote.always(Gesture::Study(StudyGesture::Prune)));
        study.on_restore(remote.always(Gesture::Study(StudyGesture::Restore)));
        study.on_set_comment(remote.given(|_, view, typed: SharedString| {
            Some(Gesture::Study(StudyGesture::Comment(view.study.as_ref()?.at, typed.into())))
        }));
        study.on_play_on(remote.given(|_, _, number: i32| player(number).map(Gesture::PlayOn)));
        practice::connect(ui, remote);
        explorer::connect(ui, remote);
        page
    }

    pub fn show(&mut self, ui: &App, view: &View) {
        let before = self.shown.clone();
        let is_new = has_changed(&mut self.shown, &view.study);
        let Some(studying) = view.study.as_deref().filter(|_| is_new) else { return };
        let study = ui.global::<Study>();
        show_record(&study, &studying.study.record);
        show_place(&study, studying);

        let has_same_rows = |old: &Studying| old.study == studying.study && old.verdicts == studying.verdicts;
        if !before.as_deref().is_some_and(has_same_rows) {
            self.rows = tree::Rows::of(studying);
            study.set_rows(self.rows.model());
            let (scale, bars) = graph::bars(studying);
            study.set_scale(scale as i32);
            update(&self.bars, bars);
            study.set_judged(studying.verdicts.iter().flatten().count() as i32);
        }
        study.set_current_row(self.rows.row_of(studying.at) as i32);
        if before.is_none_or(|old| old.statistics != studying.statistics) {
            explorer::show(ui, studying);
        }
        verdict::show(ui, studying);
        practice::show(ui, studying);
    }
}

/// A margin as it stands on the board: `+3`, or for an estimate `≈ +3`.
pub fn margin_text(margin: f32, is_exact: bool) -> String {
    let (mark, size) = (if is_exact { "" } else { "≈\u{202f}" }, margin.abs().round());
    let sign = match margin {
        _ if size == 0.0 => "",
        ..0.0 => "−",
        _ => "+",
    };
    format!("{mark}{sign}{size}")
}

fn walk(asked: ui::Walk) -> Walk {
    match asked {
        ui::Walk::Back => Walk::Back,
        ui::Walk::Forward => Walk::Forward,
        ui::Walk::ToStart => Walk::ToStart,
        ui::Walk::ToEnd => Walk::ToEnd,
        ui::Walk::Up => Walk::Up,
        ui::Walk::Down => Walk::Down,
        ui::Walk::NextMistake => Walk::NextMistake,
    }
}

fn show_record(study: &Study, record: &Record) {
    let names = Player::BOTH.map(|player| player.called(&record.names));
    let is_bare_position = record.game.plies().is_empty();
    study.set_result(shared(if is_bare_position { record.game.variant().title() } else { record.result() }));
    study.set_names(model(names.each_ref().map(shared)));
    study.set_colours(colours(record.game.variant()));
    study.set_length(record.game.plies().len() as i32);
}

fn show_place(study: &Study, studying: &Studying) {
    let (tree, at, game) = (&studying.study.tree, studying.at, &studying.game);
    study.set_opening(shared_or_empty(opening_name(game)));
    study.set_score(model(game.position().score().map(i32::from)));
    study.set_node(at.0 as i32);
    study.set_last_move(shared_or_empty(tree.move_to(at)));
    study.set_moves_made(game.plies().len() as i32);
    study.set_step(tree.ancestry(at).find_map(|node| tree.step_of(node)).unwrap_or(0) as i32);
    study.set_comment(shared_or_empty(tree.comment(at)));
    study.set_can_go_back(studying.destination(Walk::Back).is_some());
    study.set_can_go_forward(studying.destination(Walk::Forward).is_some());
    study.set_has_next_mistake(studying.destination(Walk::NextMistake).is_some());
    study.set_can_promote(!tree.is_main_line(at));
    study.set_can_restore(studying.before_pruning.is_some());
    study.set_can_prune(studying.step().is_none());

    let record = &studying.study.record;
    let so_far = if *game == record.game { record.clone() } else { Record::bare(game.clone()) };
    study.set_text(so_far.for_sharing().into());
}

#[cfg(test)]
mod tests {
    use super::margin_text;

    #[test]
    fn margins_have_a_sign_unless_they_round_to_nothing() {
        let texts = [(3.0, true), (-2.6, false), (-0.4, false)].map(|(margin, is_exact)| margin_text(margin, is_exact));
        assert_eq!(texts, ["+3", "≈\u{202f}−3", "≈\u{202f}0"]);
    }
}
