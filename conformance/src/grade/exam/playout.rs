//! Plays a plan between two copies, and holds both screens against the rules after every move.

use super::both_boards::{BothBoards, DEPTHS};
use super::boxes::{self, Marks, Owners};
use super::diagnosis::diagnose;
use super::incident::{Halt, Incident, box_name};
use super::last_move;
use super::plan::{GamePlan, Hazard};
use super::result::Finale;
use super::room::PROMPT_MILLIS;
use super::score;
use super::screen::{at_rest, wrong_box};
use super::wording::numbers;
use crate::classic::board::{Edge, Role};
use crate::grade::desk::Trouble;
use crate::grade::desk::watch::{eventually, pause};
use crate::grade::learn::{Click, Overheard};
use crate::grade::sheet::{Evidence, Sheet};
use crate::grade::vision::Spot;

/// Before a click that drew nothing is made again.
const RETRY_MILLIS: u64 = 800;
/// For how many moves what goes wrong is blamed on a wrong click.
const BLAMED_MOVES: usize = 2;

#[derive(Default)]
pub struct Played {
    /// On each screen, if they showed the owners.
    pub marks: [Option<Marks>; 2],
    /// None for a plan that is no whole game.
    pub finale: Option<Finale>,
}

pub struct Playout<'a> {
    both: BothBoards<'a>,
    sheet: &'a mut Sheet,
    heard: &'a mut [Overheard; 2],
    /// The index of the move that is due.
    index: usize,
    latest_hazard: Option<(usize, Hazard, Role)>,
    early: Vec<Edge>,
    /// The first time that a screen with no 0 on it lacked the scores. They may be painted, or only late.
    missing_scores: Option<(String, Evidence)>,
}

impl<'a> Playout<'a> {
    pub fn new(both: BothBoards<'a>, sheet: &'a mut Sheet, heard: &'a mut [Overheard; 2]) -> Self {
        Self { both, sheet, heard, index: 0, latest_hazard: None, early: Vec::new(), missing_scores: None }
    }

    /// Faults that do not stop the game go straight to the sheet.
    pub fn play(mut self, plan: &GamePlan) -> Result<Result<Played, Incident>, Trouble> {
        let (clause, sentence, place) = match self.follow(plan) {
            Ok(played) => return Ok(Ok(played)),
            Err(Halt::Incident(incident)) => (incident.clause, incident.sentence, incident.place),
            Err(Halt::Trouble(Trouble::Frozen(role))) => {
                ("A1.3", format!("The {role}'s window freezes at move {}.", self.index + 1), None)
            }
            Err(Halt::Trouble(Trouble::Exited(role))) => {
                let place = Spot::Line(plan.moves[self.index]);
                ("A4.1", format!("The {role}'s program ends at move {}.", self.index + 1), Some(place))
            }
            Err(Halt::Trouble(trouble)) => return Err(trouble),
        };
        let (clause, sentence, cause) = match self.suspect() {
            _ if clause == "A5.2" => (clause, sentence, Some(Hazard::OutOfTurn)),
            Some((kind @ Hazard::OutOfTurn, role)) => {
                ("A5.2", format!("A click out of turn by the {role} upsets the game. {sentence}"), Some(kind))
            }
            Some((kind @ Hazard::OnDrawnLine, role)) => {
                ("A4.2", format!("A click on a drawn line by the {role} upsets the game. {sentence}"), Some(kind))
            }
            Some((Hazard::SameX, _)) => {
                (clause, format!("{sentence} The click had the same x as one just before it."), Some(Hazard::SameX))
            }
            None => (clause, sentence, None),
        };
        Ok(Err(Incident { clause, sentence, place, at: self.index, cause }))
    }

    fn suspect(&self) -> Option<(Hazard, Role)> {
        self.latest_hazard.filter(|(index, ..)| self.index < index + BLAMED_MOVES).map(|(_, kind, role)| (kind, role))
    }

