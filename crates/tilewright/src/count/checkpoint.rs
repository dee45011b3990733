//! A count that has not ended, in the puzzle's own terms.
//!
//! Nothing here depends on how an engine numbers or orders things. A branch says which cells are
//! still open and how many copies are left, and any search can go on from that.

use serde::{Deserialize, Serialize};
use tilewright_model::grid::Turn;
use tilewright_model::version::Version;

use super::checksum;
use super::result::{Decimal, Tally, unusable};
use crate::{Cell, Error, Placement};

/// The [name](Turn::name) of a symmetry's turn, and its shift if the board wraps.
pub(super) type SymmetryName = ([i32; 3], Option<Cell>);
pub(super) const UNMOVED: SymmetryName = (Turn::NONE.name(), None);

/// The totals of a count so far, and the work that is left.
///
/// Store it with serde. See [`Options::on_checkpoint`](crate::Options::on_checkpoint) and
/// [`Options::resume`](crate::Options::resume).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    version: Version,
    pub(super) tally: Tally,
    pub(super) unfinished: Vec<Term>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

impl Checkpoint {
    /// With the checksum of what it holds.
    pub(super) fn sealed(tally: Tally, unfinished: Vec<Term>) -> Self {
        let checksum = Some(checksum::of(&(&tally, &unfinished)));
        Self { version: Version, tally, unfinished, checksum }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let holds = checksum::holds(self.checksum.as_deref(), &(&self.tally, &self.unfinished));
        if holds { Ok(()) } else { Err(damaged(checksum::MISMATCH)) }
    }
}

/// Branches whose tilings count only if this symmetry carries them onto themselves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Term {
    symmetry: [i32; 3],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shift: Option<Cell>,
    pub parts: Vec<StoredBranch>,
    /// The weight of one more branch, in which nothing is placed. A board that wraps has terms by the
    /// thousand, and each that is not begun would otherwise list all cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole: Option<u32>,
}

impl Term {
    pub fn new((symmetry, shift): SymmetryName, parts: Vec<StoredBranch>) -> Self {
        Self { symmetry, shift, parts, whole: None }
    }

    pub fn not_begun(symmetry: SymmetryName, weight: u32) -> Self {
        Self { whole: Some(weight), ..Self::new(symmetry, Vec::new()) }
    }

    pub fn symmetry(&self) -> SymmetryName {
        (self.symmetry, self.shift)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StoredBranch {
    pub weight: Decimal,
    /// Four places to a hexadecimal digit, the first in its highest bit: the free cells in reading
    /// order and then the contacts of spacing, by their cells. A set bit is an open place.
    pub open: String,
    /// The fewest and the most copies that are left of each piece, then the same of each further
    /// resource, and last of the holes.
    pub left: Vec<(u32, Option<u32>)>,
    /// For `apart`, the copies that are placed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub placed: Vec<Placement>,
}

pub(super) fn damaged(cause: &str) -> Error {
    unusable(format!("the checkpoint is damaged: {cause}"))
}
