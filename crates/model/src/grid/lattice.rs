//! Each grid as data.
//!
//! Turns act on the cells' centres, in coordinates that make every turn a matrix of whole numbers
//! about the origin. For the cubic grids those are the usual three. For the sixfold ones they are the
//! distances from two lines of the grid that meet at 120 degrees, and the layer.

use crate::Cell;

pub(crate) type Point = [i32; 3];

pub(super) struct Lattice {
    pub name: &'static str,
    pub is_sixfold: bool,
    pub has: fn(Point) -> bool,
    /// A shift is a multiple of `unit` on each axis, and its first `even` numbers have an even sum.
    pub unit: i32,
    pub even: usize,
    pub centre: fn(Point) -> Point,
    /// The inverse of `centre`.
    pub cell: fn(Point) -> Point,
    pub tiles: Option<Tiles>,
    /// Where it is not made of tiles: the points at which a cell can meet others.
    pub corners: fn(Point) -> Vec<Point>,
    /// The rows, columns and layers that are about as long as one another.
    pub spot: Point,
    pub colourings: &'static [Colouring],
}

/// The flat cells of a grid.
pub struct Tiles {
    /// Clockwise.
    pub sides: fn(Cell) -> Vec<Side>,
    /// The squares of a step down and of one across between corners, in parts of the third number.
    /// A hexagon is 1 wide, and any other tile has sides of 1.
    pub metric: [i32; 3],
    /// The shortest shifts along which tiles slide, without their opposites.
    pub slides: &'static [[i32; 2]],
}

/// A side of a tile.
#[derive(Clone, Copy)]
pub struct Side {
    /// The corner at which it starts, down and across.
    pub from: [i32; 2],
    /// The tile beyond it.
    pub beyond: Cell,
}

impl Tiles {
    /// Where a corner is: down and across.
    pub fn place(&self, corner: [i32; 2]) -> [f64; 2] {
        let step = |axis: usize| (f64::from(self.metric[axis]) / f64::from(self.metric[2])).sqrt();
        [0, 1].map(|axis| f64::from(corner[axis]) * step(axis))
    }

    /// Where the middle of a tile is: down and across.
    pub fn middle(&self, cell: Cell) -> [f64; 2] {
        let sides = (self.sides)(cell);
        let sum = [0, 1].map(|axis| sides.iter().map(|side| side.from[axis]).sum());
        self.place(sum).map(|at| at / sides.len() as f64)
    }
}

/// A way to paint the cells black and white, for arguments by parity.
pub struct Colouring {
    /// It follows the word "coloured".
    pub name: &'static str,
    /// Whether a cell is black.
    pub is_black: fn(Cell) -> bool,
}

const CHESSBOARD: Colouring = Colouring {
    name: "as a chessboard",
    is_black: |cell| cell.coordinates().iter().sum::<i32>() % 2 == 0,
};
const ROWS: Colouring =
    Colouring { name: "in alternate rows", is_black: |cell| cell.row() % 2 == 0 };
const COLUMNS: Colouring =
    Colouring { name: "in alternate columns", is_black: |cell| cell.column() % 2 == 0 };
const LAYERS: Colouring =
    Colouring { name: "in alternate layers", is_black: |cell| cell.layer() % 2 == 0 };
const FALLING: Colouring = Colouring {
    name: "in stripes that fall to the right",
    is_black: |cell| (cell.column() - cell.row() + 1) & 2 == 0,
};
const RISING: Colouring = Colouring {
    name: "in stripes that rise to the right",
    is_black: |cell| (cell.column() + cell.row()) & 2 == 0,
};

/// Each side by its first corner as seen from `origin`, and the step to the tile beyond it.
fn sides(cell: Cell, origin: [i32; 2], sides: &[[i32; 4]]) -> Vec<Side> {
    let side = |&[down, across, rows, columns]: &[i32; 4]| Side {
        from: [origin[0] + down, origin[1] + across],
        beyond: cell + Cell::new(rows, columns),
    };
    sides.iter().map(side).collect()
}

pub(super) static SQUARE: Lattice = SQUARES;

const SQUARES: Lattice = Lattice {
    name: "square",
    is_sixfold: false,
    has: |_| true,
    unit: 1,
    even: 0,
    centre: |cell| cell,
    cell: |centre| centre,
    tiles: Some(Tiles {
        sides: |cell| {
            let all = [[0, 0, -1, 0], [0, 1, 0, 1], [1, 1, 1, 0], [1, 0, 0, -1]];
            sides(cell, [cell.row(), cell.column()], &all)
        },
        metric: [1, 1, 1],
        slides: &[[1, 0], [0, 1]],
    }),
    corners: |_| Vec::new(),
    spot: [1, 1, 1],
    colourings: &[CHESSBOARD, ROWS, COLUMNS, LAYERS],
};

