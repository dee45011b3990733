//! `within`: all cells of a piece lie on cells with one of its labels.

use tilewright_model::{Cell, Puzzle};

use super::rule::PlacementRule;

pub(super) struct Within<'a>(pub &'a Puzzle);

impl PlacementRule for Within<'_> {
    fn allows(&self, piece: usize, cells: &[Cell]) -> bool {
        let (board, labels) = (self.0.board(), self.0.pieces()[piece].within());
        let is_in_zone = |&cell: &Cell| labels.iter().any(|it| board.label(cell) == Some(it));
        labels.is_empty() || cells.iter().all(is_in_zone)
    }
}
