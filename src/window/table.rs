//! The game in view, as the markup's properties.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use slint::{ComponentHandle, TimerMode, VecModel};

use super::board::update;
use super::shell::{Shell, shared};
use super::ui::{App, Play, Prompt, Remark, Screen, Seat, Stage, Standing};
use crate::game::{Game, Move, Outcome, Player};
use crate::session::{Match, Protocol};
use crate::table::{Presence, clock_face};
use crate::text::Name;
use crate::wire::native::Offer;

const CLOCK_TICK: Duration = Duration::from_millis(200);

pub struct Table {
    pub shown: Option<Arc<Match>>,
    pub hint: Option<Move>,
    pub seats: Rc<VecModel<Seat>>,
    pub chat: Rc<VecModel<Remark>>,
    ticker: slint::Timer,
}

impl Table {
    pub fn new(ui: &App) -> Table {
        let table = Table {
            shown: None,
            hint: None,
            seats: Rc::default(),
            chat: Rc::default(),
            ticker: slint::Timer::default(),
        };
        ui.global::<Play>().set_seats(table.seats.clone().into());
        ui.global::<Play>().set_chat(table.chat.clone().into());
        table
    }
}

/// The two players of `game`, as anyone would see them.
pub fn plain_seats(game: &Game, names: &[Name; 2]) -> [Seat; 2] {
    Player::BOTH.map(|player| Seat {
        name: shared(&names[player]),
        initial: names[player].initial().into(),
        score: game.position().score()[player].into(),
        to_move: game.position().turn() == Some(player),
        ..Seat::default()
    })
}

fn seats(shown: &Match, is_live: bool) -> Vec<Seat> {
    let seat = |(player, plain): (Player, Seat)| Seat {
        clock: shown.clocks.map(|clocks| clock_face(clocks.left(Instant::now())[player])).unwrap_or_default().into(),
        is_you: shown.you == Some(player),
        to_move: is_live && shown.turn() == Some(player),
        is_away: is_live && shown.outcome.is_none() && matches!(shown.presence[player], Presence::Away(_)),
        ..plain
    };
    Player::BOTH.into_iter().zip(plain_seats(&shown.game, &shown.names)).map(seat).collect()
}

fn standing(shown: &Match, is_live: bool) -> Standing {
    match (shown.outcome, shown.you) {
        (None, _) if !is_live => Standing::Stopped,
        (None, you) if you == shown.turn() => Standing::YourTurn,
        (None, _) => Standing::TheirTurn,
        (Some(Outcome { winner: None, .. }), _) => Standing::Drawn,
        (Some(_), None) => Standing::Decided,
        (Some(Outcome { winner, .. }), you) if winner == you => Standing::Won,
        (Some(_), _) => Standing::Lost,
    }
}

fn prompt(shown: &Match) -> Prompt {
    match shown.offer.filter(|&(by, _)| shown.you == Some(by.other()) && !shown.offline) {
        _ if shown.can_claim => Prompt::Claim,
        Some((_, Offer::Undo)) => Prompt::Undo,
        Some((_, Offer::Rematch)) => Prompt::Rematch,
        None if shown.other_origin.is_some() => Prompt::Origin,
        None => Prompt::None,
    }
}

impl Shell {
    pub fn clear_table(&mut self) {
        (self.table.shown, self.table.hint) = (None, None);
        let play = self.global::<Play>();
        play.set_prompt(Prompt::None);
        play.set_is_offline(false);
        play.set_has_asked(false);
        self.table.chat.clear();
        self.show_table();
    }

    pub fn set_shown(&mut self, shown: Arc<Match>) {
        self.table.shown = Some(shown);
        self.show_table();
    }

    /// Draws the game in view, or an empty board, unless a review has the screen.
    pub fn show_table(&mut self) {
        self.table.ticker.stop();
        if self.review.is_some() {
            return;
        }
        let Some(shown) = self.table.shown.clone() else {
            return self.board.show(&self.ui, &Game::new(self.chosen_variant()), None, None, false);
        };
        let is_live = self.global::<Screen>().get_stage() == Stage::Table;
        let mover = shown.turn().filter(|_| is_live && shown.is_your_turn() && !shown.offline);
        self.board.show(&self.ui, &shown.game, mover, self.table.hint, false);
        update(&self.table.seats, seats(&shown, is_live));
        if is_live && shown.clocks.is_some_and(|clocks| clocks.is_running()) {
            let (model, shown) = (self.table.seats.clone(), shown.clone());
            self.table.ticker.start(TimerMode::Repeated, CLOCK_TICK, move || update(&model, seats(&shown, true)));
        }

        let (play, score) = (self.global::<Play>(), shown.game.position().score());
        let opponent = shown.you.map(Player::other);
        play.set_standing(standing(&shown, is_live));
        play.set_mover_name(shown.turn().map(|mover| shared(shown.names[mover].brief())).unwrap_or_default());
        play.set_opponent_name(shown.opponent_name().map(|name| shared(name.brief())).unwrap_or_default());
        play.set_result(shown.outcome.map(|outcome| outcome.sentence(&shown.names, score)).unwrap_or_default().into());
        play.set_boxes_left(shown.game.variant().size().cell_count() as i32 - i32::from(score[0] + score[1]));
        play.set_game_id(if shown.protocol == Protocol::Lobby { shared(shown.number) } else { "".into() });
        play.set_watchers(shown.watchers as i32);
        play.set_is_local(shown.protocol == Protocol::Local);
        play.set_is_refereed(matches!(shown.protocol, Protocol::Direct | Protocol::Lobby));
        play.set_is_spectator(shown.is_spectator());
        play.set_is_offline(is_live && shown.offline);
        play.set_has_asked(is_live && shown.offer.is_some_and(|(by, _)| shown.you == Some(by)));
        play.set_opponent_left(opponent.is_some_and(|opponent| shown.presence[opponent] == Presence::Left));
        play.set_can_undo(shown.game.plies().iter().any(|ply| shown.you.is_none_or(|you| you == ply.by)));
        play.set_can_hint(mover.is_some());
        let numbered: Vec<String> =
            shown.game.moves().zip(1..).map(|(mv, number)| format!("{number}.\u{a0}{mv}")).collect();
        play.set_moves(numbered.join(" ").into());
        let next = if is_live { prompt(&shown) } else { Prompt::None };
        let is_confirming = matches!(play.get_prompt(), Prompt::Resign | Prompt::Leave) && shown.outcome.is_none();
        if !(is_confirming && is_live && next == Prompt::None) {
            play.set_prompt(next);
        }
    }
}
