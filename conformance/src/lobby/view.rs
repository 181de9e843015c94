//! The table as one client has been told of it. Each report must fit the rules and those before it.

use std::mem::take;

use super::position::Position;
use crate::native::Player;
use crate::native::report::{Ending, Game, Phase, Report, Status, Terms};
use crate::outcome::Stop;

pub struct View {
    pub id: u64,
    pub terms: Terms,
    pub seat: Option<Player>,
    pub moves: Vec<String>,
    pub position: Position,
    /// The latest, which is missing until the snapshot ends.
    pub status: Option<Status>,
    /// Whether a board came before that status.
    pub had_board: bool,
    rows: Vec<String>,
    cells: Option<String>,
    /// The board has changed since the latest status.
    changed: bool,
    pass_due: Option<Player>,
}

impl View {
    pub fn new(id: u64, terms: Terms) -> Self {
        Self {
            id,
            terms,
            seat: None,
            moves: Vec::new(),
            position: Position::start(terms.game),
            status: None,
            had_board: false,
            rows: Vec::new(),
            cells: None,
            changed: false,
            pass_due: None,
        }
    }

    pub fn is_to_move(&self) -> bool {
        self.status.zip(self.seat).is_some_and(|(status, seat)| status.phase == Phase::Turn(seat))
    }

    pub fn is_over(&self) -> bool {
        self.status.is_some_and(|status| matches!(status.phase, Phase::Over { .. }))
    }

    pub fn note(&mut self, report: &Report, line: &str) -> Result<(), Stop> {
        let wrong = |clause, expected: &str| Err(Stop::mismatch(expected, line).under(clause));
        match *report {
            Report::Seat { player, .. } => self.seat = Some(player),
            Report::Moves(moves) => {
                if let Some(illegal) = moves.split(' ').find(|notation| self.play(notation).is_none()) {
                    return wrong("N3.4", &format!("the moves so far, which cannot go on with {illegal}"));
                }
            }
            Report::Moved { player, notation } => {
                if self.play(notation) != Some(player) {
                    return wrong("N5.1", "a legal move by the player to move, confirmed once");
                }
                let goes_on = self.terms.game == Game::Othello && self.position.turn() == Some(player);
                (self.changed, self.pass_due) = (true, goes_on.then_some(player.other()));
            }
            Report::Passed(player) if self.pass_due.take() != Some(player) => return wrong("N5.5", "no such pass"),
            Report::Undone { kept } if kept >= self.moves.len() => return wrong("N7.1", "fewer moves than before"),
            Report::Undone { kept } => {
                (self.changed, self.position) = (true, Position::start(self.terms.game));
                take(&mut self.moves).iter().take(kept).for_each(|notation| _ = self.play(notation));
            }
            Report::Board(row) => self.rows.push(row.trim_end().into()),
            Report::Position(cells) => self.cells = Some(cells.into()),
            Report::Status(status) => {
                if let Some((clause, expected)) = self.fault_in(status) {
                    return wrong(clause, &expected);
                }
                (self.status, self.changed) = (Some(status), false);
                self.check_cells()?;
                self.check_board()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, notation: &str) -> Option<Player> {
        self.position.play(notation).inspect(|_| self.moves.push(notation.into()))
    }

    /// The clause that `status` breaks, and what was due.
    fn fault_in(&self, status: Status) -> Option<(&'static str, String)> {
        let (by_rules, [one, two]) = (self.position.phase(), self.position.score());
        let phase_fits = match status.phase {
            Phase::Waiting => self.moves.is_empty(),
            Phase::Over { ending, .. } if ending != Ending::Finished => self.position.turn().is_some(),
            phase => phase == by_rules,
        };
        let event =
            self.status.map(|last| last.event.saturating_add((self.changed || last.phase != status.phase).into()));
        let standing = status.clocks.filter(|_| !matches!(status.phase, Phase::Turn(_)));
        if let Some(player) = self.pass_due {
            Some(("N5.5", format!("passed {player}")))
        } else if !phase_fits || status.score != [one, two] {
            Some(("N5.2", format!("{by_rules} score {one} {two}, by the rules")))
        } else if let Some(event) = event.filter(|&event| event != status.event) {
            Some(("N5.3", format!("event {event}")))
        } else if status.clocks.is_some() != self.terms.clock.is_some() {
            Some(("N8.1", "clocks in a game that has them, and in no other".into()))
        } else {
            standing.filter(|clocks| !clocks.stopped).map(|_| ("N8.1", "stopped clocks".into()))
        }
    }

    fn check_cells(&mut self) -> Result<(), Stop> {
        let Some(cells) = self.cells.take() else { return Ok(()) };
        let due = self.position.cells(self.is_to_move());
        if format!("{cells} ").starts_with(&format!("{due} ")) {
            return Ok(());
        }
        Err(Stop::mismatch(format!("position {due}"), format!("position {cells}")).under("N16.7"))
    }

    fn check_board(&mut self) -> Result<(), Stop> {
        let rows = take(&mut self.rows);
        self.had_board = !rows.is_empty();
        if rows.is_empty() {
            return Ok(());
        }
        let due = self.position.rows(self.is_to_move());
        let show = |row: Option<&String>| row.map_or("the end of the board".into(), |row| format!("board {row}"));
        match (0..=due.len()).map(|index| (due.get(index), rows.get(index))).find(|(due, row)| due != row) {
            Some((due, row)) => Err(Stop::mismatch(show(due), show(row)).under("N5.12")),
            None => Ok(()),
        }
    }
}
