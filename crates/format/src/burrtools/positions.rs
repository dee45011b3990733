//! Between BurrTools' positions and our cells.

use tilewright_model::{Cell, Grid};

pub(super) const MAX_COLOR: u8 = 63;
/// By the number of their `gridType`.
pub(super) const GRIDS: [Grid; 5] =
    [Grid::Square, Grid::Triangle, Grid::Balls, Grid::Rhombic, Grid::TetraOcta];

/// Our cell for a position of BurrTools, whose y, x and z are its row, column and layer.
pub(super) fn our_cell(grid: Grid, position: Cell) -> Option<Cell> {
    let [y, x, z] = position.coordinates();
    match grid {
        // Its triangles with an even sum have their neighbour in the row before.
        Grid::Triangle => Some(position + Cell::new(0, 1)),
        Grid::Balls => {
            ((x + y + z) % 2 == 0).then(|| Cell::in_layer((x + y - z) / 2, (x - y - z) / 2, z))
        }
        _ => grid.has(position).then_some(position),
    }
}

/// The reverse, up to a shift. That of a ball may be below 0.
pub(super) fn position(grid: Grid, cell: Cell) -> Cell {
    let [row, column, layer] = cell.coordinates();
    match grid {
        Grid::Triangle => cell + Cell::new(0, 1),
        Grid::Balls => Cell::in_layer(row - column, row + column + layer, layer),
        _ => cell,
    }
}
