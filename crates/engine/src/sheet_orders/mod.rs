//! Orders sheets that are known by name. It finds one order, all of them, or what all have in
//! common.
//!
//! Each sheet has some *ways* to lie. A way belongs to a piece, and has a set of other sheets that
//! must lie *above* it. An order is possible if each sheet has a way whose sheets above all come
//! later, and these ways together stay within the stock.

mod common;
mod list;
mod sheets;
mod solve;

pub use common::{could_be_first, must_lie_below};
pub use list::list;
pub use sheets::{Sheets, Way};
pub use solve::solve;
