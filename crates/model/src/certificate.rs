//! Integer weights that prove an upper bound.
//!
//! Pinned copies come first: their cells are closed, their copies are taken off `count` and
//! `min_count`, and their worth is added to the bound. Every other placement must *pay* at least
//! `scale` times its worth: the weights of its cells, of the contacts that it touches, and of its
//! piece. No cell or contact is paid twice in a packing, so `scale` times its worth is at most
//!
//! ```text
//! cell weights + contact weights + for each piece weight w: w * (count if w > 0, else min_count)
//! ```
//!
//! A total below 0 proves that there is no packing. In a `tile` answer a placement is worth the
//! required cells that it covers, and a bound below their number proves that there is no tiling.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Cell;

/// Weights that prove a bound without any search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certificate {
    /// The weight of one unit of worth; above 0.
    pub scale: i64,
    /// The weight of each cell, by layer, row and column; never below 0.
    pub cells: Vec<Vec<Vec<i64>>>,
    /// The weights of limited pieces, by name; above 0 only for a piece with a `count`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pieces: BTreeMap<String, i64>,
    /// Weights that rest on the puzzle's spacing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub contacts: Vec<Contact>,
}

/// Cells so close together that spacing lets only one piece cover any of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    /// A placement touches the contact if it covers one of these.
    pub cells: Vec<Cell>,
    /// Never below 0.
    pub weight: i64,
}
