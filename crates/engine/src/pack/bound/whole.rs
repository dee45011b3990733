//! Weights for a whole instance, without cliques or reductions: a proof that stands alone.

use super::matching::best_matching;
use super::relaxation::Relaxation;
use super::weights::Weights;
use crate::instance::Instance;
use crate::run::{Control, Goal};

/// Up to this many sites in all placements, a slower second cooling takes no time that a user would notice.
const MOST_ENTRIES_TO_POLISH: usize = 100_000;

/// A second cooling seldom gains more than this much of a unit of value.
const NEAR: f64 = 0.15;

/// Weights from one cooling, which stops early once they rule out a value of `floor`.
pub fn quick_weights(instance: &Instance, floor: u64, control: &Control) -> Weights {
    weigh(instance, floor, false, control)
}

/// The best weights that are soon found.
pub fn polished_weights(instance: &Instance, control: &Control) -> Weights {
    weigh(instance, 0, instance.sites.entries() <= MOST_ENTRIES_TO_POLISH, control)
}

/// A limit only makes the weights weaker.
fn weigh(instance: &Instance, floor: u64, polish: bool, control: &Control) -> Weights {
    if let Some(Ok((_, weights))) = best_matching(instance, control) {
        return weights;
    }
    let mut relaxation = Relaxation::new(instance);
    while !relaxation.is_cold()
        && !relaxation.weights.bound(0).rules_out(Goal::Most, floor)
        && relaxation.cool(instance, control).is_ok()
    {}
    let is_near = relaxation.weights.worth().fract() < NEAR;
    if polish && is_near {
        let _ = relaxation.polish(instance, 10, control);
    }
    relaxation.weights
}
