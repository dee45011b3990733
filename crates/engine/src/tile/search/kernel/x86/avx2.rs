//! Four rows at a time, with AVX2.

use std::arch::x86_64::*;

use super::pointers::{padding, planes, screened};
use super::tally;
use crate::tile::search::kernel::lists::{Arena, LINE, List, Mask, SCREENED};
use crate::tile::search::kernel::portable::Kernel;

#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// A bit for each vector whose words, with the one beside it in `taken`, have all of `wanted`.
    #[inline(always)]
    pub(super) fn with_all_wanted(
        self,
        [a, b, c, d]: [__m256i; 4],
        taken: &[u64; 4],
        wanted: u64,
    ) -> u32 {
        // SAFETY: `self` proves the features, and `taken` is as long as a vector.
        unsafe {
            let ab = _mm256_or_si256(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let cd = _mm256_or_si256(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            let crossed = _mm256_permute2x128_si256::<0x21>(ab, cd);
            let unions = _mm256_or_si256(_mm256_blend_epi32::<0xf0>(ab, cd), crossed);
            let present = _mm256_or_si256(unions, _mm256_loadu_si256(taken.as_ptr().cast()));
            let lacking = _mm256_andnot_si256(present, _mm256_set1_epi64x(wanted as i64));
            let whole = _mm256_cmpeq_epi64(lacking, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(whole)) as u32
        }
    }
}

/// For each set of four rows, the halves of words that move those rows to the front.
static PACKINGS: [[u32; 8]; 16] = {
    let mut packings = [[0; 8]; 16];
    let mut entry = 0;
    while entry < 64 {
        let (kept, row): (usize, usize) = (entry / 4, entry % 4);
        let place = (kept & ((1 << row) - 1)).count_ones() as usize;
        packings[kept][2 * place] = 2 * row as u32;
        packings[kept][2 * place + 1] = 2 * row as u32 + 1;
        entry += 1;
    }
    packings
};

impl Kernel for Avx2 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn run<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves the features.
        unsafe { run(work) }
    }

    #[inline(always)]
    fn sift<const W: usize, const MEETING: bool>(
        self,
        arena: &mut Arena,
        from: List,
        mask: Mask<W>,
        top: List,
    ) -> (List, Mask<W>) {
        let (source, target, to) = planes::<W>(arena, from, top);
        // SAFETY: `self` proves the features. `planes` vouches for the lines that are read, and
        // for room for as many rows and a line of zeros.
        unsafe {
            let zero = _mm256_setzero_si256();
            let (mut unions, mut len) = ([zero; W], 0);
            for line in 0..from.lines() {
                // Both halves are read before either is stored, so that no load waits for a store.
                let (mut packed, mut counts) = ([[zero; W]; 2], [0; 2]);
                for half in 0..2 {
                    let (mut rows, mut common) = ([zero; W], zero);
                    for w in 0..W {
                        rows[w] = _mm256_load_si256(source[w].add(line * LINE + half * 4).cast());
                        let met = _mm256_and_si256(rows[w], _mm256_set1_epi64x(mask[w] as i64));
                        common = _mm256_or_si256(common, met);
                    }
                    let apart = _mm256_cmpeq_epi64(common, zero);
                    let keep = if MEETING { _mm256_cmpeq_epi64(apart, zero) } else { apart };
                    let kept = _mm256_movemask_pd(_mm256_castsi256_pd(keep)) as usize;
                    let packing = _mm256_loadu_si256(PACKINGS[kept].as_ptr().cast());
                    for w in 0..W {
                        packed[half][w] = _mm256_permutevar8x32_epi32(rows[w], packing);
                        unions[w] = _mm256_or_si256(unions[w], _mm256_and_si256(rows[w], keep));
                    }
                    counts[half] = kept.count_ones() as usize;
                }
                for half in 0..2 {
                    for w in 0..W {
                        _mm256_storeu_si256(target[w].add(len).cast(), packed[half][w]);
                    }
                    len += counts[half];
                }
            }
            let mut union = [0; W];
            for w in 0..W {
                target[w].add(len).write_bytes(0, LINE);
                let words: [u64; 4] = std::mem::transmute(unions[w]);
                union[w] = words[0] | words[1] | words[2] | words[3];
            }
            (List { len: len.saturating_sub(padding::<MEETING>(from)), ..to }, union)
        }
    }

    #[inline(always)]
    fn scarcest<const W: usize>(self, arena: &Arena, list: List, among: Mask<W>) -> usize {
        // SAFETY: `self` proves the features.
        unsafe { tally::scarcest(arena, list, among) }
    }

    #[inline(always)]
    fn squeeze(self, word: u64, keep: u64) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { _pext_u64(word, keep) }
    }

    #[inline(always)]
    fn spread(self, word: u64, keep: u64) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { _pdep_u64(word, keep) }
    }

    #[inline(always)]
    fn screen(
        self,
        arena: &Arena,
        list: List,
        rows: (List, usize),
        wanted: u64,
        shared: u64,
    ) -> u32 {
        let taken = screened(arena, rows);
        // SAFETY: `self` proves the features, and each load is of one half of a line.
        unsafe {
            let zero = _mm256_setzero_si256();
            let mut unions = [zero; SCREENED];
            for line in arena.plane(list, 0) {
                for half in line.0.chunks_exact(4) {
                    let rows = _mm256_load_si256(half.as_ptr().cast());
                    for (union, taken) in unions.iter_mut().zip(taken) {
                        let met =
                            _mm256_and_si256(rows, _mm256_set1_epi64x((taken & !shared) as i64));
                        *union = _mm256_or_si256(
                            *union,
                            _mm256_and_si256(rows, _mm256_cmpeq_epi64(met, zero)),
                        );
                    }
                }
            }
            self.with_all_wanted(unions, taken, wanted)
        }
    }
}
