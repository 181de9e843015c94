//! The Learn page: the course, the task and the buttons.

mod coach;

use std::rc::Rc;

use slint::{ComponentHandle, VecModel};

use super::models::update;
use super::remote::Remote;
use super::sides::plain_sides;
use super::ui::{App, Chapter, Learn, Onward, Side};
use crate::app::{Gesture, LearnGesture, Learning, Place, View};
use crate::game::Kind;
use crate::language::lesson_text;
use crate::study::course::{Help, LEARNER, Phase};
use crate::text::Name;
use crate::tr;

#[derive(Default)]
pub struct LearnPage {
    lessons: Rc<VecModel<Chapter>>,
}

impl LearnPage {
    pub fn connect(ui: &App, remote: &Remote) -> LearnPage {
        let (page, learn) = (LearnPage::default(), ui.global::<Learn>());
        let going_to = |place: Place| Some(Gesture::Learn(LearnGesture::GoTo(place)));
        learn.set_lessons(page.lessons.clone().into());
        learn.on_restart(remote.always(Gesture::Learn(LearnGesture::Restart)));
        learn.on_choose_game(remote.given(|_, _, is_othello: bool| {
            Some(Gesture::Learn(LearnGesture::Switch(if is_othello { Kind::Othello } else { Kind::Dots })))
        }));
        learn.on_choose_lesson(
            remote.given(move |_, _, index: i32| going_to(Place::Step { lesson: index.try_into().ok()?, step: 0 })),
        );
        learn.on_choose_puzzle(remote.given(move |_, _, number: i32| going_to(Place::Puzzle(number.try_into().ok()?))));
        learn.on_play_computer(remote.reading(|_, view| Gesture::PlayComputer(view.form.choices.game)));
        learn.on_go_on(remote.reading(|ui, _| {
            Gesture::Learn(match ui.global::<Learn>().get_onward() {
                Onward::Hint | Onward::ShowMe => LearnGesture::Help,
                Onward::TryAgain => LearnGesture::TryAgain,
                Onward::Next | Onward::Puzzles => LearnGesture::Next,
            })
        }));
        page
    }

    pub fn show(&self, ui: &App, view: &View) {
        let (learn, Some(learning)) = (ui.global::<Learn>(), view.learning.as_deref()) else { return };
        let chapters = learning.lessons.iter().enumerate();
        let chapters = chapters.map(|(index, lesson)| Chapter {
            title: lesson_text(&lesson.title).into(),
            is_done: learning.is_done(index),
        });
        update(&self.lessons, chapters.collect());
        learn.set_is_othello(learning.kind == Kind::Othello);
        learn.set_puzzles_solved(learning.progress.of(learning.kind).puzzles.into());
        match learning.place {
            Place::Step { lesson, step } => {
                learn.set_lesson(lesson as i32);
                learn.set_step(step as i32 + 1);
                learn.set_steps(learning.lessons[lesson].steps.len() as i32);
            }
            Place::Puzzle(number) => {
                learn.set_lesson(-1);
                learn.set_puzzle(number.into());
            }
        }
        learn.set_task(task(learning).into());
        learn.set_status(status(learning).into());

        let (onward, can_go_on) = onward(learning);
        learn.set_onward(onward);
        learn.set_can_go_on(can_go_on);
        learn.set_can_restart(!learning.game().plies().is_empty());
        coach::show(&learn, learning);
    }
}

pub fn sides(learning: &Learning) -> Vec<Side> {
    let names = LEARNER.pair(tr!("You"), tr!("Coach")).map(|name| Name::or(&name, ""));
    plain_sides(&learning.game(), &names).map(|side| Side { to_move: false, ..side }).into()
}

fn task(learning: &Learning) -> String {
    match (learning.step(), learning.kind) {
        (Some(step), _) => lesson_text(&step.text).into(),
        _ if learning.exercise.is_none() => tr!("Making a puzzle…"),
        (None, Kind::Dots) => tr!("You can win this game, but only with the right line. Find it and play to the end."),
        (None, Kind::Othello) => tr!("You are Black, and only one move wins. Find it and play to the end."),
    }
}

fn status(learning: &Learning) -> String {
    let coachs_move = learning.game().plies().last().filter(|ply| ply.by != LEARNER).map(|ply| ply.mv);
    match (coachs_move, learning.game().passed()) {
        (Some(mv), _) => tr!("The coach played {mv}.", mv),
        _ if learning.mover().is_none() => String::new(),
        (None, Some(_)) => tr!("The coach must pass."),
        (None, None) => tr!("Your turn"),
    }
}

/// What the button for going on does, and whether it can now.
fn onward(learning: &Learning) -> (Onward, bool) {
    let Some(exercise) = &learning.exercise else { return (Onward::ShowMe, false) };
    match exercise.phase {
        Phase::Solved if learning.has_ended_course() => (Onward::Puzzles, true),
        Phase::Solved => (Onward::Next, true),
        Phase::Missed(_) => (Onward::TryAgain, true),
        _ if exercise.has_words_to_give() => (Onward::Hint, true),
        _ => (Onward::ShowMe, exercise.awaits_move() && matches!(exercise.help, Help::Nothing | Help::Told(None))),
    }
}
