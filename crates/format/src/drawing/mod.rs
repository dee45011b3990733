//! Drawings of boards and pieces, however they were typed or saved.

mod bare;
pub(crate) mod blocks;
pub(crate) mod brackets;
mod colors;
mod labels;
mod layout;
mod legend;
mod letters;
mod marks;
pub(crate) mod pixels;
mod sheet;
mod stagger;
mod title;

use std::collections::BTreeMap;

use layout::Layout;
use legend::Legend;
use marks::Role;
pub(crate) use marks::{Lists, Marks};
pub(crate) use sheet::TOO_LARGE;
use sheet::{Frame, Sheet};
use tilewright_model::{Board, Cell, Error, Grid, Mark, Shape, limits::MAX_CELLS};

use crate::text::{Line, Notes, Place};
use crate::{Result, picture::Fault};

/// The rows of each layer, not yet understood.
pub(crate) struct Drawing<'a> {
    pub(crate) layers: Vec<Vec<Line<'a>>>,
    pub(crate) place: Place,
    form: Form,
}

/// How a drawing was written.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Rows,
    Brackets,
    Tuples,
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

impl<'a> Drawing<'a> {
    pub(crate) fn of_rows(layers: Vec<Vec<Line<'a>>>, place: Place) -> Self {
        Self { layers, place, form: Form::Rows }
    }

    pub(crate) fn board(&self, marks: &Marks, notes: &mut Notes) -> Result<Board> {
        let drawn = self.marked(marks, Role::Board, notes)?;
        let [rows, columns, layers] = drawn.size;
        let mut board =
            Board::open_box(rows, columns, layers).map_err(|error| self.place.error(error))?;
        if marks.grid() != Grid::Square {
            board.cells().try_for_each(|cell| board.set_mark(cell, Mark::Blocked))?;
        }
        for (cell, mark) in drawn.cells(columns) {
            board.set_mark(cell, mark)?;
        }
        if board.free_cells().next().is_none() && !marks.may_close_all() {
            let free = marks.describe_free();
            return Err(self.place.error(format!(
                "the board has no free cell: on a board {free} is free and the rest are obstacles; \
                 --free or the key `free` says otherwise"
            )));
        }
        board.with_grid(marks.grid())
    }

    /// The cells of each letter that is a laid piece, and the place of its first.
    pub(crate) fn letters(&self, marks: &Marks) -> Result<BTreeMap<char, (Place, Vec<Cell>)>> {
        let (drawn, mut letters) =
            (self.marked(marks, Role::Board, &mut Notes::default())?, BTreeMap::new());
        for ((layout, frame), layer) in drawn.layers.iter().zip(0..) {
            for (&line, row) in frame.rows.iter().zip(0..) {
                let cells = layout.cells(line).skip(frame.left).zip(0..);
                for (cell, column) in cells.filter(|(cell, _)| marks.is_laid(cell.mark)) {
                    let first = || (line.part(cell.text).place(), Vec::new());
                    letters
                        .entry(cell.mark)
                        .or_insert_with(first)
                        .1
                        .push(Cell::in_layer(row, column, layer));
                }
            }
        }
        Ok(letters)
    }

