//! Turns a puzzle into the numbers that an engine sees.

pub(crate) mod picture;
