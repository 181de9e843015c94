//! The evaluations that one thread has made lately. Deepening and shallow checks ask for most positions again.

/// Few enough to stay in the processor's cache.
const PLACES: usize = 1 << 14;
const SCORE_BITS: u32 = i16::BITS;

/// Each place has the upper bits of a key, and below them the score. A new one replaces whatever is there.
pub struct Estimates(Box<[u64; PLACES]>);

impl Estimates {
    pub fn new() -> Estimates {
        Estimates(vec![0; PLACES].try_into().expect("the length is the array's"))
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<i32> {
        let held = self.0[key as usize % PLACES];
        (held >> SCORE_BITS == key >> SCORE_BITS).then_some(i32::from(held as i16))
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, score: i32) {
        self.0[key as usize % PLACES] = key >> SCORE_BITS << SCORE_BITS | u64::from(score as u16);
    }
}
