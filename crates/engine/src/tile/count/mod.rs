//! Counting tilings, with whichever engine suits the instance.

mod race;

pub use race::{Race, Remains};
