//! A user's own rule: a list of placements, and how many of them a layout may contain.

use crate::Placement;

/// The least and the most of some placements that an answer holds, pins included.
///
/// A placement counts by its piece and its cells, which are named as in an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacementLimit {
    placements: Vec<Placement>,
    least: u32,
    most: Option<u32>,
}

impl PlacementLimit {
    /// With no most, any number from `least` up will do. A most of 0 forbids the placements.
    pub fn new(
        placements: impl IntoIterator<Item = Placement>,
        least: u32,
        most: impl Into<Option<u32>>,
    ) -> Self {
        let bare = |it: Placement| Placement::new(it.piece(), it.cells().iter().copied());
        Self { placements: placements.into_iter().map(bare).collect(), least, most: most.into() }
    }

    /// The placements that count. One that is listed twice counts once.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The fewest of them.
    pub fn least(&self) -> u32 {
        self.least
    }

    /// The most of them, if there is one.
    pub fn most(&self) -> Option<u32> {
        self.most
    }
}
