//! Trying one form at many cells.

use tilewright_engine::instance::NONE;

use super::contacts::Contacts;
use crate::{Cell, Puzzle, Shape};

/// A form as seen from its first cell.
pub(super) struct Stencil {
    /// The lowest and highest corner of its box.
    corners: [Cell; 2],
    /// How far on each cell is in the board's reading order.
    pub offsets: Vec<usize>,
    colored: Vec<(Cell, u8)>,
    pub contacts: Vec<(Cell, u8)>,
}

impl Stencil {
    pub fn new(puzzle: &Puzzle, shape: &Shape, contacts: &Contacts) -> Self {
        let (board, first) = (puzzle.board(), shape.cells()[0]);
        let cells: Vec<Cell> = shape.cells().iter().map(|&cell| cell - first).collect();
        // A form that sticks out of the board fails on its corners before an offset is read.
        let index = |cell: Cell| board.index(cell).unwrap_or(0);
        let colors = cells.iter().copied().zip(shape.colors().iter().copied());
        let last = Cell::from(shape.size().map(|side| side as i32 - 1));
        Self {
            corners: [Cell::default() - first, last - first],
            offsets: shape.cells().iter().map(|&c| index(c).saturating_sub(index(first))).collect(),
            colored: colors.filter(|&(_, color)| color != 0).collect(),
            contacts: contacts.touched_by(&cells),
        }
    }

    #[inline]
    pub fn fits(&self, puzzle: &Puzzle, site_at: &[u32], at: Cell) -> bool {
        let board = puzzle.board();
        let Some(first) = board.index(at) else { return false };
        self.corners.iter().all(|&corner| board.index(at + corner).is_some())
            && self.offsets.iter().all(|offset| site_at[first + offset] != NONE)
            && self
                .colored
                .iter()
                .all(|&(c, color)| puzzle.colors_match(color, board.color(at + c)))
    }
}
