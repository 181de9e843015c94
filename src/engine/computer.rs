//! The computer as a player: what each level does.

use super::budget::Budget;
use super::dots::{self, Foresight, casual};
use super::level::Level;
use super::othello::weights::{DISC, Weights};
use super::othello::{self, Plan, wipe_out};
use super::team::Threads;
use crate::game::dots::Line;
use crate::game::othello::Square;
use crate::game::{self, Move, Position};

const OPENING_DISCS: u16 = 12;

/// Plays one seat, at one level. An engine and its tables are made when it is first needed.
pub struct Computer {
    level: Level,
    threads: Threads,
    rng: fastrand::Rng,
    dots: Option<dots::Engine>,
    othello: Option<othello::Engine>,
}

/// How a level plays Dots: the share of its moves that show each habit, and how hard it plans.
struct Habits {
    /// Avoids third sides.
    careful: f32,
    /// Gives away the shortest chain first.
    counting: f32,
    /// Searches, and so may decline or sacrifice boxes.
    planning: f32,
    foresight: Foresight,
    nodes: u64,
}

impl Habits {
    fn of(level: Level) -> Habits {
        let (careful, counting, planning, foresight, nodes) = match level.number() {
            1 => (0.17, 0.0, 0.0, Foresight::OnceNoLineIsSafe, 0),
            2 => (0.58, 0.33, 0.0, Foresight::OnceNoLineIsSafe, 0),
            3 => (0.89, 0.8, 0.4, Foresight::OnceNoLineIsSafe, 5_000),
            4 => (1.0, 1.0, 0.8, Foresight::OnceASearchMayEnd, 20_000),
            _ => (1.0, 1.0, 1.0, Foresight::OnceASearchMayEnd, u64::MAX),
        };
        Habits { careful, counting, planning, foresight, nodes }
    }
}

impl Computer {
    pub fn new(level: Level, seed: u64) -> Computer {
        Computer { level, threads: Threads::ONE, rng: fastrand::Rng::with_seed(seed), dots: None, othello: None }
    }

    /// Lets the top level use `threads`. The others keep to one, so that a seed repeats their games.
    pub fn with_threads(self, threads: Threads) -> Computer {
        Computer { threads: if self.level == Level::TOP { threads } else { Threads::ONE }, ..self }
    }

    /// The best move found by the time `halt` answers true; `None` once the game is over. Below the top level, the
    /// search ends by itself within milliseconds, so that a seed repeats a game.
    pub fn choose(&mut self, position: &Position, halt: &dyn Fn() -> bool) -> Option<Move> {
        let budget = &mut Budget::new(halt);
        match position {
            Position::Dots(board) => self.choose_line(board, budget).map(Move::Line),
            Position::Othello(board) => self.choose_square(board, budget).map(Move::Square),
        }
    }

    fn choose_line(&mut self, board: &game::dots::Board, budget: &mut Budget) -> Option<Line> {
        let Habits { careful, counting, planning, foresight, nodes } = Habits::of(self.level);
        // One throw decides all three, since each habit rests on the one before.
        match self.rng.f32() {
            throw if throw >= careful => return casual::careless(board, &mut self.rng),
            throw if throw >= counting => return casual::careful(board, &mut self.rng),
            throw if throw >= planning => return casual::counter(board, &mut self.rng),
            _ => {}
        }
        // Playouts on a larger board take more nodes each.
        let nodes = nodes.saturating_mul(board.size().cell_count().div_ceil(32) as u64);
        let create = || dots::Engine::new(table_bytes(self.level) / 2, self.rng.u64(..)).with_threads(self.threads);
        let engine = self.dots.get_or_insert_with(create);
        budget.within(nodes, |budget| engine.choose(board, foresight, budget))
    }

    fn choose_square(&mut self, board: &game::othello::Board, budget: &mut Budget) -> Option<Square> {
        if board.legal_set().count_ones() < 2 {
            return board.legal_squares().next();
        }
        let plan = match self.level.number() {
            1 => Plan { depth: 1, solve_from: 0, whim: 200 * DISC, ..Plan::SOLVE },
            2 => Plan { depth: 1, solve_from: 4, whim: 28 * DISC, ..Plan::SOLVE },
            3 => Plan { depth: 2, solve_from: 8, whim: 13 * DISC, ..Plan::SOLVE },
            4 => Plan { depth: 4, solve_from: 12, whim: 5 * DISC, ..Plan::SOLVE },
            // Variety in the opening is enough to make every game different.
            _ if board.score().iter().sum::<u16>() < OPENING_DISCS => Plan { whim: DISC / 2, ..Plan::SOLVE },
            _ => Plan::SOLVE,
        };
        let create = || {
            othello::Engine::new(Weights::fitted(), table_bytes(self.level), self.rng.u64(..))
                .with_threads(self.threads)
        };
        let engine = self.othello.get_or_insert_with(create);
        // Few discs are good until they are all gone, which a shallow search sees too late.
        let allowed = match self.level.number() {
            2..=4 => wipe_out::safest_moves(board),
            _ => board.legal_set(),
        };
        Some(engine.think_among(board, allowed, plan, budget, &|_| ())?.best)
    }
}

fn table_bytes(level: Level) -> usize {
    if level == Level::TOP { 16 << 20 } else { 256 << 10 }
}
