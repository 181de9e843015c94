//! Dots: lines are grouped by what they come to, and each group is solved if it can be.
//!
//! A game turns on who gets control, which no quick estimate tells. So an estimate only counts the boxes that a line
//! takes or gives away at once.

use std::collections::HashSet;

use super::{Appraisal, Choice, LINE_LENGTH, TABLE_BYTES};
use crate::engine::budget::{Budget, Halted};
use crate::engine::dots::{Engine, Shape, Structure, may_be_solved, structures};
use crate::engine::effects::with_boxes_taken;
use crate::engine::team::Threads;
use crate::game::dots::{Board, Cell, Line};
use crate::game::{Move, Player};

/// For one group in each round. The last is some ten seconds' work.
const ROUNDS: [u64; 4] = [100_000, 2_000_000, 20_000_000, 200_000_000];
const FIRM_ROUND: usize = 1;

/// Who, with best play, is the first to be offered a long chain or a loop, and so can keep the other on the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    HeldBy(Player),
    /// No long chain or loop comes up.
    Moot,
}

pub struct Analyst(Engine);

impl Analyst {
    pub fn new(threads: Threads) -> Analyst {
        Analyst(Engine::new(TABLE_BYTES, 0).with_threads(threads))
    }

    pub fn analyse(
        &mut self,
        board: &Board,
        asked: Option<Move>,
        budget: &mut Budget,
        report: &mut dyn FnMut(&Appraisal),
    ) -> Result<(), Halted> {
        let mover = board.turn().expect("the game is not over");
        let estimate = |lines: Vec<Line>| {
            let margin = with_boxes_taken(after(board, lines[0])).lead(mover) as f32;
            Choice { moves: lines.into_iter().map(Move::Line).collect(), margin, is_exact: false }
        };
        let choices = groups(board).into_iter().map(estimate).collect();
        let mut appraisal = Appraisal { choices, ..Appraisal::default() }.sorted();
        report(&with_safe_lines_as_one(appraisal.clone(), board));

        for (round, nodes) in ROUNDS.into_iter().enumerate() {
            // An exact value beside estimates of another kind would mislead, so a round counts only if it solves all.
            let Some(solved) = self.solve_all(board, &appraisal.choices, nodes, budget)? else {
                appraisal.is_firm = round >= FIRM_ROUND;
                report(&with_safe_lines_as_one(appraisal.clone(), board));
                continue;
            };
            appraisal = Appraisal { choices: solved, is_firm: true, ..appraisal }.sorted();
            report(&appraisal);
            let best_play = self.play_out(board, line(appraisal.choices[0].moves[0]), usize::MAX, budget)?;
            appraisal.control = Some(control(board, &best_play));
            appraisal.best_line = best_play.into_iter().take(LINE_LENGTH).map(Move::Line).collect();
            if let Some(mv) = asked {
                appraisal.asked_line =
                    self.play_out(board, line(mv), LINE_LENGTH, budget)?.into_iter().map(Move::Line).collect();
            }
            break;
        }
        report(&with_safe_lines_as_one(Appraisal { is_firm: true, is_final: true, ..appraisal }, board));
        Ok(())
    }

