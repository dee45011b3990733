//! Boards for `fit` that the beam finds. It proves nothing, and needs no table of placements.

use tilewright_engine::front::{Boards, Fitted, Point, Shrink, shelve};
use tilewright_engine::instance::Stock;
use tilewright_engine::run::{Control, Limit, Meter};
use tilewright_model::grid::Geometry;
use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{Cell, Fit, Placement, Puzzle};

use super::boards::{Size, volume};
use crate::compile::Front;

pub(super) type Found = (Size, Vec<Placement>);

/// The copies that must be placed. They are listed whatever the limits, so that there is always an answer.
pub(super) fn pieces(puzzle: &Puzzle, fit: Fit) -> Option<Front> {
    let copies = puzzle.pieces().iter().map(|piece| fit.copies_of(piece).min_count());
    let stock = Vec::from_iter(copies.map(|least| Stock { least, most: Some(least) }));
    let geometry = Geometry::new(puzzle.board().grid(), fit.is_box);
    Front::new(puzzle, geometry, &stock, &mut Meter::endless()).ok().flatten()
}

pub(super) struct Beam<'a> {
    front: &'a Front,
    /// `None` if it can do no more.
    search: Option<Shrink<'a>>,
    /// All pieces can follow the board when so many of its first sides change places.
    swappable: usize,
    pub steps: u64,
}

impl<'a> Beam<'a> {
    /// Also gives a first board, of shelves, unless that is past the limit on any board.
    pub fn start(front: &'a Front, fit: Fit, swappable: usize) -> (Self, Option<Found>) {
        // A hexagon takes two positions, and a box has at least two layers.
        let most_volume = MAX_CELLS / 4;
        let boards =
            fit.width.map_or(if fit.square { Boards::Equal } else { Boards::Any }, Boards::Roll);
        let shelved =
            shelve(&front.pieces, boards, !fit.is_box).filter(|it| volume(it.size) <= most_volume);
        let search = || Shrink::new(&front.pieces, boards, !fit.is_box, most_volume + 1);
        let beam =
            Self { front, search: front.pieces.are_small().then(search), swappable, steps: 0 };
        let first = shelved.map(|it| beam.found(it));
        (beam, first)
    }

    pub fn is_spent(&self) -> bool {
        self.search.is_none()
    }

    /// One round of tries for a board with at least the volume `bound`, and less than the best.
    pub fn round(
        &mut self,
        bound: usize,
        best: Option<usize>,
        control: &Control,
    ) -> (Option<Found>, Result<(), Limit>) {
        let (Some(search), round) = (&mut self.search, control.phase(u64::MAX)) else {
            return (None, Ok(()));
        };
        search.rule_out_below(bound);
        search.beat(best.unwrap_or(usize::MAX));
        let (fitted, mut outcome) = search.round(&round);
        self.steps += round.spent();
        if outcome == Err(Limit::Memory) {
            (self.search, outcome) = (None, Ok(()));
        }
        (fitted.map(|it| self.found(it)), outcome)
    }

    /// The board is turned so that its sides rise, as far as the pieces allow.
    fn found(&self, Fitted { size, laid }: Fitted) -> Found {
        let mut axes = [0, 1, 2];
        axes[..self.swappable].sort_by_key(|&axis| size[axis]);
        let size = axes.map(|axis| size[axis]);
        // To swap two axes is to mirror, so a second mirror makes it a turn.
        let is_mirrored = (axes[0] + 1) % 3 != axes[1];
        let turned = |at: Point| {
            let [row, column, layer] = axes.map(|axis| at[axis]);
            Cell::in_layer(if is_mirrored { size[0] as i32 - 1 - row } else { row }, column, layer)
        };
        (size, self.front.placements(&laid, turned))
    }
}
