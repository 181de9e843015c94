//! The panel beside a game: players, clocks, buttons, questions and chat.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use slint::{ComponentHandle, SharedString, TimerMode, VecModel};

use super::models::{has_changed, model, security, shared, shared_or_empty, update};
use super::remote::Remote;
use super::ui::{self, App, Play, Prompt, Side, Standing};
use crate::app::{Control, Gesture, Question, Remark, Reply, Stake, View};
use crate::game::{Game, Outcome, Player};
use crate::record::Record;
use crate::session::{Contact, Match, Protocol};
use crate::table::{Presence, clock_face};
use crate::text::Name;
use crate::wire::native::Offer;

const CLOCK_TICK: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct PlayPage {
    sides: Rc<VecModel<Side>>,
    chat: Arc<Vec<Remark>>,
    ticker: slint::Timer,
}

impl PlayPage {
    pub fn connect(ui: &App, remote: &Remote) -> PlayPage {
        let (page, play) = (PlayPage::default(), ui.global::<Play>());
        play.set_sides(page.sides.clone().into());
        play.on_undo(remote.always(Gesture::Undo));
        play.on_hint(remote.always(Gesture::Hint));
        play.on_resign(remote.always(Gesture::Resign));
        play.on_play_again(remote.always(Gesture::PlayAgain));
        play.on_review(remote.always(Gesture::Review));
        play.on_say(remote.given(|_, _, text: SharedString| Some(Gesture::Say(text.into()))));
        play.on_answer(remote.given(|ui, view, reply: ui::Reply| {
            // The button that was pressed is about to go, and must not take the keys with it.
            ui.invoke_refocus();
            let reply = match reply {
                ui::Reply::Yes => Reply::Yes,
                ui::Reply::No => Reply::No,
                ui::Reply::PutAside => Reply::PutAside,
            };
            Some(Gesture::Answer(view.question()?, reply))
        }));
        page
    }

    pub fn show(&mut self, ui: &App, view: &View) {
        let play = ui.global::<Play>();
        self.show_sides(view);
        show_controls(&play, view);
        if has_changed(&mut self.chat, &view.chat) {
            play.set_chat(model(view.chat.iter().map(remark)));
        }
        let Some(shown) = &view.shown else { return };
        let score @ [one, two] = shown.game.position().score();
        play.set_standing(standing(shown, view.running().is_some()));
        play.set_security(security(Some(shown.security).filter(|_| shown.protocol != Protocol::Local)));
        play.set_mover_name(shared_or_empty(shown.turn().map(|mover| shown.called(mover))));
        play.set_opponent_name(shared_or_empty(shown.opponent_called()));
        play.set_result(shared_or_empty(shown.outcome.map(|outcome| outcome.sentence(&shown.names, score))));
        play.set_boxes_left(shown.game.variant().size().cell_count() as i32 - i32::from(one + two));
        play.set_game_id(shared_or_empty(shown.id.filter(|_| shown.protocol == Protocol::Lobby)));
        play.set_watchers(shown.watchers as i32);
        let numbered: Vec<String> =
            shown.game.moves().zip(1..).map(|(mv, number)| format!("{number}.\u{a0}{mv}")).collect();
        play.set_moves(numbered.join(" ").into());
    }

    /// The board takes its initials from these, so they are shown for a study too.
    fn show_sides(&self, view: &View) {
        self.ticker.stop();
        if let Some(editor) = &view.editor {
            let bare = Record::bare(Game::from_position(editor.position().clone()));
            return update(&self.sides, plain_sides(&bare.game, &bare.names).into());
        }
        if let Some(studying) = &view.study {
            return update(&self.sides, plain_sides(&studying.game, &studying.study.record.names).into());
        }
        let Some(shown) = view.shown.clone() else { return };
        let is_running = view.running().is_some();
        update(&self.sides, sides(&shown, is_running));
        if is_running && shown.clocks.is_some_and(|clocks| clocks.is_running()) {
            let model = self.sides.clone();
            self.ticker.start(TimerMode::Repeated, CLOCK_TICK, move || update(&model, sides(&shown, true)));
        }
    }
}

