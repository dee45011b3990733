//! Rules that a test makes up, which hold for every puzzle that its thread compiles.

use std::cell::RefCell;
use std::rc::Rc;

use tilewright_engine::instance::{Draw, Stock};

use super::rule::PlacementRule;
use crate::Cell;

/// What a piece on some cells takes of each resource, or `None` where it may not lie.
type Amounts = dyn Fn(usize, &[Cell]) -> Option<Vec<u32>>;

#[derive(Clone)]
pub(crate) struct Imposed {
    pub stock: Vec<Stock>,
    pub amounts: Rc<Amounts>,
}

thread_local! {
    static CURRENT: RefCell<Option<Imposed>> = const { RefCell::new(None) };
}

pub(super) fn current() -> Option<Imposed> {
    CURRENT.with_borrow(Option::clone)
}

impl Imposed {
    pub fn is_in_force() -> bool {
        current().is_some()
    }

    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(Some(self.clone()));
        let result = work();
        CURRENT.set(before);
        result
    }
}

impl PlacementRule for Imposed {
    fn allows(&self, piece: usize, cells: &[Cell]) -> bool {
        (self.amounts)(piece, cells).is_some()
    }

    fn resources(&self) -> Vec<Stock> {
        self.stock.clone()
    }

    fn draws(&self, piece: usize, cells: &[Cell]) -> Vec<Draw> {
        let amounts = (0..).zip((self.amounts)(piece, cells).unwrap_or_default());
        amounts.map(|(resource, amount)| Draw { resource, amount }).collect()
    }
}
