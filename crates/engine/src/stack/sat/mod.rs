//! A clause-learning solver, with the two further constraints that stacks need.
//!
//! A *cap* says that a literal holds if more than so many others do. An *arc* is a variable that
//! joins two nodes, and the true arcs never close a cycle. Both explain themselves as clauses only
//! when a conflict asks. The solver counts its work, can stop after any amount, and keeps its trail
//! between calls as far as their assumptions agree.

mod build;
mod clauses;
mod learn;
mod literal;
mod propagate;
mod queue;
mod search;
mod solver;
#[cfg(test)]
mod tests;

pub use literal::Lit;
pub use search::Satisfiability;
pub use solver::Solver;