    fn follow(&mut self, plan: &GamePlan) -> Result<Played, Halt> {
        let is_whole = plan.moves.len() == self.both.board.size.edges().count();
        let (last, before_last) = plan.moves.split_last().expect("a plan has moves");
        for (index, &edge) in (if is_whole { before_last } else { &plan.moves }).iter().enumerate() {
            self.index = index;
            for &(_, kind, edge) in plan.wrong_clicks.iter().filter(|(before, ..)| *before == index) {
                self.click_wrongly(kind, edge)?;
            }
            self.make_move(edge)?;
            self.check_boxes()?;
            self.check_scores()?;
        }
        let marks = [self.check_owners(Role::Server)?, self.check_owners(Role::Client)?];
        if !is_whole {
            return Ok(Played { marks, finale: None });
        }
        self.index += 1;
        self.settle_scores()?;
        let finale = last_move::play(&mut self.both, *last, self.sheet)?;
        Ok(Played { marks, finale: Some(finale) })
    }

    fn mover(&self) -> Role {
        self.both.board.standing().turn.expect("the game is not over")
    }

    fn click_wrongly(&mut self, kind: Hazard, edge: Edge) -> Result<(), Halt> {
        let role = if kind == Hazard::OutOfTurn { self.mover().other() } else { self.mover() };
        self.latest_hazard = Some((self.index, kind, role));
        self.early.extend((kind == Hazard::OutOfTurn).then_some(edge));
        self.both.click(role, edge)?;
        // It may be on its way to the other copy, which must have it before the next move.
        pause(0)?;
        let differences = self.both.await_lines(PROMPT_MILLIS)?;
        Role::BOTH.into_iter().try_for_each(|role| self.both.sitting.acknowledge(role))?;
        let Some(screen) = Role::BOTH.into_iter().find(|role| differences[role.index()].count() > 0) else {
            return Ok(());
        };
        Err(if differences[screen.index()].extra.contains(&edge) {
            let when =
                if self.index == 0 { "Before the first move".to_owned() } else { format!("After move {}", self.index) };
            let sentence = format!("{when} the {role} clicks out of turn, and the {screen}'s screen draws the line.");
            Halt::on_line("A5.2", sentence, edge)
        } else {
            Halt::on_line("A4.1", format!("The lines on the {screen}'s screen change."), edge)
        })
    }

    fn make_move(&mut self, edge: Edge) -> Result<(), Halt> {
        let (mover, start) = (self.mover(), self.both.sitting.tap.traffic().end());
        let earlier_xs = self.both.latest_xs;
        let click = self.both.click(mover, edge)?;
        self.both.board.play(edge);
        let mut differences = self.both.await_lines(RETRY_MILLIS)?;
        self.overhear(mover, click, start);
        // A copy may show the last move a moment before it takes the turn, and a dialog may have been in the way.
        let depths = if self.index < 2 { DEPTHS[1..].to_vec() } else { vec![self.both.depth] };
        for depth in depths {
            if differences[mover.index()].missing.contains(&edge) {
                self.both.depth = depth;
                self.both.sitting.acknowledge(mover)?;
                self.both.click(mover, edge)?;
                differences = self.both.await_lines(RETRY_MILLIS)?;
            }
        }
        if differences.iter().any(|difference| difference.count() > 0) {
            differences = self.both.await_lines(PROMPT_MILLIS)?;
        }
        if differences.iter().all(|difference| difference.count() == 0) {
            return Ok(());
        }
        if earlier_xs.contains(&Some(click.x)) && self.suspect().is_none() {
            self.latest_hazard = Some((self.index, Hazard::SameX, mover));
        }
        self.both.depth = DEPTHS[0];
        Err(diagnose(&mut self.both, mover, &differences, &self.early)?)
    }

    fn overhear(&mut self, mover: Role, click: Click, start: usize) {
        let traffic = self.both.sitting.tap.traffic();
        let [said, answer] = [mover, mover.other()].map(|role| traffic.said_since(start, role));
        if !said.is_empty() {
            self.heard[mover.index()].moved(click, &said);
            if answer == said {
                self.heard[mover.other().index()].echoed();
            }
        }
    }

    /// A fault that lets the game go on, unless a wrong click may be behind it.
    fn note(
        &mut self,
        clause: &'static str,
        sentence: String,
        place: Option<Spot>,
        evidence: Evidence,
    ) -> Result<(), Halt> {
        if self.suspect().is_some() {
            return Err(Halt::new(clause, sentence, place));
        }
        self.sheet.broke(clause, sentence, evidence);
        Ok(())
    }

