//! Packings in which pieces earn bonuses from the pieces in their reach: see `docs/engines/bonuses.md`.
//!
//! Annealing finds packings (`anneal`). Prices on the sites, and shares of each bonus, bound them
//! (`relaxation`). A branch and bound on those prices lowers the bound until it meets the best packing (`search`).
//!
//! Invariant: at every moment the best packing is legal and the bound is proved, in integers.

mod anneal;
mod game;
mod layout;
mod relaxation;
mod search;
mod solve;
#[cfg(test)]
mod tests;

pub use game::{Game, Link};
pub use relaxation::Prices;
pub use solve::{Known, Request, solve};
