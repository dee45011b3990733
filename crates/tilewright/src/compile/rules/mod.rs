//! What the rules of a puzzle do to its instance, so that no engine hears of them.
//!
//! A rule has a file here, and either drops placements or adds sites. Symmetries, equal pieces and
//! the names of stored counts follow from what it does, so it need not tell them.

pub(super) mod spacing;

use crate::{Cell, Puzzle};

/// A rule that is asked about each placement. A piece goes by its place in the puzzle, and `cells`
/// are on the board, in reading order.
pub(super) trait PlacementRule {
    /// Whether a copy may lie there.
    fn allows(&self, piece: usize, cells: &[Cell]) -> bool;
}

/// All such rules of one puzzle.
pub(super) struct Rules<'a>(Vec<Box<dyn PlacementRule + 'a>>);

impl<'a> Rules<'a> {
    /// A rule that the puzzle does not set must stay out, or the names of stored counts would change.
    pub fn of(_puzzle: &'a Puzzle) -> Self {
        Self(Vec::new())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn allow(&self, piece: usize, cells: &[Cell]) -> bool {
        self.0.iter().all(|rule| rule.allows(piece, cells))
    }
}
