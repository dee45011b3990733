//! A picture that says which sheet is on top of each cell.

use std::collections::HashMap;
use std::sync::Arc;

use crate::limits::MAX_CELLS;
use crate::{Board, Cell, Edge, Error, Picture, Side};

const BARE: u32 = u32::MAX;

/// A flat grid in which each cell shows a sheet's letter, or the bare table. A *letter* may be longer,
/// such as `12` or `red`. Each is one sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letters {
    columns: usize,
    names: Vec<Arc<str>>,
    tops: Vec<u32>,
}

impl Letters {
    /// From the cells in reading order, with `None` for the table.
    pub fn new(
        columns: usize,
        cells: impl IntoIterator<Item = Option<impl AsRef<str>>>,
    ) -> Result<Self, Error> {
        let (mut numbers, mut met) = (HashMap::<Arc<str>, u32>::new(), Vec::<Arc<str>>::new());
        let mut last = 0;
        let mut number = |name: &str| {
            if met.get(last as usize).is_none_or(|known| &**known != name) {
                last = numbers.get(name).copied().unwrap_or_else(|| {
                    met.push(name.into());
                    *numbers.entry(name.into()).or_insert(met.len() as u32 - 1)
                });
            }
            last
        };
        let number =
            |cell: Option<_>| cell.map_or(BARE, |name| number(AsRef::<str>::as_ref(&name)));
        let mut tops: Vec<u32> = cells.into_iter().take(MAX_CELLS + 1).map(number).collect();
        Board::open(tops.len().div_ceil(columns.max(1)), columns)?;
        if !tops.len().is_multiple_of(columns) {
            return Err(Error::new("the last row of letters is short"));
        }
        let mut names: Vec<(&str, u32)> = met.iter().map(|name| &**name).zip(0..).collect();
        names.sort_unstable_by_key(|&(name, _)| (name.parse::<u64>().unwrap_or(u64::MAX), name));
        if let Some((name, _)) = names.iter().find(|(name, _)| !Self::is_letter(name)) {
            return Err(Error::new(format!("{name:?} cannot be the letter of a sheet")));
        }
        let mut places = vec![0; names.len()];
        names.iter().zip(0..).for_each(|(&(_, number), place)| places[number as usize] = place);
        tops.iter_mut().for_each(|top| *top = places.get(*top as usize).copied().unwrap_or(BARE));
        Ok(Self { columns, names: names.into_iter().map(|(name, _)| name.into()).collect(), tops })
    }

    /// From rows with one character to a cell, and `.` for the table.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let columns = rows.first().map_or(0, |row| row.as_ref().chars().count());
        if rows.iter().any(|row| row.as_ref().chars().count() != columns) {
            return Err(Error::new("the rows of letters differ in length"));
        }
        let cells = rows.iter().flat_map(|row| row.as_ref().split_inclusive(|_| true));
        Self::new(columns, cells.map(|cell| Some(cell).filter(|&cell| cell != ".")))
    }

    /// The number of rows of cells.
    pub fn rows(&self) -> usize {
        self.tops.len() / self.columns
    }

    /// The number of columns of cells.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The letter that a cell shows; `None` for the table, and outside.
    pub fn at(&self, cell: Cell) -> Option<&str> {
        self.number_at(cell).map(|number| &*self.names[number as usize])
    }
}

#[doc(hidden)]
impl Letters {
    /// Whether it has a letter, a digit or a symbol such as an emoji, and nothing that parts cells.
    pub fn is_letter(name: &str) -> bool {
        let is_symbol =
            |mark: char| matches!(mark, '\u{25a0}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}');
        let is_plain = |mark: char| mark.is_alphanumeric() || is_symbol(mark);
        name.chars().any(is_plain)
            && name.chars().all(|mark| is_plain(mark) || "#-_".contains(mark))
    }

    /// The letters in order, numbers first. A letter's number is its place here.
    pub fn names(&self) -> &[Arc<str>] {
        &self.names
    }

    /// The number that each cell shows, in reading order; `u32::MAX` for the table.
    pub fn numbers(&self) -> &[u32] {
        &self.tops
    }

    #[inline]
    pub fn number_at(&self, cell: Cell) -> Option<u32> {
        let (row, column) = (cell.row() as usize, cell.column() as usize);
        let index =
            row.checked_mul(self.columns).filter(|_| column < self.columns && cell.layer() == 0)?;
        self.tops.get(index.checked_add(column)?).copied().filter(|&number| number != BARE)
    }

    /// The lines between cells that show different things.
    pub fn outlines(&self) -> Picture {
        let mut picture =
            Picture::blank(self.rows(), self.columns).expect("letters have a legal size");
        for row in 0..=self.rows() as i32 {
            for cell in (0..=self.columns as i32).map(|column| Cell::new(row, column)) {
                for (side, step) in [(Side::Top, Cell::new(1, 0)), (Side::Left, Cell::new(0, 1))] {
                    if self.number_at(cell) != self.number_at(cell - step) {
                        picture
                            .set_drawn(Edge::new(cell, side), true)
                            .expect("a cell beside it is inside");
                    }
                }
            }
        }
        picture
    }
}
