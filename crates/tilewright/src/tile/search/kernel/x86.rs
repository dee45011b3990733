//! The kernels for AVX2 and AVX-512. A value of either type proves that the processor has its
//! instructions.
#![allow(unsafe_code, reason = "vector instructions make the search several times as fast")]

use std::arch::x86_64::*;
use std::array::from_fn;

use super::{Arena, Kernel, LINE, List, Mask, SCREENED};

/// The planes of `from`, and those of a new list above `top` that has room for all of its lines
/// and one more.
#[inline(always)]
fn planes<const W: usize>(
    arena: &mut Arena,
    from: List,
    top: List,
) -> ([*const u64; W], [*mut u64; W], List) {
    let to = top.above::<W>(from.len);
    arena.reserve::<W>(to);
    assert!(from.start + (W - 1) * from.stride + from.lines() <= to.start);
    let base = arena.lines.as_mut_ptr();
    let plane =
        |list: List, w: usize| base.wrapping_add(list.start + w * list.stride).cast::<u64>();
    (from_fn(|w| plane(from, w).cast_const()), from_fn(|w| plane(to, w)), to)
}

#[inline(always)]
fn screened(arena: &Arena, (list, first): (List, usize)) -> &[u64; SCREENED] {
    &arena.lines[list.start + first / LINE].0.as_chunks().0[first % LINE / SCREENED]
}

/// The zero rows that pass a sift for rows apart from a mask, and so end its result.
#[inline(always)]
fn padding<const MEETING: bool>(from: List) -> usize {
    if MEETING { 0 } else { from.lines() * LINE - from.len }
}

#[derive(Clone, Copy)]
pub(in super::super) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("gfni");
        Avx2::detect().filter(|_| present).map(|_| Self(()))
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
                *plane = &arena.lines[list.start + w * list.stride..][..list.lines()];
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
            let low = _mm_min_epu8(_mm256_castsi256_si128(low), _mm256_extracti128_si256::<1>(low));
            let low = _mm512_broadcastb_epi8(_mm_minpos_epu16(_mm_min_epu8(
                low,
                _mm_srli_epi16::<8>(low),
            )));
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
        Avx2(()).squeeze(word, keep)
    }

    #[inline(always)]
    fn spread(self, word: u64, keep: u64) -> u64 {
        Avx2(()).spread(word, keep)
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
            for line in arena.first_plane(list) {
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
            Avx2(()).with_all_wanted(halves, taken, wanted)
        }
    }
}

#[derive(Clone, Copy)]
pub(in super::super) struct Avx2(());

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
    fn with_all_wanted(self, [a, b, c, d]: [__m256i; 4], taken: &[u64; 4], wanted: u64) -> u32 {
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
        // SAFETY: as for AVX-512, by half lines.
        unsafe {
            let zero = _mm256_setzero_si256();
            let (mut unions, mut len) = ([zero; W], 0);
            for half in 0..2 * from.lines() {
                let (mut rows, mut common) = ([zero; W], zero);
                for w in 0..W {
                    rows[w] = _mm256_load_si256(source[w].add(half * 4).cast());
                    let met = _mm256_and_si256(rows[w], _mm256_set1_epi64x(mask[w] as i64));
                    common = _mm256_or_si256(common, met);
                }
                let apart = _mm256_cmpeq_epi64(common, zero);
                let keep = if MEETING { _mm256_cmpeq_epi64(apart, zero) } else { apart };
                let kept = _mm256_movemask_pd(_mm256_castsi256_pd(keep)) as usize;
                let packing = _mm256_loadu_si256(PACKINGS[kept].as_ptr().cast());
                for w in 0..W {
                    let packed = _mm256_permutevar8x32_epi32(rows[w], packing);
                    _mm256_storeu_si256(target[w].add(len).cast(), packed);
                    unions[w] = _mm256_or_si256(unions[w], _mm256_and_si256(rows[w], keep));
                }
                len += kept.count_ones() as usize;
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
            for line in arena.first_plane(list) {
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
