//! Where a session leaves its work for the network and its events for the front end.

use std::fmt::Display;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Closure, Event, Failure, Match, Notice};
use crate::ids::{Entropy, Token};
use crate::wire::{Address, LinkId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// With how long to keep trying.
    Dial(Address, Duration),
    /// One line, with its ending.
    Send(LinkId, String),
    Pause(LinkId, Instant),
    Close(LinkId),
}

#[derive(Default)]
pub struct Outbox {
    pub effects: Vec<Effect>,
    pub events: Vec<Event>,
    shown: Option<Arc<Match>>,
    closure: Option<Closure>,
    entropy: Option<Entropy>,
}

impl Outbox {
    /// Lets a client choose its seats' tokens, and so keep a seat whose announcement is lost with the link.
    pub fn with_entropy(entropy: Entropy) -> Outbox {
        Outbox { entropy: Some(entropy), ..Outbox::default() }
    }

    pub(super) fn fresh_token(&mut self) -> Option<Token> {
        self.entropy.as_mut().map(|entropy| Token(entropy()))
    }

    /// The game that the player has in view.
    pub fn shown(&self) -> Option<&Arc<Match>> {
        self.shown.as_ref()
    }

    pub fn closure(&self) -> Option<&Closure> {
        self.closure.as_ref()
    }

    /// Nothing is emitted after `Closed`.
    pub fn emit(&mut self, event: Event) {
        if self.closure.is_none() {
            self.events.push(event);
        }
    }

    pub fn notify(&mut self, notice: Notice) {
        self.emit(Event::Notice(notice));
    }

    pub fn finish(&mut self, closure: Closure) {
        self.emit(Event::Closed(closure.clone()));
        self.closure.get_or_insert(closure);
    }

    pub fn fail(&mut self, failure: Failure) {
        self.finish(Closure::Failed(failure));
    }

    pub(super) fn send(&mut self, link: LinkId, message: impl Display) {
        self.effects.push(Effect::Send(link, format!("{message}\n")));
    }

    pub(super) fn close(&mut self, link: LinkId) {
        self.effects.push(Effect::Close(link));
    }

    /// Emits whatever events take the front end from the game it has in view to `next`.
    pub(super) fn show(&mut self, next: Match) {
        let next = Arc::new(next);
        let before = self.shown.replace(next.clone()).filter(|before| before.number == next.number);
        let Some(before) = before else {
            self.emit(Event::Started(next.clone()));
            self.emit(Event::State(next.clone()));
            return self.emit_if_over(next);
        };
        let came_back = before.offline && !next.offline;
        if before.game != next.game || before.outcome != next.outcome || came_back {
            self.emit(Event::State(next.clone()));
        } else if before != next {
            self.emit(Event::Changed(next.clone()));
        }
        if let Some(passer) = next.game.passed().filter(|_| next.game.plies().len() > before.game.plies().len()) {
            self.notify(Notice::Passed(next.names[passer].clone()));
        }
        if before.outcome != next.outcome {
            self.emit_if_over(next);
        }
    }

    /// Changes the game in view, if there is one.
    pub(super) fn amend(&mut self, change: impl FnOnce(&mut Match)) {
        if let Some(mut next) = self.shown.as_deref().cloned() {
            change(&mut next);
            self.show(next);
        }
    }

    pub(super) fn leave_table(&mut self) {
        self.shown = None;
        self.emit(Event::InLobby);
    }

    fn emit_if_over(&mut self, game: Arc<Match>) {
        if game.outcome.is_some() {
            self.emit(Event::Over(game));
        }
    }
}
