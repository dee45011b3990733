//! How cells and shapes move on one board's grid.

use super::kind::Grid;
use super::lattice::Point;
use super::turn::Turn;
use crate::{Cell, Shape, Symmetry};

/// A turn about the grid's origin, and then a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    /// Of the cells' centres.
    pub turn: Turn,
    /// In rows, columns and layers, and within the board where that wraps.
    pub shift: Cell,
}

impl Motion {
    /// Leaves everything in place.
    pub const NONE: Self = Self { turn: Turn::NONE, shift: Cell::new(0, 0) };
}

/// A grid as one board has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub(crate) grid: Grid,
    pub(crate) in_3d: bool,
    /// Where the origin of a shape could lie. Only a board of hexagons may have it off its own.
    pub(crate) origin: Cell,
    /// The rows and the columns after which the board comes round; 0 where it does not.
    pub(crate) periods: [i32; 2],
}

impl Geometry {
    /// That of shapes with no board. Only tiles can be flat.
    pub fn new(grid: Grid, in_3d: bool) -> Self {
        let in_3d = in_3d || grid.tiles().is_none();
        Self { grid, in_3d, origin: Cell::default(), periods: [0; 2] }
    }

    /// The kind of cell.
    pub fn grid(self) -> Grid {
        self.grid
    }

    /// Whether pieces can tip over.
    pub fn is_3d(self) -> bool {
        self.in_3d
    }

    /// Whether a position is a cell.
    pub fn has(self, cell: Cell) -> bool {
        self.grid.has(cell - self.origin)
    }

    /// Whether a shape may be moved by so much onto the board.
    #[inline]
    pub fn is_offset(self, offset: Cell) -> bool {
        self.grid.is_shift(offset - self.origin)
    }

    /// Whether any edges are joined.
    #[inline]
    pub fn wraps(self) -> bool {
        self.periods != [0; 2]
    }

    /// The cell of the board that one beyond a joined edge is.
    #[inline]
    pub fn wrapped(self, cell: Cell) -> Cell {
        let round = |at: i32, period| at.checked_rem_euclid(period).unwrap_or(at);
        let [row, column, layer] = cell.coordinates();
        Cell::in_layer(round(row, self.periods[0]), round(column, self.periods[1]), layer)
    }

    /// Whether a shape could lie on the same cells in two ways, by reaching round the board.
    pub fn reaches_round(self, shape: &Shape) -> bool {
        (0..2).any(|axis| (1..=2 * shape.size()[axis] as i32).contains(&self.periods[axis]))
    }

    /// A position that is near those of the cell's neighbours. The two ends of a board that wraps
    /// are interleaved, as if it were folded flat.
    pub fn spot(self, cell: Cell) -> Point {
        let (cell, sides) = (self.wrapped(cell).coordinates(), self.grid.lattice().spot);
        [0, 1, 2].map(|axis| match (cell[axis].div_euclid(sides[axis]), self.periods.get(axis)) {
            (at, None | Some(0)) => at,
            (at, Some(period)) => (2 * at).min(2 * (period / sides[axis] - at) - 1),
        })
    }

    /// Every turn that carries cells onto cells, with [`Turn::NONE`] first.
    pub fn turns(self) -> Vec<Turn> {
        Turn::all(self.grid.lattice().is_sixfold, self.in_3d)
    }

    /// The image of a cell, which may lie beyond a joined edge.
    #[inline]
    pub fn moved(self, motion: Motion, cell: Cell) -> Cell {
        self.turned_cell(motion.turn, cell - self.origin) + motion.shift + self.origin
    }

    /// The image of a cell on the board.
    #[inline]
    pub fn image(self, motion: Motion, cell: Cell) -> Cell {
        self.wrapped(self.moved(motion, cell))
    }

    /// One motion and then the next.
    pub fn then(self, first: Motion, next: Motion) -> Motion {
        let shift = self.wrapped(self.turned_shift(next.turn, first.shift) + next.shift);
        Motion { turn: first.turn.then(next.turn), shift }
    }

    /// The image of a shape, shifted as near to the origin as the grid allows.
    pub fn turned(self, turn: Turn, shape: &Shape) -> Shape {
        let cells = shape.cells().iter().map(|&cell| self.turned_cell(turn, cell));
        Shape::of_any_size(self.grid, cells.zip(shape.colors().iter().copied()).collect())
    }

