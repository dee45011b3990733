//! The verifier's own account of each grid: where cells lie, how they turn and shift, and their corners.

// The model's enums need a last arm here, and this keeps a new variant from falling into it.
#![deny(clippy::wildcard_enum_match_arm)]

use tilewright_model::{Board, Cell, Grid, Wrap};

use crate::exact::{Totals, exact};

pub(crate) type Point = [i64; 3];

pub(crate) fn is_sixfold(grid: Grid) -> bool {
    matches!(grid, Grid::Hex | Grid::Triangle)
}

#[exact]
fn points_up(row: i64, column: i64) -> bool {
    (row + column) % 2 == 0
}

/// On the sixfold grids, down in thirds of a row and across in columns. On the others, along the
/// edges of cubes.
#[exact]
pub(crate) fn centre(grid: Grid, cell: Cell) -> Point {
    let [row, column, layer] = cell.coordinates().map(i64::from);
    match grid {
        Grid::Square => [row, column, layer],
        Grid::Hex => [3 * row, column, layer],
        Grid::Triangle => [3 * row + if points_up(row, column) { 2 } else { 1 }, column, layer],
        Grid::Balls => [row + column + layer, row - column, layer],
        Grid::Rhombic | Grid::TetraOcta => [row, column, layer].map(|at| 2 * at + 1),
        other => unreachable!("the verifier has no cells for {other:?}"),
    }
}

/// The position whose centre this is.
#[exact]
pub(crate) fn cell_at(grid: Grid, point @ [a, b, layer]: Point) -> Option<Cell> {
    let near = match grid {
        Grid::Square => point,
        Grid::Hex | Grid::Triangle => [a.div_euclid(3), b, layer],
        Grid::Balls => [(a + b - layer) / 2, (a - b - layer) / 2, layer],
        Grid::Rhombic | Grid::TetraOcta => point.map(|at| at.div_euclid(2)),
        other => unreachable!("the verifier has no cells for {other:?}"),
    };
    Some(Cell::from(near.map(|at| at as i32))).filter(|&cell| centre(grid, cell) == point)
}

/// The least turn about the axis through the layers.
#[exact]
pub(crate) fn turn(grid: Grid, [a, b, layer]: Point) -> Point {
    if is_sixfold(grid) { [(a + 3 * b) / 2, (b - a) / 2, layer] } else { [b, -a, layer] }
}

/// The least turn about an axis within a layer.
#[exact]
pub(crate) fn tip_over(grid: Grid, [a, b, layer]: Point) -> Point {
    if is_sixfold(grid) { [a, -b, -layer] } else { [a, layer, -b] }
}

/// Swaps left and right.
#[exact]
pub(crate) fn mirror(grid: Grid, [a, b, layer]: Point) -> Point {
    if grid == Grid::Balls { [b, a, layer] } else { [a, -b, layer] }
}

/// Whether moving a shape so, from one cell to another, leaves each cell of the kind that it was.
#[exact]
pub(crate) fn keeps_cells(grid: Grid, shift: Cell) -> bool {
    let by @ [row, column, layer] = shift.coordinates();
    match grid {
        Grid::Square | Grid::Hex | Grid::Balls => true,
        Grid::Triangle => (row + column) % 2 == 0,
        Grid::Rhombic => by.iter().all(|&by| by % 5 == 0),
        Grid::TetraOcta => by.iter().all(|&by| by % 3 == 0) && (row + column + layer) % 2 == 0,
        other => unreachable!("the verifier has no shifts for {other:?}"),
    }
}

/// Whether the rows come round, and the columns.
pub(crate) fn joined(board: &Board) -> [bool; 2] {
    [Wrap::TopBottom, Wrap::LeftRight]
        .map(|one| board.wrap().is_some_and(|it| it == one || it == Wrap::Both))
}

/// The cell of the board that one beyond a joined edge is.
#[inline]
#[exact]
pub(crate) fn wrapped(board: &Board, cell: Cell) -> Cell {
    let mut at = cell.coordinates();
    if board.wrap().is_some() {
        for (axis, _) in joined(board).into_iter().enumerate().filter(|&(_, is_joined)| is_joined) {
            at[axis] = at[axis].rem_euclid(board.size()[axis] as i32);
        }
    }
    at.into()
}

/// The rows, columns and layers after which the kinds of cell repeat.
pub(crate) fn period(grid: Grid) -> i32 {
    match grid {
        Grid::Square | Grid::Hex | Grid::Balls => 1,
        Grid::Triangle => 2,
        Grid::Rhombic => 5,
        Grid::TetraOcta => 6,
        other => unreachable!("the verifier has no period for {other:?}"),
    }
}

/// The points at which a cell can meet others, or none if the position is no cell. Those of a
/// hexagon meet none of a position that is off its half of the grid.
#[exact]
pub(crate) fn corners(grid: Grid, in_3d: bool, cell: Cell) -> Vec<Point> {
    let at @ [row, column, layer] = cell.coordinates().map(i64::from);
    let prism = |height: i64, outline: &[[i64; 2]]| {
        let levels = layer..=layer + i64::from(in_3d);
        levels
            .flat_map(|level| outline.iter().map(move |it| [height + it[0], column + it[1], level]))
            .collect()
    };
    let block = || (0..27).map(|n| [n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1]);
    let plus = |a: Point, b: Point| [0, 1, 2].map(|i| a[i] + b[i]);
    match grid {
        Grid::Square => prism(row, &[[0, 0], [0, 1], [1, 0], [1, 1]]),
        Grid::Hex => prism(3 * row, &[[-2, 0], [-1, -1], [-1, 1], [1, -1], [1, 1], [2, 0]]),
        Grid::Triangle if points_up(row, column) => prism(row, &[[0, 0], [1, -1], [1, 1]]),
        Grid::Triangle => prism(row, &[[0, -1], [0, 1], [1, 0]]),
        Grid::Balls => {
            let steps = block().filter(|step| step.iter().filter(|&&by| by != 0).count() == 2);
            steps.map(|step| plus(centre(grid, cell).map(|at| 2 * at), step)).collect()
        }
        Grid::Rhombic => {
            let (cube, off) =
                (at.map(|at| 2 * at.div_euclid(5)), at.map(|at| at.rem_euclid(5) - 2));
            let axes = [2, 1, 0].map(|far| off.iter().position(|off| off.unsigned_abs() == far));
            let [Some(face), Some(edge), Some(along)] = axes else { return Vec::new() };
            let mut corners = vec![cube; 4];
            corners[1..].iter_mut().for_each(|corner| corner[face] += off[face].signum());
            corners[2..].iter_mut().for_each(|corner| corner[edge] += off[edge]);
            (corners[2][along], corners[3][along]) = (cube[along] - 1, cube[along] + 1);
            corners
        }
        Grid::TetraOcta => {
            let (cube, off) = (at.map(|at| at.div_euclid(3)), at.map(|at| at.rem_euclid(3)));
            let all = block().filter(|step| !step.contains(&-1)).map(|step| plus(cube, step));
            let (tip, is_even) = (plus(cube, off.map(|off| off / 2)), |it: &Point| {
                it.iter().copied().total() % 2 == 0
            });
            match off {
                [1, 1, 1] => all.filter(is_even).collect(),
                _ if off.contains(&1) || is_even(&tip) => Vec::new(),
                _ => all.filter(|it| (0..3).map(|i| it[i].abs_diff(tip[i])).total() <= 1).collect(),
            }
        }
        other => unreachable!("the verifier has no corners for {other:?}"),
    }
}
