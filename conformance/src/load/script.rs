//! Random games, worked out beforehand by the kit's rules so that playing them costs the load little.

use std::rc::Rc;

use fastrand::Rng;

use crate::classic::board::{self as dots, Size};
use crate::native::report::{Ending, Phase};
use crate::native::{Player, othello};

const OF_EACH_GAME: usize = 200;

pub struct Script {
    /// What follows `create`.
    pub terms: String,
    pub opening_score: [u16; 2],
    pub steps: Vec<Step>,
}

/// A move, and the status that must follow it.
pub struct Step {
    pub by: Player,
    pub notation: String,
    pub phase: Phase,
    pub score: [u16; 2],
}

impl Step {
    fn new(by: Player, notation: String, turn: Option<Player>, score: [u16; 2]) -> Self {
        let phase = turn.map_or(Phase::Over { winner: Player::leading(score), ending: Ending::Finished }, Phase::Turn);
        Self { by, notation, phase, score }
    }
}

pub struct Scripts {
    by_game: [Vec<Rc<Script>>; 2],
    rng: Rng,
}

impl Scripts {
    pub fn new(size: Size) -> Self {
        let mut rng = Rng::with_seed(1);
        let (othello, dots) =
            (0..OF_EACH_GAME).map(|_| (othello(&mut rng).into(), dots(size, &mut rng).into())).unzip();
        Self { by_game: [othello, dots], rng }
    }

    /// Even pairs play Othello, and odd ones Dots.
    pub fn pick(&mut self, pair: usize) -> Rc<Script> {
        self.by_game[pair % 2][self.rng.usize(..OF_EACH_GAME)].clone()
    }

    pub fn any_point(&mut self, script: &Script) -> usize {
        self.rng.usize(..script.steps.len())
    }
}

fn othello(rng: &mut Rng) -> Script {
    let mut board = othello::Board::start();
    let opening_score = board.score();
    let steps = std::iter::from_fn(|| {
        let square = rng.choice(board.legal_squares())?;
        Some(Step::new(board.play(square)?, square.to_string(), board.turn(), board.score()))
    });
    Script { terms: "othello".into(), opening_score, steps: steps.collect() }
}

fn dots(size: Size, rng: &mut Rng) -> Script {
    let (mut board, mut edges) = (dots::Board::new(size), Vec::from_iter(size.edges()));
    rng.shuffle(&mut edges);
    let player = |role: dots::Role| Player::BOTH[role.index()];
    let steps = edges.into_iter().map_while(|edge| {
        let (by, standing) = (board.play(edge)?, board.standing());
        Some(Step::new(player(by), edge.to_string(), standing.turn.map(player), standing.score))
    });
    Script { terms: format!("dots {size}"), opening_score: [0, 0], steps: steps.collect() }
}
