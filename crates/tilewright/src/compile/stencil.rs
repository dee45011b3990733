//! Trying one form at many cells.

use tilewright_engine::instance::NONE;
use tilewright_model::grid::Geometry;

use super::rules::spacing::{Contact, ContactSites};
use crate::{Cell, Puzzle, Shape};

/// A form as seen from its first cell.
pub(super) struct Stencil<'a> {
    shape: &'a Shape,
    geometry: Geometry,
    /// The lowest and highest corner of its box.
    corners: [Cell; 2],
    /// How far on each cell is in the board's reading order.
    offsets: Vec<usize>,
    colored: Vec<(Cell, u8)>,
    pub contacts: Vec<Contact>,
}

impl<'a> Stencil<'a> {
    pub fn new(puzzle: &Puzzle, shape: &'a Shape, contacts: &ContactSites) -> Self {
        let (board, geometry, first) = (puzzle.board(), puzzle.geometry(), shape.cells()[0]);
        let cells = || shape.cells().iter().map(|&cell| cell - first);
        let [rows, columns, _] = board.size().map(|side| side as i64);
        // A form that sticks out of the board fails on its corners before an offset is read.
        let offset = |cell: Cell| {
            let [row, column, layer] = cell.coordinates().map(i64::from);
            ((layer * rows + row) * columns + column) as usize
        };
        let last = Cell::from(shape.size().map(|side| side as i32 - 1));
        let shift = Cell::new(0, (!geometry.is_offset(Cell::default())).into());
        let touched =
            contacts.touched_by(&Vec::from_iter(shape.cells().iter().map(|&cell| cell + shift)));
        Self {
            shape,
            geometry,
            corners: [shape.low() - first, last - first],
            offsets: cells().map(offset).collect(),
            colored: cells()
                .zip(shape.colors().iter().copied())
                .filter(|&(_, color)| color != 0)
                .collect(),
            contacts: touched
                .into_iter()
                .map(|(offset, pattern)| (offset - shift - first, pattern))
                .collect(),
        }
    }

    pub fn size(&self) -> usize {
        self.offsets.len()
    }

    /// Says whether the form fits with its first cell here, and if so leaves its cells' sites in `sites`, rising.
    #[inline]
    pub fn fits(&self, puzzle: &Puzzle, site_at: &[u32], at: Cell, sites: &mut Vec<u32>) -> bool {
        let (board, geometry) = (puzzle.board(), self.geometry);
        let Some(first) =
            board.index(at).filter(|_| geometry.is_offset(at - self.shape.cells()[0]))
        else {
            return false;
        };
        sites.clear();
        if geometry.wraps() {
            let site =
                |cell| board.index(cell).map(|index| site_at[index]).filter(|&site| site != NONE);
            sites.extend(self.cells(at).map_while(site));
            sites.sort_unstable();
            sites.dedup();
        } else if self.corners.iter().all(|&corner| board.index(at + corner).is_some())
            && self.offsets.iter().all(|offset| site_at[first + offset] != NONE)
        {
            sites.extend(self.offsets.iter().map(|offset| site_at[first + offset]));
        }
        let matches = |&(cell, color): &(Cell, u8)| {
            puzzle.colors_match(color, board.color(geometry.wrapped(at + cell)))
        };
        sites.len() == self.size() && self.colored.iter().all(matches)
    }

    /// Its colours there in the board's reading order, if it has any.
    pub fn colors(&self, at: Cell) -> Option<Box<[u8]>> {
        self.colored.first()?;
        let mut colored: Vec<_> = self.cells(at).zip(self.shape.colors().iter().copied()).collect();
        colored.sort_unstable();
        Some(colored.into_iter().map(|(_, color)| color).collect())
    }

    fn cells(&self, at: Cell) -> impl Iterator<Item = Cell> + '_ {
        let shift = at - self.shape.cells()[0];
        self.shape.cells().iter().map(move |&cell| self.geometry.wrapped(cell + shift))
    }
}
