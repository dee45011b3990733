//! Good packings, with no claim that they are the best.

pub mod crossover;
pub mod greedy;
pub mod windows;
