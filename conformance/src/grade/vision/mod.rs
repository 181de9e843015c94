//! Reads a board from screenshots. Nothing here does I/O.

mod grid;
mod image;
mod lattice;
mod mark;
mod reading;

pub use grid::{Cell, Grid, Side, Spot};
pub use image::{Image, Pixel, Rect};
pub use lattice::find_grid;
pub use mark::Mark;
pub use reading::{EmptyBoard, Stroke};
