//! A clause-learning solver, with the two further constraints that stacks need.
//!
//! A *cap* says that a literal holds if more than a given number of others do. An *arc* is a
//! variable that joins two nodes, and the true arcs must never form a cycle. Both are explained as
//! clauses lazily, when a conflict needs them. The solver counts its work and can stop after any
//! amount. Between calls, it keeps the part of its trail on which their assumptions agree.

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
