//! What was painted in a box, wherever in it that was.

use std::collections::HashMap;

use super::image::{Colour, Pixel, differ};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark(HashMap<Pixel, Colour>);

impl Mark {
    pub(super) fn new(ink: Vec<(Pixel, Colour)>) -> Self {
        let left = ink.iter().map(|((x, _), _)| *x).min().unwrap_or(0);
        let top = ink.iter().map(|((_, y), _)| *y).min().unwrap_or(0);
        Self(ink.into_iter().map(|((x, y), colour)| ((x - left, y - top), colour)).collect())
    }

    /// How many pixels tell the two apart.
    pub fn distance(&self, other: &Self) -> usize {
        let unmatched = |one: &Self, two: &Self| {
            one.0.iter().filter(|&(pixel, &colour)| two.0.get(pixel).is_none_or(|&there| differ(colour, there))).count()
        };
        unmatched(self, other).max(unmatched(other, self))
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        self.distance(other) < 4
    }

    /// The one that most of `marks` are the same as.
    pub fn usual<'a>(marks: &[&'a Self]) -> Option<&'a Self> {
        marks.iter().copied().max_by_key(|&mark| marks.iter().filter(|&&other| other == mark).count())
    }
}
