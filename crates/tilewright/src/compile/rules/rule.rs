//! What a rule is asked about each placement.

use tilewright_engine::instance::{Draw, Stock};

use crate::Cell;

/// A piece goes by its place in the puzzle, and `cells` are on the board, in reading order.
pub(crate) trait PlacementRule {
    /// Whether a copy may lie there.
    fn allows(&self, _piece: usize, _cells: &[Cell]) -> bool {
        true
    }

    /// The least and the most of each resource that the rule adds, pins included.
    fn resources(&self) -> Vec<Stock> {
        Vec::new()
    }

    /// What a copy there takes of those resources, which it numbers from 0.
    fn draws(&self, _piece: usize, _cells: &[Cell]) -> Vec<Draw> {
        Vec::new()
    }
}