    pub(crate) fn shape(
        &self,
        marks: &Marks,
        colors: Option<&Drawing<'_>>,
        notes: &mut Notes,
    ) -> Result<Shape> {
        if let Some(shape) = self.listed_shape(marks, notes)? {
            let refusal = |colors: &Drawing<'_>| {
                Err(colors.place.error("`colors` need a drawing, or the key `cells`"))
            };
            return colors.map_or(Ok(shape), refusal);
        }
        let drawn = self.marked(marks, Role::Piece, notes)?;
        let [rows, columns, layers] = drawn.size;
        if rows.saturating_mul(columns).saturating_mul(layers) > MAX_CELLS {
            return Err(self.place.error(TOO_LARGE));
        }
        let first = drawn
            .cells(0)
            .find(|&(_, mark)| mark == Mark::Blocked)
            .map_or(Cell::default(), |it| it.0);
        let has = |cell: Cell| marks.grid() != Grid::Hex || Grid::Hex.has(cell - first);
        let colors =
            colors.map(|colors| colors.colors(drawn.size, marks.grid(), has)).transpose()?;
        let color = |cell: Cell| {
            let [row, column, layer] = cell.coordinates().map(|at| at as usize);
            colors.as_ref().map_or(0, |colors| colors[(layer * rows + row) * columns + column])
        };
        // A piece's padding is empty, and may be far larger than its text.
        let solid = drawn.cells(0).filter(|&(_, mark)| mark == Mark::Blocked);
        Shape::on_grid(marks.grid(), solid.map(|(cell, _)| (cell, color(cell))))
            .map_err(|error| self.place.error(error))
    }

    /// The steps from a piece's first cell to those of its reach.
    pub(crate) fn reach(&self, marks: &Marks) -> Result<Vec<Cell>> {
        if !marks.has_reach || !self.layers.iter().flatten().any(|row| row.text.contains('*')) {
            return Ok(Vec::new());
        }
        let drawn = self.marked(marks, Role::Piece, &mut Notes::default())?;
        let marked = |wanted| drawn.cells(0).filter(move |it| it.1 == wanted).map(|it| it.0);
        let first = marked(Mark::Blocked).next().unwrap_or_default();
        Ok(marked(Mark::Optional).map(|cell| cell - first).collect())
    }

    fn marked(&self, marks: &Marks, role: Role, notes: &mut Notes) -> Result<Marked<'_>> {
        let sheets =
            self.sheets(marks, if role == Role::Board { Layout::of } else { Layout::of_piece })?;
        let legend = Legend::new(marks, role, &sheets, notes)?;
        let (mut layers, mut first) = (Vec::new(), None);
        for sheet in &sheets {
            let frame = sheet.frame(legend.blanks()).map_err(|gap| gap.error(&self.place, role))?;
            let (rows, columns) = (frame.rows.len(), frame.width);
            let (first_rows, first_columns) = *first.get_or_insert((rows, columns));
            if (rows, columns) != (first_rows, first_columns) && marks.grid() == Grid::Square {
                return Err(frame.rows[0].trim().fault(format!(
                    "this layer is {rows}x{columns}, and the first is {first_rows}x{first_columns}"
                )));
            }
            layers.push((sheet.layout, frame));
        }
        stagger::align(&mut layers, marks.grid())?;
        let sides = layers.iter().map(|(_, frame)| (frame.rows.len(), frame.width));
        let largest = sides.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        let (rows, columns) = largest.ok_or_else(|| self.place.error("there are no layers"))?;
        Ok(Marked { size: [rows, columns, layers.len()], layers, legend })
    }

    fn sheets(
        &self,
        marks: &Marks,
        layout: fn(&[Line<'_>], &Marks) -> Layout,
    ) -> Result<Vec<Sheet<'_>>> {
        if marks.grid().unit() > 1 {
            let grid = marks.grid().name();
            return Err(self
                .place
                .error(format!("the {grid} grid has no drawings: give a list of `cells`")));
        }
        // In brackets, `10` is one number and `...` stands for many.
        let layout = |rows| match layout(rows, marks) {
            Layout::Packed if self.form != Form::Rows => Layout::Spaced,
            layout => layout,
        };
        self.layers.iter().map(|rows| Sheet::new(rows, layout(rows))).collect()
    }
}

/// The box of a drawing, in which solid cells are blocked.
struct Marked<'a> {
    size: [usize; 3],
    layers: Vec<(Layout, Frame<'a>)>,
    legend: Legend,
}

impl Marked<'_> {
    /// The cells that are written, and blanks that fill each row up to `padded_width`.
    fn cells(&self, padded_width: usize) -> impl Iterator<Item = (Cell, Mark)> {
        self.layers.iter().zip(0..).flat_map(move |((layout, frame), layer)| {
            frame.rows.iter().zip(0..).flat_map(move |(&line, row)| {
                let written = layout.cells(line).skip(frame.left).map(|cell| cell.mark);
                let marks = written.chain(std::iter::repeat_n(' ', padded_width));
                marks.take(frame.width).zip(0..).map(move |(mark, column)| {
                    (Cell::in_layer(row, column, layer), self.legend.meaning(mark))
                })
            })
        })
    }
}
