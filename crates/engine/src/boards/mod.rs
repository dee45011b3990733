//! Sharing pieces among several boards: the cheapest boards that hold them all, or the most value on
//! the boards at hand.
//!
//! One ruin and recreate search serves every kind of layout. It asks a `sheet` where a piece could
//! go. A sheet is a `slicing` tree for a saw, a list of maximal `spaces` for free boxes, or `cells`
//! for other shapes. Loads, which must stand, are instead filled board by board in `fleet`.

mod bound;
mod cells;
mod fleet;
mod mix;
mod order;
mod patterns;
mod sawing;
mod search;
mod sharing;
mod sheet;
mod slicing;
mod spaces;
mod state;

pub use bound::{best_scale, least_cost, most_value};
pub use order::{Kind, Order, Part, Plan};
pub use patterns::Patterns;
pub use sawing::most_by_cuts;
pub use sharing::Sharing;
