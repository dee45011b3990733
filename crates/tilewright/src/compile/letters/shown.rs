//! Where each letter shows.

use std::ops::RangeInclusive;

use tilewright_engine::containers::Lists;
use tilewright_engine::instance::NONE;

use crate::{Cell, Letters};

/// A rectangle of cells, with its last row and column.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub top: i32,
    pub left: i32,
    pub bottom: i32,
    pub right: i32,
}

impl Span {
    pub fn rows(self) -> RangeInclusive<i32> {
        self.top..=self.bottom
    }

    pub fn size(self) -> [i32; 2] {
        [self.bottom - self.top + 1, self.right - self.left + 1]
    }

    /// In reading order; with `is_frame`, the outermost alone.
    pub fn cells(self, is_frame: bool) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |row| {
            let is_hollow = is_frame && row != self.top && row != self.bottom;
            let step = if is_hollow { (self.right - self.left).max(1) } else { 1 };
            (self.left..=self.right)
                .step_by(step as usize)
                .map(move |column| Cell::new(row, column))
        })
    }
}

pub(crate) struct Shown<'a> {
    pub letters: &'a Letters,
    /// For each letter, its cells by their places in reading order.
    pub places: Lists,
    /// For each letter, the box round its cells.
    pub spans: Vec<Span>,
}

impl<'a> Shown<'a> {
    pub fn new(letters: &'a Letters) -> Self {
        let lettered =
            letters.numbers().iter().copied().zip(0..).filter(|&(letter, _)| letter != NONE);
        let places = Lists::grouped(letters.names().len(), lettered);
        let mut shown = Self { letters, places, spans: Vec::new() };
        let span = |letter| {
            let empty = Span { top: i32::MAX, left: i32::MAX, bottom: 0, right: 0 };
            shown.cells(letter).fold(empty, |span, cell| Span {
                top: span.top.min(cell.row()),
                left: span.left.min(cell.column()),
                bottom: span.bottom.max(cell.row()),
                right: span.right.max(cell.column()),
            })
        };
        shown.spans = shown.all().map(span).collect();
        shown
    }

    pub fn all(&self) -> std::ops::Range<u32> {
        0..self.places.len() as u32
    }

    pub fn name(&self, letter: u32) -> &'a str {
        &self.letters.names()[letter as usize]
    }

    pub fn cell(&self, place: u32) -> Cell {
        let columns = self.letters.columns() as u32;
        Cell::new((place / columns) as i32, (place % columns) as i32)
    }

    pub fn cells(&self, letter: u32) -> impl Iterator<Item = Cell> + '_ {
        self.places[letter].iter().map(|&place| self.cell(place))
    }
}
