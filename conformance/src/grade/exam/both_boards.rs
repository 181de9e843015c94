//! Both boards of a sitting: clicking them, and waiting for them to agree with the rules.

use fastrand::Rng;

use super::plan::GamePlan;
use super::screen::Difference;
use super::sitting::Sitting;
use super::wording::Viewpoint;
use crate::classic::board::{Board, Edge, Role};
use crate::grade::desk::Trouble;
use crate::grade::desk::watch::eventually;
use crate::grade::learn::Click;
use crate::grade::vision::{Cell, EmptyBoard, Image, Side};

/// How far inside a box a click lands, as a share of it. Some programs want it nearer to the line, or farther.
pub const DEPTHS: [f64; 4] = [0.08, 0.08, 0.02, 0.2];
/// Asking for widgets costs more than a screenshot, so it waits until the board is slow to follow.
const LOOKS_BEFORE_ASKING: usize = 6;

pub struct BothBoards<'a> {
    pub sitting: &'a mut Sitting,
    pub empties: [EmptyBoard; 2],
    /// As the rules have it.
    pub board: Board,
    pub depth: f64,
    /// Where the pointer rests until there is a drawn line to rest on. A preview of that line is overlooked.
    spare: Edge,
    rests: [Option<(Cell, Side)>; 2],
    rng: Rng,
    allows_same_x: bool,
    /// Of each player, from the first dot.
    pub latest_xs: [Option<i64>; 2],
}

impl<'a> BothBoards<'a> {
    pub fn new(sitting: &'a mut Sitting, empties: [EmptyBoard; 2], plan: &GamePlan) -> Self {
        let (spare, allows_same_x) = (*plan.moves.last().expect("a plan has moves"), plan.allows_same_x);
        let board = Board::new(empties[0].grid.size);
        Self {
            sitting,
            empties,
            board,
            depth: DEPTHS[0],
            spare,
            rests: [None; 2],
            rng: Rng::with_seed(1),
            allows_same_x,
            latest_xs: [None; 2],
        }
    }

    pub fn viewpoint(&self, own: Role) -> Viewpoint {
        Viewpoint { own, names: self.sitting.names }
    }

    /// Clicks from either box and a little off the middle, so that the traffic shows how a move is put.
    pub fn click(&mut self, role: Role, edge: Edge) -> Result<Click, Trouble> {
        let (grid, size) = (self.empties[role.index()].grid, self.board.size);
        let (cell, side) = self.rng.choice(Side::both(edge, size)).expect("a line has a box");
        let (mut x, y) = grid.aim((cell, side), (self.rng.f64() - 0.5) / 4.0, self.depth);
        let (left, top) = grid.at(0.0, 0.0);
        while !self.allows_same_x && self.latest_xs.contains(&Some((x - left).into())) {
            x += if side == Side::Right { -1 } else { 1 };
        }
        self.latest_xs[role.index()] = Some((x - left).into());
        self.sitting.desk(role).click((x, y))?;

        let drawn = self.board.moves().iter().rev().find(|&&drawn| drawn != edge);
        let rest = Side::both(drawn.copied().unwrap_or(self.spare), size)[0];
        self.sitting.desk(role).point_at(grid.aim(rest, 0.0, self.depth))?;
        self.rests[role.index()] = Some(rest);
        Ok(Click { x: (x - left).into(), y: (y - top).into(), cell, side })
    }

    pub fn hovered_box(&self, role: Role) -> Option<Cell> {
        self.rests[role.index()].map(|(cell, _)| cell)
    }

    pub fn capture(&self, role: Role) -> Result<Image, Trouble> {
        self.sitting.desks[role.index()].capture(self.empties[role.index()].grid.area())
    }

    pub fn difference(&self, role: Role) -> Result<Difference, Trouble> {
        let hovered = self.rests[role.index()].map(|(cell, side)| side.of(cell));
        Ok(Difference::new(&self.empties[role.index()], &self.capture(role)?, &self.board, hovered))
    }

    /// How each screen still differs when the time is up. Dialogs that only tell something are closed meanwhile.
    pub fn await_lines(&mut self, millis: u64) -> Result<[Difference; 2], Trouble> {
        let (mut differences, mut looks) = (<[Difference; 2]>::default(), 0);
        eventually(millis, || {
            looks += 1;
            for role in Role::BOTH {
                if looks == 1 || differences[role.index()].count() > 0 {
                    if looks > LOOKS_BEFORE_ASKING {
                        self.sitting.desk(role).glance()?;
                        self.sitting.desk(role).acknowledge()?;
                    }
                    differences[role.index()] = self.difference(role)?;
                }
            }
            Ok(differences.iter().all(|difference| difference.count() == 0))
        })?;
        Ok(differences)
    }
}
