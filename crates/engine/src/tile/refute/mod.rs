//! Reasons why there is no tiling that need no search.

mod counting;
mod parity;
mod reason;
mod regions;

pub use reason::{Exhausted, Reason};

use self::counting::{piece_without_place, wrong_area};
use self::parity::wrong_parity;
use self::regions::wrong_region;
use super::area::usable_stock;
use super::task::TileTask;
use crate::pack::quick_weights;
use crate::run::{Control, Goal, Limit, Meter};

/// The reasons that take one pass over the placements.
pub fn at_a_glance(task: &TileTask<'_>, control: &Control) -> Result<Option<Reason>, Limit> {
    let (usable, meter) = (usable_stock(task), &mut Meter::new(control));
    if let Some(reason) = wrong_area(task).or_else(|| piece_without_place(task, &usable)) {
        return Ok(Some(reason));
    }
    match wrong_region(task, &usable, meter)? {
        None if task.has_single_copies() => wrong_parity(task, meter),
        reason => Ok(reason),
    }
}

/// A proof by the weights of `pack`. It takes some hundred passes over the placements.
pub fn by_weights(task: &TileTask<'_>, control: &Control) -> Option<Reason> {
    let required = task.required_area() as u64;
    let weights = quick_weights(task.instance, required, control);
    weights.bound(0).rules_out(Goal::Most, required).then_some(Reason::Weights(weights))
}
