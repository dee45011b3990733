//! A 3D scene seen from above one corner: columns run down to the right, rows down to the left,
//! and layers up.
//!
//! Reading order paints every cube before those that can hide it.

use tilewright_model::Cell;

use super::figure::{Figure, Item, Point};
use crate::palette::{INK, PAPER, mix};
use crate::scene::{Fill, Scene, cells_of};

const MOST_FACES: usize = 12_000;
const ROW: Cell = Cell::new(1, 0);
const COLUMN: Cell = Cell::new(0, 1);
const LAYER: Cell = Cell::in_layer(0, 0, 1);
/// The sides that face the reader: the way that each faces, the two ways along it, and its shade.
const SIDES: [(Cell, Cell, Cell, f32); 3] =
    [(LAYER, ROW, COLUMN, 0.0), (ROW, COLUMN, LAYER, 0.12), (COLUMN, ROW, LAYER, 0.26)];

/// The placed pieces, or the free cells if there are none; nothing if that would be a blur.
pub(super) fn view(scene: &Scene) -> Option<Figure> {
    let solid = |cell: Cell| match scene.fill(cell) {
        Fill::Piece(_) => true,
        Fill::Empty | Fill::Optional => scene.copies.is_empty(),
        Fill::Outside | Fill::Blocked => false,
    };
    let faces: Vec<_> = (cells_of(scene.size).filter(|&cell| solid(cell)))
        .flat_map(|cell| SIDES.map(|side| (cell, side)))
        .filter(|&(cell, side)| !solid(cell + side.0))
        .take(MOST_FACES + 1)
        .collect();
    let [rows, columns, layers] = scene.size.map(|side| side as f32);
    let height = (rows + columns) / 2.0 + layers;
    let unit = (480.0 / height).min(40.0);
    if faces.len() > MOST_FACES || unit < 4.0 {
        return None;
    }
    let slant = unit * 3f32.sqrt() / 2.0;
    let project = |corner: Cell| -> Point {
        let [row, column, layer] = corner.coordinates().map(|at| at as f32);
        [(column - row + rows) * slant, ((row + column) / 2.0 + layers - layer) * unit]
    };

    let [rows_end, columns_end, _] = scene.size.map(|side| side as i32);
    let floor = [(0, 0), (rows_end, 0), (rows_end, columns_end), (0, columns_end)];
    let corners = floor.map(|(row, column)| project(Cell::new(row, column)));
    let mut items = vec![Item::Face { color: mix(PAPER, INK, 0.08), corners }];
    for (cell, (out, first, second, shade)) in faces {
        let color = mix(scene.cell_color(cell), INK, shade);
        let origin = cell + out;
        let corners =
            [origin, origin + first, origin + first + second, origin + second].map(project);
        let beyond = [cell - second, cell + first, cell + second, cell - first];
        let (mut seams, mut outline) = (Vec::new(), Vec::new());
        for (side, next) in beyond.into_iter().enumerate() {
            let continues = scene.fill(next) == scene.fill(cell) && !solid(next + out);
            let lines = if continues { &mut seams } else { &mut outline };
            lines.push([corners[side], corners[(side + 1) % 4]]);
        }
        items.push(Item::Face { color, corners });
        items.push(Item::lines(mix(color, INK, 0.12), 1.0, seams));
        items.push(Item::lines(INK, (unit / 20.0).max(0.8), outline));
    }
    Some(Figure::new([((rows + columns) * slant).ceil(), (height * unit).ceil()], items))
}
