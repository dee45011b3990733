//! The ways that each letter's sheet can lie: on all cells of its letter, and on no bare one.

#![deny(clippy::wildcard_enum_match_arm)]

use tilewright_engine::containers::Lists;
use tilewright_engine::run::{Control, Limit, Meter};
use tilewright_engine::sheet_orders::{Sheets, Way};

use super::shown::{Shown, Span};
use crate::compile::picture::sheets::{PlacedForm, Sheets as Pieces};
use crate::{Cell, SheetShape};

const BYTES_PER_WAY: usize = 120;
const BYTES_PER_SHEET_ABOVE: usize = 16;

#[derive(Clone, Copy)]
pub(crate) enum Place {
    Spanned(Span),
    Piece(PlacedForm),
}

pub(crate) struct Ways {
    pub sheets: Sheets,
    /// For each way.
    pub places: Vec<Place>,
}

impl Ways {
    /// A frame's sides lie at most `reach` cells outside the box round its letter.
    pub fn new(
        shown: &Shown<'_>,
        shape: Option<SheetShape>,
        pieces: &Pieces,
        reach: i32,
        control: &Control,
    ) -> Result<Self, Limit> {
        let (mut ways, mut above, mut places) = (Vec::new(), Lists::new(), Vec::new());
        let mut finder = Finder { shown, letter: 0, kept: Vec::new(), meter: Meter::new(control) };
        for letter in shown.all() {
            finder.letter = letter;
            let span = shown.spans[letter as usize];
            match shape {
                None => finder.try_pieces(pieces)?,
                Some(SheetShape::Rectangle) => {
                    finder.consider(0, Place::Spanned(span), span.cells(false))?
                }
                Some(SheetShape::Frame) => finder.try_frames(span, reach)?,
                Some(other) => unreachable!("{other:?} has no ways"),
            }
            for (piece, place, others) in finder.kept.drain(..) {
                ways.push(Way { sheet: letter, piece });
                above.push(others);
                places.push(place);
            }
            let bytes = ways.len() * BYTES_PER_WAY + above.entries() * BYTES_PER_SHEET_ABOVE;
            if bytes > control.memory() || above.entries() > i32::MAX as usize {
                return Err(Limit::Memory);
            }
        }
        Ok(Self {
            sheets: Sheets::new(shown.spans.len(), ways, above, pieces.stock.clone()),
            places,
        })
    }
}

struct Finder<'a> {
    shown: &'a Shown<'a>,
    letter: u32,
    /// Its ways so far, each with its piece and the sorted letters above it. None lies under all that
    /// another of its piece does.
    kept: Vec<(u32, Place, Vec<u32>)>,
    meter: Meter<'a>,
}

impl Finder<'_> {
    fn consider(
        &mut self,
        piece: u32,
        place: Place,
        cells: impl Iterator<Item = Cell>,
    ) -> Result<(), Limit> {
        let (mut own, mut above) = (0, Vec::new());
        for cell in cells {
            self.meter.add(1)?;
            match self.shown.letters.number_at(cell) {
                None => return Ok(()),
                Some(letter) if letter == self.letter => own += 1,
                Some(letter) => above.extend((above.last() != Some(&letter)).then_some(letter)),
            }
        }
        above.sort_unstable();
        above.dedup();
        self.meter.add(self.kept.len() * above.len())?;
        let is_within =
            |few: &[u32], many: &[u32]| few.iter().all(|it| many.binary_search(it).is_ok());
        let is_needless =
            self.kept.iter().any(|(other, _, fewer)| *other == piece && is_within(fewer, &above));
        if own == self.shown.places[self.letter].len() && !is_needless {
            self.kept.retain(|(other, _, more)| *other != piece || !is_within(&above, more));
            self.kept.push((piece, place, above));
        }
        Ok(())
    }

    fn try_pieces(&mut self, pieces: &Pieces) -> Result<(), Limit> {
        let span = self.shown.spans[self.letter as usize];
        for (form, number) in pieces.forms.iter().zip(0..) {
            self.meter.add(1)?;
            for row in (span.bottom + 1 - form.rows as i32).max(0)..=span.top {
                for column in (span.right + 1 - form.columns as i32).max(0)..=span.left {
                    let place = PlacedForm { form: number, row: row as u32, column: column as u32 };
                    let cells =
                        form.shape.cells().iter().map(|&cell| cell + Cell::new(row, column));
                    self.consider(form.pool, Place::Piece(place), cells)?;
                }
            }
        }
        Ok(())
    }

    /// Each side of a frame is that of the letter's box, or is *hidden* and lies further out. The sides
    /// that are not hidden must have all the letter's cells.
    fn try_frames(&mut self, span: Span, reach: i32) -> Result<(), Limit> {
        let Span { top, left, bottom, right } = span;
        let (rows, columns) =
            (self.shown.letters.rows() as i32, self.shown.letters.columns() as i32);
        let room = [top, left, rows - 1 - bottom, columns - 1 - right];
        for hidden in 0..15 {
            let is_hidden = |side: usize| hidden >> side & 1 == 1;
            let is_on_a_side = |cell: Cell| {
                let sides = [
                    cell.row() == top,
                    cell.column() == left,
                    cell.row() == bottom,
                    cell.column() == right,
                ];
                (0..4).any(|side| sides[side] && !is_hidden(side))
            };
            if !self.shown.cells(self.letter).all(is_on_a_side) {
                continue;
            }
            let out = |side: usize| if is_hidden(side) { 1..=room[side].min(reach) } else { 0..=0 };
            let corners = |one, other| out(one).flat_map(move |a| out(other).map(move |b| (a, b)));
            for (up, back) in corners(0, 1) {
                for (down, on) in corners(2, 3) {
                    self.meter.add(1)?;
                    let frame = Span {
                        top: top - up,
                        left: left - back,
                        bottom: bottom + down,
                        right: right + on,
                    };
                    if frame.size().iter().all(|&side| side >= 3) {
                        self.consider(0, Place::Spanned(frame), frame.cells(true))?;
                    }
                }
            }
        }
        Ok(())
    }
}
