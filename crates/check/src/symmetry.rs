//! Forced symmetry.

// The model's enums need a last arm here, and this keeps a new variant from falling into it.
#![deny(clippy::wildcard_enum_match_arm)]

use tilewright_model::{Board, Cell, Placement, Symmetry};

use crate::exact::exact;
use crate::lattice::{self, Point, cell_at, centre, is_sixfold, wrapped};
use crate::layout::Layout;
use crate::verdict::{Rejection, require};

/// So many times over, a centre and its turns are whole.
const SCALE: i64 = 72;

/// A symmetry, set about the centre of the box or the hexagon round a board's free cells.
pub struct Motion<'a> {
    board: &'a Board,
    symmetry: Symmetry,
    center: Point,
}

#[exact]
impl<'a> Motion<'a> {
    /// The symmetry as it acts on this board.
    pub fn new(board: &'a Board, symmetry: Symmetry) -> Self {
        let middle = |down: i64, across: i64| {
            let centres = || board.free_cells().map(|cell| centre(board.grid(), cell));
            let along = || centres().map(|[a, b, _]| down * a + across * b);
            (along().min().unwrap_or(0) + along().max().unwrap_or(0)) * SCALE / 2
        };
        let center = if is_sixfold(board.grid()) {
            // The middles between the hexagon's three pairs of sides bound a triangle.
            let [u, v, w] = [middle(2, 0), middle(-1, 3), middle(-1, -3)];
            [(2 * u - v - w) / 6, (v - w) / 6, 0]
        } else {
            [middle(1, 0), middle(0, 1), 0]
        };
        Self { board, symmetry, center }
    }

    /// Where cells of the board go, in reading order; `None` if they land between cells.
    pub fn image(&self, cells: &[Cell]) -> Option<Vec<Cell>> {
        let mut image = cells.iter().map(|&cell| self.cell(cell)).collect::<Option<Vec<_>>>()?;
        image.sort_unstable();
        Some(image)
    }

    fn cell(&self, cell: Cell) -> Option<Cell> {
        let (grid, axes) = (self.board.grid(), [0, 1, 2]);
        let (at, circle) = (centre(grid, cell), if is_sixfold(grid) { 6 } else { 4 });
        let from_center = axes.map(|axis| SCALE * at[axis] - self.center[axis]);
        let turned = |parts: i32| {
            (circle % parts == 0)
                .then(|| (0..circle / parts).fold(from_center, |at, _| lattice::turn(grid, at)))
        };
        let moved = match self.symmetry {
            Symmetry::HalfTurn => turned(2)?,
            Symmetry::ThirdTurn => turned(3)?,
            Symmetry::QuarterTurn => turned(4)?,
            Symmetry::SixthTurn => turned(6)?,
            Symmetry::Mirror => lattice::mirror(grid, from_center),
            other => unreachable!("the verifier has no motion for {other:?}"),
        };
        let moved = axes.map(|axis| moved[axis] + self.center[axis]);
        let cell = cell_at(grid, moved.map(|at| at / SCALE))
            .filter(|_| moved.iter().all(|&at| at % SCALE == 0))?;
        Some(wrapped(self.board, cell))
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
        Symmetry::ThirdTurn => "third-turn",
        Symmetry::SixthTurn => "sixth-turn",
        _ => "forced",
    }
}

/// What follows "packing" in a sentence about those that have the symmetry.
pub(crate) fn with_symmetry(symmetry: Option<Symmetry>) -> String {
    symmetry.map_or_else(String::new, |forced| format!(" with {} symmetry", symmetry_name(forced)))
}
