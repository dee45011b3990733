//! Lists of lists, as JSON, Python and NumPy write them: a matrix, or the coordinates of cells.

use std::collections::HashSet;

use tilewright_model::grid::{Contacts, Geometry};
use tilewright_model::{Cell, Shape, Spacing, limits::MAX_CELLS};

use super::marks::{Lists, Marks};
use super::{Drawing, Form, TOO_LARGE};
use crate::text::Notes;
use crate::{Line, Result};

const AMBIGUOUS: &str = "this could be a matrix or a list of cells: say which with --lists matrix or \
                         --lists cells, or the key `lists`";

/// Whether a text opens with lists of numbers, truth values or single marks, and not with a TOML header.
pub(crate) fn is_meant(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches("np.").trim_start_matches("array(");
    let first = text.trim_start_matches(|it: char| "[(".contains(it) || it.is_whitespace());
    let is_item = match Vec::from_iter(first.chars().take(4))[..] {
        ['0'..='9' | '-', ..] | ['"', _, '"', ..] | ['\'', _, '\'', ..] => true,
        ref word => ["true", "fals"].contains(&String::from_iter(word).to_lowercase().as_str()),
    };
    text.starts_with('[')
        && text[..text.len() - first.len()].matches(['[', '(']).count() > 1
        && is_item
}

impl<'a> Drawing<'a> {
    /// Its rows are what the innermost brackets hold.
    pub(crate) fn of_brackets(whole: Line<'a>) -> Result<Self> {
        let text = whole.part(&whole.text[whole.text.find('[').unwrap_or(0)..]);
        let (mut layers, mut row_depth, mut row_length, mut rows) =
            (Vec::<Vec<_>>::new(), None, None, 0);
        let (mut depth, mut from, mut was_opening, mut is_new_layer) = (0, 0, false, true);
        let mut form = Form::Brackets;
        for (at, bracket) in text.text.match_indices(['[', ']', '(', ')']) {
            let (between, opens) = (text.part(&text.text[from..at]), "[(".contains(bracket));
            if was_opening && !opens {
                rows += 1;
                if *row_depth.get_or_insert(depth) != depth || !(2..=3).contains(&depth) {
                    return Err(
                        between.fault("expected rows in a list, or in a list for each layer")
                    );
                } else if rows > MAX_CELLS {
                    return Err(between.fault(TOO_LARGE));
                }
                layers.extend(std::mem::take(&mut is_new_layer).then(Vec::new));
                let row = between.part(between.text.trim().trim_end_matches(','));
                let length = if row.text.contains(',') {
                    row.split(',').count()
                } else {
                    row.words().count()
                };
                if *row_length.get_or_insert(length) != length {
                    return Err(between.fault("ragged rows: this one is not as long as the first"));
                }
                layers.last_mut().expect("one was just added").push(row);
                form = if bracket == ")" { Form::Tuples } else { form };
            } else if let Some(stray) = stray(between) {
                return Err(stray.fault("this stands outside the rows"));
            } else if !opens {
                is_new_layer = true;
            }
            (depth, from, was_opening) = (if opens { depth + 1 } else { depth - 1 }, at + 1, opens);
            if depth == 0 {
                let rest = text.part(&text.text[from..]);
                return match stray(rest).filter(|_| !rest.text.trim_end().ends_with(')')) {
                    Some(stray) => Err(stray.fault("this follows the end of the list")),
                    None => Ok(Self { layers, place: text.trim().place(), form }),
                };
            }
        }
        Err(text.error(0..1, "this bracket is never closed"))
    }

    /// The board's cells, if this is a list of them.
    pub(crate) fn listed_board(
        &self,
        marks: &Marks,
        notes: &mut Notes,
    ) -> Result<Option<Vec<Cell>>> {
        let numbers = self.numbers().unwrap_or_default();
        match (self.chosen(marks), as_cells(&numbers, marks)) {
            (Some(Lists::Cells), cells) => cells.map(Some).ok_or_else(|| self.no_cells()),
            (None, Some(cells)) if marks.are_standard() => {
                if solid_numbers(&numbers).is_subset(&[1].into()) {
                    return Err(self.place.error(AMBIGUOUS));
                } else if solid_numbers(&numbers).len() == 1 && !is_whole(&cells, marks) {
                    notes.doubt(&self.place, AMBIGUOUS);
                } else if solid_numbers(&numbers).is_subset(&[1, 2].into()) {
                    notes.push(
                        self.place.note("read a list of cells; --free or --solid reads a matrix"),
                    );
                }
                Ok(Some(cells))
            }
            _ => Ok(None),
        }
    }

