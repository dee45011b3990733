//! What can be known of an instance without search.

mod independent;
mod reduce;
mod split;

pub use independent::{fewest_partners_first, independent_regions};
pub use split::{Split, simplify};
