//! Taking assemblies apart by straight slides, after Bill Cutler.
//!
//! `slides` says how far one body can go before it meets another. `moves` searches the states that
//! an assembly can reach, for one in which it falls in two. `survey` does that for every tiling.

mod moves;
mod slides;
mod survey;

pub use moves::{MOST_BODIES, Slide};
pub use slides::{Axis, Body, Offset, Slides, Tooth};
pub use survey::{Findings, Survey, Workshop};
