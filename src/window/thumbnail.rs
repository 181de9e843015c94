//! A small picture of a position. Fifty boards made of elements would be ten thousand of them.

use slint::{Image, Rgba8Pixel, SharedPixelBuffer};

use crate::game::Variant;

type Colour = [u8; 4];

const FELT: Colour = [0x1f, 0x74, 0x50, 255];
const FELT_LINE: Colour = [0x15, 0x57, 0x3b, 255];
const DISCS: [Colour; 2] = [[0x14, 0x16, 0x1b, 255], [0xf4, 0xf1, 0xea, 255]];

/// These stand out in both schemes.
const LINES: [Colour; 2] = [[0x2f, 0x80, 0xe0, 255], [0xe0, 0x70, 0x15, 255]];
const BOXES: [Colour; 2] = [[0x2f, 0x80, 0xe0, 90], [0xe0, 0x70, 0x15, 90]];
const DOT: Colour = [0x80, 0x88, 0x96, 255];

struct Canvas {
    pixels: SharedPixelBuffer<Rgba8Pixel>,
    /// Where the top left corner of the grid is, and the pixels from one corner to the next.
    origin: [f32; 2],
    pitch: f32,
}

/// `cells` is as the lobby sent it: whatever does not fit the board is left out.
pub fn draw(variant: Variant, cells: &str, side: u32) -> Image {
    let (columns, rows) = (usize::from(variant.size().columns()), usize::from(variant.size().rows()));
    let margin = if variant == Variant::Othello { 0.0 } else { side as f32 / 32.0 };
    let pitch = ((side as f32 - 2.0 * margin) / columns.max(rows) as f32).floor();
    let origin = [columns, rows].map(|count| ((side as f32 - pitch * count as f32) / 2.0).floor());
    let mut canvas = Canvas { pixels: SharedPixelBuffer::new(side, side), origin, pitch };
    match variant {
        Variant::Othello => canvas.othello(cells),
        Variant::Dots(_) => canvas.dots(cells, columns, rows),
    }
    Image::from_rgba8(canvas.pixels)
}

/// The column, the row and the owner's index of each place in `word` that has an owner.
fn owned(word: &str, columns: usize, rows: usize) -> impl Iterator<Item = (f32, f32, usize)> {
    let places = word.bytes().take(columns * rows).enumerate();
    places.filter_map(move |(at, mark)| {
        Some(((at % columns) as f32, (at / columns) as f32, b"12".iter().position(|&it| it == mark)?))
    })
}

impl Canvas {
    fn othello(&mut self, cells: &str) {
        let line = 1.0 / self.pitch;
        self.fill([0.0, 0.0, 8.0, 8.0], FELT);
        for at in (1..8_u8).map(f32::from) {
            self.fill([at, 0.0, at + line, 8.0], FELT_LINE);
            self.fill([0.0, at, 8.0, at + line], FELT_LINE);
        }
        owned(cells, 8, 8).for_each(|(x, y, owner)| self.disc(x + 0.5, y + 0.5, DISCS[owner]));
    }

    fn dots(&mut self, cells: &str, columns: usize, rows: usize) {
        let half = (self.pitch / 14.0).clamp(0.5, 2.0).round().max(0.5) / self.pitch;
        let mut words = cells.split(' ');
        let [across, down, boxes] = [(); 3].map(|()| words.next().unwrap_or_default());
        owned(boxes, columns, rows).for_each(|(x, y, owner)| self.fill([x, y, x + 1.0, y + 1.0], BOXES[owner]));
        owned(across, columns, rows + 1)
            .for_each(|(x, y, owner)| self.fill([x, y - half, x + 1.0, y + half], LINES[owner]));
        owned(down, columns + 1, rows)
            .for_each(|(x, y, owner)| self.fill([x - half, y, x + half, y + 1.0], LINES[owner]));
        for (x, y) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column as f32, row as f32))) {
            self.fill([x - half, y - half, x + half, y + half], DOT);
        }
    }

    /// `area` is the left, top, right and bottom, counted in boxes.
    fn fill(&mut self, area: [f32; 4], colour: Colour) {
        self.paint(area, |_, _, _| colour);
    }

    fn disc(&mut self, x: f32, y: f32, colour: Colour) {
        let pitch = self.pitch;
        self.paint([x - 0.5, y - 0.5, x + 0.5, y + 0.5], |at_x, at_y, under| {
            let cover = ((0.4 - (at_x - x).hypot(at_y - y)) * pitch + 0.5).clamp(0.0, 1.0);
            [0, 1, 2, 3].map(|part| (f32::from(colour[part]) * cover + f32::from(under[part]) * (1.0 - cover)) as u8)
        });
    }

    /// `shade` is given each pixel's middle, counted in boxes, and its colour so far.
    fn paint(&mut self, [left, top, right, bottom]: [f32; 4], shade: impl Fn(f32, f32, Colour) -> Colour) {
        let (side, origin, pitch) = (self.pixels.width() as usize, self.origin, self.pitch);
        let pixel = |boxes: f32, axis: usize| ((origin[axis] + boxes * pitch).round() as usize).min(side);
        let middle = |pixel: usize, axis: usize| (pixel as f32 + 0.5 - origin[axis]) / pitch;
        let pixels = self.pixels.make_mut_slice();
        for (x, y) in
            (pixel(top, 1)..pixel(bottom, 1)).flat_map(|y| (pixel(left, 0)..pixel(right, 0)).map(move |x| (x, y)))
        {
            let target = &mut pixels[y * side + x];
            *target = shade(middle(x, 0), middle(y, 1), (*target).into()).into();
        }
    }
}
