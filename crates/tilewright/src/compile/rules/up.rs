//! `up` keeps the placements of a box that have one of the named sides vertical.

use super::rule::PlacementRule;
use crate::{Cell, Piece};

pub(super) struct Up<'a>(pub &'a [Piece]);

impl PlacementRule for Up<'_> {
    fn allows(&self, piece: usize, cells: &[Cell]) -> bool {
        self.0[piece].may_be_high((cells[cells.len() - 1].layer() - cells[0].layer() + 1) as usize)
    }
}
