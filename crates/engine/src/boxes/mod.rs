//! Rectangles and boxes of any size. The work depends on the arrangement, never on the unit.
//!
//! A `load` gets a first `layout` from blocks, and a `bound` from its volume. Restricting the boxes
//! to their `stops` then turns it into an ordinary instance, which `pack` searches. If the sizes
//! all differ, the searches in `corners` do better.

mod at_stops;
mod bound;
pub mod corners;
mod layout;
mod load;
mod settle;
mod skyline;
mod spaces;
mod stops;
#[cfg(test)]
mod tests;

pub use at_stops::AtStops;
pub use bound::{bound_by_volume, bound_by_weight, most_boxes};
pub use layout::{fill_once, lay_out};
pub use load::{Block, BoxPiece, Choice, Laid, Layout, Load, volume};
pub use settle::settle;
pub use skyline::Skyline;
pub(crate) use spaces::Spaces;
pub(crate) use stops::{distinct, last_within, sums_up_to};
