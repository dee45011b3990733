//! Good packings, with no claim that they are the best.

pub mod greedy;
pub mod windows;
