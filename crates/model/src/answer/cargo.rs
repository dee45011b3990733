//! What an answer says of a load besides its placements.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What the boxes on one board weigh, and where that weight acts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Balance {
    /// In the unit of the pieces' weights.
    pub weight: f64,
    /// Along rows, columns and layers, in the answer's unit. A load that weighs nothing has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub center_of_gravity: Option<[f64; 3]>,
}

impl Balance {
    #[doc(hidden)]
    pub fn new(weight: f64, center_of_gravity: Option<[f64; 3]>) -> Self {
        Self { weight, center_of_gravity }
    }
}

/// All of it follows from the placements of the best layout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cargo {
    /// Of all boxes, if any piece has a weight.
    pub weight: Option<f64>,
    /// Where the answer names no boards.
    pub center_of_gravity: Option<[f64; 3]>,
    /// Where it does, one for each.
    pub loads: Vec<Balance>,
    /// The copies that a piece's `count` offers and the layout lacks, by its name.
    pub left_out: BTreeMap<String, u32>,
}

// JSON has no NaN, and no search makes one.
impl Eq for Cargo {}
