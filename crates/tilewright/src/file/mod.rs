//! The files that the library writes.

mod checkpoint;
mod output;

pub use checkpoint::CheckpointFile;
pub use output::OutputFile;
