//! Drawings of boards and pieces, however they were typed or saved.

mod colors;
mod layout;
mod letters;
mod marks;
mod sheet;
mod title;

use layout::Layout;
pub(crate) use marks::Marks;
use marks::{Legend, Role};
use sheet::Sheet;
use tilewright_model::{Board, Cell, Error, Mark, Shape, limits::MAX_CELLS};

use crate::text::{Line, Place};
use crate::{Result, Source, picture::Fault};

pub(crate) const TOO_LARGE: &str = "the drawing is past the limit of 4 million cells";

/// The rows of each layer, not yet understood.
pub(crate) struct Drawing<'a> {
    pub(crate) layers: Vec<Vec<Line<'a>>>,
    pub(crate) place: Place,
}

/// Collects no more rows than a drawing may have.
pub(crate) fn collect_rows<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Line<'a>>> {
    let rows = lines.by_ref().take(MAX_CELLS + 1).collect();
    lines.find(|line| !line.is_blank()).map_or(Ok(rows), |line| Err(line.fault(TOO_LARGE)))
}

/// Points at the fault in its row of a picture.
pub(crate) fn picture_error(row: Line<'_>, fault: &Fault) -> Error {
    let at = row.text.char_indices().nth(fault.column).map_or(row.text.len(), |(at, _)| at);
    row.error(at..at + 1, &fault.cause)
}

/// In CSV a line with no fields is no row. Blocks of one height could be layers, and are left to
/// be refused.
fn skip_empty_records(rows: &mut Vec<Line<'_>>, marks: &Marks, notes: &mut Vec<String>) {
    let Layout::Delimited(delimiter) = Layout::of(rows, marks) else { return };
    let is_empty = |row: &Line<'_>| row.is_blank() && !row.text.contains(delimiter);
    let heights = || rows.split(is_empty).map(<[_]>::len).filter(|&height| height > 0);
    if heights().nth(1).is_some()
        && (heights().min() != heights().max() || heights().max() == Some(1))
    {
        notes.push(rows[0].source.note("passed over the empty lines between rows"));
        rows.retain(|row| !is_empty(row));
    }
}

impl<'a> Drawing<'a> {
    /// The drawing that a file holds, below any title.
    pub(crate) fn bare(file: &'a Source, marks: &Marks, notes: &mut Vec<String>) -> Result<Self> {
        let mut drawing =
            Self::below_title(file, notes, |line, body| title::is_title(line, body, marks))?;
        skip_empty_records(&mut drawing.layers[0], marks, notes);
        Ok(drawing)
    }

    /// The same for a drawing with a letter for each piece.
    pub(crate) fn bare_letters(file: &'a Source, notes: &mut Vec<String>) -> Result<Self> {
        Self::below_title(file, notes, title::is_title_of_letters)
    }

    fn below_title(
        file: &'a Source,
        notes: &mut Vec<String>,
        is_title: impl Fn(&str, &title::Body) -> bool,
    ) -> Result<Self> {
        let mut rows = collect_rows(file.lines().skip_while(|line| line.text.is_empty()))?;
        title::remove(&mut rows, notes, is_title);
        let first = rows.iter().find(|row| !row.is_blank());
        let place = first.ok_or_else(|| file.refuse("the input is empty"))?.trim().place();
        Ok(Self { layers: vec![rows], place })
    }

    pub(crate) fn board(&self, marks: &Marks, notes: &mut Vec<String>) -> Result<Board> {
        let board = self.marked(marks, Role::Board, notes)?;
        if board.free_cells().next().is_none() {
            let free = marks.describe_free();
            return Err(self.place.error(format!(
                "the board has no free cell: on a board {free} is free and the rest are obstacles; \
                 --free or the key `free` says otherwise"
            )));
        }
        Ok(board)
    }

    pub(crate) fn shape(
        &self,
        marks: &Marks,
        colors: Option<&Drawing<'_>>,
        notes: &mut Vec<String>,
    ) -> Result<Shape> {
        let drawn = self.marked(marks, Role::Piece, notes)?;
        let colors = colors.map(|colors| colors.colors(drawn.size())).transpose()?;
        let cells = drawn.cells().zip(colors.into_iter().flatten().chain(std::iter::repeat(0)));
        Shape::colored(cells.filter(|&(cell, _)| drawn.mark(cell) == Mark::Blocked))
            .map_err(|error| self.place.error(error))
    }

    /// The box of the drawing, in which solid cells are blocked.
    fn marked(&self, marks: &Marks, role: Role, notes: &mut Vec<String>) -> Result<Board> {
        let sheets =
            self.sheets(marks, if role == Role::Board { Layout::of } else { Layout::of_piece })?;
        let legend = Legend::new(marks, role, &sheets, notes)?;
        let mut board: Option<Board> = None;
        for (layer, sheet) in sheets.iter().enumerate() {
            let frame = sheet.frame(legend.blanks()).map_err(|gap| gap.error(&self.place, role))?;
            let (rows, columns) = (frame.rows.len(), frame.width);
            let board = match &mut board {
                Some(board) => board,
                none => none.insert(
                    Board::open_box(rows, columns, sheets.len())
                        .map_err(|error| self.place.error(error))?,
                ),
            };
            if [rows, columns] != board.size()[..2] {
                let [first_rows, first_columns, _] = board.size();
                return Err(frame.rows[0].trim().fault(format!(
                    "this layer is {rows}x{columns}, and the first is {first_rows}x{first_columns}"
                )));
            }
            for (row, &line) in (0..).zip(frame.rows) {
                let drawn = sheet.layout.cells(line).skip(frame.left).map(|cell| cell.mark);
                for (column, mark) in (0..columns as i32).zip(drawn.chain(std::iter::repeat(' '))) {
                    let cell = Cell::in_layer(row, column, layer as i32);
                    board.set_mark(cell, legend.meaning(mark))?;
                }
            }
        }
        board.ok_or_else(|| self.place.error("there are no layers"))
    }

    fn sheets(
        &self,
        marks: &Marks,
        layout: fn(&[Line<'_>], &Marks) -> Layout,
    ) -> Result<Vec<Sheet<'_>>> {
        self.layers.iter().map(|rows| Sheet::new(rows, layout(rows, marks))).collect()
    }
}
