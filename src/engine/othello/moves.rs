//! A node's moves, handed out best first.

/// No position has more than 33 moves in a game, but one that is set up by hand might.
const CAPACITY: usize = 64;

/// Each move is one integer, its appeal above its square, so that the greatest is the next to try.
pub struct Moves {
    packed: [i32; CAPACITY],
    count: usize,
}

impl Moves {
    #[inline(always)]
    pub fn new() -> Moves {
        Moves { packed: [0; CAPACITY], count: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, square: u32, appeal: i32) {
        self.packed[self.count % CAPACITY] = appeal << 6 | square as i32;
        self.count += 1;
    }

    /// Most nodes stop after one move, so finding each in turn beats sorting.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        self.count = self.count.checked_sub(1)?;
        let mut best = self.packed[self.count % CAPACITY];
        for packed in &mut self.packed[..self.count] {
            (best, *packed) = (best.max(*packed), best.min(*packed));
        }
        Some(best as u32 % 64)
    }
}