fn show_controls(play: &Play, view: &View) {
    let control = |control: Control| match control {
        Control::Hidden => ui::Control::Hidden,
        Control::Disabled => ui::Control::Disabled,
        Control::Enabled => ui::Control::Enabled,
    };
    let controls = view.controls();
    play.set_undo_button(control(controls.undo));
    play.set_hint_button(control(controls.hint));
    play.set_resign_button(control(controls.resign));
    play.set_review_button(control(controls.review));
    play.set_rematch_button(control(controls.rematch));
    play.set_restart_button(control(controls.restart));
    play.set_chat_field(control(controls.chat));
    play.set_has_asked(view.has_asked());

    let asked = view.question().zip(view.running());
    play.set_prompt(asked.map_or(Prompt::None, |(question, shown)| prompt(question, shown)));
    if let Some((Question::Doubt(doubt), _)) = asked {
        play.set_readings(model(doubt.readings.map(|reading| shared(reading.line))));
    }
}

fn prompt(question: Question, shown: &Match) -> Prompt {
    match question {
        Question::Offer(Offer::Undo) => Prompt::Undo,
        Question::Offer(Offer::Rematch) => Prompt::Rematch,
        Question::Claim => Prompt::Claim,
        Question::Doubt(_) => Prompt::Doubt,
        Question::Interrupted => match shown.contact {
            Contact::Live => Prompt::Away,
            Contact::Offline => Prompt::Offline,
            Contact::Paused => Prompt::Paused,
        },
        Question::Confirm(Stake::Resign) => Prompt::Resign,
        Question::Confirm(Stake::Leave) => Prompt::Leave,
        Question::Confirm(Stake::Restart) => Prompt::Restart,
        Question::Confirm(Stake::PlayOn(_)) => Prompt::PlayOn,
        Question::Confirm(Stake::Quit) => match shown.protocol {
            Protocol::Local => Prompt::QuitAndDiscard,
            Protocol::Classic => Prompt::QuitClassic,
            Protocol::Direct | Protocol::Lobby => Prompt::QuitAndResign,
        },
    }
}

/// The two players of `game`, as anyone would see them.
fn plain_sides(game: &Game, names: &[Name; 2]) -> [Side; 2] {
    Player::BOTH.map(|player| Side {
        name: shared(&names[player]),
        initial: names[player].initial().into(),
        score: game.position().score()[player].into(),
        to_move: game.position().turn() == Some(player),
        ..Side::default()
    })
}

fn sides(shown: &Match, is_running: bool) -> Vec<Side> {
    let side = |(player, plain): (Player, Side)| Side {
        clock: shared_or_empty(shown.clocks.map(|clocks| clock_face(clocks.left(Instant::now())[player]))),
        is_you: shown.you == Some(player),
        to_move: is_running && shown.turn() == Some(player),
        is_away: is_running && shown.outcome.is_none() && matches!(shown.presence[player], Presence::Away(_)),
        ..plain
    };
    Player::BOTH.into_iter().zip(plain_sides(&shown.game, &shown.names)).map(side).collect()
}

fn standing(shown: &Match, is_running: bool) -> Standing {
    match shown.outcome {
        None if !is_running => Standing::Stopped,
        None if shown.contact == Contact::Offline => Standing::Offline,
        None if shown.contact == Contact::Paused => Standing::Paused,
        None if shown.you == shown.turn() => Standing::YourTurn,
        None => Standing::TheirTurn,
        Some(Outcome { winner: None, .. }) if shown.game.position().turn().is_none() => Standing::Drawn,
        Some(Outcome { winner, .. }) if winner.is_none() || shown.you.is_none() => Standing::Decided,
        Some(Outcome { winner, .. }) if winner == shown.you => Standing::Won,
        Some(_) => Standing::Lost,
    }
}

fn remark(Remark { by, name, text }: &Remark) -> ui::Remark {
    let has_long_word = text.as_str().split(' ').any(|word| word.len() > 24);
    ui::Remark { player: by.number().into(), name: shared(name), text: shared(text), has_long_word }
}
