//! The verifier: it decides whether an answer is legal, and what its certificate proves.
//!
//! It depends on the model alone, so it cannot reach a solver. It turns the pieces and lists their
//! placements with its own code. Its arithmetic is in integers, and exact in every build: see `exact.rs`.
//!
//! This crate is internal: depend on `tilewright`, which re-exports [`verify`].

#![forbid(unsafe_code)]
#![deny(clippy::arithmetic_side_effects, clippy::as_conversions, clippy::disallowed_methods)]

mod balls;
mod boards;
mod bonuses;
mod boxes;
mod cargo;
mod certificate;
mod claims;
mod effort;
mod evidence;
mod exact;
mod fit;
mod forms;
mod holes;
mod lattice;
mod layout;
mod loads;
mod moves;
mod proof;
mod referee;
mod rules;
mod spacing;
pub mod stack;
mod symmetry;
mod table;
mod verdict;
mod verify;
pub mod veripb;

pub use boxes::free_volume;
pub use effort::Host;
pub use forms::{for_each_placement, orientations};
pub use layout::{check_limits, check_pins};
pub use referee::Referee;
pub use spacing::Neighbours;
pub use symmetry::{Motion, symmetry_name};
pub use table::Names;
pub use verdict::{Rejection, Verdict, counted};
pub use verify::{verify, verify_with};
