//! A puzzle that has no board, and asks for the smallest.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{Puzzle, PuzzleBuilder, Space};
use crate::boxes::{AXES, Boxing, Measure, Region};
use crate::limits::{MAX_CELLS, MAX_FIT_CELLS, MAX_SIDE};
use crate::{Board, Cell, Error, Fit, Grid, Mark, Maximize, Piece, Sides, Subject};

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

    /// How placements are written, if this puzzle asks for room for rectangles or boxes alone.
    #[doc(hidden)]
    pub fn fit_boxing(&self) -> Option<Boxing> {
        let are_boxes = self.pieces.iter().all(|piece| piece.shape().is_box());
        let fit =
            self.fit().filter(|it| are_boxes && !it.exact && self.board.grid() == Grid::Square)?;
        let cells = |it: &Piece| it.shape().volume() * u128::from(fit.copies_of(it).min_count());
        let cells = self.pieces.iter().map(cells).fold(0, u128::saturating_add);
        let lists_cells = !self.is_measured() && self.gap() == 1 && cells <= MAX_FIT_CELLS as u128;
        Some(Boxing {
            measure: self.measure.unwrap_or(Measure::PLAIN),
            in_3d: fit.is_box,
            lists_cells,
        })
    }

    /// Whether a board of this size for its pieces has cells, which placements on it then list.
    #[doc(hidden)]
    pub fn draws_board(&self, [rows, columns, layers]: [usize; 3]) -> bool {
        self.fit_boxing().is_none_or(|boxing| {
            let size = [rows, columns, layers.max(1 + usize::from(boxing.in_3d))];
            boxing.lists_cells && Region::of_size(size).volume() <= MAX_CELLS as u128
        })
    }

    /// A puzzle of boxes to fit, on the largest board that there can be.
    #[doc(hidden)]
    pub fn on_largest_board(&self) -> Result<Self, Error> {
        let fit = self.fit().unwrap_or_default();
        let size = [fit.width.unwrap_or(MAX_SIDE), MAX_SIDE, if fit.is_box { MAX_SIDE } else { 1 }];
        self.on_size(fit, size, Mark::Free)
    }

    /// So many cells as the sides of an answer.
    #[doc(hidden)]
    pub fn sides(&self, size: [usize; 3]) -> Sides {
        let measure = self.measure.unwrap_or(Measure::PLAIN);
        Sides::of_lengths(
            size.map(|side| measure.length(side as i64)),
            self.fit().unwrap_or_default(),
        )
    }

    /// The sides of an answer in cells, if they are whole ones.
    #[doc(hidden)]
    pub fn cells_of(&self, sides: Sides) -> Option<[usize; 3]> {
        let axes = 2 + usize::from(self.fit()?.is_box);
        let cells =
            AXES.map(|a| sides.lengths()[a] / if a < axes { self.cell_length() } else { 1.0 });
        let is_whole = cells.iter().all(|side| (side - side.round()).abs() < 1e-4);
        is_whole.then(|| cells.map(|side| side.round() as usize))
    }

    /// Such as `15x27`, `3x4x5` or `1.2x0.8m`, for a board of so many cells.
    #[doc(hidden)]
    pub fn size_name(&self, size: [usize; 3]) -> String {
        let axes = 2 + usize::from(self.fit().is_some_and(|fit| fit.is_box) || size[2] > 1);
        self.measure.unwrap_or(Measure::PLAIN).text(&size.map(|side| side as i64)[..axes])
    }

    /// The puzzle on the board that `fit` has found, if it has, to draw the answer on.
    #[doc(hidden)]
    pub fn on_found_board(&self, sides: Option<Sides>) -> Cow<'_, Self> {
        let size = sides.and_then(|sides| self.cells_of(sides));
        let found = self.fit().zip(size).and_then(|(fit, size)| {
            self.on_size(Fit { is_box: fit.is_box || size[2] > 1, ..fit }, size, Mark::Free).ok()
        });
        found.map_or(Cow::Borrowed(self), Cow::Owned)
    }

    fn on_size(&self, fit: Fit, size: [usize; 3], mark: Mark) -> Result<Self, Error> {
        // A closed second layer keeps a box from being a flat board, on which nothing tips over.
        let [rows, columns, layers] = size;
        let outer = [rows, columns, if fit.is_box && layers == 1 { 2 } else { layers }];
        let mut board = match self.draws_board(size) {
            true => Board::open_on(self.board.grid(), outer)?,
            false => Board::for_boxes(outer)?,
        };
        if !board.is_drawn() && outer != size {
            board.add_obstacle(Cell::in_layer(0, 0, 1), size)?;
        }
        let is_inside =
            |cell: Cell| (cell.layer() as usize) < layers && self.board.grid().has(cell);
        board.cells().try_for_each(|cell| {
            board.set_mark(cell, if is_inside(cell) { mark } else { Mark::Blocked })
        })?;
        let pieces = self.pieces.iter().map(|piece| fit.copies_of(piece)).collect();
        let is_drawn = board.is_drawn();
        let builder = PuzzleBuilder(Self { board, pieces, space: Space::Cells, ..self.clone() });
        // Values have no bearing on a fit, and the volume of a large board would be past their limit.
        if is_drawn { builder } else { builder.maximize(Maximize::default()) }.build()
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
