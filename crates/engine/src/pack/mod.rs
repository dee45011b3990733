//! The most value that fits, with a proved upper bound.
//!
//! Weights on the sites bound every packing, and turn "beat the best so far" into a small budget of
//! loss (`bound`). A sweep over the board drops what exceeds the budget, and so finds a better
//! packing or proves that there is none (`sweep`). Boards too wide for that are improved a window at
//! a time (`improve`), and bounded by strips (`bound`).
//!
//! Invariant: at every moment the best packing is legal and the bound is proved, so the search can
//! stop anywhere. Floating point only guides; every bound comes from integers.

mod alternatives;
mod bound;
mod improve;
mod presolve;
pub mod proof;
mod schedule;
mod solve;
mod sweep;
#[cfg(test)]
mod tests;

pub use bound::knapsack::{Choices, Fit, Fits};
pub use bound::weights::Weights;
pub(crate) use bound::whole::quick_weights;
pub use schedule::portfolio::Fold;
pub(crate) use schedule::portfolio::Portfolio;
pub use solve::{Packings, Request, solve};
