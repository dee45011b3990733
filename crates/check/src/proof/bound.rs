//! Upper bounds, and how they combine.

use crate::exact::exact;

/// What is proved of a table's solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    AtMost(u64),
    Impossible,
}

#[exact]
impl Bound {
    pub fn value(self) -> Option<u64> {
        match self {
            Self::AtMost(value) => Some(value),
            Self::Impossible => None,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::AtMost(one), Self::AtMost(other)) => Self::AtMost(one + other),
            (Self::Impossible, _) | (_, Self::Impossible) => Self::Impossible,
        }
    }

    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::AtMost(one), Self::AtMost(other)) => Self::AtMost(one.min(other)),
            (Self::Impossible, _) | (_, Self::Impossible) => Self::Impossible,
        }
    }

    /// For values that are all multiples of `unit`.
    pub fn rounded(self, unit: u64) -> Self {
        match self {
            Self::AtMost(most) => Self::AtMost(most.checked_div(unit).unwrap_or(0) * unit),
            Self::Impossible => self,
        }
    }
}
