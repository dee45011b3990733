//! The cells of a piece.

use crate::{Board, Cell, Error, Mark, limits::MAX_CELLS};

/// A set of cells that is not empty, moved so that its lowest row, column and layer are 0.
/// It may be hollow or disconnected.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    cells: Vec<Cell>,
    colors: Vec<u8>,
}

impl Shape {
    /// A shape from its cells, in any order and at any offset.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        Self::colored(cells.into_iter().map(|cell| (cell, 0)))
    }

    /// A shape whose cells have colours; 0 is neutral.
    pub fn colored(cells: impl IntoIterator<Item = (Cell, u8)>) -> Result<Self, Error> {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup_by_key(|(cell, _)| *cell);
        let Some(&(first, _)) = cells.first() else {
            return Err(Error::new("the piece is empty: draw its cells with `#`"));
        };
        let (mut low, mut volume) = (first.coordinates(), 1usize);
        for (axis, low) in low.iter_mut().enumerate() {
            let along = cells.iter().map(|(cell, _)| cell.coordinates()[axis]);
            *low = along.clone().fold(*low, i32::min);
            let side = along.fold(*low, i32::max).abs_diff(*low) as usize;
            volume = volume.saturating_mul(side.saturating_add(1));
        }
        if volume > MAX_CELLS {
            return Err(Error::new("the piece is past the limit of 4 million cells"));
        }
        let (cells, colors) =
            cells.into_iter().map(|(cell, color)| (cell - low.into(), color)).unzip();
        Ok(Self { cells, colors })
    }

    /// A flat shape from rows of `#` (the piece) and `.`.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let drawing = Board::from_rows(rows)?;
        if let Some(cell) = drawing.cells().find(|&cell| drawing.mark(cell) == Mark::Optional) {
            return Err(Error::new(format!("unknown mark '?' at {cell} of a piece")));
        }
        Self::new(drawing.cells().filter(|&cell| drawing.mark(cell) == Mark::Blocked))
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The colour of each of [`Self::cells`].
    pub fn colors(&self) -> &[u8] {
        &self.colors
    }

    /// The rows, columns and layers of the box round the shape.
    pub fn size(&self) -> [usize; 3] {
        let side = |axis: usize| self.cells.iter().map(|cell| cell.coordinates()[axis]).max();
        [0, 1, 2].map(|axis| side(axis).map_or(0, |last| last as usize + 1))
    }
}
