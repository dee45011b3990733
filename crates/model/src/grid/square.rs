//! Squares, and cubes. A cell's row, column and layer are its coordinates.

use super::geometry::{Colouring, Grid, Motion};
use super::turn::Turn;
use crate::{Board, Cell, Shape, Spacing, Symmetry};

/// The flat square grid.
pub const SQUARES: &dyn Grid = &Square { axes: 2 };
/// The cubic grid.
pub const CUBES: &dyn Grid = &Square { axes: 3 };

const QUARTER_TURN: Turn = Turn([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]);
const HALF_TURN: Turn = Turn([[-1, 0, 0], [0, -1, 0], [0, 0, 1]]);
const MIRROR: Turn = Turn([[1, 0, 0], [0, -1, 0], [0, 0, 1]]);
const DIAGONAL_MIRROR: Turn = Turn([[0, 1, 0], [1, 0, 0], [0, 0, 1]]);

struct Square {
    axes: u32,
}

impl Grid for Square {
    fn turns(&self) -> Vec<Turn> {
        const ORDERS: [[usize; 3]; 6] =
            [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
        let orders = &ORDERS[..if self.axes == 3 { 6 } else { 2 }];
        let turn = |order: [usize; 3], flips: i32| {
            Turn(
                [0, 1, 2]
                    .map(|i| Turn::NONE.0[order[i]].map(|one| one * (1 - 2 * (flips >> i & 1)))),
            )
        };
        orders
            .iter()
            .flat_map(|&order| (0..1 << self.axes).map(move |flips| turn(order, flips)))
            .collect()
    }

    fn moved(&self, motion: Motion, cell: Cell) -> Cell {
        Cell::from(motion.turn.apply(cell.coordinates())) + motion.shift.into()
    }

    fn turned(&self, turn: Turn, shape: &Shape) -> Shape {
        let cells = shape.cells().iter().map(|cell| turn.apply(cell.coordinates()).into());
        Shape::colored(cells.zip(shape.colors().iter().copied()))
            .expect("a turned shape is as legal as the shape")
    }

    fn about_centre(&self, turn: Turn, board: &Board) -> Option<Motion> {
        let corners = board.free_cells().map(|cell| [cell.coordinates(); 2]).reduce(
            |[low, high], [at, _]| {
                [[0, 1, 2].map(|i| low[i].min(at[i])), [0, 1, 2].map(|i| high[i].max(at[i]))]
            },
        );
        let [low, high] = corners.unwrap_or_default().map(Cell::from);
        // Doubled, the centre is whole.
        let centre = low + high;
        let shift = (centre - turn.apply(centre.coordinates()).into()).coordinates();
        shift.iter().all(|by| by % 2 == 0).then(|| Motion { turn, shift: shift.map(|by| by / 2) })
    }

    fn turn_of(&self, symmetry: Symmetry) -> Turn {
        match symmetry {
            Symmetry::QuarterTurn => QUARTER_TURN,
            Symmetry::HalfTurn => HALF_TURN,
            Symmetry::Mirror => MIRROR,
        }
    }

    fn likely_symmetries(&self) -> Vec<Turn> {
        vec![QUARTER_TURN, HALF_TURN, DIAGONAL_MIRROR, MIRROR]
    }

    fn contacts(&self, spacing: Spacing) -> Vec<Vec<Cell>> {
        let corner = |bits: i32| Cell::from([bits & 1, bits >> 1 & 1, bits >> 2]);
        match spacing {
            Spacing::Edge => {
                (0..self.axes).map(|axis| vec![corner(0), corner(1 << axis)]).collect()
            }
            Spacing::Corner => vec![(0..1 << self.axes).map(corner).collect()],
        }
    }

    fn colourings(&self) -> &'static [Colouring] {
        &[
            Colouring {
                name: "as a chessboard",
                is_black: |cell| cell.coordinates().iter().sum::<i32>() % 2 == 0,
            },
            Colouring { name: "in alternate rows", is_black: |cell| cell.row() % 2 == 0 },
            Colouring { name: "in alternate columns", is_black: |cell| cell.column() % 2 == 0 },
            Colouring { name: "in alternate layers", is_black: |cell| cell.layer() % 2 == 0 },
        ]
    }
}
