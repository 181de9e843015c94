//! What the player does at the table.

use super::board::move_at;
use super::shell::Shell;
use super::ui::{Board, Play, Prompt, Screen, Stage};
use crate::session::Command;
use crate::wire::native::Offer;

impl Shell {
    pub fn play(&mut self, spot: usize) {
        let board = self.global::<Board>();
        if board.get_aiming() {
            board.set_aiming(false);
            board.set_cursor(-1);
        }
        let Some(mv) = move_at(&board, spot).filter(|_| self.review.is_none()) else { return };
        match self.global::<Screen>().get_stage() {
            Stage::Table if self.global::<Play>().get_is_offline() => self.say("Wait until the connection is back."),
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
            (Prompt::Leave, true) => Some(Command::Leave),
            _ => None,
        };
        play.set_prompt(Prompt::None);
        command.into_iter().for_each(|command| self.command(command));
        self.ui.invoke_refocus();
    }

    pub fn chat(&self, typed: &str) {
        match typed.parse() {
            Ok(text) => self.command(Command::Say(text)),
            Err(error) => self.say(error),
        }
    }

    pub fn review_shown(&mut self) {
        if let Some(shown) = &self.table.shown {
            self.open_review(shown.record(None));
        }
    }
}
