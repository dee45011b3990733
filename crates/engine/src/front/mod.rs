//! Lays pieces from a moving front, with a beam search on bit masks.
//!
//! It lists no placements, so its memory grows with the pieces plus the board, and not with their
//! product. It proves nothing. [`Pack`] looks for the most value on a board, and [`Shrink`] for a small
//! board that holds every piece. Both go on improving for as long as they are given rounds.

mod awkward;
mod band;
mod beam;
mod block;
mod catalog;
mod costs;
mod fill;
mod frame;
mod layout;
mod pack;
mod pieces;
mod roughness;
mod shelves;
mod shrink;
mod sieve;
#[cfg(test)]
mod tests;
mod trail;
mod widening;

pub use layout::{Layout, positions};
pub use pack::{Pack, Packed};
pub use pieces::{Form, Kind, Laid, Lattice, Pieces, Point};
pub use shelves::{Boards, Fitted, shelve};
pub use shrink::Shrink;
