//! The numbers by which a proof calls sites and placements.

use std::collections::BTreeSet;

use tilewright_model::{Board, Cell, Puzzle, Shape};

use crate::exact::exact;
use crate::forms::{orientations, ways};
use crate::spacing::Neighbours;

/// Names what lies on a board of cells. With `V` cells in the board's box, counted in reading order:
///
/// | thing | number |
/// |---|---|
/// | cell | its index |
/// | contact | `V * (1 + first) + last`, from the indexes of its cells inside the box |
/// | contact, on another grid or with joined edges | `V + 16 * first + rank`, among the contacts of its first cell by their sorted indexes |
/// | placement | `V * outline + first`, with outlines counted piece by piece, each piece's sorted |
pub struct Names<'a> {
    board: &'a Board,
    near: Neighbours<'a>,
    /// For each piece, the number of its first outline, and its outlines.
    outlines: Vec<(u64, Vec<Shape>)>,
}

#[exact]
impl<'a> Names<'a> {
    /// The names for this puzzle.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (board, mut outlines, mut count) = (puzzle.board(), Vec::new(), 0);
        for piece in puzzle.pieces() {
            let mut own = orientations(piece, board.is_3d());
            own.dedup_by(|a, b| a.cells() == b.cells());
            let first = count;
            count += own.len() as u64;
            outlines.push((first, own));
        }
        Self {
            board,
            near: Neighbours::new(board, puzzle.spacing().filter(|_| !board.is_plain())),
            outlines,
        }
    }

    /// The piece that leaves a cell empty.
    pub const HOLE: u32 = u32::MAX;

    /// Its placement on a cell.
    pub fn hole(cell: u64) -> u64 {
        (1 << 52) + cell
    }

    /// `None` outside the board's box.
    pub fn cell(&self, cell: Cell) -> Option<u64> {
        self.board.index(cell).map(|index| index as u64)
    }

    /// The cells beside an edge, or round a corner. `None` if all are outside the board's box.
    pub fn contact(&self, cells: impl IntoIterator<Item = Cell>) -> Option<u64> {
        if !self.board.is_plain() {
            return self.ranked_contact(cells);
        }
        let mut inside = cells.into_iter().filter_map(|cell| self.cell(cell));
        let any = inside.next()?;
        let (first, last) = inside.fold((any, any), |(low, high), at| (low.min(at), high.max(at)));
        Some(self.board.volume() as u64 * (1 + first) + last)
    }

    /// Here two contacts may have the same first and last cells.
    fn ranked_contact(&self, cells: impl IntoIterator<Item = Cell>) -> Option<u64> {
        let own = self.inside(cells);
        let first = *own.first()?;
        let rank = self
            .near
            .contacts(first)
            .map(|other| self.inside(other))
            .filter(|other| *other < own)
            .count();
        Some(self.board.volume() as u64 + 16 * self.cell(first)? + rank as u64)
    }

    fn inside(&self, cells: impl IntoIterator<Item = Cell>) -> BTreeSet<Cell> {
        cells.into_iter().filter(|&cell| self.cell(cell).is_some()).collect()
    }

    /// A piece on these cells, in reading order. `None` if it has no such outline.
    pub fn placement(&self, piece: usize, cells: &[Cell]) -> Option<u64> {
        let (before, outlines) = self.outlines.get(piece)?;
        let way = ways(self.board, outlines, cells).next()?;
        let outline = outlines.element_offset(way.form)? as u64;
        Some(self.board.volume() as u64 * (*before + outline) + self.cell(way.first)?)
    }
}
