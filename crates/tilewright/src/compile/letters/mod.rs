//! A picture of letters in numbers: the ways that each letter's sheet can lie.

pub(crate) mod rectangles;
pub(crate) mod shown;
pub(crate) mod ways;
