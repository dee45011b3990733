//! Forced symmetry.

// The model's enums need a last arm here, and this keeps a new variant from falling into it.
#![deny(clippy::wildcard_enum_match_arm)]

use tilewright_model::{Board, Cell, Placement, Symmetry};

use crate::layout::Layout;
use crate::verdict::{Rejection, require};

/// A symmetry, set about the centre of the box round a board's free cells.
pub struct Motion {
    symmetry: Symmetry,
    /// Twice the row and the column of the centre, which makes them whole.
    center: [i64; 2],
}

impl Motion {
    /// The symmetry as it acts on this board.
    pub fn new(board: &Board, symmetry: Symmetry) -> Self {
        let center = [0, 1].map(|axis| {
            let along = || board.free_cells().map(|cell| i64::from(cell.coordinates()[axis]));
            along().min().unwrap_or(0) + along().max().unwrap_or(0)
        });
        Self { symmetry, center }
    }

    /// Where cells of the board go, in reading order; `None` if they land between cells.
    pub fn image(&self, cells: &[Cell]) -> Option<Vec<Cell>> {
        let mut image = cells.iter().map(|&cell| self.cell(cell)).collect::<Option<Vec<_>>>()?;
        image.sort_unstable();
        Some(image)
    }

    fn cell(&self, cell: Cell) -> Option<Cell> {
        let [down, right] =
            [0, 1].map(|axis| 2 * i64::from(cell.coordinates()[axis]) - self.center[axis]);
        let moved = match self.symmetry {
            Symmetry::HalfTurn => [-down, -right],
            Symmetry::QuarterTurn => [right, -down],
            Symmetry::Mirror => [down, -right],
            other => unreachable!("the verifier has no motion for {other:?}"),
        };
        let [row, column] = [0, 1].map(|axis| {
            let twice = moved[axis] + self.center[axis];
            i32::try_from(twice / 2).ok().filter(|_| twice % 2 == 0)
        });
        Some(Cell::in_layer(row?, column?, cell.layer()))
    }

    /// Checks that each placed piece goes onto a placed copy of the same piece.
    pub(crate) fn check(&self, layout: &Layout<'_>) -> Result<(), Rejection> {
        for (index, placement) in layout.placements().iter().enumerate() {
            let is_twin = |image: Vec<Cell>| {
                let matches =
                    |twin: &Placement| twin.piece() == placement.piece() && twin.cells() == image;
                layout.placement_at(image[0]).is_some_and(matches)
            };
            require!(
                self.image(placement.cells()).is_some_and(is_twin),
                "{} has no partner under the {} symmetry",
                layout.describe(index),
                symmetry_name(self.symmetry)
            );
        }
        Ok(())
    }
}

/// The word that a puzzle file has for a symmetry.
pub fn symmetry_name(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::HalfTurn => "half-turn",
        Symmetry::QuarterTurn => "quarter-turn",
        Symmetry::Mirror => "mirror",
        _ => "forced",
    }
}

/// What follows "packing" in a sentence about those that have the symmetry.
pub(crate) fn with_symmetry(symmetry: Option<Symmetry>) -> String {
    symmetry.map_or_else(String::new, |forced| format!(" with {} symmetry", symmetry_name(forced)))
}
