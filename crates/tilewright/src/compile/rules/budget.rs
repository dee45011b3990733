//! `budget` is one resource, of which each copy takes its piece's `cost`.

use tilewright_engine::instance::{Draw, Stock};

use super::rule::PlacementRule;
use crate::{Cell, Piece};

pub(super) struct Budget<'a> {
    pub pieces: &'a [Piece],
    pub most: u32,
}

impl PlacementRule for Budget<'_> {
    fn resources(&self) -> Vec<Stock> {
        vec![Stock { least: 0, most: Some(self.most) }]
    }

    fn draws(&self, piece: usize, _: &[Cell]) -> Vec<Draw> {
        let amount = self.pieces[piece].cost().try_into().expect("a cost is at most a billion");
        vec![Draw { resource: 0, amount }]
    }
}
