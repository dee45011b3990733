//! How many more copies of a piece must and may be placed.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stock {
    pub least: u32,
    pub most: Option<u32>,
}

impl Stock {
    pub const UNLIMITED: Self = Self { least: 0, most: None };
    pub const ONCE: Self = Self { least: 1, most: Some(1) };
    pub const SPENT: Self = Self { least: 0, most: Some(0) };

    /// Whether so many copies are left.
    #[inline]
    pub fn has(self, copies: u32) -> bool {
        self.most.is_none_or(|most| copies <= most)
    }

    /// Whether an answer may use just so many copies.
    #[inline]
    pub fn is_met_by(self, copies: u32) -> bool {
        self.least <= copies && self.has(copies)
    }

    /// What is left once `copies` more are placed.
    #[inline]
    pub fn after(self, copies: u32) -> Self {
        let most = self.most.map(|most| most.saturating_sub(copies));
        Self { least: self.least.saturating_sub(copies), most }
    }
}
