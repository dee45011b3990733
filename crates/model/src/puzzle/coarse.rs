//! A puzzle of boxes in the largest cells that measure it.
//!
//! If the board, its obstacles and all boxes are made of squares or cubes of side `n`, then in a tiling
//! every box starts at a multiple of `n`: it lies against the rim, an obstacle or a box that does.

use num_integer::gcd;

use super::{Puzzle, PuzzleBuilder};
use crate::boxes::{AXES, Boxing, Measure, Region, Unit};
use crate::rules::Grain;
use crate::{Board, Cell, Piece, Shape};

impl Puzzle {
    /// The puzzle that has the same tilings in larger cells, if there is one. Its placements have the
    /// same corners and sizes as those of this one, and no cells.
    #[doc(hidden)]
    pub fn in_largest_cells(&self) -> Option<Self> {
        let boxing = self.boxing().filter(|it| it.lists_cells)?;
        if self.rules().any(|rule| rule.grain() > Grain::Any)
            || self.board.labels().next().is_some()
        {
            return None;
        }
        let pins: Vec<_> =
            self.pins().iter().map(|pin| boxing.region(pin, 1)).collect::<Option<_>>()?;
        let boxes = self.pieces.iter().map(|piece| Region::of_size(piece.shape().size()));
        let regions = boxes.chain(self.obstacles().iter().chain(&pins).copied());
        let lengths = regions.chain([self.board.region()]).flat_map(|it| [it.at, it.size]);
        let side = lengths.flat_map(|it| it.into_iter().take(boxing.axes())).fold(0, gcd);
        // A board of one layer would be flat, and on that no box tips over.
        let side = match boxing.in_3d && side == self.board.region().size[2] {
            true => side / (2..=side).find(|factor| side % factor == 0)?,
            false => side,
        };
        let measure = Measure { unit: Unit::BARE, cell: Unit::BARE.atoms * side as u128 };
        let shrunk =
            |all: [i64; 3]| AXES.map(|it| all[it] / if it < boxing.axes() { side } else { 1 });
        let size = |region: Region| shrunk(region.size).map(|it| it as usize);
        let mut board = Board::of_size(size(self.board.region())).ok().filter(|_| side > 1)?;
        for &obstacle in self.obstacles() {
            let at = Cell::from(shrunk(obstacle.at).map(|it| it as i32));
            board.add_obstacle(at, size(obstacle)).ok()?;
        }
        let piece = |piece: &Piece| {
            let shape = Shape::of_box(size(Region::of_size(piece.shape().size()))).ok()?;
            Some(piece.clone().with_shape(shape))
        };
        let pieces = self.pieces.iter().map(piece).collect::<Option<_>>()?;
        let pins = self.pins().iter().zip(pins).map(|(pin, Region { at, size })| {
            let region = Region { at: shrunk(at), size: shrunk(size) };
            Boxing { measure, lists_cells: false, ..boxing }.placed(pin.piece().into(), region)
        });
        let mut coarse = Self { board, pieces, measure: Some(measure), ..self.clone() };
        coarse.set_pins(pins.collect());
        PuzzleBuilder(coarse).build().ok()
    }
}
