//! Sets of 512 forms, each held in one vector, and bit-sliced counters that keep a sum for each
//! form.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::frame::ones;

/// The members that a block has room for.
pub const BLOCK: usize = 512;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block([u64; 8]);

impl Block {
    pub const EMPTY: Self = Self([0; 8]);

    /// Full if `is_full`, and else empty.
    #[inline(always)]
    pub fn all_or_none(is_full: bool) -> Self {
        Self([u64::from(is_full).wrapping_neg(); 8])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member % BLOCK / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member % BLOCK / 64] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        let filled = (0..8).fold(0, |filled, word| filled | u64::from(self.0[word] != 0) << word);
        for word in ones(filled) {
            ones(self.0[word]).for_each(|bit| visit(64 * word + bit));
        }
    }

    /// Adds two bits to this digit of each sum, and gives the carries.
    #[inline(always)]
    pub fn add(&mut self, one: Self, other: Self) -> Self {
        let carries = *self & (one | other) | one & other;
        *self = *self ^ one ^ other;
        carries
    }
}

macro_rules! wordwise {
    ($name:ident, $method:ident) => {
        impl $name for Block {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..8 {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    };
}
wordwise!(BitAnd, bitand);
wordwise!(BitOr, bitor);
wordwise!(BitXor, bitxor);

impl Not for Block {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([!0; 8])
    }
}
