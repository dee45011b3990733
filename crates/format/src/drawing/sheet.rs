//! Which cells of a layer make up the drawing, and whether they form a rectangle.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tilewright_model::{Error, limits::MAX_CELLS};

use super::layout::{Layout, NO_MARK};
use super::marks::Role;
use crate::Result;
use crate::text::{Line, Place, quoted};

pub(crate) const TOO_LARGE: &str = "the drawing is past the limit of 4 million cells";

/// What the blank cells of a drawing are.
#[derive(Clone, Copy, Default)]
pub(super) struct Blanks {
    /// Whether those inside the drawing are cells.
    pub(super) inside: bool,
    /// Whether those round it are too.
    pub(super) margins: bool,
    /// Whether a short row may be filled up with them.
    pub(super) padding: bool,
}

/// One layer, with its marks counted.
pub(super) struct Sheet<'a> {
    pub(super) rows: &'a [Line<'a>],
    pub(super) layout: Layout,
    /// Each mark that is not blank, where it first stands.
    pub(super) marks: Vec<(char, Line<'a>)>,
    /// For each row, the cells from the first that is not blank to the last.
    inked: Vec<Range<usize>>,
    /// The first blank cell that has others on both sides in its row.
    inner_blank: Option<Line<'a>>,
}

/// The part of a sheet that is the drawing.
pub(super) struct Frame<'a> {
    pub(super) rows: &'a [Line<'a>],
    pub(super) left: usize,
    pub(super) width: usize,
}

/// Why a sheet is not a rectangle.
pub(super) enum Gap<'a> {
    Empty,
    BlankRow(Line<'a>),
    BlankCell(Line<'a>),
    Ragged { row: Line<'a>, cells: usize, others: usize },
}

impl<'a> Sheet<'a> {
    pub(super) fn new(rows: &'a [Line<'a>], layout: Layout) -> Result<Self> {
        let mut sheet = Self { rows, layout, marks: vec![], inked: vec![], inner_blank: None };
        let (mut seen, mut last_seen) = (HashSet::new(), [' '; 2]);
        let mut total = 0;
        for &row in rows {
            let (mut inked, mut blank) = (0..0, None);
            for (column, cell) in layout.cells(row).enumerate() {
                if cell.mark == ' ' {
                    blank = blank.or((!inked.is_empty()).then_some(cell.text));
                    continue;
                }
                if cell.mark == NO_MARK {
                    let cause = format!("a cell is one mark, and this is {}", quoted(cell.text));
                    return Err(row.part(cell.text).fault(cause));
                }
                total += 1;
                if total > MAX_CELLS {
                    return Err(row.part(cell.text).fault(TOO_LARGE));
                }
                if !last_seen.contains(&cell.mark) {
                    last_seen = [cell.mark, last_seen[0]];
                    if seen.insert(cell.mark) {
                        sheet.marks.push((cell.mark, row.part(cell.text)));
                    }
                }
                if let Some(blank) = blank.take() {
                    sheet.inner_blank.get_or_insert(row.part(blank));
                }
                inked = if inked.is_empty() { column } else { inked.start }..column + 1;
            }
            sheet.inked.push(inked);
        }
        Ok(sheet)
    }

    /// Whether blanks stand inside a row, or a blank row between others.
    pub(super) fn has_gaps(&self) -> bool {
        let blocks = self.inked.split(Range::is_empty).filter(|block| !block.is_empty());
        self.inner_blank.is_some() || blocks.count() > 1
    }

    pub(super) fn frame(&self, blanks: Blanks) -> Result<Frame<'a>, Gap<'a>> {
        let counts = |at: &usize| match blanks.margins {
            true => !self.rows[*at].text.is_empty(),
            false => !self.inked[*at].is_empty(),
        };
        let first = (0..self.rows.len()).find(counts).ok_or(Gap::Empty)?;
        let last = (0..self.rows.len()).rfind(counts).unwrap_or(first);
        let (rows, inked) = (&self.rows[first..=last], &self.inked[first..=last]);
        let starts = inked.iter().filter(|inked| !inked.is_empty()).map(|inked| inked.start);
        let left = if blanks.margins { 0 } else { starts.min().unwrap_or(0) };
        if !blanks.inside {
            if let Some(at) = inked.iter().position(Range::is_empty) {
                return Err(Gap::BlankRow(rows[at]));
            }
            let usual = commonest(inked.iter().map(|inked| inked.start));
            let shifted = inked.iter().position(|inked| inked.start != usual).map(|at| rows[at]);
            let shifted = shifted.map(|row| row.part(&row.text[..0]));
            if let Some(blank) = self.inner_blank.or(shifted) {
                return Err(Gap::BlankCell(blank));
            }
        }
        let width_of = |(&row, inked): (&Line<'_>, &Range<usize>)| match blanks.margins {
            true => self.layout.cells(row).count(),
            false => inked.end.saturating_sub(left),
        };
        let widths: Vec<usize> = rows.iter().zip(inked).map(width_of).collect();
        if blanks.padding {
            return Ok(Frame { rows, left, width: widths.into_iter().max().unwrap_or(0) });
        }
        let width = commonest(widths.iter().copied());
        match widths.iter().position(|&cells| cells != width) {
            Some(at) => Err(Gap::Ragged { row: rows[at], cells: widths[at], others: width }),
            None => Ok(Frame { rows, left, width }),
        }
    }
}

/// Among equals, the one that comes first.
fn commonest(numbers: impl Iterator<Item = usize>) -> usize {
    let mut times = HashMap::new();
    for (at, number) in numbers.enumerate() {
        times.entry(number).or_insert((0, std::cmp::Reverse(at))).0 += 1;
    }
    times.into_iter().max_by_key(|&(_, rank)| rank).map_or(0, |(number, _)| number)
}

impl Gap<'_> {
    pub(super) fn error(self, drawing: &Place, role: Role) -> Error {
        match self {
            Self::Empty if role == Role::Piece => {
                drawing.error("the piece is empty: draw its cells with `#`")
            }
            Self::Empty => drawing.error("the board is empty: draw its free cells with `.`"),
            Self::BlankRow(row) => row.fault(
                "a blank row inside the drawing; in 3D, give the layers as `layers` in a puzzle file",
            ),
            Self::BlankCell(cell) => cell.fault(
                "a blank inside the drawing: fill it with `.` or `#`, \
                 or say what it is with --free ' ' or --solid ' '",
            ),
            Self::Ragged { row, cells, others } => {
                let plural = if cells == 1 { "" } else { "s" };
                let cause = format!("ragged rows: this one has {cells} cell{plural}, not {others}");
                row.trim().fault(cause)
            }
        }
    }
}
