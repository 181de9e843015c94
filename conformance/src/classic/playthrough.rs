//! Plays one script against one program.

use std::thread;
use std::time::{Duration, Instant};

use super::board::{Board, Edge, Role};
use super::case::Action;
use super::geometry::Point;
use super::habits::Habits;
use super::operator::{FailedStart, Keyboard, Operator, Start, crash};
use super::picture::picture;
use super::script::Script;
use super::target::Target;
use super::umpire::Umpire;
use super::wire::{Delivery, Wire};
use crate::outcome::{Finding, Mismatch, Outcome, Stop};
use crate::patience::Patience;
use crate::process::Process;
use crate::spec::Level;
use crate::transcript::Transcript;

/// The 50 ms of C3.7, less a margin for coarse timers.
const LEAST_SPACING: Duration = Duration::from_millis(40);

pub struct Playthrough<'a> {
    pub operator: Box<dyn Operator>,
    pub umpire: Umpire<'a>,
    pub board: Board,
    role: Role,
    habits: Habits,
    patience: Patience,
    /// The peer has sent something that the program may not have handled yet.
    unsettled: bool,
    /// The peer does not move before this.
    answer_at: Instant,
}

/// Starts the program, plays the script, and stops the program.
pub fn play(target: Target, script: &Script, delivery: Delivery, habits: Habits) -> Outcome {
    let (case, transcript) = (script.case, Transcript::default());
    let at_stake = case.heading.clauses[0];
    let finding = |mismatch: Mismatch, step, board: &Board, crash, stderr| {
        Outcome::Broke(Box::new(Finding {
            clause: mismatch.clause.unwrap_or(at_stake),
            step,
            expected: mismatch.expected,
            actual: mismatch.actual,
            crash,
            transcript: transcript.take(),
            board: format!("{}\nas it should be; the program is Player {}", picture(board, None), script.role.number()),
            stderr,
            shrunk: None,
        }))
    };

    let mut game =
        match Playthrough::start(target, script.role, case.player_name.as_deref(), delivery, habits, &transcript) {
            Ok(game) => game,
            Err(failed) => {
                let board = Board::new(target.geometry.size);
                return match failed.stop {
                    Stop::Kit(reason) => Outcome::Error(reason),
                    Stop::Mismatch(mismatch) => finding(mismatch, None, &board, failed.crash, failed.stderr),
                };
            }
        };
    let stopped = script.actions.iter().find_map(|(line, action)| Some((line, game.perform(action).err()?)));
    let crash = game.crash();
    let (step, mut mismatch) = match stopped {
        None if crash.is_none() => return Outcome::Pass,
        None => {
            let mismatch = Mismatch { clause: None, expected: "an orderly end".into(), actual: "a crash".into() };
            ("the end of the case".into(), mismatch)
        }
        Some((_, Stop::Kit(reason))) => return Outcome::Error(reason),
        Some((line, Stop::Mismatch(mismatch))) => (format!("{}:{}: {}", case.file, line.number, line.text), mismatch),
    };
    // Whatever follows from ignoring a SHOULD is no worse than ignoring it.
    if at_stake.level == Level::Should {
        mismatch.clause = None;
    }
    let stderr = game.operator.process().map(Process::last_words).unwrap_or_default();
    finding(mismatch, Some(step), &game.board, crash, stderr)
}

impl<'a> Playthrough<'a> {
    pub fn start(
        target: Target<'a>,
        role: Role,
        name: Option<&str>,
        delivery: Delivery,
        habits: Habits,
        transcript: &Transcript,
    ) -> Result<Self, FailedStart> {
        let Target { geometry, patience, dialect, .. } = target;
        let (operator, stream) = target.launch(&Start { role, name, geometry, patience, transcript })?;
        let wire = Wire::new(stream, dialect, role, delivery, patience, transcript.clone())?;
        let umpire = Umpire::new(wire, geometry, patience, operator.given_name());
        let board = Board::new(geometry.size);
        Ok(Self { operator, umpire, board, role, habits, patience, unsettled: false, answer_at: Instant::now() })
    }

    pub fn quiet(&self) -> Duration {
        self.patience.millis(self.operator.pace().quiet)
    }

    /// How the program died, if it has and that was not orderly.
    fn crash(&mut self) -> Option<String> {
        // A dying program's socket and pipes close a moment before its status is known.
        let dying = self.umpire.wire.is_closed() || self.operator.is_mute();
        let grace = if dying { self.patience.millis(2000) } else { Duration::ZERO };
        let status = self.operator.process()?.exit_status(Instant::now() + grace)?;
        crash(status, self.operator.has_left() || self.umpire.wire.has_hung_up())
    }

