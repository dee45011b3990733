//! Checks rectangles and boxes, which are given by their corners: whether a layout is legal, and
//! the first steps of a proof.

mod choices;
mod grown;
mod room;
mod rules;
mod skyline;
mod space;
mod staircase;
mod stops;
mod volume;
mod windows;

pub(crate) use room::Room;
pub(crate) use room::sums;
pub(crate) use rules::FINENESS;
pub(crate) use rules::{Boxes, parts_of_a_cell, sizes};
pub use space::free_volume;
pub(crate) use staircase::open_board;