/// From a height in thirds of a row.
fn sixfold_centre(height: i32, column: i32, layer: i32) -> Point {
    [2 * height, 3 * column - height, layer]
}

const SIXFOLD: Lattice = Lattice {
    is_sixfold: true,
    even: 2,
    cell: |[u, v, layer]| [u.div_euclid(6), (v + u / 2).div_euclid(3), layer],
    spot: [1, 2, 1],
    ..SQUARES
};

pub(super) static HEX: Lattice = Lattice {
    name: "hex",
    has: |[row, column, _]| (row + column) % 2 == 0,
    centre: |[row, column, layer]| sixfold_centre(3 * row, column, layer),
    tiles: Some(Tiles {
        sides: |cell| {
            let right = [[0, 1, -1, 1], [1, 2, 0, 2], [3, 2, 1, 1]];
            let left = [[4, 1, 1, -1], [3, 0, 0, -2], [1, 0, -1, -1]];
            sides(cell, [3 * cell.row(), cell.column()], [right, left].as_flattened())
        },
        metric: [1, 3, 12],
        slides: &[[0, 2], [1, 1], [1, -1], [2, 0], [1, 3], [1, -3]],
    }),
    colourings: &[ROWS, FALLING, RISING, LAYERS],
    ..SIXFOLD
};

pub(super) static TRIANGLE: Lattice = Lattice {
    name: "triangle",
    centre: |[row, column, layer]| {
        sixfold_centre(3 * row + 2 - ((row + column) & 1), column, layer)
    },
    tiles: Some(Tiles {
        sides: |cell| {
            let up = [[0, 1, 0, 1], [1, 2, 1, 0], [1, 0, 0, -1]];
            let down = [[0, 0, -1, 0], [0, 2, 0, 1], [1, 1, 0, -1]];
            let [row, column, _] = cell.coordinates();
            sides(cell, [row, column], if (row + column) % 2 == 0 { &up } else { &down })
        },
        metric: [3, 1, 4],
        slides: &[[0, 2], [1, 1], [1, -1]],
    }),
    colourings: &[CHESSBOARD, ROWS, FALLING, RISING],
    ..SIXFOLD
};

pub(super) static BALLS: Lattice = Lattice {
    name: "balls",
    centre: |[row, column, layer]| [row + column + layer, row - column, layer],
    cell: |[x, y, z]| [(x + y - z).div_euclid(2), (x - y - z).div_euclid(2), z],
    tiles: None,
    // Balls meet halfway between their centres.
    corners: |cell| {
        let steps = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [-1, 0, 1], [0, -1, 1], [-1, -1, 1]];
        let meeting = |step: Point, sign: i32| [0, 1, 2].map(|i| 2 * cell[i] + sign * step[i]);
        steps.into_iter().flat_map(|step| [meeting(step, 1), meeting(step, -1)]).collect()
    },
    ..SQUARES
};

/// The origin is a corner of a cube.
const CUT_CUBES: Lattice = Lattice {
    centre: |cell| cell.map(|at| 2 * at + 1),
    cell: |centre| centre.map(|at| at.div_euclid(2)),
    tiles: None,
    ..SQUARES
};

pub(super) static RHOMBIC: Lattice = Lattice {
    name: "rhombic",
    has: |cell| cell.iter().map(|at| 1 << (at.rem_euclid(5) - 2).abs()).sum::<i32>() == 7,
    unit: 5,
    // The middles of the cube and of a face, and the ends of one of that face's edges.
    corners: |cell| {
        let corner = |least: i32, along: i32| {
            cell.map(|at| match at.rem_euclid(5) - 2 {
                0 => 2 * at.div_euclid(5) + along,
                off => 2 * at.div_euclid(5) + off.signum() * i32::from(off.abs() >= least),
            })
        };
        vec![corner(3, 0), corner(2, 0), corner(1, 1), corner(1, -1)]
    },
    spot: [5; 3],
    ..CUT_CUBES
};

pub(super) static TETRA_OCTA: Lattice = Lattice {
    name: "tetra-octa",
    // The octahedra lie round those corners of the cubes that have an odd sum.
    has: |cell| match cell.iter().filter(|at| at.rem_euclid(3) == 1).count() {
        0 => cell.iter().map(|at| (at + 1).div_euclid(3)).sum::<i32>() & 1 == 1,
        inner => inner == 3,
    },
    unit: 3,
    even: 3,
    corners: |cell| {
        let cube = (0..8).map(|bits| [0, 1, 2].map(|i| cell[i].div_euclid(3) + (bits >> i & 1)));
        let tip = cell.map(|at| (at + 1).div_euclid(3));
        let is_own = |corner: &Point| match cell[0].rem_euclid(3) {
            1 => corner.iter().sum::<i32>() & 1 == 0,
            _ => (0..3).filter(|&i| corner[i] != tip[i]).count() <= 1,
        };
        cube.filter(is_own).collect()
    },
    spot: [3; 3],
    ..CUT_CUBES
};
