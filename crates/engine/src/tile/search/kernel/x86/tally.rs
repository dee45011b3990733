//! Counts the rows that have each bit, with AVX2. The bits are added up in place, in fields that
//! widen from two bits to four to eight, so that a line of rows costs 18 instructions.

use std::arch::x86_64::*;

use crate::tile::search::kernel::lists::{Arena, Line, List, Mask};

/// A byte for each bit of a word: that of bit `8 * byte + 4 * half + lane` is in vector `half`.
type Tally = [__m256i; 2];

/// Each line adds up to two to a field of four bits.
const LINES_PER_NIBBLE: usize = 7;

/// See [`Kernel::scarcest`](crate::tile::search::kernel::Kernel::scarcest).
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn scarcest<const W: usize>(arena: &Arena, list: List, among: Mask<W>) -> usize {
    let zero = _mm256_setzero_si256();
    let low_bits = _mm256_sllv_epi64(_mm256_set1_epi8(1), _mm256_setr_epi64x(0, 1, 2, 3));
    let own_bits = [low_bits, _mm256_slli_epi64::<4>(low_bits)];

    let (mut tallies, mut low) = ([[zero; 2]; W], _mm256_set1_epi8(-1));
    for w in 0..W {
        let counts = tally(arena.plane(list, w));
        for half in 0..2 {
            let wanted = _mm256_and_si256(_mm256_set1_epi64x(among[w] as i64), own_bits[half]);
            tallies[w][half] = _mm256_or_si256(counts[half], _mm256_cmpeq_epi8(wanted, zero));
            low = _mm256_min_epu8(low, tallies[w][half]);
        }
    }
    let low = _mm256_broadcastb_epi8(least_byte(low));

    let mut first = 0;
    for w in (0..W).rev() {
        let mut bits = zero;
        for half in 0..2 {
            let lowest = _mm256_cmpeq_epi8(tallies[w][half], low);
            bits = _mm256_or_si256(bits, _mm256_and_si256(lowest, own_bits[half]));
        }
        let bits = _mm_or_si128(_mm256_castsi256_si128(bits), _mm256_extracti128_si256::<1>(bits));
        let lowest = (_mm_cvtsi128_si64(bits) | _mm_extract_epi64::<1>(bits)) as u64 & among[w];
        let bit = w * 64 + lowest.trailing_zeros() as usize;
        first = std::hint::select_unpredictable(lowest != 0, bit, first);
    }
    first
}

/// A vector whose first byte is the least of these.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn least_byte(bytes: __m256i) -> __m128i {
    let low = _mm_min_epu8(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256::<1>(bytes));
    _mm_minpos_epu16(_mm_min_epu8(low, _mm_srli_epi16::<8>(low)))
}

/// Counts stop at 255.
#[inline]
#[target_feature(enable = "avx2")]
fn tally(plane: &[Line]) -> Tally {
    let mut tally = [_mm256_setzero_si256(); 2];
    for lines in plane.chunks(LINES_PER_NIBBLE) {
        let [a, b, c, d] = nibbles(lines);
        let (a, b, c, d) = (split::<4>(a), split::<4>(b), split::<4>(c), split::<4>(d));
        for half in 0..2 {
            let sums = lane_sums([a[half], b[half], c[half], d[half]]);
            tally[half] = _mm256_adds_epu8(tally[half], sums);
        }
    }
    tally
}

/// The count of bit `4 * nibble + k` is spread over the four lanes of vector `k`.
#[inline]
#[target_feature(enable = "avx2")]
fn nibbles(lines: &[Line]) -> [__m256i; 4] {
    let mut sums = [_mm256_setzero_si256(); 4];
    for line in lines {
        // SAFETY: a line is as long as two vectors, and both are plain numbers.
        let [front, back]: [__m256i; 2] = unsafe { std::mem::transmute(line.0) };
        let (front, back) = (split::<1>(front), split::<1>(back));
        for odd in 0..2 {
            let [low, high] = split::<2>(_mm256_add_epi8(front[odd], back[odd]));
            sums[odd] = _mm256_add_epi8(sums[odd], low);
            sums[2 + odd] = _mm256_add_epi8(sums[2 + odd], high);
        }
    }
    sums
}

/// The even and the odd fields of `BITS` bits, each in a field twice as wide.
#[inline]
#[target_feature(enable = "avx2")]
fn split<const BITS: i32>(fields: __m256i) -> [__m256i; 2] {
    let even = _mm256_set1_epi8((0xff / ((1 << BITS) + 1)) as i8);
    [_mm256_and_si256(fields, even), _mm256_and_si256(_mm256_srli_epi64::<BITS>(fields), even)]
}

/// Lane `k` is the sum of the lanes of vector `k`, byte by byte.
#[inline]
#[target_feature(enable = "avx2")]
fn lane_sums([a, b, c, d]: [__m256i; 4]) -> __m256i {
    let ab = _mm256_add_epi8(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    let cd = _mm256_add_epi8(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
    _mm256_add_epi8(_mm256_blend_epi32::<0xf0>(ab, cd), _mm256_permute2x128_si256::<0x21>(ab, cd))
}
