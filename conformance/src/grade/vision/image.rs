//! Part of a screen, addressed in the screen's own coordinates.

use serde::Deserialize;

/// Blue, green and red, as X sends them.
pub type Colour = [u8; 3];
pub type Pixel = (i32, i32);

const BYTES_PER_PIXEL: usize = 4;
/// Colours that are nearer than this, in every channel, count as the same.
const VISIBLE: u8 = 16;
const RED: Colour = [0, 0, 255];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn around((x, y): Pixel, reach_x: i32, reach_y: i32) -> Self {
        Self { x: x - reach_x, y: y - reach_y, width: 2 * reach_x + 1, height: 2 * reach_y + 1 }
    }

    pub fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub fn centre(self) -> Pixel {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn contains(self, (x, y): Pixel) -> bool {
        x >= self.x && x < self.right() && y >= self.y && y < self.bottom()
    }

    pub fn grown(self, by: i32) -> Self {
        Self { x: self.x - by, y: self.y - by, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self { x, y, width: self.right().max(other.right()) - x, height: self.bottom().max(other.bottom()) - y }
    }

    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self { x, y, width: right.saturating_sub(x).max(0), height: bottom.saturating_sub(y).max(0) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.within(other).is_empty()
    }

    /// Between the centres.
    pub fn distance(self, other: Self) -> f64 {
        let ((x, y), (other_x, other_y)) = (self.centre(), other.centre());
        f64::from(x - other_x).hypot(f64::from(y - other_y))
    }

    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }
}

pub fn contrast(a: Colour, b: Colour) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

pub fn differ(a: Colour, b: Colour) -> bool {
    contrast(a, b) >= VISIBLE
}

#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub area: Rect,
    bytes: Vec<u8>,
}

impl Image {
    /// Four bytes to a pixel, row by row.
    pub fn new(area: Rect, bytes: Vec<u8>) -> Option<Self> {
        let fits = !area.is_empty() && bytes.len() == (area.width * area.height) as usize * BYTES_PER_PIXEL;
        fits.then_some(Self { area, bytes })
    }

    /// A pixel outside the image is the nearest one inside.
    fn offset(&self, (x, y): Pixel) -> usize {
        let column = (x - self.area.x).clamp(0, self.area.width - 1);
        let row = (y - self.area.y).clamp(0, self.area.height - 1);
        (row * self.area.width + column) as usize * BYTES_PER_PIXEL
    }

    pub fn at(&self, pixel: Pixel) -> Colour {
        let offset = self.offset(pixel);
        [self.bytes[offset], self.bytes[offset + 1], self.bytes[offset + 2]]
    }

    pub fn row(&self, area: Rect, y: i32) -> &[u8] {
        &self.bytes[self.offset((area.x, y))..self.offset((area.right() - 1, y)) + BYTES_PER_PIXEL]
    }

    /// The pixels of `area` that differ visibly from `other`.
    pub fn changes<'a>(&'a self, other: &'a Self, area: Rect) -> impl Iterator<Item = Pixel> + 'a {
        let rows = (area.y..area.bottom()).filter(move |&y| self.row(area, y) != other.row(area, y));
        let pixels = rows.flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)));
        pixels.filter(|&pixel| differ(self.at(pixel), other.at(pixel)))
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        for pixel in area.within(self.area).pixels() {
            let offset = self.offset(pixel);
            self.bytes[offset..offset + 3].copy_from_slice(&colour);
        }
    }

    /// Draws a red frame around `place`.
    pub fn point_out(&mut self, place: Rect) {
        let frame = place.grown(5);
        self.fill(Rect { height: 3, ..frame }, RED);
        self.fill(Rect { y: frame.bottom() - 3, height: 3, ..frame }, RED);
        self.fill(Rect { width: 3, ..frame }, RED);
        self.fill(Rect { x: frame.right() - 3, width: 3, ..frame }, RED);
    }

    pub fn png(&self) -> Vec<u8> {
        let mut rgb = Vec::with_capacity(self.bytes.len());
        for pixel in self.bytes.chunks_exact(BYTES_PER_PIXEL) {
            rgb.extend_from_slice(&[pixel[2], pixel[1], pixel[0]]);
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.area.width as u32, self.area.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&rgb)).expect("the size is right");
        file
    }

    #[cfg(test)]
    pub fn white(width: i32, height: i32) -> Self {
        Self::new(Rect { x: 0, y: 0, width, height }, vec![255; (width * height) as usize * BYTES_PER_PIXEL]).unwrap()
    }
}