    pub fn perform(&mut self, action: &Action) -> Result<(), Stop> {
        match action {
            Action::PeerGreets(name) => {
                self.umpire.greet(name);
                self.unsettled = true;
                // A greeting of `N name` has to be answered before any move.
                if self.umpire.wire.delivery != Delivery::Joined {
                    self.umpire.wire.name()?;
                }
            }
            Action::PeerClicks(point, edge) => self.peer_clicks(*point, *edge)?,
            Action::PeerSends(line) => self.umpire.wire.send(line, ""),
            Action::PeerWrites(bytes) => self.umpire.wire.send_unfinished(bytes),
            Action::PeerHangsUp => self.umpire.wire.hang_up(),
            Action::PeerResets => self.umpire.wire.reset()?,
            Action::PlayerPlays(edge) => {
                self.settle()?;
                self.operator.click(*edge, &self.board)?;
                self.expect_moves(&[*edge])?;
            }
            Action::PlayerTries(edge) => self.player_tries(*edge)?,
            Action::PlayerHurries(edges) => self.player_hurries(edges)?,
            Action::PlayerTypes(command, edge) => {
                self.settle()?;
                self.keyboard().type_line(command);
                self.expect_moves(edge.as_slice())?;
            }
            Action::PlayerQuits => {
                self.settle()?;
                self.operator.quit()?;
            }
            Action::PlayerEndsInput => {
                self.settle()?;
                self.keyboard().end_input();
            }
            Action::Sent(sent) => self.umpire.expect(sent, self.quiet())?,
            Action::Shown(shown) => {
                self.umpire.wire.flush();
                let showing = self.operator.showing().expect("cases that need more than the wire are skipped");
                showing.expect(shown, &self.board)?;
            }
        }
        Ok(())
    }

    fn keyboard(&mut self) -> &mut dyn Keyboard {
        self.operator.keyboard().expect("cases that need a console are skipped without one")
    }

    /// Lets the program catch up with the peer. Only what it shows tells when it has.
    fn settle(&mut self) -> Result<(), Stop> {
        self.umpire.wire.flush();
        if !std::mem::take(&mut self.unsettled) {
            return Ok(());
        }
        self.umpire.wire.name()?;
        match self.operator.showing() {
            Some(showing) => showing.await_board(&self.board)?,
            None => thread::sleep(self.patience.millis(100)),
        }
        Ok(())
    }

    fn peer_clicks(&mut self, point: Point, edge: Edge) -> Result<(), Stop> {
        let legal = self.board.click(self.role.other(), edge);
        let early = !legal && !self.board.is_drawn(edge);
        let remark = match (legal, early) {
            (true, _) => "",
            (_, true) => ", out of turn",
            _ => ", already drawn",
        };
        thread::sleep(self.answer_at.saturating_duration_since(Instant::now()));
        self.umpire.click(point, &format!("  ({edge}{remark})"));
        self.unsettled = true;
        if early {
            // The verdict on a right program is the same whether or not the click has landed by then.
            self.umpire.wire.flush();
            thread::sleep(self.patience.millis(100));
        } else if self.umpire.wire.delivery != Delivery::Joined {
            self.settle()?;
        }
        Ok(())
    }

    /// Checks that the moves which the player has just made are shown and sent.
    fn expect_moves(&mut self, edges: &[Edge]) -> Result<(), Stop> {
        let before = self.board.clone();
        for &edge in edges {
            self.board.click(self.role, edge);
        }
        let pace = self.operator.pace();
        if pace.click_again.is_none() {
            self.await_moves(edges)?;
        }
        for &edge in edges {
            let deadline = self.patience.deadline();
            let next_click = || match pace.click_again {
                Some(millis) => deadline.min(Instant::now() + self.patience.millis(millis)),
                None => deadline,
            };
            // A window may have refused the click only because it was still behind the peer.
            while !self.umpire.receive_move(edge, next_click())? {
                if Instant::now() >= deadline {
                    return Err(self.umpire.missing_move(edge));
                }
                self.umpire.excuse(edge);
                self.operator.click(edge, &before)?;
            }
        }
        if pace.click_again.is_some() {
            self.await_moves(edges)?;
        }
        self.answer_at = Instant::now() + self.patience.millis(pace.before_answer);
        Ok(())
    }

    fn await_moves(&mut self, edges: &[Edge]) -> Result<(), Stop> {
        self.operator.showing().filter(|_| !edges.is_empty()).map_or(Ok(()), |showing| showing.await_board(&self.board))
    }

    fn player_tries(&mut self, edge: Edge) -> Result<(), Stop> {
        self.settle()?;
        self.operator.click(edge, &self.board)?;
        let own_turn = self.board.standing().turn == Some(self.role);
        let why = if own_turn { "it is already drawn" } else { "it is not the player's turn" };
        if let Some(showing) = self.operator.showing() {
            self.umpire.excuse(edge);
            return showing.await_refusal(&format!("{edge} to be refused, as {why}"), &self.board);
        }
        if if own_turn { self.habits.sends_drawn_lines } else { self.habits.sends_out_of_turn } {
            self.umpire.excuse(edge);
        }
        self.umpire.hear_no_move(self.quiet(), &format!("no click on {edge}, as {why}"))
    }

    /// Times from before the first command to after the last click, which load can only lengthen.
    fn player_hurries(&mut self, edges: &[Edge]) -> Result<(), Stop> {
        self.settle()?;
        let start = Instant::now();
        for (index, &edge) in edges.iter().enumerate() {
            // A click first checks the states so far against the board, which does not have these moves yet.
            match self.operator.keyboard().filter(|_| index > 0) {
                Some(keyboard) => keyboard.type_line(&format!("move {edge}")),
                None => self.operator.click(edge, &self.board)?,
            }
        }
        self.expect_moves(edges)?;
        let (time, count) = (start.elapsed(), edges.len());
        if time < LEAST_SPACING * (count as u32 - 1) {
            return Err(Stop::mismatch("50 ms between moves", format!("{count} moves within {time:.0?}")));
        }
        Ok(())
    }
}