    /// The motion with this turn that takes one cell to another, if the grid and its joined edges have it.
    pub fn taking(self, turn: Turn, from: Cell, to: Cell) -> Option<Motion> {
        self.motion(turn, to - self.moved(Motion { turn, ..Motion::NONE }, from))
    }

    /// Likewise the turn about the centre of the box round some cells, or on a sixfold grid of the
    /// hexagon round them.
    pub fn about_centre(self, turn: Turn, cells: impl Iterator<Item = Cell>) -> Option<Motion> {
        let lattice = self.grid.lattice();
        let ends = cells.map(|cell| {
            let [u, v, layer] = (lattice.centre)((cell - self.origin).coordinates());
            [[u, v, layer, -u - v]; 2]
        });
        let widen = |[low, high]: [[i32; 4]; 2], [at, _]: [[i32; 4]; 2]| {
            [
                std::array::from_fn(|i| low[i].min(at[i])),
                std::array::from_fn(|i| high[i].max(at[i])),
            ]
        };
        let [low, high] = ends.reduce(widen).unwrap_or_default();
        let [u, v, layer, w] = std::array::from_fn(|i| low[i] + high[i]);
        let excess = if lattice.is_sixfold { u + v + w } else { 0 };
        // Six times over, the centre is whole.
        let centre = [3 * u - excess, 3 * v - excess, 3 * layer];
        let (turned, zero) = (turn.apply(centre), (lattice.centre)([0; 3]));
        let sixfold = [0, 1, 2].map(|i| 6 * zero[i] + centre[i] - turned[i]);
        let shift = (lattice.cell)(sixfold.map(|at| at / 6));
        self.motion(turn, shift.into())
            .filter(|_| (lattice.centre)(shift).map(|at| 6 * at) == sixfold)
    }

    /// The turn that a forced symmetry names, if the grid and its joined edges have it.
    pub fn turn_of(self, symmetry: Symmetry) -> Option<Turn> {
        let turn = match (symmetry, self.grid.lattice().is_sixfold) {
            (Symmetry::HalfTurn, _) => Turn::HALF,
            (Symmetry::QuarterTurn, false) => Turn::QUARTER,
            (Symmetry::ThirdTurn, true) => Turn::SIXTH.then(Turn::SIXTH),
            (Symmetry::SixthTurn, true) => Turn::SIXTH,
            (Symmetry::Mirror, true) => Turn::SIXFOLD_MIRROR,
            (Symmetry::Mirror, false) if self.grid == Grid::Balls => Turn::DIAGONAL_MIRROR,
            (Symmetry::Mirror, false) => Turn::MIRROR,
            (Symmetry::QuarterTurn | Symmetry::ThirdTurn | Symmetry::SixthTurn, _) => return None,
        };
        self.motion(turn, Cell::default()).map(|motion| motion.turn)
    }

    /// The symmetries that record packings tend to have.
    pub fn likely_symmetries(self) -> [Turn; 4] {
        match self.grid.lattice().is_sixfold {
            true => [Turn::SIXTH, Turn::SIXTH.then(Turn::SIXTH), Turn::HALF, Turn::SIXFOLD_MIRROR],
            false => [Turn::QUARTER, Turn::HALF, Turn::DIAGONAL_MIRROR, Turn::MIRROR],
        }
    }

    fn motion(self, turn: Turn, shift: Cell) -> Option<Motion> {
        let rounds = [Cell::new(self.periods[0], 0), Cell::new(0, self.periods[1])];
        let comes_round =
            |&round: &Cell| self.wrapped(self.turned_shift(turn, round)) == Cell::default();
        (self.grid.is_shift(shift) && rounds.iter().all(comes_round))
            .then(|| Motion { turn, shift: self.wrapped(shift) })
    }

    #[inline]
    fn turned_cell(self, turn: Turn, cell: Cell) -> Cell {
        let lattice = self.grid.lattice();
        (lattice.cell)(turn.apply((lattice.centre)(cell.coordinates()))).into()
    }

    fn turned_shift(self, turn: Turn, shift: Cell) -> Cell {
        self.turned_cell(turn, shift) - self.turned_cell(turn, Cell::default())
    }
}
