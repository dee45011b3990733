//! How much more of a resource must and may be used.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stock {
    pub least: u32,
    pub most: Option<u32>,
}

impl Stock {
    pub const UNLIMITED: Self = Self { least: 0, most: None };
    pub const ONCE: Self = Self { least: 1, most: Some(1) };
    pub const SPENT: Self = Self { least: 0, most: Some(0) };

    /// Whether so much is left.
    #[inline]
    pub fn has(self, amount: u32) -> bool {
        self.most.is_none_or(|most| amount <= most)
    }

    /// Whether an answer may use just so much.
    #[inline]
    pub fn is_met_by(self, amount: u32) -> bool {
        self.least <= amount && self.has(amount)
    }

    /// What is left once `amount` more is used.
    #[inline]
    pub fn after(self, amount: u32) -> Self {
        let most = self.most.map(|most| most.saturating_sub(amount));
        Self { least: self.least.saturating_sub(amount), most }
    }
}
