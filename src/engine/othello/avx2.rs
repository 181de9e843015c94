//! Move generation with the four axes in the four lanes of a vector.

use std::arch::x86_64::*;

use super::discs::{Discs, INNER_COLUMNS};
use super::kernel::Kernel;
use super::rays::{RAYS, Rays};

/// Proof that the processor has the instructions, which is what makes each `unsafe` block here sound.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: see `Avx2`.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn moves(self, discs: Discs) -> u64 {
        // SAFETY: see `Avx2`.
        unsafe { moves(discs) }
    }

    #[inline(always)]
    fn flips(self, discs: Discs, square: u32) -> u64 {
        // SAFETY: see `Avx2`.
        unsafe { flips(discs, square) }
    }
}

const STEPS: [u64; 4] = [1, 7, 8, 9];
const CROSSABLE: [u64; 4] = [INNER_COLUMNS, INNER_COLUMNS, !0, INNER_COLUMNS];

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(sets: __m256i) -> u64 {
    let half = _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256(sets, 1));
    _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
}

#[inline]
#[target_feature(enable = "avx2")]
fn shift<const UP: bool>(sets: __m256i, steps: __m256i) -> __m256i {
    if UP { _mm256_sllv_epi64(sets, steps) } else { _mm256_srlv_epi64(sets, steps) }
}

/// The unbroken runs of `other` that start one step from `from`, and those runs one step further on.
#[inline]
#[target_feature(enable = "avx2")]
fn runs<const UP: bool>(from: u64, other: u64) -> (__m256i, __m256i) {
    let through = _mm256_and_si256(lanes([other; 4]), lanes(CROSSABLE));
    let step = lanes(STEPS);
    let stride = _mm256_add_epi64(step, step);
    let pairs = _mm256_and_si256(through, shift::<UP>(through, step));
    let mut run = _mm256_and_si256(through, shift::<UP>(lanes([from; 4]), step));
    run = _mm256_or_si256(run, _mm256_and_si256(through, shift::<UP>(run, step)));
    run = _mm256_or_si256(run, _mm256_and_si256(pairs, shift::<UP>(run, stride)));
    run = _mm256_or_si256(run, _mm256_and_si256(pairs, shift::<UP>(run, stride)));
    (run, shift::<UP>(run, step))
}

#[inline]
#[target_feature(enable = "avx2")]
fn moves(discs: Discs) -> u64 {
    let (up, down) = (runs::<true>(discs.own, discs.other).1, runs::<false>(discs.own, discs.other).1);
    union(_mm256_or_si256(up, down)) & discs.empty()
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips(discs: Discs, square: u32) -> u64 {
    let (own, other, zero) = (lanes([discs.own; 4]), lanes([discs.other; 4]), _mm256_setzero_si256());
    let Rays { up, down } = RAYS[square as usize % 64];

    // Downwards, the run ends at the highest square of the ray that is not the opponent's.
    let (ray, mut step) = (lanes(down), lanes(STEPS));
    let mut beyond = _mm256_andnot_si256(other, ray);
    let closers = _mm256_and_si256(ray, own);
    let closed = _mm256_cmpgt_epi64(closers, _mm256_xor_si256(beyond, closers));
    for _ in 0..3 {
        beyond = _mm256_or_si256(beyond, shift::<false>(beyond, step));
        step = _mm256_add_epi64(step, step);
    }
    let down = _mm256_andnot_si256(beyond, _mm256_and_si256(ray, closed));

    // Upwards, at the lowest.
    let ray = lanes(up);
    let stops = _mm256_andnot_si256(other, ray);
    let before_end = _mm256_sub_epi64(stops, lanes([1; 4]));
    let end = _mm256_andnot_si256(before_end, _mm256_and_si256(ray, own));
    let run = _mm256_and_si256(before_end, _mm256_and_si256(ray, other));
    let up = _mm256_andnot_si256(_mm256_cmpeq_epi64(end, zero), run);
    union(_mm256_or_si256(up, down))
}
