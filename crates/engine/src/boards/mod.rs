//! Sharing pieces among several boards: the cheapest boards that hold them all, or the most value on
//! the boards at hand.
//!
//! One search, by ruin and recreate, serves every kind of layout. It asks a `sheet` where a piece would
//! go: a `slicing` tree for what a saw can cut, maximal `spaces` for free boxes, and `cells` for other shapes.
//! Loads, which must stand, are a `fleet` that is filled board by board.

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
