//! Converts between a placement, which is in the user's unit, and its region of cells.

use std::sync::Arc;

use super::measure::Measure;
use super::region::{AXES, Region};
use crate::Placement;

/// Far outside any board, and far from overflow.
const FARTHEST: f64 = 1e15;

/// How the placements of a puzzle of boxes are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boxing {
    /// How long a cell is.
    pub measure: Measure,
    /// Whether the board has layers.
    pub in_3d: bool,
    /// Whether a placement lists its cells, beside its corner and its size.
    pub lists_cells: bool,
}

impl Boxing {
    /// For a puzzle that is not one of boxes, where a length is a number of cells.
    pub const CELLS: Self = Self { measure: Measure::PLAIN, in_3d: true, lists_cells: true };

    /// 2 or 3.
    pub fn axes(self) -> usize {
        2 + usize::from(self.in_3d)
    }

    /// A copy of a piece on a region.
    pub fn placed(self, piece: Arc<str>, region: Region) -> Placement {
        let cells = if self.lists_cells { region.cells().collect() } else { Vec::new() };
        self.with_extent(Placement::on_board(piece, cells, self.in_3d), region)
    }

    /// A legal placement as an answer gives it.
    pub fn restated(self, placement: Placement) -> Placement {
        match self.region(&placement, 1) {
            Some(region) if self.lists_cells && !placement.cells().is_empty() => {
                self.with_extent(placement, region)
            }
            Some(region) => self.placed(placement.piece().into(), region),
            None => placement,
        }
    }

    /// Where a placement lies, to the nearest of so many parts of a cell. Its corner and its size
    /// count if it has them, and otherwise its cells. `None` if it is no box, or far outside any board.
    pub fn region(self, placement: &Placement, parts: i64) -> Option<Region> {
        let Some((at, size)) = placement.at().zip(placement.size()) else {
            let Region { at, size } = Region::filled_by(placement.cells())?;
            let is_near =
                at.iter().chain(&size).all(|&n| (n as f64 * parts as f64).abs() < FARTHEST);
            return is_near
                .then(|| Region { at: at.map(|n| n * parts), size: size.map(|n| n * parts) });
        };
        let [above, below] = self.measure.fraction().map(|term| term as f64);
        let fine = |numbers: [f64; 3]| {
            let fine = AXES.map(|axis| {
                let cells = numbers[axis] * if axis < self.axes() { below / above } else { 1.0 };
                (cells * parts as f64).round()
            });
            fine.iter().all(|it| it.abs() < FARTHEST).then(|| fine.map(|it| it as i64))
        };
        Some(Region { at: fine(at)?, size: fine(size)? })
    }

    /// The same in cells, if it lies on whole ones, to a 1,024th of a cell.
    pub fn whole_region(self, placement: &Placement) -> Option<Region> {
        const PARTS: i64 = 1024;
        let Region { at, size } = self.region(placement, PARTS)?;
        let is_whole = at.iter().chain(&size).all(|n| n % PARTS == 0);
        is_whole.then(|| Region { at: at.map(|n| n / PARTS), size: size.map(|n| n / PARTS) })
    }

    /// A flat board's one layer has no unit.
    fn with_extent(self, placement: Placement, region: Region) -> Placement {
        let lengths = |cells: [i64; 3]| {
            AXES.map(
                |a| if a < self.axes() { self.measure.length(cells[a]) } else { cells[a] as f64 },
            )
        };
        placement.with_extent(lengths(region.at), lengths(region.size))
    }
}
