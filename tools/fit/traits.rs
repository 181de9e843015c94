//! The evaluation's traits as real numbers, with arithmetic on all of them at once.

use std::array::from_fn;
use std::ops::{Add, AddAssign, Mul};

use netdot::engine::othello::weights::TRAITS;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Traits(pub [f32; TRAITS]);

impl Traits {
    pub fn random(largest: f32, rng: &mut fastrand::Rng) -> Traits {
        Traits(from_fn(|_| (2.0 * rng.f32() - 1.0) * largest))
    }

    pub fn positive(self) -> Traits {
        self.where_positive(self)
    }

    /// Zero where `gate` is not positive.
    pub fn where_positive(self, gate: Traits) -> Traits {
        Traits(from_fn(|lane| if gate.0[lane] > 0.0 { self.0[lane] } else { 0.0 }))
    }

    pub fn dot(self, other: Traits) -> f32 {
        self.0.iter().zip(other.0).map(|(left, right)| left * right).sum()
    }
}

impl Add for Traits {
    type Output = Traits;

    fn add(self, other: Traits) -> Traits {
        Traits(from_fn(|lane| self.0[lane] + other.0[lane]))
    }
}

impl AddAssign for Traits {
    fn add_assign(&mut self, other: Traits) {
        *self = *self + other;
    }
}

impl Mul<f32> for Traits {
    type Output = Traits;

    fn mul(self, factor: f32) -> Traits {
        Traits(self.0.map(|it| it * factor))
    }
}
