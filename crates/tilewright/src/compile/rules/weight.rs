//! `max_weight` is one resource. Its unit is the greatest common divisor of the pieces' weights.

use tilewright_engine::instance::{Draw, Stock};
use tilewright_model::limits::MAX_VALUE;
use tilewright_model::millionths;

use super::rule::PlacementRule;
use crate::{Cell, Puzzle};

pub(crate) struct MaxWeight {
    weights: Vec<u64>,
    most: u64,
}

impl MaxWeight {
    pub fn new(puzzle: &Puzzle) -> Self {
        let weights = puzzle.pieces().iter().map(|piece| piece.weight().map_or(0, millionths));
        let unit = weights.clone().fold(0, num_integer::gcd);
        let most = puzzle.board().max_weight().map_or(0, millionths).checked_div(unit).unwrap_or(0);
        Self { weights: weights.map(|weight| weight / unit.max(1)).collect(), most }
    }

    /// Whether an instance can hold its numbers.
    pub fn is_coarse_enough(&self) -> bool {
        self.weights.iter().fold(self.most, |most, &weight| most.max(weight)) <= MAX_VALUE
    }
}

impl PlacementRule for MaxWeight {
    fn resources(&self) -> Vec<Stock> {
        vec![Stock {
            least: 0,
            most: Some(self.most.try_into().expect("its route has seen to that")),
        }]
    }

    fn draws(&self, piece: usize, _: &[Cell]) -> Vec<Draw> {
        vec![Draw { resource: 0, amount: self.weights[piece].try_into().expect("and to this") }]
    }
}
