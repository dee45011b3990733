//! A puzzle that has no board, and asks for the smallest.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{Puzzle, PuzzleBuilder, Space};
use crate::limits::MAX_SIDE;
use crate::{Board, Cell, Error, Fit, Mark, Piece, Subject};

impl Puzzle {
    /// Starts a puzzle that asks for the smallest board.
    pub fn to_fit(fit: Fit) -> PuzzleBuilder {
        let cell = Board::open(1, 1).expect("one cell is a board");
        PuzzleBuilder(Self { space: Space::ToFit(fit), ..Self::on_board(cell).0 })
    }

    /// The kind of board that is asked for, if this is a puzzle to fit.
    pub fn fit(&self) -> Option<Fit> {
        let Space::ToFit(fit) = self.space else { return None };
        let has_layers = self.pieces.iter().any(|piece| piece.shape().size()[2] > 1);
        Some(Fit { is_box: fit.is_box || has_layers, ..fit })
    }

    /// The puzzle whose tilings, or packings, are the ways to fit the pieces on a board of this size, but for those named.
    #[doc(hidden)]
    pub fn fitted(
        &self,
        fit: Fit,
        size: [usize; 3],
        without: &[String],
        as_packing: bool,
    ) -> Result<Self, Error> {
        let without = HashSet::<&str>::from_iter(without.iter().map(String::as_str));
        let kept = self.pieces.iter().filter(|piece| !without.contains(piece.name()));
        let kept = Self { pieces: kept.cloned().collect(), ..self.clone() };
        kept.on_size(fit, size, if fit.exact || as_packing { Mark::Free } else { Mark::Optional })
    }

    /// The puzzle on the board that `fit` has found, if it has, to draw the answer on.
    #[doc(hidden)]
    pub fn on_found_board(&self, size: Option<[usize; 3]>) -> Cow<'_, Self> {
        let found = self.fit().zip(size).and_then(|(fit, size)| {
            self.on_size(Fit { is_box: fit.is_box || size[2] > 1, ..fit }, size, Mark::Free).ok()
        });
        found.map_or(Cow::Borrowed(self), Cow::Owned)
    }

    fn on_size(
        &self,
        fit: Fit,
        [rows, columns, layers]: [usize; 3],
        mark: Mark,
    ) -> Result<Self, Error> {
        // A closed second layer keeps a box from being a flat board, on which nothing tips over.
        let mut board = Board::open_on(
            self.board.grid(),
            [rows, columns, if fit.is_box && layers == 1 { 2 } else { layers }],
        )?;
        let is_inside =
            |cell: Cell| (cell.layer() as usize) < layers && self.board.grid().has(cell);
        board.cells().try_for_each(|cell| {
            board.set_mark(cell, if is_inside(cell) { mark } else { Mark::Blocked })
        })?;
        let pieces = self.pieces.iter().map(|piece| fit.copies_of(piece)).collect();
        PuzzleBuilder(Self { board, pieces, space: Space::Cells, ..self.clone() }).build()
    }
}

impl Fit {
    /// Fails unless some board is of this kind.
    pub(super) fn check(self) -> Result<(), Error> {
        let cause = match self.width {
            Some(width) if !(1..=MAX_SIDE).contains(&width) => {
                "`width` must be from 1 to a billion cells"
            }
            Some(_) if self.square => "give `width` or `square`, not both",
            Some(_) if self.is_box => {
                "`width` is for a flat roll, and not for a box or pieces with layers"
            }
            _ => return Ok(()),
        };
        Err(Error::about(Subject::Key("fit"), cause))
    }

    /// A piece with the copies that must be placed: its `count`. Without one it has any number
    /// in a tiling, and else its `min_count` or 1.
    #[doc(hidden)]
    pub fn copies_of(self, piece: &Piece) -> Piece {
        match piece.count().or((!self.exact).then(|| piece.min_count().max(1))) {
            Some(count) => piece.clone().with_count(count).with_min_count(count),
            None => piece.clone(),
        }
    }
}
