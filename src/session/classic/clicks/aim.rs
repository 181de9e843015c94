//! What the places of a peer's clicks say about where its lines are, within one box.
//!
//! People aim at the middle of a line, and scripts at a fixed point beside it. Some click anywhere, which says nothing.

use std::f64::consts::TAU;

use crate::wire::pixels::{Geometry, Pixel};

/// The largest small offset of the first dot. One click of ours can suit every offset up to this.
pub const MAX_OFFSET: u16 = 12;

const PITCH: i64 = Geometry::USUAL.pitch as i64;

/// How far clicks scatter across a line and along it, in pixels: a careful hand, a quick one, and a script.
const SCATTERS: [(f64, f64); 3] = [(3.0, 6.0), (6.0, 10.0), (10.0, 1.0)];

/// The share of anyone's clicks that fall anywhere.
const WILD: f64 = 0.05;

/// A hand may aim beside the line every time. Each pixel of that is this much less likely, so that the places alone
/// never rule out an offset.
const BIAS_PER_PIXEL: f64 = 0.45;

/// How well each offset and scatter explain the clicks so far, scaled so that nothing overflows.
pub struct Aim {
    aimed: [[f64; SCATTERS.len()]; MAX_OFFSET as usize + 1],
    anywhere: f64,
}

impl Aim {
    pub fn new() -> Aim {
        Aim { aimed: [[1.0; SCATTERS.len()]; MAX_OFFSET as usize + 1], anywhere: 1.0 }
    }

    pub fn note(&mut self, pixel: Pixel) {
        for (offset, fits) in (0..).zip(&mut self.aimed) {
            let [x, y] = [pixel.x, pixel.y].map(|at| distance_to_grid(at, offset));
            let (across, along) = (x.min(y), PITCH as f64 / 2.0 - x.max(y));
            for (fit, scatter) in fits.iter_mut().zip(SCATTERS) {
                *fit *= density(across, along, scatter);
            }
        }
        let best = self.aimed.iter().flatten().fold(self.anywhere, |best, &fit| best.max(fit));
        self.aimed.iter_mut().flatten().chain([&mut self.anywhere]).for_each(|fit| *fit /= best);
    }

    /// The likelihood of the clicks if the first dot is at `origin`.
    pub fn fit(&self, origin: u16) -> f64 {
        let offset = i32::from(origin % Geometry::USUAL.pitch);
        let with_bias = |(aimed_at, fits): (i32, &[f64; SCATTERS.len()])| {
            fits.iter().sum::<f64>() * BIAS_PER_PIXEL.powi((aimed_at - offset).abs())
        };
        self.anywhere + (0..).zip(&self.aimed).map(with_bias).sum::<f64>()
    }
}

fn distance_to_grid(at: i64, offset: i64) -> f64 {
    let past = (at.rem_euclid(PITCH) - offset).rem_euclid(PITCH);
    past.min(PITCH - past) as f64
}

/// Relative to a click that falls anywhere in the half box's area that means one line.
fn density(across: f64, along: f64, (scatter_across, scatter_along): (f64, f64)) -> f64 {
    let area = (PITCH * PITCH) as f64 / 2.0;
    let deviations = (across / scatter_across).powi(2) + (along / scatter_along).powi(2);
    let normal = (-deviations / 2.0).exp() / (TAU * scatter_across * scatter_along);
    WILD + (1.0 - WILD) * area * normal
}
