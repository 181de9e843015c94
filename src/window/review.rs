//! Stepping through a game while a worker judges its moves, from the end backwards.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use slint::VecModel;

use super::board::{number, update};
use super::shell::{Shell, shared};
use super::table::plain_seats;
use super::ui::{Bar, Page, Review, Screen, Setup};
use crate::engine::review::{self, Verdict};
use crate::game::Player;
use crate::record::Record;
use crate::session::Plan;

/// The graph reaches at least this many boxes or discs either way, so that a close game looks close.
const LEAST_SCALE: f32 = 8.0;

pub struct Reviewing {
    record: Record,
    /// How many moves are on the board.
    step: usize,
    /// One for each move, once it is judged.
    verdicts: Vec<Option<Verdict>>,
    bars: Rc<VecModel<Bar>>,
    closed: Arc<AtomicBool>,
    came_from: Page,
}

impl Drop for Reviewing {
    fn drop(&mut self) {
        self.closed.store(true, Ordering::Relaxed);
    }
}

impl Reviewing {
    /// Player 1's lead after `step` moves, and whether it is exact.
    fn value(&self, step: usize) -> Option<(f32, bool)> {
        if let Some(verdict) = self.verdicts.get(step) {
            return verdict.and_then(|verdict| Some((verdict.value?, verdict.exact)));
        }
        let last = (*self.verdicts.last()?)?;
        let sign = if self.record.game.plies()[last.index].by == Player::One { 1.0 } else { -1.0 };
        Some((last.value? - sign * last.mistake.map_or(0.0, |mistake| mistake.cost), last.exact))
    }

    /// The verdict on the move that led to `step`.
    fn led_to(&self, step: usize) -> Option<Verdict> {
        self.verdicts[step.checked_sub(1)?]
    }

    fn is_mistake(&self, step: usize) -> bool {
        self.led_to(step).is_some_and(|verdict| verdict.mistake.is_some())
    }
}

impl Shell {
    pub fn open_review(&mut self, record: Record) {
        let (closed, length) = (Arc::<AtomicBool>::default(), record.game.plies().len());
        let (game, mailer, stop) = (record.game.clone(), self.mailer.clone(), closed.clone());
        std::thread::spawn(move || {
            let mut judge = review::Review::new(&game);
            while let Some(verdict) = judge.step(&|| stop.load(Ordering::Relaxed)) {
                let stop = stop.clone();
                mailer.post(move |shell| shell.add_verdict(verdict, &stop));
            }
        });

        let (screen, view, bars) = (self.global::<Screen>(), self.global::<Review>(), Rc::<VecModel<Bar>>::default());
        let came_from = screen.get_page();
        screen.set_page(Page::Review);
        screen.set_message("".into());
        view.set_bars(bars.clone().into());
        view.set_length(length as i32);
        view.set_result(record.result().into());
        view.set_text(shared(record.for_sharing()));
        self.review = Some(Reviewing { record, step: length, verdicts: vec![None; length], bars, closed, came_from });
        self.show_table();
        self.go_to(length);
    }

    pub fn close_review(&mut self) {
        if let Some(reviewing) = self.review.take() {
            self.global::<Screen>().set_page(reviewing.came_from);
            self.show_table();
        }
    }

    fn add_verdict(&mut self, verdict: Verdict, closed: &AtomicBool) {
        let Some(reviewing) = self.review.as_mut().filter(|_| !closed.load(Ordering::Relaxed)) else { return };
        reviewing.verdicts[verdict.index] = Some(verdict);
        self.show_verdicts();
    }

    pub fn go_to(&mut self, step: usize) {
        let Some(reviewing) = &mut self.review else { return };
        reviewing.step = step.min(reviewing.verdicts.len());
        self.show_verdicts();
    }

    /// After the last mistake comes the first.
    pub fn next_mistake(&mut self) {
        let Some(reviewing) = &self.review else { return };
        let mut steps = (reviewing.step + 1..=reviewing.verdicts.len()).chain(1..=reviewing.step);
        steps.find(|&step| reviewing.is_mistake(step)).into_iter().for_each(|step| self.go_to(step));
    }

    /// The player takes the side to move.
    pub fn play_on(&mut self) {
        let Some(reviewing) = self.review.take() else { return };
        let game = reviewing.record.game.after(reviewing.step);
        let computer = game.position().turn().map(|you| (you.other(), self.chosen_level()));
        let name = self.global::<Setup>().get_name();
        self.clear_table();
        self.start_plan(Plan::local(game, [&name; 2], computer));
    }

    fn show_verdicts(&self) {
        let Some(reviewing) = &self.review else { return };
        let (view, step, names) = (self.global::<Review>(), reviewing.step, &reviewing.record.names);
        let (game, verdict) = (reviewing.record.game.after(step), reviewing.led_to(step));
        let mistake = verdict.and_then(|verdict| verdict.mistake);
        self.board.show(&self.ui, &game, None, mistake.map(|mistake| mistake.better), true);
        update(&self.table.seats, plain_seats(&game, names).into());

        let values: Vec<_> = (0..=reviewing.verdicts.len()).map(|step| reviewing.value(step)).collect();
        let scale = values.iter().flatten().map(|(lead, _)| lead.abs()).fold(LEAST_SCALE, f32::max);
        let bar = |(step, value): (usize, &Option<(f32, bool)>)| {
            let (lead, is_exact) = value.unwrap_or_default();
            let erred = reviewing.is_mistake(step).then(|| reviewing.record.game.plies()[step - 1].by);
            Bar { lead: lead / scale, is_known: value.is_some(), is_exact, mistake_by: number(erred) }
        };
        update(&reviewing.bars, values.iter().enumerate().map(bar).collect());

        let (last, (lead, is_exact)) = (game.plies().last(), values[step].unwrap_or_default());
        let leader = (lead.round() != 0.0).then(|| &names[usize::from(lead < 0.0)]);
        view.set_step(step as i32);
        view.set_judged(reviewing.verdicts.iter().flatten().count() as i32);
        view.set_mover_name(last.map(|ply| shared(names[ply.by].brief())).unwrap_or_default());
        view.set_move(last.map(|ply| shared(ply.mv)).unwrap_or_default());
        view.set_leader(leader.map(|name| shared(name.brief())).unwrap_or_default());
        view.set_lead(lead.abs().round() as i32);
        view.set_is_known(values[step].is_some());
        view.set_is_exact(is_exact);
        view.set_better(mistake.map(|mistake| shared(mistake.better)).unwrap_or_default());
        view.set_cost(mistake.map_or(0, |mistake| mistake.cost.round() as i32));
        view.set_cost_is_exact(verdict.is_some_and(|verdict| verdict.exact));
        view.set_has_mistakes((1..values.len()).any(|step| reviewing.is_mistake(step)));
        view.set_can_play_on(game.position().turn().is_some());
    }
}
