//! A transposition table of fixed size, for both games.

use super::bounds::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub bounds: Bounds,
    /// The move to try first, in the game's own code.
    pub best: u16,
    /// How much work stands behind the entry. The lowest rank is the first to be replaced.
    pub rank: u8,
}

/// A key and a packed entry. Plain zeroed integers let the system hand out pages only as they are used.
type Slot = [u64; 2];

const CACHE_LINE: usize = 64;
const BUCKET: usize = CACHE_LINE / size_of::<Slot>();

pub struct Transpositions {
    slots: Vec<Slot>,
    /// The first slot that starts a cache line.
    first: usize,
    bucket_mask: usize,
    generation: u8,
}

impl Transpositions {
    /// `bytes` is a power of two.
    pub fn new(bytes: usize) -> Transpositions {
        let buckets = bytes / CACHE_LINE;
        let slots = vec![[0; 2]; (buckets + 1) * BUCKET];
        let first = slots.as_ptr().align_offset(CACHE_LINE).min(BUCKET);
        Transpositions { slots, first, bucket_mask: buckets - 1, generation: 1 }
    }

    /// Lets everything stored so far give way to what comes next.
    pub fn age(&mut self) {
        self.generation = self.generation % u8::MAX + 1;
    }

    #[inline]
    fn bucket(&self, key: u64) -> std::ops::Range<usize> {
        let start = self.first + (key as usize & self.bucket_mask) * BUCKET;
        start..start + BUCKET
    }

    /// Starts loading the place of `key`, which is about to be asked for.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        let _place = self.slots.as_ptr().wrapping_add(self.bucket(key).start);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has the instruction, and it reads nothing that the program can see.
        unsafe {
            std::arch::x86_64::_mm_prefetch(_place.cast(), std::arch::x86_64::_MM_HINT_T0);
        }
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.slots[self.bucket(key)].iter().find(|slot| slot[0] == key).map(|slot| unpack(slot[1]))
    }

    /// Stores `entry`, together with what an entry of the same rank already says about `key`.
    #[inline]
    pub fn put(&mut self, key: u64, mut entry: Entry) {
        let (range, generation) = (self.bucket(key), self.generation);
        let bucket = &mut self.slots[range];
        let worth = |&[_, packed]: &Slot| ((packed >> 56) as u8 == generation, unpack(packed).rank);
        let place = match bucket.iter().position(|slot| slot[0] == key) {
            Some(place) => {
                let (old, new) = (unpack(bucket[place][1]), entry.bounds);
                let both = Bounds { lower: old.bounds.lower.max(new.lower), upper: old.bounds.upper.min(new.upper) };
                if old.rank > entry.rank {
                    entry = old;
                } else if old.rank == entry.rank && both.lower <= both.upper {
                    entry.bounds = both;
                }
                place
            }
            None => (0..BUCKET).min_by_key(|&place| worth(&bucket[place])).unwrap_or(0),
        };
        bucket[place] = [key, pack(entry) | u64::from(generation) << 56];
    }
}

#[inline]
fn pack(Entry { bounds, best, rank }: Entry) -> u64 {
    u64::from(bounds.lower as u16)
        | u64::from(bounds.upper as u16) << 16
        | u64::from(best) << 32
        | u64::from(rank) << 48
}

#[inline]
fn unpack(packed: u64) -> Entry {
    let bounds = Bounds { lower: (packed as i16).into(), upper: ((packed >> 16) as i16).into() };
    Entry { bounds, best: (packed >> 32) as u16, rank: (packed >> 48) as u8 }
}

/// Spreads the bits of `value` over the whole word, as keys need. Different values stay different.
#[inline]
pub fn scramble(value: u64) -> u64 {
    const ODD: u64 = 0xd6e8_feb8_6659_fd93;
    let once = (value ^ value >> 32).wrapping_mul(ODD);
    let twice = (once ^ once >> 32).wrapping_mul(ODD);
    twice ^ twice >> 32
}
