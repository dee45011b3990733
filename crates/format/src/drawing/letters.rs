//! One drawing with a letter for each piece.

use std::collections::{BTreeMap, HashMap};

use tilewright_model::grid::{Contacts, Geometry};
use tilewright_model::{
    Cell, Grid, Mark, Piece, Shape, Spacing, limits::MAX_CELLS, limits::MAX_PIECES,
};

use super::Drawing;
use super::layout::Layout;
use super::legend::report;
use super::marks::{Marks, Role, describe};
use super::sheet::Blanks;
use crate::text::Notes;
use crate::{Line, Result};

/// Without the black and white squares, which may well be the background.
const EMOJI: std::ops::Range<char> = '\u{1f300}'..'\u{1fb00}';

impl Drawing<'_> {
    /// One copy of each piece, named by its letter, in the order of the letters.
    pub(crate) fn lettered_pieces(&self, marks: &Marks, notes: &mut Notes) -> Result<Vec<Piece>> {
        let is_letter = |mark| mark != ' ' && marks.meaning(mark, Role::Piece) != Some(Mark::Free);
        let mut pieces: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
        let (grid, mut volume, mut layers) = (marks.grid(), 0usize, Vec::new());
        for sheet in self.sheets(marks, layout)? {
            let odd = |&&(mark, _): &&(char, _)| {
                is_letter(mark) && !mark.is_alphanumeric() && !EMOJI.contains(&mark)
            };
            if let Some(&(mark, place)) = sheet.marks.iter().find(odd) {
                return Err(place.fault(format!(
                    "unknown mark {}: a set has a letter, a digit or an emoji for each piece, and `.` between \
                     them; --free or the key `free` names other empty marks",
                    describe(mark)
                )));
            }
            // `free` may have been meant for the board alone.
            for &(mark, place) in sheet.marks.iter().filter(|(mark, _)| mark.is_alphanumeric()) {
                if !is_letter(mark) {
                    report(place, &describe(mark), Mark::Free, notes);
                }
            }
            // Where dots fill the gaps, a short row has lost a cell.
            let is_dotted = sheet.marks.iter().any(|&(mark, _)| !is_letter(mark));
            let is_loose = !is_dotted || sheet.has_gaps() || grid != Grid::Square;
            let margins = is_loose && self.layers.len() > 1 && grid != Grid::Triangle;
            let frame = sheet
                .frame(Blanks { inside: is_loose, margins, padding: is_loose })
                .map_err(|gap| gap.error(&self.place, Role::Piece))?;
            volume = volume.saturating_add(frame.rows.len().saturating_mul(frame.width));
            if volume > MAX_CELLS {
                return Err(self.place.error(super::TOO_LARGE));
            }
            layers.push((sheet.layout, frame));
        }
        super::stagger::align(&mut layers, grid)?;
        for (layer, (layout, frame)) in (0..).zip(layers) {
            for (row, &line) in (0..).zip(frame.rows) {
                let cells = (0..).zip(layout.cells(line).skip(frame.left));
                for (column, cell) in cells.filter(|(_, cell)| is_letter(cell.mark)) {
                    pieces.entry(cell.mark).or_default().push(Cell::in_layer(row, column, layer));
                }
            }
        }
        match pieces.len() {
            0 => return Err(self.place.error("the set is empty: draw each piece with a letter")),
            1..=MAX_PIECES => {}
            _ => {
                return Err(self.place.error("the set is past the limit of 10,000 kinds of piece"));
            }
        }
        let shape = |(letter, cells): (char, Vec<Cell>)| {
            let shape = Shape::on_grid(grid, cells.into_iter().map(|cell| (cell, 0)));
            Ok((letter, shape.map_err(|error| self.place.error(error))?))
        };
        let shapes = pieces.into_iter().map(shape).collect::<Result<Vec<_>>>()?;
        let sides = Contacts::new(Geometry::new(grid, true), Some(Spacing::Edge));
        let scattered = shapes.iter().find(|(_, shape)| sides.parts(shape.cells()).len() > 1);
        notes.lines.extend(scattered.map(|&(letter, _)| {
            self.place.note(format!("read the separate parts of {} as one piece", describe(letter)))
        }));
        let piece =
            |(letter, shape): (char, Shape)| Piece::new(&letter.to_string(), shape).with_count(1);
        Ok(shapes.into_iter().map(piece).collect())
    }

    /// Refuses a line of a set's own file that reads as a number or a word, and would add stray cells
    /// as pieces.
    pub(crate) fn refuse_remarks(&self, marks: &Marks) -> Result<()> {
        let (rows, layout) = (&self.layers[0], layout(&self.layers[0], marks));
        let marks_of = |&row: &Line<'_>| layout.cells(row).map(|cell| cell.mark).collect();
        let grid: Vec<Vec<char>> = rows.iter().map(marks_of).collect();
        let mut times = HashMap::<char, usize>::new();
        grid.iter().flatten().for_each(|&mark| *times.entry(mark).or_default() += 1);
        let widths =
            || rows.iter().map(|row| row.text.trim_end().chars().count()).filter(|&n| n > 0);
        let may_have_numbers = widths().min() != widths().max()
            && times.keys().any(|it| it.is_alphabetic() && *it != 'x');
        let at = |row: usize, column: usize| grid.get(row)?.get(column).copied();
        for (row, (line, cells)) in rows.iter().zip(&grid).enumerate() {
            let is_alone = |&(column, &mark): &(usize, &char)| {
                let near = [
                    (row.wrapping_sub(1), column),
                    (row + 1, column),
                    (row, column.wrapping_sub(1)),
                    (row, column + 1),
                ];
                let slanted = [(row, column + 2), (row, column.wrapping_sub(2))].into_iter().chain(
                    [row.wrapping_sub(1), row + 1]
                        .into_iter()
                        .flat_map(|r| [(r, column.wrapping_sub(1)), (r, column + 1)]),
                );
                let mut near =
                    near.into_iter().chain(slanted.filter(|_| marks.grid() == Grid::Hex));
                mark.is_alphanumeric() && near.all(|(r, c)| at(r, c) != Some(mark))
            };
            let alone = || cells.iter().enumerate().filter(is_alone).map(|(_, mark)| mark);
            let own = alone().filter(|mark| times[mark] == 1).count();
            let is_all =
                |is_so: fn(&char) -> bool| cells.iter().all(|mark| *mark == ' ' || is_so(mark));
            let is_numbers = may_have_numbers
                && is_all(|mark| mark.is_ascii_digit() || *mark == 'x')
                && alone().any(char::is_ascii_digit);
            let is_word = is_all(|mark| mark.is_alphabetic()) && own >= 2 && alone().count() > own;
            if is_numbers || is_word {
                let (kind, marks) = if is_numbers {
                    ("a count or a size", "digits")
                } else {
                    ("a word", "letters")
                };
                return Err(line.trim().fault(format!(
                    "this looks like {kind}, and its {marks} would become pieces: remove the line, or \
                     if they are pieces, give the drawing as `set` in a puzzle file"
                )));
            }
        }
        Ok(())
    }
}

/// Spaces part the cells only where the rows are even: `A  B` above `A B C` is drawn to scale.
fn layout(rows: &[Line<'_>], marks: &Marks) -> Layout {
    let is_even = |row: &Line<'_>| !row.text.trim().contains("  ");
    match Layout::of(rows, marks) {
        Layout::Spaced if !rows.iter().all(is_even) => Layout::Packed,
        layout => layout,
    }
}
