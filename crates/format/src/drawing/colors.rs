//! The colours of a board or a piece: a second drawing of the same size.

use super::Drawing;
use crate::{Line, Result};

impl Drawing<'_> {
    /// The colour of each cell of a box, in reading order.
    pub(crate) fn colors(&self, [rows, columns, layers]: [usize; 3]) -> Result<Vec<u8>> {
        let mismatch = |found: usize, parts: &str, wanted: usize| {
            self.place.error(format!("the colours have {found} {parts}, and the shape {wanted}"))
        };
        if self.layers.len() != layers {
            return Err(mismatch(self.layers.len(), "layers", layers));
        }
        let mut colors = Vec::new();
        for lines in &self.layers {
            let lines = || lines.iter().filter(|line| !line.is_blank());
            if lines().count() != rows {
                return Err(mismatch(lines().count(), "rows", rows));
            }
            for line in lines() {
                read_row(line.trim(), columns, &mut colors)?;
            }
        }
        Ok(colors)
    }
}

/// A row has a character for each cell, or a word where colours go past 9.
fn read_row(row: Line<'_>, columns: usize, colors: &mut Vec<u8>) -> Result<()> {
    let mut cells: Vec<_> = row.words().take(columns + 1).collect();
    if cells.len() == 1 && columns > 1 {
        cells = row.text.split_inclusive(|_| true).take(columns + 1).map(|c| row.part(c)).collect();
    }
    if cells.len() != columns {
        return Err(row.fault(format!("expected {columns} colours, one for each cell of the row")));
    }
    for cell in cells {
        colors.push(match cell.text {
            "." => 0,
            _ => cell.number(u8::MAX, "`.` or the number of a colour")?,
        });
    }
    Ok(())
}