    /// The piece, if this is numbers. In a matrix 0 is empty, whatever it is on the board. Where the
    /// numbers could also be cells, the plain reading is the one that hangs together and suits the board.
    pub(super) fn listed_shape(&self, marks: &Marks, notes: &mut Notes) -> Result<Option<Shape>> {
        let Some(numbers) = self.numbers() else {
            let has_cells = self.chosen(marks) == Some(Lists::Cells);
            return if has_cells { Err(self.no_cells()) } else { Ok(None) };
        };
        let (matrix, solid) = (nonzero(&numbers), solid_numbers(&numbers));
        let (rows, has_zero) = (&numbers[0], numbers.iter().flatten().any(|row| row.contains(&0)));
        let cells = match (self.chosen(marks), as_cells(&numbers, marks)) {
            (Some(Lists::Cells), cells) => cells.ok_or_else(|| self.no_cells())?,
            (None, Some(cells)) => {
                let lies_flat = cells.iter().all(|cell| cell.layer() == 0);
                let is_list = is_whole(&cells, marks) && (lies_flat || !marks.is_flat);
                // Several different numbers that start from 0 on each axis are how programs list cells.
                let starts = |axis: usize| rows.iter().map(|row| row[axis]).min() == Some(0);
                let is_matrix = is_whole(&matrix, marks)
                    && rows.iter().all(|row| row.iter().any(|&it| it != 0))
                    && solid.iter().all(|&it| it > 0)
                    && (solid.len() == 1 || !is_list || !(0..rows[0].len()).all(starts));
                match (is_list, is_matrix) {
                    (true, false) => cells,
                    (false, true) if solid.len() == 1 => matrix,
                    _ if solid.is_subset(&[1].into()) => return Err(self.place.error(AMBIGUOUS)),
                    _ => {
                        notes.doubt(&self.place, AMBIGUOUS);
                        cells
                    }
                }
            }
            // Cells with a slip among them would make a very different matrix.
            (None, None) if rows[0].len() <= 3 && solid.len() + usize::from(has_zero) > 2 => {
                return Err(self.no_cells());
            }
            _ => matrix,
        };
        let shape = Shape::on_grid(marks.grid(), cells.into_iter().map(|cell| (cell, 0)));
        shape.map(Some).map_err(|error| self.place.error(error))
    }

    fn chosen(&self, marks: &Marks) -> Option<Lists> {
        let first = self.layers.first().and_then(|rows| rows.first());
        match self.form {
            Form::Rows => Some(Lists::Matrix),
            _ if first.is_some_and(|row| row.text.starts_with(char::is_alphabetic)) => {
                Some(Lists::Matrix)
            }
            Form::Tuples => marks.lists.or(Some(Lists::Cells)),
            Form::Brackets => marks.lists,
        }
    }

    fn no_cells(&self) -> tilewright_model::Error {
        self.place.error(
            "expected a list of different cells, each [row, column] or [row, column, layer]; \
             --lists matrix reads a matrix",
        )
    }

    /// By layer and row, if all items are whole numbers or truth values.
    fn numbers(&self) -> Option<Vec<Vec<Vec<i32>>>> {
        let number = |item: &str| match item.parse::<f64>() {
            Ok(it) => (it.fract() == 0.0 && it.abs() <= MAX_CELLS as f64).then_some(it as i32),
            Err(_) => item.to_lowercase().parse::<bool>().ok().map(i32::from),
        };
        let mut room = 0..3 * MAX_CELLS;
        let mut row = |row: &Line<'_>| {
            let items = row.text.split(|it: char| it == ',' || it.is_whitespace());
            items
                .filter(|item| !item.is_empty())
                .map(|item| room.next().and(number(item)))
                .collect()
        };
        let layers = (self.form != Form::Rows).then_some(&self.layers)?;
        layers.iter().map(|rows| rows.iter().map(&mut row).collect()).collect()
    }
}

/// The first word that is no comma and no comment.
fn stray(text: Line<'_>) -> Option<Line<'_>> {
    let mut lines =
        text.split('\n').map(|line| line.part(line.text.split('#').next().unwrap_or("")));
    lines.find_map(|line| line.words().find(|word| word.text.chars().any(|it| it != ',')))
}

fn is_whole(cells: &[Cell], marks: &Marks) -> bool {
    Contacts::new(Geometry::new(marks.grid(), true), Some(Spacing::Edge)).parts(cells).len() == 1
}

/// The different numbers but 0.
fn solid_numbers(numbers: &[Vec<Vec<i32>>]) -> HashSet<i32> {
    numbers.iter().flatten().flatten().copied().filter(|&it| it != 0).collect()
}

fn as_cells(numbers: &[Vec<Vec<i32>>], marks: &Marks) -> Option<Vec<Cell>> {
    let ([rows], mut seen) = (numbers, HashSet::new()) else { return None };
    let cell = |numbers: &Vec<i32>| {
        let cell = Cell::try_from(numbers.clone()).ok()?;
        (numbers.len() == rows[0].len() && seen.insert(cell)).then(|| marks.frame().inward(cell))
    };
    rows.iter().map(cell).collect()
}

fn nonzero(numbers: &[Vec<Vec<i32>>]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (rows, layer) in numbers.iter().zip(0..) {
        for (numbers, row) in rows.iter().zip(0..) {
            let solid = numbers.iter().zip(0..).filter(|(number, _)| **number != 0);
            cells.extend(solid.map(|(_, column)| Cell::in_layer(row, column, layer)));
        }
    }
    cells
}
