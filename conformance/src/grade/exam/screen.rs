//! Holds one screen's board against the rules.

use crate::classic::board::{Board, Edge};
use crate::classic::geometry::Geometry;
use crate::classic::operator::Profile;
use crate::grade::desk::watch::{pause, until};
use crate::grade::desk::{Desk, Trouble};
use crate::grade::vision::{Cell, EmptyBoard, Grid, Image, Stroke, find_grid};

/// How a screen's lines differ from the board's.
#[derive(Default)]
pub struct Difference {
    pub missing: Vec<Edge>,
    pub extra: Vec<Edge>,
}

impl Difference {
    /// The line under the pointer may be a preview.
    pub fn new(empty: &EmptyBoard, now: &Image, board: &Board, hovered: Option<Edge>) -> Self {
        let mut difference = Self::default();
        for edge in board.size.edges() {
            match (board.is_drawn(edge), empty.stroke(now, edge)) {
                (true, Stroke::Blank) => difference.missing.push(edge),
                (false, Stroke::Drawn) if Some(edge) != hovered => difference.extra.push(edge),
                _ => {}
            }
        }
        difference
    }

    pub fn count(&self) -> usize {
        self.missing.len() + self.extra.len()
    }
}

/// A box that is marked though open, or unmarked though closed. The one under the pointer may be lit up.
pub fn wrong_box(empty: &EmptyBoard, now: &Image, board: &Board, hovered: Option<Cell>) -> Option<Cell> {
    empty.grid.cells().find(|&cell| match board.owner(cell.0, cell.1) {
        Some(_) => !empty.is_marked(now, cell),
        None => Some(cell) != hovered && empty.is_marked(now, cell),
    })
}

/// The area once it has stopped changing, or after two seconds.
pub fn at_rest(desk: &Desk, grid: &Grid) -> Result<Image, Trouble> {
    let mut last = desk.capture(grid.area())?;
    until(2000, || {
        pause(0)?;
        let earlier = std::mem::replace(&mut last, desk.capture(grid.area())?);
        Ok((earlier == last).then_some(()))
    })?;
    Ok(last)
}

/// Looks once. `known` is this screen's board in an earlier sitting, which saves the search if it has not changed.
pub fn find_board(desk: &Desk, known: Option<&EmptyBoard>, profile: Option<&Profile>) -> Result<Option<Grid>, Trouble> {
    if let Some(known) = known
        && desk.capture(known.grid.area())? == known.image
    {
        return Ok(Some(known.grid));
    }
    let given = profile.and_then(|profile| Some((profile.first_dot?, profile.spacing)));
    if let Some((([x, y], spacing), window)) = given.zip(desk.window()?) {
        let pitch = spacing.map_or(Geometry::STANDARD.pitch as f64, |spacing| spacing.get().into());
        let first = (f64::from(window.x) + f64::from(x), f64::from(window.y) + f64::from(y));
        return Ok(Some(Grid { first, pitch: (pitch, pitch), size: Geometry::STANDARD.size }));
    }
    Ok(desk.screenshot()?.and_then(|image| find_grid(&image)))
}
