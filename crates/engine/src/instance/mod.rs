//! A puzzle in numbers: choose *placements* that share no *site*, within each piece's *stock*.

mod position;
mod stock;

pub use position::{Position, bounding_box};
pub use stock::Stock;

/// Where a list of numbers has no entry.
pub const NONE: u32 = u32::MAX;
