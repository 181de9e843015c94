//! A node's moves, handed out best first.

use crate::engine::team::{Claim, Claims};
use crate::engine::transpositions::{Entry, scramble};

/// No position has more than 33 moves in a game, but one that is set up by hand might.
const CAPACITY: usize = 64;
/// Taken from the appeal of a move that another thread is in. It is more than any two appeals differ.
const PUT_OFF: i32 = 1 << 20;

/// Each move is one integer, its appeal above its square, so that the greatest is the next to try.
pub struct Moves<'a> {
    packed: [i32; CAPACITY],
    count: usize,
    /// Moves that are not worth ordering until the table's favourite has been tried.
    rest: u64,
    key: u64,
    claims: Option<&'a Claims>,
    /// On the move last handed out.
    claim: Option<Claim<'a>>,
    started: bool,
}

impl<'a> Moves<'a> {
    /// `claims` is given where threads share the position with `key`.
    #[inline(always)]
    pub fn new(legal: u64, known: Option<Entry>, key: u64, claims: Option<&'a Claims>) -> Moves<'a> {
        let first = if legal.is_power_of_two() { legal } else { known.map_or(0, |entry| 1 << entry.best) & legal };
        let mut packed = [0; CAPACITY];
        packed[0] = first.trailing_zeros() as i32;
        Moves { packed, count: usize::from(first != 0), rest: legal ^ first, key, claims, claim: None, started: false }
    }

    /// The moves that must be pushed before the next `pop`.
    #[inline(always)]
    pub fn unordered(&mut self) -> u64 {
        if self.count == 0 { std::mem::take(&mut self.rest) } else { 0 }
    }

    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        self.claims.is_some()
    }

    #[inline(always)]
    pub fn push(&mut self, square: u32, appeal: i32) {
        self.packed[self.count % CAPACITY] = appeal << 6 | square as i32;
        self.count += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        match self.claims {
            // The first move often settles a position, so all threads go into it.
            Some(claims) if std::mem::replace(&mut self.started, true) => self.pop_unclaimed(claims),
            _ => self.pop_best().map(|(square, _)| square),
        }
    }

    fn pop_unclaimed(&mut self, claims: &'a Claims) -> Option<u32> {
        self.claim = None;
        loop {
            let (square, appeal) = self.pop_best()?;
            self.claim = claims.claim(scramble(self.key ^ u64::from(square)));
            if self.claim.is_some() || appeal < -PUT_OFF / 2 {
                return Some(square);
            }
            self.push(square, appeal - PUT_OFF);
        }
    }

    /// Most nodes stop after one move, so finding each in turn beats sorting.
    #[inline(always)]
    fn pop_best(&mut self) -> Option<(u32, i32)> {
        self.count = self.count.checked_sub(1)?;
        let mut best = self.packed[self.count % CAPACITY];
        for packed in &mut self.packed[..self.count] {
            (best, *packed) = (best.max(*packed), best.min(*packed));
        }
        Some((best as u32 % 64, best >> 6))
    }
}
