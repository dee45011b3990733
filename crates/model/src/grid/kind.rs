//! The kinds of grid, and the ways to join a board's edges.

use serde::{Deserialize, Serialize};

use super::lattice::{self, Colouring, Lattice, Point, Tiles};
use crate::Cell;

/// The kind of cell that a board and its pieces are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Grid {
    /// Squares, or cubes.
    #[default]
    Square,
    /// Hexagons, or their prisms. Those of a row are two columns apart, and each row is shifted by one.
    Hex,
    /// Triangles, or their prisms. One points up if its row and column have an even sum.
    Triangle,
    /// Square layers of balls, each in the hollows of the one before, and so half a row and half a column on.
    Balls,
    /// Cubes cut into 24 tetrahedra, in BurrTools' coordinates.
    Rhombic,
    /// Tetrahedra and eighths of octahedra, in BurrTools' coordinates.
    TetraOcta,
}

/// The edges of a board that are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Wrap {
    /// The first column follows the last.
    LeftRight,
    /// The first row follows the last.
    TopBottom,
    /// A torus.
    Both,
}

#[doc(hidden)]
impl Grid {
    /// The word that a puzzle file has for it.
    pub fn name(self) -> &'static str {
        self.lattice().name
    }

    /// Its flat cells, if it is made of those or of their prisms.
    pub fn tiles(self) -> Option<&'static Tiles> {
        self.lattice().tiles.as_ref()
    }

    /// At most four.
    pub fn colourings(self) -> &'static [Colouring] {
        self.lattice().colourings
    }

    /// Whether it has cells of a shape at a position. A board of hexagons may have the other half.
    pub fn has(self, cell: Cell) -> bool {
        (self.lattice().has)(cell.coordinates())
    }

    /// Shifts are multiples of this on each axis.
    pub fn unit(self) -> i32 {
        self.lattice().unit
    }

    /// Whether a shift carries each cell onto one like it.
    #[inline]
    pub fn is_shift(self, shift: Cell) -> bool {
        let (&Lattice { unit, even, .. }, by) = (self.lattice(), shift.coordinates());
        self == Self::Square
            || by.iter().all(|by| by % unit == 0) && by[..even].iter().sum::<i32>() % 2 == 0
    }

    /// The shift that brings a shape nearest to the origin, from its lowest corner and any of its cells.
    pub(crate) fn corner(self, low: Point, any: Cell) -> Cell {
        let unit = self.unit();
        let corner = Cell::from(low.map(|at| at.div_euclid(unit) * unit));
        // Hexagons are all alike, so they can be moved to the half of the positions that shapes have.
        let fits = if self == Self::Hex { self.has(any - corner) } else { self.is_shift(corner) };
        corner - Cell::new(0, if fits { 0 } else { unit })
    }

    pub(super) fn lattice(self) -> &'static Lattice {
        match self {
            Self::Square => &lattice::SQUARE,
            Self::Hex => &lattice::HEX,
            Self::Triangle => &lattice::TRIANGLE,
            Self::Balls => &lattice::BALLS,
            Self::Rhombic => &lattice::RHOMBIC,
            Self::TetraOcta => &lattice::TETRA_OCTA,
        }
    }
}
