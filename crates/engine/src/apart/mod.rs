//! Taking assemblies apart by straight slides, after Bill Cutler.
//!
//! `slides` says how far one body can go before it meets another, and `contacts` which bodies meet. `moves` searches the states that
//! an assembly can reach, for one in which it falls in two. `survey` does that for every tiling.

mod contacts;
mod moves;
mod slides;
mod survey;

pub use contacts::MOST_BODIES;
pub use moves::Slide;
pub use slides::{Axis, Body, Offset, Slides, Tooth};
pub use survey::{Findings, Survey, Workshop};
