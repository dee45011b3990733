//! From cells to millimetres: how large a cell is, and how much each piece gives up to its neighbours.

use tilewright_model::boxes::{Region, Unit};
use tilewright_model::grid::Tiles;
use tilewright_model::{Cell, Error, Piece, Puzzle};

use super::body::Body;
use crate::load::{is_to_scale, rounded};

pub(super) const USUAL_CELL: f64 = 10.0;
const USUAL_CLEARANCE: f64 = 0.2;
/// With none at all, cells that share only an edge would make a solid that no printer can read.
const LEAST_CLEARANCE_PER_CELL: f64 = 1e-4;
/// A bare side beyond this is more likely a length than a number of cells.
const MOST_USUAL_CELLS: f64 = 100.0;

/// What the user has said of the sizes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sizes {
    /// The side of a square or a triangle, or the width of a hexagon; and the height of a layer.
    pub cell: Option<f64>,
    /// The gap between pieces that touch. Each gives up half.
    pub clearance: Option<f64>,
}

pub(super) struct Maker<'a> {
    tiles: &'a Tiles,
    cell: f64,
    /// The height of a layer. A flat board in real units has none of its own.
    height: f64,
    /// Half the clearance.
    pub exact_inset: f64,
    /// The same, or the little more that keeps surfaces from touching.
    pub parting_inset: f64,
}

impl Maker<'_> {
    pub fn new(puzzle: &Puzzle, sizes: Sizes) -> Result<Self, Error> {
        let tiles = puzzle
            .board()
            .grid()
            .tiles()
            .ok_or_else(|| Error::new("only cubes and prisms can be made"))?;
        let unit = Unit::ALL.into_iter().find(|unit| Some(unit.name) == puzzle.unit());
        let millimetres = unit.map(|unit| unit.atoms as f64 / Unit::MILLIMETRE.atoms as f64);
        let length = longest_length(puzzle);
        match (unit, sizes.cell, length) {
            (Some(_), Some(_), _) => {
                return Err(Error::new(
                    "the puzzle has its own units, so it takes no size for a cell",
                ));
            }
            (None, None, Some(length)) => {
                return Err(Error::new(format!(
                    "the sizes have no unit, and with the usual cell of 10 mm a side of {} would be \
                     {} m long: give the board's size a unit, or say --cell 1 for millimetres or \
                     --cell 10 for centimetres",
                    rounded(length),
                    rounded(length * USUAL_CELL / 1000.0)
                )));
            }
            _ => {}
        }
        // Parts that are given by their lengths must come out with just those.
        let has_lengths = unit.is_some() || length.is_some();
        let clearance = sizes.clearance.unwrap_or(if has_lengths { 0.0 } else { USUAL_CLEARANCE });
        let given = sizes.cell.unwrap_or(USUAL_CELL);
        let cell = millimetres.unwrap_or(given) * puzzle.cell_length();
        let height = if puzzle.board().is_3d() { cell } else { given };
        let thinnest = |piece: &Piece| match (
            piece.shape().is_box(),
            piece.shape().size().map(|side| side as f64),
        ) {
            (true, [rows, columns, layers]) => (rows.min(columns) * cell).min(layers * height),
            (false, _) => cell,
        };
        let thinnest = puzzle.pieces().iter().map(thinnest).fold(f64::MAX, f64::min);
        if !(0.001..=100_000.0).contains(&given) || !(0.0..=thinnest / 2.0).contains(&clearance) {
            return Err(Error::new(
                "a cell is from 0.001 to 100,000 mm, and the clearance from 0 to half of the thinnest part",
            ));
        }
        Ok(Self {
            tiles,
            cell,
            height,
            exact_inset: clearance / 2.0,
            parting_inset: clearance.max(LEAST_CLEARANCE_PER_CELL * cell.min(thinnest)) / 2.0,
        })
    }

    pub fn of_cells(&self, cells: &[Cell]) -> Body {
        Body::new(
            self.tiles,
            cells,
            [self.cell, self.cell, self.height],
            [0.0; 3],
            self.parting_inset,
        )
    }

    /// A box is one large cell.
    pub fn of_box(&self, region: Region, inset: f64) -> Body {
        let lengths = |cells: [i64; 3]| {
            [
                cells[1] as f64 * self.cell,
                cells[0] as f64 * self.cell,
                cells[2] as f64 * self.height,
            ]
        };
        let body = Body::new(
            self.tiles,
            &[Cell::default()],
            lengths(region.size),
            lengths(region.at),
            inset,
        );
        Body { outlines: body.outlines.filter(|_| region.size[2] == 1), ..body }
    }
}

/// The longest side of a puzzle of boxes whose numbers look like lengths, as in 390x270.
fn longest_length(puzzle: &Puzzle) -> Option<f64> {
    let shapes = || puzzle.pieces().iter().map(Piece::shape);
    let board = is_to_scale(puzzle, &[]).then(|| puzzle.board().size());
    let longest = shapes().map(|shape| shape.size()).chain(board).flatten().max()?;
    let length = longest as f64 * puzzle.cell_length();
    (shapes().all(|shape| shape.is_box()) && length > MOST_USUAL_CELLS).then_some(length)
}
