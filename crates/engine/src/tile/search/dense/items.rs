//! A set of the items of a dense search.

/// So many that the number of an item is a byte.
pub const ITEMS: usize = 256;

#[derive(Clone, Copy, Default)]
pub struct Items(pub [u64; ITEMS / 64]);

impl Items {
    #[inline(always)]
    pub fn insert(&mut self, item: u8) {
        self.0[usize::from(item / 64)] |= 1 << (item % 64);
    }

    #[inline(always)]
    pub fn has(&self, item: u8) -> bool {
        self.0[usize::from(item / 64)] >> (item % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(u8)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(64 * word as u8 + bits.trailing_zeros() as u8);
                bits &= bits - 1;
            }
        }
    }
}
