//! A study as it is on the screen: where in its tree the board is, and what the engine has found.

use std::sync::Arc;

use super::view::Page;
use crate::engine::analysis::Appraisal;
use crate::engine::review::Verdict;
use crate::game::{Game, Move, Player};
use crate::study::{Attempt, NodeId, Practice, Statistics, Study, Tree};

#[derive(Clone, Debug, PartialEq)]
pub struct Studying {
    /// Tells this study's verdicts from those of an earlier one.
    pub(super) number: u64,
    pub(super) came_from: Page,
    /// The study that was open when this one was opened, to go back to.
    pub(super) earlier: Option<Arc<Studying>>,
    /// The tree and the place in it, until the next change.
    pub before_pruning: Option<(Tree, NodeId)>,
    /// Its file could not be read, and is left as it is.
    pub(super) is_off_limits: bool,
    pub study: Study,
    pub at: NodeId,
    /// The moves that lead to `at`.
    pub game: Game,
    /// One for each move of the game as played, once it is judged.
    pub verdicts: Vec<Option<Verdict>>,
    /// Of the position on the board.
    pub appraisal: Option<Appraisal>,
    /// What the open base has on that position.
    pub statistics: Option<Statistics>,
    /// Whose mistakes are "mine".
    pub you: Player,
    pub practice: Option<Practice>,
}

/// A way to walk the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    To(NodeId),
    /// To the game as played, after this many moves.
    ToStep(usize),
    Back,
    Forward,
    ToStart,
    ToEnd,
    /// To the variation before this one, or after it.
    Up,
    Down,
    /// To just before it. After the last comes the first.
    NextMistake,
}

impl Studying {
    /// Begins at the end of the game as played.
    pub(super) fn new(number: u64, study: Study, you: Player, came_from: Page) -> Studying {
        let game = study.record.game.clone();
        let (at, verdicts) = (study.tree.at_step(usize::MAX), vec![None; game.plies().len()]);
        let (appraisal, statistics, practice) = (None, None, None);
        Studying {
            number,
            came_from,
            earlier: None,
            before_pruning: None,
            is_off_limits: false,
            study,
            at,
            game,
            verdicts,
            appraisal,
            statistics,
            you,
            practice,
        }
    }

    /// How many moves of the game as played lead to the board, unless it shows a variation.
    pub fn step(&self) -> Option<usize> {
        self.study.tree.step_of(self.at)
    }

    /// The move that the game went on with from the board.
    pub fn played(&self) -> Option<Move> {
        Some(self.study.record.game.plies().get(self.step()?)?.mv)
    }

    /// If that move was a mistake, what it cost and whether that is proved. The values on the board have the last word.
    pub fn cost_ahead(&self) -> Option<(f32, bool)> {
        let verdict = (*self.verdicts.get(self.step()?)?)?;
        let reviewed = (verdict.mistake?.cost, verdict.exact);
        let is_as_sure = |appraisal: &&Appraisal| appraisal.is_exact() || !verdict.exact && appraisal.depth.is_some();
        let Some(appraisal) = self.firm_appraisal().filter(is_as_sure) else { return Some(reviewed) };
        let (best, played) = (appraisal.choices.first()?, appraisal.choice_of(self.played()?)?);
        let cost = best.margin.round() - played.margin.round();
        (cost > 0.0).then_some((cost, best.is_exact && played.is_exact))
    }

    /// What should have been played instead.
    fn better_ahead(&self) -> Option<Move> {
        let reviewed = || Some((*self.verdicts.get(self.step()?)?)?.mistake?.better);
        self.firm_appraisal().and_then(Appraisal::best).or_else(reviewed)
    }

    /// Player 1's lead after `step` moves of the game as played, and whether it is exact.
    pub fn value(&self, step: usize) -> Option<(f32, bool)> {
        if let Some(verdict) = self.verdicts.get(step) {
            return verdict.and_then(|verdict| Some((verdict.value?, verdict.exact)));
        }
        let last = (*self.verdicts.last()?)?;
        let sign = if self.study.record.game.plies()[last.index].by == Player::One { 1.0 } else { -1.0 };
        Some((last.value? - sign * last.mistake.map_or(0.0, |mistake| mistake.cost), last.exact))
    }

