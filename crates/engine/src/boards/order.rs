//! The pieces and the boards, in numbers.

use crate::instance::Stock;
use crate::run::Goal;

#[derive(Clone)]
pub struct Part {
    pub stock: Stock,
    pub value: u64,
    /// Its cells, or its volume with the gap.
    pub size: u128,
    /// Only parts of one material share a board.
    pub material: u32,
}

/// A kind of board.
#[derive(Clone, Copy)]
pub struct Kind {
    pub count: Option<u32>,
    pub cost: u64,
    /// In the unit of the parts' sizes.
    pub room: u128,
}

#[derive(Clone)]
pub struct Order {
    pub parts: Vec<Part>,
    pub kinds: Vec<Kind>,
    /// The least cost of the boards, or the most value of the parts.
    pub goal: Goal,
}

/// The boards that are used, each with its kind and what lies on it.
pub type Plan<P> = Vec<(u32, Vec<P>)>;

impl Order {
    pub(super) fn has_more(&self, kind: usize, used: u32) -> bool {
        self.kinds[kind].count.is_none_or(|count| used < count)
    }

    /// `mix` has the number of boards of each kind.
    pub(super) fn cost_of(&self, mix: &[u32]) -> u64 {
        self.kinds.iter().zip(mix).map(|(kind, &boards)| kind.cost * u64::from(boards)).sum()
    }
}
