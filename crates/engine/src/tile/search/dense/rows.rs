//! A set of the rows of a frame, as the bits of `N` words.
//!
//! Row `r` is bit `r / N` of word `r % N`. Rows that share an item tend to have close numbers, and
//! this spreads them evenly over the words, so that a loop can take one from each word in a round.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Rows<const N: usize>(pub [u64; N]);

impl<const N: usize> Rows<N> {
    pub const NONE: Self = Self([0; N]);
    pub const ALL: Self = Self([u64::MAX; N]);

    /// The rows from 0 up to `len`.
    pub fn first(len: usize) -> Self {
        let bits = |word: usize| ((len + N - 1 - word) / N) as u32;
        Self(std::array::from_fn(|word| u64::MAX.unbounded_shr(64 - bits(word))))
    }

    #[inline(always)]
    pub fn insert(&mut self, row: usize) {
        self.0[row % N] |= 1 << (row / N);
    }

    #[inline(always)]
    pub fn has(&self, row: usize) -> bool {
        self.0[row % N] >> (row / N) & 1 != 0
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, index: usize) -> S::u64s {
        S::u64s::from_slice(simd, &self.0[index * S::u64s::LEN..][..S::u64s::LEN])
    }

    #[inline(always)]
    fn set_vector<S: Simd>(&mut self, index: usize, vector: S::u64s) {
        vector.store_slice(&mut self.0[index * S::u64s::LEN..][..S::u64s::LEN]);
    }

    #[inline(always)]
    pub fn keep<S: Simd>(&mut self, simd: S, other: &Self) {
        for index in 0..N / S::u64s::LEN {
            self.set_vector::<S>(index, self.vector(simd, index) & other.vector(simd, index));
        }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, other: &Self) {
        for index in 0..N / S::u64s::LEN {
            self.set_vector::<S>(index, self.vector(simd, index) | other.vector(simd, index));
        }
    }

    #[inline(always)]
    pub fn without<S: Simd>(&self, simd: S, other: &Self) -> Self {
        let mut rest = Self::NONE;
        for index in 0..N / S::u64s::LEN {
            rest.set_vector::<S>(index, self.vector(simd, index) & !other.vector(simd, index));
        }
        rest
    }

    #[inline(always)]
    pub fn count_common<S: Simd>(&self, simd: S, other: &Self) -> u32 {
        // WebAssembly counts the bits of a word in one instruction, and those of a vector in many.
        if cfg!(target_family = "wasm") {
            return (0..N).map(|word| (self.0[word] & other.0[word]).count_ones()).sum();
        }
        let mut counts = S::u64s::splat(simd, 0);
        for index in 0..N / S::u64s::LEN {
            counts += (self.vector(simd, index) & other.vector(simd, index)).count_ones();
        }
        counts.reduce_sum() as u32
    }

    #[inline(always)]
    pub fn meets<S: Simd>(&self, simd: S, other: &Self) -> bool {
        let mut common = S::u64s::splat(simd, 0);
        for index in 0..N / S::u64s::LEN {
            common |= self.vector(simd, index) & other.vector(simd, index);
        }
        common.simd_ne(0).any_true()
    }

    /// Removes the row with the lowest number. There must be one.
    #[inline(always)]
    pub fn take_first(&mut self) -> usize {
        let mut row = usize::MAX;
        for word in 0..N {
            row = row.min(self.0[word].trailing_zeros() as usize * N + word);
        }
        self.0[row % N] ^= 1 << (row / N);
        row
    }
}
