//! Eight rows at a time, with AVX-512 as of Ice Lake and Zen 4.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::pointers::{padding, planes, screened};
use super::tally::least_byte;
use crate::tile::search::kernel::lists::{Arena, LINE, List, Mask, SCREENED};
use crate::tile::search::kernel::portable::Kernel;

#[derive(Clone, Copy)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("gfni");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

/// Sends byte `b` of row `r` to byte `r` of word `b`.
const BYTES_BY_PLACE: [u8; 64] = {
    let mut sources = [0; 64];
    let mut byte = 0;
    while byte < 64 {
        sources[byte] = (byte % 8 * 8 + byte / 8) as u8;
        byte += 1;
    }
    sources
};

impl Kernel for Avx512 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vbmi,avx512bitalg,gfni")]
        #[target_feature(enable = "bmi1,bmi2,popcnt")]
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
        // no more rows are kept than were read, so each write ends within the spare line.
        unsafe {
            let mut unions = [_mm512_setzero_si512(); W];
            let mut len = 0;
            for line in 0..from.lines() {
                let mut rows = [_mm512_setzero_si512(); W];
                let mut common = _mm512_setzero_si512();
                for w in 0..W {
                    rows[w] = _mm512_load_si512(source[w].add(line * LINE).cast());
                    let met = _mm512_and_si512(rows[w], _mm512_set1_epi64(mask[w] as i64));
                    common = _mm512_or_si512(common, met);
                }
                let kept = match MEETING {
                    true => _mm512_test_epi64_mask(common, common),
                    false => _mm512_testn_epi64_mask(common, common),
                };
                for w in 0..W {
                    let packed = _mm512_maskz_compress_epi64(kept, rows[w]);
                    _mm512_storeu_si512(target[w].add(len).cast(), packed);
                    unions[w] = _mm512_or_si512(unions[w], packed);
                }
                len += kept.count_ones() as usize;
            }
            let mut union = [0; W];
            for w in 0..W {
                _mm512_storeu_si512(target[w].add(len).cast(), _mm512_setzero_si512());
                union[w] = _mm512_reduce_or_epi64(unions[w]) as u64;
            }
            (List { len: len.saturating_sub(padding::<MEETING>(from)), ..to }, union)
        }
    }

    /// Transposes each line of 8 rows by 64 bits, so that a byte holds one bit of every row, and
    /// adds up the population counts of those bytes: four instructions for eight rows.
    #[inline(always)]
    fn scarcest<const W: usize>(self, arena: &Arena, list: List, among: Mask<W>) -> usize {
        // SAFETY: `self` proves the features, and each load is of one whole line or constant.
        unsafe {
            let by_place = _mm512_loadu_si512(BYTES_BY_PLACE.as_ptr().cast());
            let each_bit = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
            let mut counts = [_mm512_setzero_si512(); W];
            let mut planes = [&arena.lines[..0]; W];
            for (w, plane) in planes.iter_mut().enumerate() {
                *plane = arena.plane(list, w);
            }
            for line in 0..list.lines() {
                for (count, plane) in counts.iter_mut().zip(planes) {
                    let rows = _mm512_load_si512(plane[line].0.as_ptr().cast());
                    let bytes = _mm512_permutexvar_epi8(by_place, rows);
                    let bits = _mm512_gf2p8affine_epi64_epi8::<0>(each_bit, bytes);
                    *count = _mm512_adds_epu8(*count, _mm512_popcnt_epi8(bits));
                }
            }
            let mut low = _mm512_set1_epi8(-1);
            for w in 0..W {
                low = _mm512_mask_min_epu8(low, among[w], low, counts[w]);
            }
            let low =
                _mm256_min_epu8(_mm512_castsi512_si256(low), _mm512_extracti64x4_epi64::<1>(low));
            let low = _mm512_broadcastb_epi8(least_byte(low));
            let mut first = 0;
            for w in (0..W).rev() {
                let lowest = _mm512_mask_cmpeq_epi8_mask(among[w], counts[w], low);
                let bit = w * 64 + lowest.trailing_zeros() as usize;
                first = std::hint::select_unpredictable(lowest != 0, bit, first);
            }
            first
        }
    }

    #[inline(always)]
    fn squeeze(self, word: u64, keep: u64) -> u64 {
        self.0.squeeze(word, keep)
    }

    #[inline(always)]
    fn spread(self, word: u64, keep: u64) -> u64 {
        self.0.spread(word, keep)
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
        // SAFETY: `self` proves the features, and each load is of one whole line.
        unsafe {
            let mut unions = [_mm512_setzero_si512(); SCREENED];
            for line in arena.plane(list, 0) {
                let rows = _mm512_load_si512(line.0.as_ptr().cast());
                for (union, taken) in unions.iter_mut().zip(taken) {
                    let apart =
                        _mm512_testn_epi64_mask(rows, _mm512_set1_epi64((taken & !shared) as i64));
                    *union = _mm512_mask_or_epi64(*union, apart, *union, rows);
                }
            }
            let mut halves = [_mm256_setzero_si256(); SCREENED];
            for (half, union) in halves.iter_mut().zip(unions) {
                *half = _mm256_or_si256(
                    _mm512_castsi512_si256(union),
                    _mm512_extracti64x4_epi64::<1>(union),
                );
            }
            self.0.with_all_wanted(halves, taken, wanted)
        }
    }
}
