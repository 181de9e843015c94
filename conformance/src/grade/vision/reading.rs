//! Reads lines and boxes, by comparing a screenshot with the empty board.

use super::grid::{Cell, Grid};
use super::image::{Image, Rect, differ};
use super::mark::Mark;
use crate::classic::board::Edge;

/// A line is looked for at these distances from its middle, as fractions of a box.
const CUTS: [f64; 7] = [-0.2, -0.13, -0.07, 0.0, 0.07, 0.13, 0.2];
const BAND: f64 = 0.13;
const FLANK: f64 = 0.2;
const LEAST_INK: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stroke {
    Blank,
    /// Changed, but only to the colour beside it: a filled box, which may hide a line.
    Tinted,
    Drawn,
}

#[derive(Clone)]
pub struct EmptyBoard {
    pub grid: Grid,
    pub image: Image,
}

impl EmptyBoard {
    pub fn stroke(&self, now: &Image, edge: Edge) -> Stroke {
        let reach = self.grid.span(BAND);
        let cut = |along: f64| {
            let middle = self.grid.near(edge, along, 0.0);
            let band = if edge.horizontal { Rect::around(middle, 0, reach) } else { Rect::around(middle, reach, 0) };
            let flanks = [-FLANK, FLANK].map(|beside| now.at(self.grid.near(edge, along, beside)));
            let mut stroke = Stroke::Blank;
            for pixel in now.changes(&self.image, band) {
                if flanks.iter().all(|&flank| differ(flank, now.at(pixel))) {
                    return Stroke::Drawn;
                }
                stroke = Stroke::Tinted;
            }
            stroke
        };
        let mut strokes = CUTS.map(cut);
        strokes.sort();
        // Three cuts are enough, so that a dashed line counts.
        strokes[CUTS.len() - 3]
    }

    pub fn is_marked(&self, now: &Image, cell: Cell) -> bool {
        now.changes(&self.image, self.grid.inside(cell)).nth(LEAST_INK - 1).is_some()
    }

    pub fn mark(&self, now: &Image, cell: Cell) -> Mark {
        Mark::new(now.changes(&self.image, self.grid.inside(cell)).map(|pixel| (pixel, now.at(pixel))).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::vision::lattice::find_grid;
    use crate::grade::vision::lattice::tests::{BLACK, dotted};

    #[test]
    fn a_thin_line_is_drawn_and_a_filled_box_only_tints_its_sides() {
        let image = dotted(10, 50.0, 8);
        let empty = EmptyBoard { grid: find_grid(&image).unwrap(), image: image.clone() };
        let mut now = image;
        now.fill(Rect { x: 10, y: 8, width: 50, height: 1 }, BLACK);
        now.fill(Rect { x: 110, y: 110, width: 50, height: 50 }, [200, 100, 0]);
        let with =
            |stroke| empty.grid.size.edges().filter(|&edge| empty.stroke(&now, edge) == stroke).collect::<Vec<_>>();
        assert_eq!(with(Stroke::Drawn), [Edge::across(0, 0)]);
        assert_eq!(with(Stroke::Tinted).len(), 4);
        assert_eq!(empty.grid.cells().filter(|&cell| empty.is_marked(&now, cell)).collect::<Vec<_>>(), [(2, 2)]);
    }
}
