//! Games of the engine against itself, as positions with the margin that each led to.

use std::sync::Mutex;
use std::thread;

use netdot::engine::othello::discs::Discs;
use netdot::engine::othello::weights::Weights;
use netdot::engine::othello::{Engine, Plan};
use netdot::engine::{Budget, Threads};
use netdot::game::Player;
use netdot::game::othello::Board;

/// The games that one engine plays in a row.
pub const BATCH: u32 = 1000;
/// The empty squares from which play is perfect. More would cost much, and teach hardly better.
const SOLVE_FROM: u32 = 11;
/// The share of moves made at random, since a search meets bad positions as well as good ones.
const EXPLORATION: f32 = 0.05;
const LONGEST_RANDOM_OPENING: usize = 12;
/// A game that is further from even after its opening teaches little, and ends there.
const LARGEST_HEAD_START: f32 = 12.0;

#[derive(Clone, Copy)]
pub struct Sample {
    pub discs: Discs,
    pub margin: f32,
}

struct Step {
    sample: Sample,
    /// 1 for Black, -1 for White.
    side: f32,
    /// Whether the game went on with the move that the search chose, and can correct its estimate.
    followed: bool,
}

#[derive(Clone, Copy)]
pub struct Play {
    pub depth: u32,
    /// The share of each label that comes from the rest of the game instead of the position's own search.
    pub hindsight: f32,
}

impl Play {
    /// Each batch has its own seed and place, so the number of threads does not change the result.
    pub fn batches(self, weights: Weights, count: usize, rng: &mut fastrand::Rng) -> Vec<Sample> {
        let mut batches = vec![Vec::new(); count];
        let waiting = Mutex::new(batches.iter_mut().map(|samples| (samples, rng.fork())));
        let next = || waiting.lock().expect("no thread panics").next();
        thread::scope(|scope| {
            for _ in 0..Threads::all().count() {
                scope.spawn(|| {
                    while let Some((samples, mut rng)) = next() {
                        *samples = self.games(weights, BATCH, &mut rng);
                    }
                });
            }
        });
        batches.concat()
    }

    pub fn games(self, weights: Weights, count: u32, rng: &mut fastrand::Rng) -> Vec<Sample> {
        let mut engine = Engine::new(weights, 1 << 19, rng.u64(..));
        let play = |number: u32| {
            // Whoever is first to play perfectly gains by it, so the sides take turns at that.
            let plan = Plan { depth: self.depth, solve_from: SOLVE_FROM + number % 2, ..Plan::SOLVE };
            game(&mut engine, plan, self.hindsight, rng)
        };
        (0..count).flat_map(play).collect()
    }
}

fn game(engine: &mut Engine, plan: Plan, hindsight: f32, rng: &mut fastrand::Rng) -> Vec<Sample> {
    let (mut board, mut steps) = (Board::START, Vec::new());
    let opening = rng.usize(2..=LONGEST_RANDOM_OPENING);
    while let Some(discs) = Discs::of(&board) {
        let finding = engine.think(&board, plan, &mut Budget::new(&|| false)).expect("the game goes on");
        if steps.len() == opening && finding.margin.abs() > LARGEST_HEAD_START {
            break;
        }
        let explore = steps.len() < opening || rng.f32() < EXPLORATION;
        let legal: Vec<_> = board.legal_squares().collect();
        let square = if explore { legal[rng.usize(..legal.len())] } else { finding.best };
        let side = if board.turn() == Some(Player::One) { 1.0 } else { -1.0 };
        let sample = Sample { discs, margin: finding.margin };
        steps.push(Step { sample, side, followed: square == finding.best && !finding.exact });
        board.place(square).expect("the move is legal");
    }

    let mut later_for_black = None;
    for Step { sample, side, followed } in steps.iter_mut().rev() {
        if let Some(later) = later_for_black.filter(|_| *followed) {
            sample.margin += hindsight * (later * *side - sample.margin);
        }
        later_for_black = Some(sample.margin * *side);
    }
    steps.into_iter().map(|step| step.sample).collect()
}
