//! Plays one script against one program.

use std::thread;
use std::time::{Duration, Instant};

use super::board::{Board, Edge, Role};
use super::case::Action;
use super::geometry::Point;
use super::picture::picture;
use super::probe::Habits;
use super::referee::Referee;
use super::script::Script;
use super::seat::{Console, FailedStart, Seat};
use super::target::Target;
use super::wire::{Delivery, Wire};
use crate::outcome::{Finding, Mismatch, Outcome, Stop};
use crate::patience::Patience;
use crate::spec::Level;
use crate::transcript::Transcript;

/// The 50 ms of C3.7, less a margin for coarse timers.
const LEAST_SPACING: Duration = Duration::from_millis(40);

pub struct Game {
    pub seat: Seat,
    pub referee: Referee,
    pub board: Board,
    role: Role,
    habits: Habits,
    patience: Patience,
    /// The peer has sent something that the program may not have handled yet.
    unsettled: bool,
}

/// Starts the program, plays the script, and stops the program.
pub fn play(target: &Target, script: &Script, delivery: Delivery, habits: Habits) -> Outcome {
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

    let mut game = match Game::start(target, script.role, case.player_name.as_deref(), delivery, habits, &transcript) {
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
    let crash = game.seat.crash(&game.referee.wire, target.patience);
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
    finding(mismatch, Some(step), &game.board, crash, game.seat.last_words())
}

impl Game {
    pub fn start(
        target: &Target,
        role: Role,
        name: Option<&str>,
        delivery: Delivery,
        habits: Habits,
        transcript: &Transcript,
    ) -> Result<Self, FailedStart> {
        let Target { geometry, patience, .. } = *target;
        let (seat, stream) = Seat::take(target, role, name, transcript)?;
        let wire = Wire::new(stream, delivery, patience, transcript.clone())?;
        let referee = Referee::new(wire, geometry, patience, seat.given_name());
        Ok(Self { seat, referee, board: Board::new(geometry.size), role, habits, patience, unsettled: false })
    }

    pub fn perform(&mut self, action: &Action) -> Result<(), Stop> {
        match action {
            Action::PeerGreets(name) => {
                self.referee.greet(name);
                self.unsettled = true;
                // A greeting of `N name` has to be answered before any move.
                if self.referee.wire.delivery != Delivery::Joined {
                    self.referee.wire.name()?;
                }
            }
            Action::PeerClicks(point, edge) => self.peer_clicks(*point, *edge)?,
            Action::PeerSends(line) => self.referee.wire.send(line, ""),
            Action::PeerWrites(bytes) => self.referee.wire.send_unfinished(bytes),
            Action::PeerHangsUp => self.referee.wire.hang_up(),
            Action::PeerResets => self.referee.wire.reset()?,
            Action::PlayerPlays(edge) => {
                self.settle()?;
                self.seat.click(*edge, &self.board)?;
                self.expect_moves(&[*edge])?;
            }
            Action::PlayerTries(edge) => self.player_tries(*edge)?,
            Action::PlayerHurries(edges) => self.player_hurries(edges)?,
            Action::PlayerTypes(command, edge) => {
                self.settle()?;
                self.console().0.type_line(command);
                self.expect_moves(edge.as_slice())?;
            }
            Action::PlayerQuits => {
                self.settle()?;
                self.seat.quit()?;
            }
            Action::PlayerEndsInput => {
                self.settle()?;
                self.console().0.end_input();
            }
            Action::Sent(sent) => self.referee.expect(sent, self.seat.quiet(self.patience))?,
            Action::Shown(shown) => {
                self.referee.wire.flush();
                let (console, board) = self.console();
                console.expect(shown, board)?;
            }
        }
        Ok(())
    }

    fn console(&mut self) -> (&mut Console, &Board) {
        (self.seat.console().expect("cases that need a console are skipped without one"), &self.board)
    }

    /// Lets the program catch up with the peer. Only a console says when it has.
    fn settle(&mut self) -> Result<(), Stop> {
        self.referee.wire.flush();
        if !std::mem::take(&mut self.unsettled) {
            return Ok(());
        }
        self.referee.wire.name()?;
        match self.seat.console() {
            Some(console) => console.await_board(&self.board)?,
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
        self.referee.click(point, &format!("  ({edge}{remark})"));
        self.unsettled = true;
        if early {
            // The verdict on a right program is the same whether or not the click has landed by then.
            self.referee.wire.flush();
            thread::sleep(self.patience.millis(100));
        } else if self.referee.wire.delivery != Delivery::Joined {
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
        if let Some(console) = self.seat.console().filter(|_| !edges.is_empty()) {
            console.await_board(&self.board)?;
        }
        for &edge in edges {
            let deadline = self.patience.deadline();
            // A window may have refused the click only because it was still behind the peer.
            while !self.referee.receive_move(edge, self.seat.next_attempt(deadline, self.patience))? {
                if Instant::now() >= deadline {
                    return Err(self.referee.missing_move(edge));
                }
                self.referee.excuse(edge);
                self.seat.click(edge, &before)?;
            }
        }
        Ok(())
    }

    fn player_tries(&mut self, edge: Edge) -> Result<(), Stop> {
        self.settle()?;
        self.seat.click(edge, &self.board)?;
        let own_turn = self.board.standing().turn == Some(self.role);
        let why = if own_turn { "it is already drawn" } else { "it is not the player's turn" };
        if let Some(console) = self.seat.console() {
            self.referee.excuse(edge);
            return console.await_refusal(&format!("{edge} to be refused, as {why}"), &self.board);
        }
        if if own_turn { self.habits.sends_drawn_lines } else { self.habits.sends_out_of_turn } {
            self.referee.excuse(edge);
        }
        self.referee.hear_no_move(self.seat.quiet(self.patience), &format!("no click on {edge}, as {why}"))
    }

    /// Times from before the first command to after the last click, which load can only lengthen.
    fn player_hurries(&mut self, edges: &[Edge]) -> Result<(), Stop> {
        self.settle()?;
        let start = Instant::now();
        for (index, &edge) in edges.iter().enumerate() {
            // A click first checks the states so far against the board, which does not have these moves yet.
            match self.seat.console().filter(|_| index > 0) {
                Some(console) => console.type_line(&format!("move {edge}")),
                None => self.seat.click(edge, &self.board)?,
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
