//! Visiting the sites in order with a beam of states: one `pass`, and the `sweeper` that runs many.

mod barrier;
mod batch;
mod counters;
pub mod pass;
mod path;
pub mod plan;
mod queues;
pub mod round;
pub mod sweeper;
mod worker;
