//! A session's events, on the screen.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use slint::{ComponentHandle, Model, TimerMode, VecModel};

use super::board::{move_at, update};
use super::shell::{Shell, shared};
use super::ui::{App, Board, Item, Lobby, Play, Prompt, Remark, Screen, Seat, Setup, Stage, Standing};
use crate::game::{Game, Move, Outcome, Player};
use crate::record::Record;
use crate::session::{Closure, Command, Event, Match, Notice, Protocol};
use crate::table::{Presence, clock_face};
use crate::text::Name;
use crate::wire::native::{Entry, Offer, Ticket};

const CHAT_SHOWN: usize = 100;
const CLOCK_TICK: Duration = Duration::from_millis(200);

pub struct Table {
    shown: Option<Arc<Match>>,
    hint: Option<Move>,
    entries: Vec<Entry>,
    pub seats: Rc<VecModel<Seat>>,
    games: Rc<VecModel<Item>>,
    chat: Rc<VecModel<Remark>>,
    ticker: slint::Timer,
}

impl Table {
    pub fn new(ui: &App) -> Table {
        let (seats, games, chat) =
            (Rc::<VecModel<_>>::default(), Rc::<VecModel<_>>::default(), Rc::<VecModel<_>>::default());
        ui.global::<Play>().set_seats(seats.clone().into());
        ui.global::<Play>().set_chat(chat.clone().into());
        ui.global::<Lobby>().set_games(games.clone().into());
        Table { shown: None, hint: None, entries: Vec::new(), seats, games, chat, ticker: slint::Timer::default() }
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

fn listed(entry: &Entry) -> Item {
    let title = entry.second.as_ref().map_or(entry.first.to_string(), |second| format!("{} – {second}", entry.first));
    Item {
        title: title.into(),
        detail: shared(format!("{} · {}", entry.id, entry.terms.title())),
        is_open: entry.is_open(),
    }
}

impl Shell {
    pub fn handle_event(&mut self, event: Event) {
        match event {
            Event::Listening(addresses) => {
                let lines: Vec<String> = addresses.iter().map(ToString::to_string).collect();
                self.wait_at(Stage::Waiting, lines.join("\n"));
            }
            Event::Dialling(address) => self.wait_at(Stage::Connecting, address.to_string()),
            Event::Connected(_) if self.global::<Screen>().get_stage() == Stage::Connecting => self.show_lobby(),
            Event::Connected(_) => {}
            Event::InLobby => self.show_lobby(),
            Event::Created(id, _, code) => {
                self.wait_at(Stage::Waiting, code.map_or(Ticket::Id(id), Ticket::Code).to_string())
            }
            Event::Games(entries, total) => {
                update(&self.table.games, entries.iter().map(listed).collect());
                self.global::<Lobby>().set_total(total as i32);
                self.table.entries = entries;
            }
            Event::Started(shown) => {
                self.table.chat.clear();
                self.global::<Screen>().set_stage(Stage::Table);
                if shown.protocol != Protocol::Local {
                    self.close_review();
                }
                self.set_shown(shown);
            }
            Event::State(shown) => {
                // What was said about the position before is stale now.
                if self.table.shown.as_ref().is_some_and(|before| before.game != shown.game) {
                    self.table.hint = None;
                    self.global::<Screen>().set_message("".into());
                }
                self.announce(&shown);
                self.set_shown(shown);
            }
            Event::Over(shown) | Event::Changed(shown) => self.set_shown(shown),
            Event::Said(player, name, text) => {
                if self.table.chat.row_count() == CHAT_SHOWN {
                    self.table.chat.remove(0);
                }
                self.table.chat.push(Remark {
                    player: player.number().into(),
                    name: shared(&name),
                    text: shared(&text),
                });
                match self.global::<Screen>() {
                    screen if screen.get_compact() => screen.set_message(shared(format!("{name}: {text}"))),
                    screen => screen.set_announcement(shared(format!("{name}: {text}"))),
                }
            }
            Event::Hint(mv) => {
                self.table.hint = Some(mv);
                self.say(format!("Hint: {mv}"));
                self.show_table();
            }
            Event::Refused(sentence) => self.say(sentence),
            // These stay in view as questions.
            Event::Notice(Notice::Offered(..) | Notice::Claimable(_) | Notice::OriginInDoubt(_)) => self.say(""),
            Event::Notice(notice) => self.say(notice),
            Event::Closed(closure) => self.handle_closure(closure),
        }
    }

    /// A board that was in play stays in view until QUIT.
    fn handle_closure(&mut self, closure: Closure) {
        match closure {
            Closure::Quit => {}
            Closure::PeerQuit(name) => self.say(format!("{name} has quit.")),
            Closure::Failed(failure) => self.say(failure),
        }
        if self.table.shown.is_none() {
            return self.show_first_screen();
        }
        self.global::<Screen>().set_stage(Stage::Ended);
        self.show_table();
    }

    fn wait_at(&self, stage: Stage, whereabouts: String) {
        if self.table.shown.is_none() {
            self.global::<Screen>().set_stage(stage);
            self.global::<Setup>().set_whereabouts(whereabouts.into());
        }
    }

    fn show_lobby(&mut self) {
        self.global::<Screen>().set_stage(Stage::Lobby);
        self.clear_table();
    }

    pub fn clear_table(&mut self) {
        (self.table.shown, self.table.hint) = (None, None);
        let play = self.global::<Play>();
        play.set_prompt(Prompt::None);
        play.set_is_offline(false);
        self.show_table();
    }

    fn set_shown(&mut self, shown: Arc<Match>) {
        self.table.shown = Some(shown);
        self.show_table();
    }

    fn announce(&self, shown: &Match) {
        let score @ [one, two] = shown.game.position().score();
        let last =
            shown.game.plies().last().map(|ply| format!("{} played {}. {one}–{two}.", shown.names[ply.by], ply.mv));
        let result = shown.outcome.map(|outcome| outcome.sentence(&shown.names, score));
        self.global::<Screen>()
            .set_announcement([last, result].into_iter().flatten().collect::<Vec<_>>().join(" ").into());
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
        let mover = shown.turn().filter(|_| is_live && shown.is_your_turn());
        self.board.show(&self.ui, &shown.game, mover, self.table.hint, false);
        update(&self.table.seats, seats(&shown, is_live));
        if is_live && shown.clocks.is_some_and(|clocks| clocks.is_running()) {
            let (model, shown) = (self.table.seats.clone(), shown.clone());
            self.table.ticker.start(TimerMode::Repeated, CLOCK_TICK, move || update(&model, seats(&shown, true)));
        }

        let (play, score) = (self.global::<Play>(), shown.game.position().score());
        let opponent = shown.you.map(Player::other);
        play.set_standing(standing(&shown, is_live));
        play.set_mover_name(shown.turn().map(|mover| shared(&shown.names[mover])).unwrap_or_default());
        play.set_opponent_name(shown.opponent_name().map(shared).unwrap_or_default());
        play.set_result(shown.outcome.map(|outcome| outcome.sentence(&shown.names, score)).unwrap_or_default().into());
        play.set_boxes_left(shown.game.variant().size().cell_count() as i32 - i32::from(score[0] + score[1]));
        play.set_game_id(if shown.protocol == Protocol::Lobby { shared(shown.number) } else { "".into() });
        play.set_watchers(shown.watchers as i32);
        play.set_is_local(shown.protocol == Protocol::Local);
        play.set_is_refereed(matches!(shown.protocol, Protocol::Direct | Protocol::Lobby));
        play.set_is_spectator(shown.is_spectator());
        play.set_is_offline(is_live && shown.offline);
        play.set_has_asked(shown.offer.is_some());
        play.set_opponent_left(opponent.is_some_and(|opponent| shown.presence[opponent] == Presence::Left));
        play.set_can_undo(shown.game.plies().iter().any(|ply| shown.you.is_none_or(|you| you == ply.by)));
        play.set_can_hint(mover.is_some());
        play.set_moves(shown.game.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ").into());
        let next = if is_live { prompt(&shown) } else { Prompt::None };
        let is_confirming = play.get_prompt() == Prompt::Resign && is_live && shown.outcome.is_none();
        play.set_prompt(if next == Prompt::None && is_confirming { Prompt::Resign } else { next });
    }

    pub fn play(&mut self, spot: usize) {
        let board = self.global::<Board>();
        if board.get_aiming() {
            board.set_aiming(false);
            board.set_cursor(-1);
        }
        let Some(mv) = move_at(&board, spot).filter(|_| self.review.is_none()) else { return };
        match self.global::<Screen>().get_stage() {
            Stage::Table => self.command(Command::Play(mv)),
            Stage::Ended => {}
            _ => self.say("The game has not started yet."),
        }
    }

    pub fn answer(&mut self, yes: bool) {
        let other_origin = self.table.shown.as_ref().and_then(|shown| shown.other_origin);
        let play = self.global::<Play>();
        let command = match (play.get_prompt(), yes) {
            (Prompt::Undo, true) => Some(Command::Offer(Offer::Undo)),
            (Prompt::Rematch, true) => Some(Command::Offer(Offer::Rematch)),
            (Prompt::Undo | Prompt::Rematch, false) => Some(Command::Decline),
            (Prompt::Claim, true) => Some(Command::Claim),
            (Prompt::Origin, true) => other_origin.map(Command::Origin),
            (Prompt::Resign, true) => Some(Command::Resign),
            _ => None,
        };
        play.set_prompt(Prompt::None);
        command.into_iter().for_each(|command| self.command(command));
        self.ui.invoke_refocus();
    }

    pub fn join_listed(&self, index: usize) {
        let Some(entry) = self.table.entries.get(index) else { return };
        self.command((if entry.is_open() { Command::Join } else { Command::Watch })(Ticket::Id(entry.id)));
    }

    pub fn use_ticket(&self, command: fn(Ticket) -> Command) {
        match self.global::<Setup>().get_ticket().parse() {
            Ok(ticket) => self.command(command(ticket)),
            Err(sentence) => self.say(sentence),
        }
    }

    pub fn chat(&self, typed: &str) {
        match typed.parse() {
            Ok(text) => self.command(Command::Say(text)),
            Err(error) => self.say(error),
        }
    }

    pub fn review_shown(&mut self) {
        if let Some(shown) = self.table.shown.clone() {
            self.open_review(Record {
                game: shown.game.clone(),
                names: shown.names.clone(),
                date: None,
                outcome: shown.outcome,
            });
        }
    }
}