    fn check_boxes(&mut self) -> Result<(), Halt> {
        for role in Role::BOTH {
            let (both, mut wrong) = (&mut self.both, None);
            if self.sheet.is_open("A6.1") {
                eventually(PROMPT_MILLIS, || {
                    if wrong.is_some() {
                        both.sitting.acknowledge(role)?;
                    }
                    wrong = wrong_box(
                        &both.empties[role.index()],
                        &both.capture(role)?,
                        &both.board,
                        both.hovered_box(role),
                    );
                    Ok(wrong.is_none())
                })?;
            }
            if let Some(cell) = wrong {
                let state = if both.board.owner(cell.0, cell.1).is_some() {
                    "closed but not marked"
                } else {
                    "marked though it is open"
                };
                let sentence =
                    format!("After move {}, {} is {state} on the {role}'s screen.", self.index + 1, box_name(cell));
                let place = Some(Spot::Box(cell));
                let evidence = both.sitting.evidence(place);
                self.note("A6.1", sentence, place, evidence)?;
            }
        }
        Ok(())
    }

    fn check_owners(&mut self, role: Role) -> Result<Option<Marks>, Trouble> {
        let BothBoards { sitting, empties, board, .. } = &mut self.both;
        let empty = &empties[role.index()];
        let (cell, sentence) = match boxes::owners(empty, &at_rest(sitting.desk(role), &empty.grid)?, board) {
            Owners::Shown(marks) => return Ok(Some(marks)),
            Owners::Unseen => return Ok(None),
            Owners::Alike(cell) => {
                (cell, format!("On the {role}'s screen, the boxes of both players have the same mark."))
            }
            Owners::Wrong(cell, owner) => (
                cell,
                format!(
                    "The {owner} closed {}, but the {role}'s screen marks it as the {}'s.",
                    box_name(cell),
                    owner.other()
                ),
            ),
        };
        self.sheet.broke("A6.2", sentence, sitting.evidence(Some(Spot::Box(cell))));
        Ok(None)
    }

    fn check_scores(&mut self) -> Result<(), Halt> {
        let wanted = self.both.board.standing().score;
        for role in Role::BOTH {
            let is_followed = self.sheet.is_open("A7.1") && self.missing_scores.is_none();
            let desk = self.both.sitting.desk(role);
            let mut is_right = score::is_shown(desk.glance()?, wanted);
            desk.acknowledge()?;
            if is_followed && !is_right {
                is_right = eventually(PROMPT_MILLIS, || {
                    let is_shown = score::is_shown(desk.look()?, wanted);
                    desk.acknowledge().map(|()| is_shown)
                })?;
            }
            if is_followed && !is_right {
                let has_shown_0 = desk.remembered.iter().any(|widget| numbers(&widget.text).contains(&0));
                let (sentence, evidence) =
                    last_move::wrong_score(&mut self.both, role, &format!("move {}", self.index + 1));
                if has_shown_0 {
                    self.note("A7.1", sentence, None, evidence)?;
                } else {
                    self.missing_scores = Some((sentence, evidence));
                }
            }
        }
        Ok(())
    }

    /// Late in the game, when no other number could be taken for a score.
    fn settle_scores(&mut self) -> Result<(), Trouble> {
        let wanted = self.both.board.standing().score;
        for role in Role::BOTH {
            let (viewpoint, widgets) = (self.both.viewpoint(role), self.both.sitting.desk(role).look()?.clone());
            if wanted[0] != wanted[1] && score::is_swapped(&widgets, wanted, viewpoint) {
                let (sentence, evidence) =
                    last_move::wrong_score(&mut self.both, role, &format!("move {}", self.index));
                self.sheet.broke("A7.1", sentence + " Each score stands with the other player's name.", evidence);
            }
        }
        if let Some((sentence, evidence)) = self.missing_scores.take() {
            let shown = self.both.sitting.desks.iter().flat_map(|desk| score::all_numbers(&desk.widgets));
            if shown.into_iter().any(|number| number > 8 && wanted.contains(&number)) {
                self.sheet.broke("A7.1", sentence, evidence);
            } else {
                let sentence = "No text holds the scores. If they are painted, check them by eye.";
                self.sheet.unseen("A7.1", sentence, self.both.sitting.evidence(None));
            }
        }
        Ok(())
    }
}
