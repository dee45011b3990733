//! The rows of a CSV, TSV or xlsx file, as text.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};
use tilewright_model::limits::MAX_PIECES;

use crate::{Result, Source, decode};

const MOST_COLUMNS: u32 = 1000;
/// A table may have some rows besides its parts.
const MOST_ROWS: usize = 2 * MAX_PIECES;

/// A row that has any text, with its line from 1.
pub(super) type Row = (usize, Vec<String>);

/// The rows, and the name of their worksheet.
pub(super) type Reading = (Option<String>, Vec<Row>);

/// The ways to read the file: each separator of a text file, or each worksheet of a workbook with its name.
pub(super) fn readings(name: &str, bytes: &[u8]) -> Result<Vec<Reading>> {
    let refuse = |cause: &dyn std::fmt::Display| Source::flag(name, "").refuse(cause);
    if bytes.starts_with(b"PK\x03\x04") {
        return worksheets(bytes)
            .map_err(|error| refuse(&format!("cannot read this as an xlsx workbook: {error}")));
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(refuse(&"this is an old or a locked workbook: save it as xlsx or CSV"));
    }
    let source = decode(name, bytes)?;
    let reading = |separator| {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(source.text().as_bytes());
        let row = |record: csv::StringRecord| {
            // The position is that of any empty lines before the record.
            let (line, byte) =
                record.position().map_or((1, 0), |it| (it.line() as usize, it.byte() as usize));
            let blank =
                source.text().as_bytes()[byte..].iter().take_while(|&&it| it == b'\n').count();
            (line + blank, Vec::from_iter(record.iter().map(|cell| cell.trim().to_owned())))
        };
        let rows =
            reader.into_records().map(|record| record.map(row).map_err(|error| refuse(&error)));
        let rows = rows.filter(|row| {
            row.as_ref().map_or(true, |(_, cells)| cells.iter().any(|it| !it.is_empty()))
        });
        Ok((None, rows.take(MOST_ROWS).collect::<Result<_>>()?))
    };
    b",;\t|".iter().copied().map(reading).collect()
}

fn worksheets(bytes: &[u8]) -> Result<Vec<Reading>, calamine::XlsxError> {
    let (mut workbook, mut all) = (Xlsx::new(Cursor::new(bytes))?, Vec::new());
    for name in workbook.sheet_names() {
        // A chart has no cells.
        let Ok(mut reader) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut rows = Vec::<Row>::new();
        while let Some(cell) = reader.next_cell()?.filter(|_| rows.len() < MOST_ROWS) {
            let (row, column) = cell.get_position();
            let text = match cell.get_value() {
                // A formula's result has digits that no spreadsheet shows.
                &DataRef::Float(number) => ((number * 1e9).round() / 1e9).to_string(),
                DataRef::DateTime(_) => "a date".to_owned(),
                other => calamine::Data::from(other.clone()).to_string().trim().to_owned(),
            };
            if text.is_empty() || column >= MOST_COLUMNS {
                continue;
            }
            if rows.last().is_none_or(|(line, _)| *line != row as usize + 1) {
                rows.push((row as usize + 1, Vec::new()));
            }
            let (_, cells) = rows.last_mut().expect("a row was just added");
            cells.resize(cells.len().max(column as usize + 1), String::new());
            cells[column as usize] = text;
        }
        all.push((Some(name), rows));
    }
    Ok(all)
}
