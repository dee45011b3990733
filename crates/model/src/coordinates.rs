//! How the lists of a puzzle and its answers name cells.

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Error, Grid, Subject};

/// What the numbers of a listed cell are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Coordinates {
    /// The row and the column in a drawing.
    #[default]
    Drawing,
    /// For hexagons, `[q, r]`: `r` is the row, and `q` grows by 1 to the next cell of that row.
    Axial,
}

/// Converts between cells as the user lists them and as the board holds them, from 0 at its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// The user's.
    pub coordinates: Coordinates,
    /// The board's cell that the user calls `[0, 0]`.
    pub origin: Cell,
}

impl Frame {
    /// An axial origin must be a hexagon, so where the board has none it is the next in the row.
    pub fn on(self, board: &Board) -> Result<Self, Error> {
        match (self.coordinates, board.grid()) {
            (Coordinates::Drawing, _) => Ok(self),
            (Coordinates::Axial, Grid::Hex) => {
                let step = Cell::new(0, (!board.geometry().has(self.origin)).into());
                Ok(Self { origin: self.origin + step, ..self })
            }
            (Coordinates::Axial, _) => {
                Err(Error::about(Subject::Key("coordinates"), "axial coordinates are for hexagons"))
            }
        }
    }

    /// The board's name for a cell of the user's.
    pub fn inward(self, cell: Cell) -> Cell {
        // So far outside any board nothing is legal, and nothing below overflows.
        const FAR: i32 = 1 << 28;
        let [first, second, layer] = cell.coordinates().map(|at| at.clamp(-FAR, FAR));
        self.origin
            + match self.coordinates {
                Coordinates::Drawing => Cell::in_layer(first, second, layer),
                Coordinates::Axial => Cell::in_layer(second, 2 * first + second, layer),
            }
    }

    /// The user's name for a cell of the board.
    pub fn outward(self, cell: Cell) -> Cell {
        let [row, column, layer] = (cell - self.origin).coordinates();
        match self.coordinates {
            Coordinates::Drawing => Cell::in_layer(row, column, layer),
            Coordinates::Axial => Cell::in_layer((column - row).div_euclid(2), row, layer),
        }
    }

    /// The frame for shifts and for pieces, which have no place on the board.
    pub fn of_shifts(self) -> Self {
        Self { origin: Cell::default(), ..self }
    }
}
