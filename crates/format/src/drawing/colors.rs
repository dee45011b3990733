//! The colours of a board or a piece: a second drawing of the same size.

use tilewright_model::{Cell, Grid};

use super::Drawing;
use crate::{Line, Result};

impl Drawing<'_> {
    /// The colour of each position of a box, in reading order. `has` tells those that are cells.
    pub(crate) fn colors(
        &self,
        [rows, columns, layers]: [usize; 3],
        grid: Grid,
        has: impl Fn(Cell) -> bool,
    ) -> Result<Vec<u8>> {
        let mismatch = |found: usize, parts: &str, wanted: usize| {
            self.place.error(format!("the colours have {found} {parts}, and the shape {wanted}"))
        };
        if self.layers.len() != layers {
            return Err(mismatch(self.layers.len(), "layers", layers));
        }
        let all = || self.layers.iter().flatten().filter(|line| !line.is_blank());
        let is_placed = match grid {
            Grid::Hex => all().all(|line| line.words().all(|word| word.text.len() == 1)),
            _ => grid == Grid::Triangle && all().all(|line| line.words().nth(1).is_none()),
        };
        let indent =
            all().map(|line| line.text.len() - line.text.trim_start_matches(' ').len()).min();
        let mut colors = vec![0; rows * columns * layers];
        for ((lines, colors), layer) in
            self.layers.iter().zip(colors.chunks_mut(rows * columns)).zip(0..)
        {
            let lines = || lines.iter().filter(|line| !line.is_blank());
            if lines().count() != rows {
                return Err(mismatch(lines().count(), "rows", rows));
            }
            for ((line, colors), row) in lines().zip(colors.chunks_mut(columns)).zip(0..) {
                let is_cell = |&column: &usize| {
                    column < columns && has(Cell::in_layer(row, column as i32, layer))
                };
                let cells: Vec<_> = match indent.filter(|_| is_placed) {
                    Some(indent) => characters(*line)
                        .skip(indent)
                        .enumerate()
                        .filter(|(_, it)| !it.is_blank())
                        .take(columns + 1)
                        .collect(),
                    None => in_turn(line.trim(), (0..columns).filter(is_cell).collect())?,
                };
                for (column, cell) in cells {
                    if !is_cell(&column) {
                        return Err(cell.fault("this colour lies on no cell of the shape"));
                    }
                    if cell.text != "." {
                        colors[column] = cell.number(u8::MAX, "`.` or the number of a colour")?;
                    }
                }
            }
        }
        Ok(colors)
    }
}

fn characters(row: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    row.text.split_inclusive(|_| true).map(move |character| row.part(character))
}

/// A row has a character for each of these columns, or a word where colours go past 9.
fn in_turn(row: Line<'_>, columns: Vec<usize>) -> Result<Vec<(usize, Line<'_>)>> {
    let count = columns.len();
    let mut cells: Vec<_> = row.words().take(count + 1).collect();
    if cells.len() == 1 && count > 1 {
        cells = characters(row).take(count + 1).collect();
    }
    if cells.len() != count {
        return Err(row.fault(format!("expected {count} colours, one for each cell of the row")));
    }
    Ok(columns.into_iter().zip(cells).collect())
}
