//! The arguments that several commands share.

mod puzzle;
pub mod settings;

pub use puzzle::PuzzleArgs;
