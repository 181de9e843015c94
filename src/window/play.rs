//! The panel beside a game: its heading, moves, buttons, questions and chat.

use std::rc::Rc;
use std::sync::Arc;

use slint::{ComponentHandle, SharedString, VecModel};

use super::models::{extend, has_changed, model, security, shared, shared_or_empty};
use super::remote::Remote;
use super::ui::{self, App, MoveRow, Play, Prompt};
use super::{move_list, standing};
use crate::app::{Control, Gesture, Question, Remark, Reply, Stake, View};
use crate::game::{Game, Kind};
use crate::session::{Contact, Match, Protocol};
use crate::wire::native::Offer;

#[derive(Default)]
pub struct PlayPage {
    moves: Rc<VecModel<MoveRow>>,
    /// The game that `rows` list.
    listed: Option<Game>,
    rows: Vec<MoveRow>,
    chat: Arc<Vec<Remark>>,
}

impl PlayPage {
    pub fn connect(ui: &App, remote: &Remote) -> PlayPage {
        let (page, play) = (PlayPage::default(), ui.global::<Play>());
        play.set_moves(page.moves.clone().into());
        play.on_look_at(remote.given(|_, _, moves: i32| Some(Gesture::LookAt(moves.try_into().ok()?))));
        play.on_undo(remote.always(Gesture::Undo));
        play.on_hint(remote.always(Gesture::Hint));
        play.on_draw(remote.always(Gesture::Draw));
        play.on_withdraw(remote.always(Gesture::Withdraw));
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
        show_controls(&play, view);
        if has_changed(&mut self.chat, &view.chat) {
            play.set_chat(model(view.chat.iter().map(remark)));
        }
        let Some(shown) = &view.shown else { return };
        let score = shown.game.position().score();
        play.set_standing(standing::of(shown, view.running().is_some()));
        play.set_security(security(Some(shown.security).filter(|_| shown.protocol != Protocol::Local)));
        play.set_mover_name(shared_or_empty(shown.turn().map(|mover| shown.called(mover))));
        play.set_opponent_name(shared_or_empty(shown.opponent_called()));
        play.set_result(shared_or_empty(shown.outcome.map(|outcome| outcome.sentence(&shown.names, score))));
        play.set_facts(standing::facts(shown).into());
        play.set_series(shared_or_empty(standing::series(shown)));
        let kind = shown.game.variant().kind();
        play.set_record(shared_or_empty(shown.opponent.and_then(|level| standing::record(view, kind, level))));
        play.set_next_level(standing::next_level(view, shown).map_or(0, |level| level.number().into()));
        play.set_has_chat(shown.id.is_some());
        play.set_can_shade(shown.opponent.is_some() && kind == Kind::Dots);
        play.set_is_looking_back(view.looking_back.is_some());
        if self.listed.as_ref() != Some(&shown.game) {
            (self.listed, self.rows) = (Some(shown.game.clone()), move_list::rows(&shown.game));
            extend(&self.moves, self.rows.clone());
        }
        let moves_shown = view.looking_back.unwrap_or(shown.game.plies().len()) as i32;
        play.set_moves_shown(moves_shown);
        play.set_row_shown(move_list::row_of(&self.rows, moves_shown) as i32);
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
    play.set_draw_button(control(controls.draw));
    play.set_resign_button(control(controls.resign));
    play.set_review_button(control(controls.review));
    play.set_rematch_button(control(controls.rematch));
    play.set_restart_button(control(controls.restart));
    play.set_chat_field(control(controls.chat));
    play.set_own_offer(view.own_offer().map_or(Prompt::None, offered));
    play.set_can_withdraw(controls.withdraw == Control::Enabled);

    let asked = view.question().zip(view.running());
    play.set_prompt(asked.map_or(Prompt::None, |(question, shown)| prompt(question, shown)));
    if let Some((Question::Doubt(doubt), _)) = asked {
        play.set_readings(model(doubt.readings.map(|reading| shared(reading.line))));
    }
}

fn offered(offer: Offer) -> Prompt {
    match offer {
        Offer::Undo => Prompt::Undo,
        Offer::Rematch => Prompt::Rematch,
        Offer::Draw => Prompt::Draw,
    }
}

fn prompt(question: Question, shown: &Match) -> Prompt {
    match question {
        Question::Offer(offer) => offered(offer),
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

fn remark(Remark { by, name, text }: &Remark) -> ui::Remark {
    let has_long_word = text.as_str().split(' ').any(|word| word.len() > 24);
    ui::Remark { player: by.number().into(), name: shared(name), text: shared(text), has_long_word }
}
