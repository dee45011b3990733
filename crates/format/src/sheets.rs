//! A list of sheets as a person types it: `NAME ROW,COL` on each line, bottom first.
//!
//! The cell is the top left corner of the box round the sheet. Rows such as `##/#.` may follow, to
//! say how it is turned; without them it lies as the piece is drawn. `#` starts a comment line.

use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{Cell, Piece, Placement, Shape};

use crate::saved::from_json;
use crate::text::quoted;
use crate::{Line, Result, Source};

/// A saved answer, of which the sheets alone matter.
#[derive(serde::Deserialize)]
struct Listed {
    placements: Vec<Placement>,
}

/// Reads such lines, a JSON list of placements, or a JSON answer. Whether each sheet is a legal
/// form of its piece is for the verifier to say.
pub fn read_sheets(input: &Source, pieces: &[Piece]) -> Result<Vec<Placement>> {
    let (json, what) = (input.text().as_bytes(), "a list of sheets");
    match input.text().trim_start().chars().next() {
        Some('[') => from_json(input, json, what),
        Some('{') => from_json(input, json, what).map(|it: Listed| it.placements),
        _ => read_lines(input, pieces),
    }
}

fn read_lines(input: &Source, pieces: &[Piece]) -> Result<Vec<Placement>> {
    let lines = input.lines().map(Line::trim).filter(|line| !line.is_blank());
    let mut cells = 0;
    let read = |line: Line<'_>| {
        let sheet = read_sheet(line, pieces)?;
        cells += sheet.cells().len();
        if cells > 16 * MAX_CELLS {
            return Err(line.fault("the sheets are past the limit of 64 million cells in all"));
        }
        Ok(sheet)
    };
    lines.filter(|line| !line.text.starts_with("# ")).map(read).collect()
}

fn read_sheet(line: Line<'_>, pieces: &[Piece]) -> Result<Placement> {
    let (front, last) = split_last_word(line);
    let has_rows = last.text.starts_with(['#', '.']);
    let (name, corner) = if has_rows { split_last_word(front) } else { (front, last) };
    let Some((row, column)) = corner.text.split_once(',') else {
        return Err(line.fault("expected a sheet such as `2x2 0,1`, or `L3 0,1 ##/.#`"));
    };
    let most = MAX_CELLS as i32;
    let (row, column) = (corner.part(row), corner.part(column));
    let corner = Cell::new(row.number(most, "a row")?, column.number(most, "a column")?);
    let piece = match pieces {
        [only] if name.is_blank() => Some(only),
        _ => pieces.iter().find(|piece| piece.name() == name.text),
    };
    let unknown = || line.fault(format!("{} is no piece of the puzzle", quoted(name.text)));
    let piece = piece.ok_or_else(unknown)?;
    let shape = match has_rows {
        true => &Shape::from_rows(&last.text.split('/').collect::<Vec<_>>())
            .map_err(|error| last.fault(error))?,
        false => piece.shape(),
    };
    Ok(Placement::new(piece.name(), shape.cells().iter().map(|&cell| cell + corner)))
}

fn split_last_word(line: Line<'_>) -> (Line<'_>, Line<'_>) {
    let front = line.text.trim_end_matches(|letter: char| !letter.is_whitespace());
    (line.part(front).trim(), line.part(&line.text[front.len()..]))
}
