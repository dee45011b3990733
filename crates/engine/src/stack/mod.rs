//! The fewest placements that, one over another, show the regions of a picture.
//!
//! Peeling placements off the top decides whether there is a stack, and gives a first one. Then the
//! instance is reduced and split into parts, and on each part solving windows lowers the number of
//! placements while core-guided search raises the bound.
//!
//! Invariant: every stack that is given out has been peeled again on the whole instance, and every
//! bound is a sum of bounds on parts of an instance that has the same optimum, or a lower one.

mod best;
mod improve;
mod model;
mod presolve;
pub mod proof;
mod prove;
mod sat;
mod schedule;
mod solve;
#[cfg(test)]
mod tests;
mod totals;

pub use best::BestStack;
pub use model::{Peeled, WholeInstance, peel};
pub use solve::{is_possible, solve};