    /// Whether the move after `step` others was a mistake.
    pub fn is_mistake(&self, step: usize) -> bool {
        self.verdicts.get(step).copied().flatten().is_some_and(|verdict| verdict.mistake.is_some())
    }

    pub fn mistakes_of(&self, side: Player) -> Vec<usize> {
        Practice::mistakes(side, &self.study.record.game, &self.verdicts)
    }

    pub fn is_judged(&self) -> bool {
        self.verdicts.iter().all(Option::is_some)
    }

    /// The appraisal, unless it would give away an answer.
    pub fn shown_appraisal(&self) -> Option<&Appraisal> {
        self.appraisal.as_ref().filter(|_| !self.practice.as_ref().is_some_and(Practice::is_asking))
    }

    /// Where `walk` leads, if anywhere.
    pub fn destination(&self, walk: Walk) -> Option<NodeId> {
        let tree = &self.study.tree;
        let node = match walk {
            Walk::To(node) => tree.contains(node).then_some(node),
            Walk::ToStep(step) => Some(tree.at_step(step)),
            Walk::Back => tree.parent(self.at),
            Walk::Forward => tree.children(self.at).first().copied(),
            Walk::ToStart => Some(Tree::ROOT),
            Walk::ToEnd => tree.line_from(self.at).last(),
            Walk::Up => self.neighbour(-1),
            Walk::Down => self.neighbour(1),
            Walk::NextMistake => {
                let here = tree.ancestry(self.at).find_map(|node| tree.step_of(node))?;
                let mut steps = (here + 1..self.verdicts.len()).chain(0..=here);
                steps.find(|&step| self.is_mistake(step)).map(|step| tree.at_step(step))
            }
        };
        node.filter(|&node| node != self.at)
    }

    pub(super) fn go_to(&mut self, node: NodeId) {
        if node != self.at {
            (self.at, self.game) = (node, self.study.tree.game(node));
            (self.appraisal, self.statistics) = (None, None);
        }
    }

    pub(super) fn practise(&mut self, side: Player) {
        (self.you, self.practice) = (side, Some(Practice::start(side, &self.mistakes_of(side))));
        self.go_to_exercise();
    }

    pub(super) fn go_on_practising(&mut self) {
        let (answer, mistakes) = (self.better_ahead(), self.mistakes_of(self.you));
        match &mut self.practice {
            None => {}
            Some(practice) if practice.is_asking() => practice.attempt = answer.map(Attempt::GivenUp),
            Some(practice) if practice.step.is_none() => self.practise(self.you),
            Some(practice) => {
                practice.go_on(&mistakes);
                self.go_to_exercise();
            }
        }
    }

    fn go_to_exercise(&mut self) {
        if let Some(step) = self.practice.as_ref().and_then(|practice| practice.step) {
            self.go_to(self.study.tree.at_step(step));
        }
    }

    pub(super) fn judge_attempt(&mut self) {
        let verdict = self.step().and_then(|step| *self.verdicts.get(step)?);
        if let Some(((verdict, played), practice)) = verdict.zip(self.played()).zip(self.practice.as_mut()) {
            practice.judge(self.appraisal.as_ref(), &verdict, played);
        }
    }

    fn firm_appraisal(&self) -> Option<&Appraisal> {
        self.appraisal.as_ref().filter(|appraisal| appraisal.is_firm)
    }

    /// The move before or after ours at the latest fork on the way here.
    fn neighbour(&self, by: isize) -> Option<NodeId> {
        let tree = &self.study.tree;
        let fork = |node: NodeId| Some((node, tree.children(tree.parent(node)?))).filter(|(_, all)| all.len() > 1);
        let (node, siblings) = tree.ancestry(self.at).find_map(fork)?;
        let place = siblings.iter().position(|&sibling| sibling == node)?;
        siblings.get(place.checked_add_signed(by)?).copied()
    }
}
