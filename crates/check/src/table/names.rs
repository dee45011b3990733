//! The numbers by which a proof calls sites and placements.

use tilewright_model::{Board, Cell, Puzzle};

use crate::forms::orientations;

/// Names what lies on a board of cells. With `V` cells in the board's box, counted in reading order:
///
/// | thing | number |
/// |---|---|
/// | cell | its index |
/// | contact | `V * (1 + first) + last`, from the indexes of its cells inside the box |
/// | placement | `V * outline + first`, with outlines counted piece by piece, each piece's sorted |
pub struct Names<'a> {
    board: &'a Board,
    /// For each piece, the number of its first outline, and its outlines.
    outlines: Vec<(u64, Vec<Vec<Cell>>)>,
}

impl<'a> Names<'a> {
    /// The names for this puzzle.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (board, mut outlines, mut count) = (puzzle.board(), Vec::new(), 0);
        for piece in puzzle.pieces() {
            let forms = orientations(piece, board.is_3d());
            let mut own: Vec<_> = forms.iter().map(|form| form.cells().to_vec()).collect();
            own.dedup();
            let first = count;
            count += own.len() as u64;
            outlines.push((first, own));
        }
        Self { board, outlines }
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
        let mut inside = cells.into_iter().filter_map(|cell| self.cell(cell));
        let any = inside.next()?;
        let (first, last) = inside.fold((any, any), |(low, high), at| (low.min(at), high.max(at)));
        Some(self.board.volume() as u64 * (1 + first) + last)
    }

    /// A piece on these cells, in reading order. `None` if it has no such outline.
    pub fn placement(&self, piece: usize, cells: &[Cell]) -> Option<u64> {
        let ((before, outlines), &first) = (self.outlines.get(piece)?, cells.first()?);
        let outline = outlines.iter().position(|own| {
            let shift = first - own[0];
            own.iter().map(|&cell| cell + shift).eq(cells.iter().copied())
        })?;
        Some(self.board.volume() as u64 * (before + outline as u64) + self.cell(first)?)
    }
}
