//! The arguments that several commands share.

mod puzzle;
pub mod quantities;
mod solving;

pub use puzzle::PuzzleArgs;
pub use solving::{ANYTIME_LIMIT, SolvingArgs, TimeLimit};
