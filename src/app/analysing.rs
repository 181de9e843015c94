//! What each gesture on the analysis board does, and what the engines are asked for it.

use std::sync::Arc;

use super::{
    App, Control, FileJob, Inquiry, Launch, Message, Moment, OpenedStudy, Output, Page, StudyGesture, Studying,
};
use crate::engine::analysis::Appraisal;
use crate::engine::review::Verdict;
use crate::game::{Move, Player};
use crate::record::Record;
use crate::session::{Notice, Progress, SystemError};
use crate::study::{Attempt, NodeId, NotAdded, Practice, Study, step_reaching};
use crate::text::TextError;
use crate::wire::native::Refusal;

/// What the engines are working on, and the studies that are on their way to the disk.
#[derive(Default)]
pub(super) struct Analysing {
    /// Counts studies and inquiries.
    last_number: u64,
    judging: Option<u64>,
    /// The study and the position in it, with the number of the inquiry.
    appraising: Option<((u64, NodeId), u64)>,
    /// The side that the player had in the game that is being opened.
    opening_as: Option<Player>,
    unsaved: Vec<Study>,
    /// How many writes are under way.
    pub writes: usize,
}

impl Analysing {
    fn note_change(&mut self, studying: &Studying) {
        if !studying.is_off_limits {
            self.unsaved.retain(|unsaved| unsaved.record != studying.study.record);
            self.unsaved.push(studying.study.clone());
        }
    }
}

impl App {
    pub(super) fn study_shown(&mut self) {
        if let Some(shown) = self.view.shown.as_ref().filter(|_| self.view.controls().review == Control::Enabled) {
            self.open_study(shown.progress().record(None), shown.you);
        }
    }

    /// Whatever was added to this game before is read first.
    pub(super) fn open_study(&mut self, record: Record, you: Option<Player>) {
        self.analysing.opening_as = you;
        // A study that is not saved yet must be on the disk before it is read back.
        for study in std::mem::take(&mut self.analysing.unsaved) {
            self.save_study(study);
        }
        self.ask_disk(FileJob::OpenStudy(record.into()));
    }

    pub(super) fn show_study(&mut self, OpenedStudy { study, damage, bookmarks }: OpenedStudy) {
        let has_moved_on = self.view.running().is_some_and(|shown| shown.outcome.is_none() && shown.id.is_some());
        let progress = bookmarks.iter().filter_map(|kept| kept.bookmark.progress.as_ref());
        let mut in_play = progress.filter(|progress| progress.id.is_some() && progress.outcome.is_none());
        let is_this_game = |progress: &Progress| {
            progress.names == study.record.names && progress.game.plies().starts_with(study.record.game.plies())
        };
        if has_moved_on || study.record.outcome.is_none() && in_play.any(is_this_game) {
            return self.view.say(Message::Refused(Refusal::StillInPlay));
        }
        let earlier = self.view.study.take().filter(|earlier| earlier.study.record != study.record);
        let came_from = match (self.view.page, &earlier) {
            (Page::SetUp, Some(_)) => Page::Study,
            (Page::Games | Page::SetUp, _) => Page::Games,
            _ => Page::Main,
        };
        let you = self.analysing.opening_as.take().unwrap_or_else(|| self.own_side(&study.record));
        self.analysing.last_number += 1;
        let mut studying = Studying::new(self.analysing.last_number, study, you, came_from);
        if let Some(step) = earlier.as_ref().and_then(|earlier| step_reaching(&studying.game, earlier.game.position()))
        {
            studying.go_to(studying.study.tree.at_step(step));
        }
        (studying.earlier, studying.is_off_limits) = (earlier, damage.is_some());
        // A position that was set up by hand is the player's work already.
        if self.view.page == Page::SetUp {
            self.analysing.note_change(&studying);
        }
        self.view.study = Some(studying.into());
        (self.view.page, self.view.editor) = (Page::Study, None);
        self.view.hush();
        damage.into_iter().for_each(|damage| self.view.say(Message::Notice(Notice::StudyKept(damage))));
    }

