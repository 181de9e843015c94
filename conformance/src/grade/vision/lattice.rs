//! Finds a board: small blobs in an edge mask, and then the largest whole lattice of them.

use super::grid::Grid;
use super::image::{Image, Pixel, Rect, contrast, differ};
use crate::classic::board::Size;

/// The higher ones tell dots from faint guide lines that join them.
const CONTRASTS: [u8; 3] = [30, 90, 160];
const LARGEST_DOT: i32 = 26;
const LEAST_PITCH: f64 = 14.0;
const BOXES: std::ops::RangeInclusive<u8> = 3..=25;
/// More than this is noise, and would take long to search.
const MOST_BLOBS: usize = 4000;

pub fn find_grid(image: &Image) -> Option<Grid> {
    let edges = edge_strengths(image);
    let found = CONTRASTS.iter().filter_map(|&least| {
        let blobs = blobs(image.area, &edges, least);
        let lattices = blobs.iter().filter_map(|&corner| Some((lattice(corner, &blobs)?, corner)));
        let (grid, dot) = lattices.max_by_key(|(grid, _)| grid.size.boxes())?;
        Some(grow(grid, dot, image))
    });
    let boards = found.filter(|grid| BOXES.contains(&grid.size.columns) && BOXES.contains(&grid.size.rows));
    boards.max_by_key(|grid| grid.size.boxes())
}

/// How much each pixel differs from the one to its right, or below.
fn edge_strengths(image: &Image) -> Vec<u8> {
    let area = image.area;
    let mut strengths = Vec::new();
    for y in area.y..area.bottom() {
        let (row, below) = (image.row(area, y), image.row(area, y + 1));
        let colour = |bytes: &[u8], at: usize| [bytes[at], bytes[at + 1], bytes[at + 2]];
        for at in (0..row.len() - 4).step_by(4) {
            let own = colour(row, at);
            strengths.push(contrast(own, colour(row, at + 4)).max(contrast(own, colour(below, at))));
        }
        strengths.push(0);
    }
    strengths
}

/// The bounds of each small, roughly square group of edge pixels.
fn blobs(area: Rect, edges: &[u8], least: u8) -> Vec<Rect> {
    let mut open: Vec<bool> = edges.iter().map(|&strength| strength >= least).collect();
    let index = |(x, y): Pixel| ((y - area.y) * area.width + x - area.x) as usize;
    let mut found = Vec::new();
    for start in 0..open.len() {
        if !std::mem::take(&mut open[start]) {
            continue;
        }
        let first = (area.x + start as i32 % area.width, area.y + start as i32 / area.width);
        let (mut bounds, mut pending) = (Rect::around(first, 0, 0), vec![first]);
        while let Some(pixel) = pending.pop() {
            bounds = bounds.union(Rect::around(pixel, 0, 0));
            let neighbours = Rect::around(pixel, 1, 1).within(area).pixels();
            pending.extend(neighbours.filter(|&next| std::mem::take(&mut open[index(next)])));
        }
        if bounds.width.max(bounds.height) <= LARGEST_DOT && (bounds.width - bounds.height).abs() <= 2 {
            found.push(bounds);
        }
    }
    found.truncate(MOST_BLOBS);
    found
}

/// The mask of a dot starts one pixel above and left of it.
fn centre(blob: Rect) -> (f64, f64) {
    (f64::from(blob.x) + f64::from(blob.width) / 2.0, f64::from(blob.y) + f64::from(blob.height) / 2.0)
}

/// The lattice that has `corner` at its top left.
fn lattice(corner: Rect, blobs: &[Rect]) -> Option<Grid> {
    let is_alike = |blob: &&Rect| (blob.width - corner.width).abs() <= 1 && (blob.height - corner.height).abs() <= 1;
    let alike: Vec<_> = blobs.iter().filter(is_alike).map(|&blob| centre(blob)).collect();
    let first = centre(corner);
    let xs = evenly_spaced(first.0, alike.iter().filter(|dot| (dot.1 - first.1).abs() <= 1.0).map(|dot| dot.0))?;
    let ys = evenly_spaced(first.1, alike.iter().filter(|dot| (dot.0 - first.0).abs() <= 1.0).map(|dot| dot.1))?;
    let has_dot = |x: f64, y: f64| alike.iter().any(|dot| (dot.0 - x).abs() <= 1.5 && (dot.1 - y).abs() <= 1.5);
    let rows = ys.iter().take_while(|&&y| xs.iter().all(|&x| has_dot(x, y))).count().checked_sub(1)?;
    let columns = xs.len() - 1;
    let pitch = ((xs[columns] - xs[0]) / columns as f64, (ys[rows] - ys[0]) / rows as f64);
    let is_board = rows >= 1 && (0.5..=2.0).contains(&(pitch.0 / pitch.1));
    is_board.then_some(Grid {
        first,
        pitch,
        size: Size { columns: columns.try_into().ok()?, rows: rows.try_into().ok()? },
    })
}

