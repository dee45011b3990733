//! A variable or its denial: twice its number, plus one if denied.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(pub(super) u32);

impl Lit {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn var(self) -> usize {
        self.0 as usize / 2
    }

    /// Its variable's number, negative if denied.
    pub(super) fn signed(self) -> i32 {
        self.var() as i32 * if self.0.is_multiple_of(2) { 1 } else { -1 }
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl std::ops::Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
