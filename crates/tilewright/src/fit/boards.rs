//! The boards that are worth a search. The verifier lists them with code of its own.

use std::ops::RangeInclusive;

use num_integer::gcd;
use tilewright_model::limits::{MAX_CELLS, MAX_FIT_CELLS};
use tilewright_model::{Fit, Grid, Orient, Piece, Puzzle};

use super::holes::unfilled;

/// The open boards that an answer lists.
pub(super) const MOST_LISTED: usize = 100;

/// Rows, columns and layers.
pub(super) type Size = [usize; 3];

pub(super) fn volume(size: Size) -> usize {
    size.iter().product()
}

/// The boards that have the area for the pieces, and the sides for each. Of those that differ
/// by a turn which all pieces can make too, it has the one whose sides rise.
pub(super) struct Boards {
    fit: Fit,
    /// The sides that may be swapped: the first so many.
    pub swappable: usize,
    /// The boxes round the forms of each piece that must be used.
    needed: Vec<Vec<Size>>,
    /// The cells of those pieces.
    pub cells: usize,
    /// The same with the holes that they leave empty.
    room: usize,

    /// In a tiling, the other cells are a multiple of this.
    step: usize,
}

impl Boards {
    /// For the pieces of a puzzle.
    pub fn new(puzzle: &Puzzle, fit: Fit) -> Self {
        let swappable_sides = if fit.width.is_some() { 0 } else { 3 };

        let mut boards = Self {
            fit,
            swappable: swappable_sides,
            needed: Vec::new(),
            cells: 0,
            room: 0,
            step: 0,
        };
        let pieces = Vec::from_iter(puzzle.pieces().iter().map(|piece| fit.copies_of(piece)));
        let forms = |piece: &Piece| {
            let [a, b, c] = piece.shape().size();
            let all = [[a, b, c], [b, a, c], [a, c, b], [c, a, b], [b, c, a], [c, b, a]];
            all[..[1, 1, 2, 6][swappable(piece, fit)]].to_vec()
        };
        for piece in &pieces {
            let cells = piece.shape().volume() as usize;
            boards.cells =
                boards.cells.saturating_add(cells.saturating_mul(piece.min_count() as usize));
            let is_square = piece.shape().grid() == Grid::Square;
            boards.needed.extend((piece.min_count() > 0 && is_square).then(|| forms(piece)));
            if piece.count().is_none() {
                boards.step = gcd(boards.step, cells);
            }
            boards.swappable =
                boards.swappable.min(if is_square { swappable(piece, fit) } else { 0 });
        }
        boards.needed.sort_unstable();
        boards.needed.dedup();
        let leaves_holes = !fit.exact && boards.cells <= MAX_FIT_CELLS;
        boards.room = boards.cells + if leaves_holes { unfilled(&pieces, fit.is_box) } else { 0 };
        boards
    }

    /// The volumes that a board may have, up to the limit on any board.
    pub fn volumes(&self) -> RangeInclusive<usize> {
        self.room.max(1)..=if self.is_one_volume() { self.cells } else { MAX_CELLS }
    }

    /// Whether the pieces must tile the board, and all have a count.
    pub fn is_one_volume(&self) -> bool {
        self.fit.exact && self.step == 0
    }

    /// The most compact first.
    pub fn of_volume(&self, volume: usize) -> Vec<Size> {
        let root =
            if self.fit.is_box { (volume as f64).cbrt().round() as usize } else { volume.isqrt() };
        if self.fit.square && root.pow(2 + u32::from(self.fit.is_box)) != volume
            || self.fit.width.is_some_and(|width| !volume.is_multiple_of(width))
            || self.fit.exact && !(volume - self.cells).is_multiple_of(self.step)
        {
            return Vec::new();
        }
        let small = (1..=volume.isqrt()).filter(|&side| volume.is_multiple_of(side));
        let mut sides: Vec<_> = small.flat_map(|side| [side, volume / side]).collect();
        sides.dedup();
        let floors =
            sides.iter().flat_map(|&rows| sides.iter().map(move |&columns| [rows, columns]));
        let sizes = floors.filter(|&[rows, columns]| volume.is_multiple_of(rows * columns));
        let mut sizes: Vec<_> =
            sizes.map(|[rows, columns]| [rows, columns, volume / rows / columns]).collect();
        sizes.retain(|&size| {
            self.is_of_the_kind(size)
                && size[..self.swappable].is_sorted()
                && self.has_the_sides(size)
        });
        sizes.sort_by_key(|&size| (size.into_iter().sum::<usize>(), size));
        sizes
    }

    /// Whether what rules out the one board rules out the other.
    pub fn rules_out(&self, one: Size, other: Size) -> bool {
        if self.fit.exact { one == other } else { (0..3).all(|axis| other[axis] <= one[axis]) }
    }

    fn is_of_the_kind(&self, size: Size) -> bool {
        let sides = &size[..2 + usize::from(self.fit.is_box)];
        (self.fit.is_box || size[2] == 1)
            && self.fit.width.is_none_or(|width| size[0] == width)
            && (!self.fit.square || sides.iter().all(|&side| side == size[0]))
    }

    fn has_the_sides(&self, size: Size) -> bool {
        let fits = |form: &Size| (0..3).all(|axis| form[axis] <= size[axis]);
        self.needed.iter().all(|forms| forms.iter().any(fits))
    }
}

/// How many of the first sides of a piece may change places.
fn swappable(piece: &Piece, fit: Fit) -> usize {
    match piece.orient() {
        Orient::Rotate | Orient::Flip if fit.is_box => 3,
        Orient::Rotate | Orient::Flip | Orient::Upright => 2,
        _ => 0,
    }
}
