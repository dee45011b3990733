//! The orders of sheets that are known by name: one, all, and what all have in common.
//!
//! Each sheet has some *ways* to lie. A way is of a piece, and has a set of other sheets *above* it.
//! An order is possible if each sheet has a way whose sheets above all come later, and those ways keep
//! to the stock.

mod common;
mod list;
mod sheets;
mod solve;

pub use common::{could_be_first, must_lie_below};
pub use list::list;
pub use sheets::{Sheets, Way};
pub use solve::solve;
