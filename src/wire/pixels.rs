//! The classic protocol names a line by a pixel. This is the only place that converts between the two.

use std::ops::RangeInclusive;

use crate::game::dots::{Cell, Direction, Line, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixel {
    pub x: i64,
    pub y: i64,
}

/// Where a classic peer draws its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    /// The first dot's x and y.
    pub origin: u16,
    /// From one dot to the next.
    pub pitch: u16,
}

impl Geometry {
    pub const USUAL: Geometry = Geometry { origin: 0, pitch: 50 };
    /// Below 10 pixels, no click is clear of every other side.
    pub const PITCHES: RangeInclusive<i64> = 10..=1000;

    /// `None` if the choices leave the origin to be worked out, which is possible only at the usual pitch.
    pub fn chosen(origin: Option<u16>, pitch: Option<u16>) -> Option<Geometry> {
        let geometry = Geometry { origin: origin.unwrap_or(0), pitch: pitch.unwrap_or(Geometry::USUAL.pitch) };
        (origin.is_some() || geometry != Geometry::USUAL).then_some(geometry)
    }

    /// The nearest side of the box that `pixel` falls in; off the board, a border line.
    pub fn line_at(self, size: Size, pixel: Pixel) -> Line {
        let pitch = i128::from(self.pitch);
        let locate = |coordinate: i64, boxes: u8| {
            let along = i128::from(coordinate) - i128::from(self.origin);
            let index = along.div_euclid(pitch).clamp(0, i128::from(boxes) - 1);
            (index as u8, along - index * pitch)
        };
        let ((column, x), (row, y)) = (locate(pixel.x, size.columns()), locate(pixel.y, size.rows()));
        let sides = Cell { column, row }.sides().into_iter().zip([y, pitch - y, x, pitch - x]);
        sides.min_by_key(|&(_, distance)| distance).expect("a box has sides").0
    }

    /// The middle of `line`, moved a little into a box: some programs misread a pixel exactly on a line.
    /// At the usual pitch, a peer whose first dot lies up to 12 pixels further on reads the same line.
    pub fn pixel_for(self, size: Size, line: Line) -> Pixel {
        let pitch = i64::from(self.pitch);
        let dot = |index: u8| i64::from(self.origin) + i64::from(index) * pitch;
        let step = pitch / 5;
        let (along, beside, last) = match line.direction {
            Direction::Across => (line.column, line.row, size.rows()),
            Direction::Down => (line.row, line.column, size.columns()),
        };
        let (slide, inset) = match beside == last {
            // Such a peer sees this click further from the border and nearer the line's start. The slide makes up for it.
            true if self.pitch == Geometry::USUAL.pitch => (step, -step),
            true => (0, -step),
            false => (0, step),
        };
        let (along, beside) = (dot(along) + pitch / 2 + slide, dot(beside) + inset);
        match line.direction {
            Direction::Across => Pixel { x: along, y: beside },
            Direction::Down => Pixel { x: beside, y: along },
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_size, seeded};

    #[test]
    fn moves_use_the_pixels_that_every_program_reads() {
        let sent = |line| Geometry::USUAL.pixel_for(Size::CLASSIC, line);
        assert_eq!(sent(Line::across(1, 2)), Pixel { x: 75, y: 110 });
        assert_eq!(sent(Line::down(1, 2)), Pixel { x: 60, y: 125 });
        assert_eq!(sent(Line::across(7, 8)), Pixel { x: 385, y: 390 });
        assert_eq!(sent(Line::down(8, 7)), Pixel { x: 390, y: 385 });
    }

    #[test]
    fn a_peer_with_a_small_offset_reads_our_clicks_before_we_know_of_it() {
        for (origin, line) in (0..=12).flat_map(|origin| Size::CLASSIC.lines().map(move |line| (origin, line))) {
            let (peer, pixel) =
                (Geometry { origin, ..Geometry::USUAL }, Geometry::USUAL.pixel_for(Size::CLASSIC, line));
            for x in [pixel.x, pixel.x + 1] {
                assert_eq!(peer.line_at(Size::CLASSIC, Pixel { x, ..pixel }), line, "origin {origin}");
            }
        }
    }

    #[test]
    fn a_click_off_the_board_means_a_border_line() {
        let read = |x, y| Geometry::USUAL.line_at(Size::CLASSIC, Pixel { x, y });
        assert_eq!(read(-30, 52), Line::down(0, 1));
        assert_eq!(read(402, 385), Line::down(8, 7));
        assert_eq!(read(101, i64::MAX), Line::across(2, 8));
        assert_eq!(read(i64::MIN, -5), Line::down(0, 0));
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn every_line_survives_the_round_trip_even_shifted(size in any_size(), origin: u16, pitch in Geometry::PITCHES) {
            let geometry = Geometry { origin, pitch: pitch as u16 };
            for line in size.lines() {
                let pixel = geometry.pixel_for(size, line);
                prop_assert_eq!(geometry.line_at(size, pixel), line);
                prop_assert_eq!(geometry.line_at(size, Pixel { x: pixel.x + 1, ..pixel }), line);
            }
        }
    }
}
