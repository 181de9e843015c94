//! What each of a session's events does to the screen.

use slint::Model;

use super::shell::{Shell, shared};
use super::ui::{Remark, Screen, Setup, Stage};
use crate::ids::Ticket;
use crate::session::{Closure, Event, Match, Notice, Protocol};
use crate::wire::native::Offer;

const CHAT_SHOWN: usize = 100;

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
            Event::Games(entries, total) => self.show_games(entries, total),
            Event::Started(shown) => {
                self.global::<Screen>().set_stage(Stage::Table);
                if shown.protocol != Protocol::Local {
                    self.close_review();
                }
                self.set_shown(shown);
            }
            Event::State(shown) => {
                // What was said about the position before is stale now.
                let before = self.table.shown.clone();
                if let Some(before) =
                    before.filter(|before| before.game != shown.game || before.outcome != shown.outcome)
                {
                    let is_takeback = matches!(before.offer, Some((_, Offer::Undo)))
                        && shown.game.plies().len() < before.game.plies().len();
                    self.table.hint = None;
                    self.say(if is_takeback { "The move was taken back." } else { "" });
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
                    has_long_word: text.as_str().split(' ').any(|word| word.len() > 24),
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

    fn announce(&self, shown: &Match) {
        let score @ [one, two] = shown.game.position().score();
        let last =
            shown.game.plies().last().map(|ply| format!("{} played {}. {one}–{two}.", shown.names[ply.by], ply.mv));
        let result = shown.outcome.map(|outcome| outcome.sentence(&shown.names, score));
        self.global::<Screen>()
            .set_announcement([last, result].into_iter().flatten().collect::<Vec<_>>().join(" ").into());
    }
}
