//! The arguments that several commands share.

mod puzzle;
pub mod quantities;
mod sharing;
mod solving;

pub use puzzle::PuzzleArgs;
pub use sharing::SharingArgs;
pub use solving::{SolvingArgs, TimeLimit};