    /// `None` as soon as one group takes more than `nodes`. The tables keep the work for the next round.
    fn solve_all(
        &mut self,
        board: &Board,
        choices: &[Choice],
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Choice>>, Halted> {
        let (mover, mut solved) = (board.turn(), Vec::new());
        for choice in choices {
            let next = after(board, line(choice.moves[0]));
            let rest = match next.turn() {
                None => Some(0.0),
                Some(_) if !may_be_solved(&next) => None,
                Some(_) => budget.within(nodes, |budget| self.0.solve(&next, budget, &|_| ())).map(|it| it.margin),
            };
            budget.poll()?;
            let Some((rest, mover)) = rest.zip(mover) else { return Ok(None) };
            let margin = next.lead(mover) as f32 + if next.turn() == Some(mover) { rest } else { -rest };
            solved.push(Choice { moves: choice.moves.clone(), margin, is_exact: true });
        }
        Ok(Some(solved))
    }

    fn play_out(&mut self, board: &Board, first: Line, most: usize, budget: &mut Budget) -> Result<Vec<Line>, Halted> {
        let (mut board, mut lines, mut next) = (board.clone(), Vec::new(), Some(first));
        while let Some(line) = next.filter(|_| lines.len() < most) {
            board = after(&board, line);
            lines.push(line);
            next = self.0.solve(&board, budget, &|_| ()).map(|finding| finding.best);
            budget.poll()?;
        }
        Ok(lines)
    }
}

/// The open lines, with those that have the same value in any position together.
///
/// Cutting a chain or a loop anywhere gives the same choice of taking it or handing it back. Only a chain of two
/// differs: its middle line leaves nothing to hand back. In a chain that is already open, every line counts by itself.
pub(super) fn groups(board: &Board) -> Vec<Vec<Line>> {
    let (mut seen, mut groups) = (HashSet::new(), Vec::new());
    for first in board.open_lines() {
        if !seen.insert(first) {
            continue;
        }
        let (mut run, mut next) = (vec![first], 0);
        while let Some(&line) = run.get(next) {
            let links = board.size().cells_beside(line).filter(|&cell| board.sides_drawn(cell) == 2);
            run.extend(links.flat_map(Cell::sides).filter(|&side| board.drawn_by(side).is_none() && seen.insert(side)));
            next += 1;
        }
        let count_beside = |line: Line, sides: usize| {
            board.size().cells_beside(line).filter(|&cell| board.sides_drawn(cell) == sides).count()
        };
        if run.iter().any(|&line| count_beside(line, 3) > 0) {
            groups.extend(run.into_iter().map(|line| vec![line]));
        } else if run.len() == 3 {
            let (middle, ends) = run.into_iter().partition(|&line| count_beside(line, 2) == 2);
            groups.extend([middle, ends]);
        } else {
            // The middle of a chain is where its value is easiest to place.
            run.sort_by_key(|&line| std::cmp::Reverse(count_beside(line, 2)));
            groups.push(run);
        }
    }
    groups
}

/// Until they are solved, nothing tells the lines that give nothing away apart.
fn with_safe_lines_as_one(mut appraisal: Appraisal, board: &Board) -> Appraisal {
    let is_safe = |choice: &mut Choice| {
        let is_link = |cell: Cell| board.sides_drawn(cell) >= 2;
        !choice.is_exact && !board.size().cells_beside(line(choice.moves[0])).any(is_link)
    };
    let safe: Vec<Choice> = appraisal.choices.extract_if(.., is_safe).collect();
    if let Some(first) = safe.first() {
        let moves = safe.iter().flat_map(|choice| &choice.moves).copied().collect();
        appraisal.choices.insert(0, Choice { moves, ..first.clone() });
    }
    appraisal.sorted()
}

fn control(board: &Board, best_play: &[Line]) -> Control {
    let mut board = board.clone();
    for &line in best_play {
        let Some(mover) = board.turn() else { break };
        for Structure { shape, cells } in structures(&board) {
            let open_ends = cells.iter().filter(|&&cell| board.sides_drawn(cell) == 3).count();
            // Whoever can still decline two boxes at each open end keeps control.
            if open_ends > 0 && cells.len() >= 2 * open_ends {
                return Control::HeldBy(mover);
            }
            let is_long = open_ends == 0 && (shape == Shape::Loop || cells.len() >= 3);
            if is_long && cells.iter().any(|cell| cell.sides().contains(&line)) {
                return Control::HeldBy(mover.other());
            }
        }
        board = after(&board, line);
    }
    Control::Moot
}

fn after(board: &Board, line: Line) -> Board {
    let mut next = board.clone();
    next.draw(line).expect("the line is open");
    next
}

fn line(mv: Move) -> Line {
    let Move::Line(line) = mv else { unreachable!("a position of Dots has the moves of Dots") };
    line
}
