//! Drawings of hexagons and triangles, in which the place of a character is its column.

use tilewright_model::Grid;

use super::layout::Layout;
use super::sheet::Frame;
use crate::Result;

/// Makes the layers start in one column, and checks that hexagons keep their distance.
pub(super) fn align(layers: &mut [(Layout, Frame<'_>)], grid: Grid) -> Result<()> {
    if !matches!(grid, Grid::Hex | Grid::Triangle) {
        return Ok(());
    }
    let left = layers.iter().map(|(_, frame)| frame.left).min().unwrap_or(0);
    // How many marks are on each half of the positions, and the first of them.
    let mut halves = [(0, None); 2];
    for (layout, frame) in layers {
        (frame.width, frame.left) = (frame.width + frame.left - left, left);
        for (row, &line) in frame.rows.iter().enumerate() {
            for (column, cell) in
                layout.cells(line).enumerate().filter(|(_, cell)| cell.mark != ' ')
            {
                let (count, first) = &mut halves[(row + column) % 2];
                *count += 1;
                first.get_or_insert((row, column, line.part(cell.text)));
            }
        }
    }
    let rarer = halves
        .into_iter()
        .min_by_key(|&(count, first)| (count, std::cmp::Reverse(first.map(|it| (it.0, it.1)))));
    match rarer.and_then(|(_, first)| first).filter(|_| grid == Grid::Hex) {
        Some((.., stray)) => Err(stray.fault(
            "this is off the grid: hexagons in a row are one space apart, and each row is shifted by one character",
        )),
        None => Ok(()),
    }
}