    pub(super) fn handle_study_gesture(&mut self, gesture: StudyGesture) -> Result<(), Refusal> {
        let Some(studying) = self.view.study.as_mut().map(Arc::make_mut) else { return Ok(()) };
        let (at, tree_before) = (studying.at, studying.study.tree.clone());
        let mut before_pruning = None;
        self.view.message = None;
        match gesture {
            StudyGesture::Play(mv) => play(studying, mv)?,
            StudyGesture::Practise(side) => studying.practise(side),
            StudyGesture::GoOn => studying.go_on_practising(),
            // The board stays on a mistake until that is answered.
            _ if studying.practice.as_ref().is_some_and(Practice::is_asking) => {}
            StudyGesture::Walk(walk) => studying.go_to(studying.destination(walk).unwrap_or(at)),
            StudyGesture::PlayBest => {
                let best = studying.appraisal.as_ref().and_then(|appraisal| appraisal.best());
                best.map_or(Ok(()), |mv| play(studying, mv))?;
            }
            StudyGesture::Promote => studying.study.tree.promote(at),
            StudyGesture::Prune => {
                let before = studying.study.tree.prune(at).ok_or(Refusal::GameAsPlayed)?;
                studying.go_to(before);
                before_pruning = Some((tree_before.clone(), at));
            }
            StudyGesture::Restore => {
                if let Some((tree, node)) = studying.before_pruning.take() {
                    studying.study.tree = tree;
                    studying.go_to(node);
                }
            }
            StudyGesture::Comment(node, _) if !studying.study.tree.contains(node) => {}
            StudyGesture::Comment(node, typed) => match typed.parse() {
                Err(TextError::TooLong(bytes)) => return Err(Refusal::TextTooLong(bytes)),
                comment => studying.study.tree.set_comment(node, comment.ok()),
            },
        }
        if studying.study.tree != tree_before {
            studying.before_pruning = before_pruning;
            self.analysing.note_change(studying);
        }
        Ok(())
    }

    pub(super) fn handle_verdict(&mut self, number: u64, verdict: Verdict) {
        if let Some(studying) = self.view.study.as_mut().filter(|studying| studying.number == number) {
            Arc::make_mut(studying).verdicts[verdict.index] = Some(verdict);
        }
    }

    pub(super) fn handle_appraisal(&mut self, number: u64, appraisal: Appraisal) {
        let is_current = self.analysing.appraising.is_some_and(|(_, current)| current == number);
        if let Some(studying) = self.view.study.as_mut().filter(|_| is_current).map(Arc::make_mut) {
            studying.appraisal = Some(appraisal);
            studying.judge_attempt();
        }
    }

    pub(super) fn handle_study_saved(&mut self, result: Result<(), SystemError>) {
        self.analysing.writes -= 1;
        result.unwrap_or_else(|error| self.show_error(error));
    }

    /// Against the computer, from the position on the board.
    pub(super) fn play_on(&mut self, you: Player, now: Moment) {
        let game = self.view.study.as_ref().map(|studying| studying.game.clone());
        if let Some(game) = game.filter(|game| game.position().turn().is_some()) {
            self.launch(Launch::New(self.view.form.against_computer(game, you.other())), now);
        }
    }

    /// Sets the engines to work on what is in view and on nothing else, and saves what has changed.
    pub(super) fn follow_study(&mut self) {
        let (analysing, study) = (&mut self.analysing, self.view.study.as_deref());
        let number = study.map(|studying| studying.number);
        if std::mem::replace(&mut analysing.judging, number) != number {
            self.outputs.push_back(Output::Judge(study.map(|it| (it.number, it.study.record.game.clone()))));
        }

        let on_board = study.filter(|_| self.view.page == Page::Study);
        if on_board.map(|it| (it.number, it.at)) != analysing.appraising.map(|(place, _)| place) {
            analysing.last_number += 1;
            let number = analysing.last_number;
            analysing.appraising = on_board.map(|it| ((it.number, it.at), number));
            let inquiry =
                on_board.map(|it| Inquiry { number, position: it.game.position().clone(), asked: it.played() });
            self.outputs.push_back(Output::Analyse(inquiry));
        }

        if let Some(study) = analysing.unsaved.pop_if(|_| analysing.writes == 0) {
            self.save_study(study);
        }
    }

    fn save_study(&mut self, study: Study) {
        self.analysing.writes += 1;
        self.ask_disk(FileJob::SaveStudy(study.into()));
    }

    /// A record does not say who saved it, so this goes by the player's name, and else takes the loser's side.
    fn own_side(&self, record: &Record) -> Player {
        let own_name = self.view.form.choices.name.trim().to_lowercase();
        let by_name = |player: &Player| record.names[*player].as_str().to_lowercase() == own_name;
        let faces_computer = |player: &Player| record.names[player.other()].as_str().starts_with("Computer ");
        let loser = record.outcome.and_then(|outcome| outcome.winner).map(Player::other);
        let both = || Player::BOTH.into_iter();
        both().find(by_name).or(both().find(faces_computer)).or(loser).unwrap_or(Player::One)
    }
}

fn play(studying: &mut Studying, mv: Move) -> Result<(), Refusal> {
    if let Some(practice) = studying.practice.as_mut().filter(|practice| practice.is_asking()) {
        studying.game.position().clone().play(mv)?;
        practice.attempt = Some(Attempt::Unjudged(mv));
        studying.judge_attempt();
        return Ok(());
    }
    let node = studying.study.tree.play(studying.at, mv).map_err(|cause| match cause {
        NotAdded::Illegal(illegal) => Refusal::Illegal(illegal),
        NotAdded::Full(moves) => Refusal::StudyFull(moves),
    })?;
    studying.go_to(node);
    Ok(())
}
