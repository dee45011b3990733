//! A cut of the saw.

use serde::{Deserialize, Serialize};

use crate::placement::Length;

/// A straight cut through one panel, from edge to edge. Lengths are in the board's unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cut {
    /// The place of its board among the answer's, from 0.
    #[serde(default)]
    pub board: u32,
    /// The axis on which `at` is measured: 0 for the board's first side, and 1 for its second.
    pub axis: u8,
    /// The blade takes the `gap` from here on.
    #[serde(serialize_with = "Length::write")]
    pub at: f64,
    /// Where the panel starts on the other axis.
    #[serde(serialize_with = "Length::write")]
    pub from: f64,
    /// Where it ends there.
    #[serde(serialize_with = "Length::write")]
    pub to: f64,
}

// JSON has no NaN.
impl Eq for Cut {}

impl Cut {
    #[doc(hidden)]
    pub fn new(board: u32, axis: u8, [at, from, to]: [f64; 3]) -> Self {
        Self { board, axis, at, from, to }
    }
}
