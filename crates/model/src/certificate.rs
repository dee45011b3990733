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
//! A further resource is weighed as a piece is, for each unit that a placement takes.
//! A total below 0 proves that there is no packing. In a `tile` answer a placement is worth the
//! required cells that it covers, and a bound below their number proves that there is no tiling.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Cell;

/// Weights that prove a bound without any search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certificate {
    /// The weight of one unit of worth; above 0.
    #[doc(hidden)]
    pub scale: i64,
    /// The weight of each cell, by layer, row and column; never below 0.
    #[doc(hidden)]
    pub cells: Vec<Vec<Vec<i64>>>,
    /// The weights of limited pieces, by name; above 0 only for a piece with a `count`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[doc(hidden)]
    pub pieces: BTreeMap<String, i64>,
    /// The weight of a unit of each further resource, such as a budget; or none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub resources: Vec<i64>,
    /// Weights that rest on the puzzle's spacing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub contacts: Vec<Contact>,
}

impl Certificate {
    /// The weight of one unit of worth.
    pub fn scale(&self) -> i64 {
        self.scale
    }

    /// The weight of a cell; 0 if the certificate gives it none.
    pub fn cell_weight(&self, cell: Cell) -> i64 {
        let [row, column, layer] = cell.coordinates().map(|at| at as usize);
        let weight = || self.cells.get(layer)?.get(row)?.get(column);
        weight().copied().unwrap_or(0)
    }

    /// The names of the pieces that have a weight, each with the weight of one copy.
    pub fn piece_weights(&self) -> impl Iterator<Item = (&str, i64)> {
        self.pieces.iter().map(|(name, &weight)| (name.as_str(), weight))
    }

    /// The groups of cells that spacing lets only one piece touch, each with its weight.
    pub fn contact_weights(&self) -> impl Iterator<Item = (&[Cell], i64)> {
        self.contacts.iter().map(|contact| (contact.cells.as_slice(), contact.weight))
    }
}

/// Cells so close together that spacing lets only one piece cover any of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    /// A placement touches the contact if it covers one of these.
    pub cells: Vec<Cell>,
    /// Never below 0.
    pub weight: i64,
}