/// `first`, and the values after it for as long as they keep one step.
fn evenly_spaced(first: f64, values: impl Iterator<Item = f64>) -> Option<Vec<f64>> {
    let mut later: Vec<_> = values.filter(|&value| value > first).collect();
    later.sort_by(f64::total_cmp);
    let step = Some(later.first()? - first).filter(|&step| step >= LEAST_PITCH)?;
    let mut run = vec![first];
    for value in later {
        if (value - run[run.len() - 1] - step).abs() <= 2.0 {
            run.push(value);
        }
    }
    Some(run)
}

/// Adds the outer rows and columns whose dots are cut off, or run into a border.
fn grow(mut grid: Grid, dot: Rect, image: &Image) -> Grid {
    let (x, y) = grid.at(0.0, 0.0);
    let ground = image.at(grid.at(0.5, 0.5));
    let ink: Vec<_> = dot.pixels().filter(|&pixel| contrast(image.at(pixel), ground) >= CONTRASTS[0]).collect();
    let likeness = |(there_x, there_y): Pixel| {
        let moved = |&(ink_x, ink_y): &Pixel| (ink_x - x + there_x, ink_y - y + there_y);
        let matches =
            |pixel: &&Pixel| image.area.contains(moved(pixel)) && !differ(image.at(**pixel), image.at(moved(pixel)));
        ink.iter().filter(matches).count()
    };
    // A border looks the same at a dot's place and between two.
    let is_dot = |place: Pixel, between: Pixel| likeness(place) > likeness(between) + ink.len() / 10;
    let is_column = |grid: &Grid, column: f64| {
        (0..=grid.size.rows).map(f64::from).all(|row| is_dot(grid.at(column, row), grid.at(column, row + 0.5)))
    };
    if is_column(&grid, -1.0) {
        grid.first.0 -= grid.pitch.0;
        grid.size.columns = grid.size.columns.saturating_add(1);
    }
    if is_column(&grid, f64::from(grid.size.columns) + 1.0) {
        grid.size.columns = grid.size.columns.saturating_add(1);
    }
    // The corners are left out: two borders meet there.
    let is_row = |grid: &Grid, row: f64| {
        let mut inner = (1..grid.size.columns).map(f64::from);
        inner.len() > 0 && inner.all(|column| is_dot(grid.at(column, row), grid.at(column + 0.5, row)))
    };
    if is_row(&grid, -1.0) {
        grid.first.1 -= grid.pitch.1;
        grid.size.rows = grid.size.rows.saturating_add(1);
    }
    if is_row(&grid, f64::from(grid.size.rows) + 1.0) {
        grid.size.rows = grid.size.rows.saturating_add(1);
    }
    grid
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub const BLACK: [u8; 3] = [0; 3];

    pub fn dotted(first: i32, pitch: f64, boxes: u8) -> Image {
        let mut image = Image::white(420, 420);
        let place = |index: u8| first + (f64::from(index) * pitch).round() as i32;
        for (column, row) in (0..=boxes).flat_map(|column| (0..=boxes).map(move |row| (column, row))) {
            image.fill(Rect::around((place(column), place(row)), 2, 2), BLACK);
        }
        image
    }

    fn found(image: &Image) -> (Pixel, Pixel, String) {
        let grid = find_grid(image).unwrap();
        (grid.at(0.0, 0.0), grid.at(grid.size.columns.into(), grid.size.rows.into()), grid.size.to_string())
    }

    #[test]
    fn a_grid_is_found_at_any_pitch() {
        assert_eq!(found(&dotted(10, 50.0, 8)), ((10, 10), (410, 410), "8x8".into()));
        assert_eq!(found(&dotted(40, 33.4, 5)), ((40, 40), (207, 207), "5x5".into()));
    }

    #[test]
    fn dots_that_are_cut_off_or_touch_a_border_count() {
        let mut image = dotted(0, 50.0, 8);
        image.fill(Rect { x: 402, y: 0, width: 1, height: 403 }, BLACK);
        image.fill(Rect { x: 0, y: 402, width: 403, height: 1 }, BLACK);
        assert_eq!(found(&image), ((0, 0), (400, 400), "8x8".into()));
    }

    #[test]
    fn faint_guide_lines_do_not_hide_the_dots() {
        let mut image = Image::white(420, 420);
        for at in (10..420).step_by(50) {
            image.fill(Rect { x: at, y: 10, width: 1, height: 400 }, [200; 3]);
            image.fill(Rect { x: 10, y: at, width: 400, height: 1 }, [200; 3]);
        }
        let dots = dotted(10, 50.0, 8);
        for pixel in dots.changes(&Image::white(420, 420), dots.area) {
            image.fill(Rect::around(pixel, 0, 0), BLACK);
        }
        assert_eq!(found(&image).2, "8x8");
    }

    #[test]
    fn a_dark_margin_is_no_row_of_dots_and_a_blank_window_has_no_grid() {
        let mut image = dotted(100, 50.0, 4);
        image.fill(Rect { x: 0, y: 0, width: 420, height: 70 }, BLACK);
        assert_eq!(found(&image).2, "4x4");
        assert_eq!(find_grid(&Image::white(100, 100)), None);
    }
}
