//! A box of cells.

use crate::Cell;

/// Rows, columns and layers.
pub const AXES: [usize; 3] = [0, 1, 2];

/// A box of cells, or of some finer parts of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region {
    /// Its first cell.
    pub at: [i64; 3],
    /// Rows, columns and layers.
    pub size: [i64; 3],
}

impl Region {
    /// The box of this size at the origin.
    pub fn of_size(size: [usize; 3]) -> Self {
        Self { at: [0; 3], size: size.map(|side| side as i64) }
    }

    /// The box that these cells, in reading order, fill.
    pub fn filled_by(cells: &[Cell]) -> Option<Self> {
        let [at, last] = [cells.first()?, cells.last()?].map(|it| it.coordinates().map(i64::from));
        let region = Self { at, size: AXES.map(|axis| last[axis] - at[axis] + 1) };
        let is_full = region.volume() == cells.len() as u128;
        (is_full && region.cells().eq(cells.iter().copied())).then_some(region)
    }

    /// Where it ends on an axis: the first coordinate beyond it.
    pub fn end(self, axis: usize) -> i64 {
        self.at[axis] + self.size[axis]
    }

    /// The number of its cells.
    pub fn volume(self) -> u128 {
        self.size.iter().fold(1, |volume, &side| volume.saturating_mul(side.max(0) as u128))
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + use<> {
        let along = move |axis: usize| self.at[axis] as i32..self.end(axis) as i32;
        along(2).flat_map(move |layer| {
            along(0).flat_map(move |row| along(1).map(move |c| Cell::in_layer(row, c, layer)))
        })
    }

    /// Whether the other lies wholly within it.
    pub fn contains(self, other: Self) -> bool {
        AXES.iter().all(|&a| self.at[a] <= other.at[a] && other.end(a) <= self.end(a))
    }
}
