//! `beside`: a piece shares an edge with a cell that has one of its labels, or with the board's rim.

use tilewright_model::grid::Contacts;
use tilewright_model::{Cell, Puzzle, Rule, Spacing};

use super::rule::PlacementRule;

pub(super) struct Beside<'a> {
    puzzle: &'a Puzzle,
    sides: Contacts,
}

impl<'a> Beside<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, sides: Contacts::new(puzzle.geometry(), Some(Spacing::Edge)) }
    }
}

impl PlacementRule for Beside<'_> {
    fn allows(&self, piece: usize, cells: &[Cell]) -> bool {
        let (board, labels) = (self.puzzle.board(), self.puzzle.pieces()[piece].beside());
        let label = |cell| board.index(cell).map_or(Some(Rule::RIM), |_| board.label(cell));
        let near = cells.iter().flat_map(|&cell| self.sides.neighbours(cell));
        let mut around = near
            .map(|cell| board.geometry().wrapped(cell))
            .filter(|it| cells.binary_search(it).is_err());
        labels.is_empty() || around.any(|cell| labels.iter().any(|it| label(cell) == Some(it)))
    }
}
