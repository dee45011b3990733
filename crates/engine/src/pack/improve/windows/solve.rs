//! The two ways to pack a window anew. Each is random in part, or a window would keep giving the
//! packing that it has.

use super::passes::{Window, core_rows};
use crate::instance::{Instance, Order, bounding_box};
use crate::pack::bound::cooling::Cooler;
use crate::pack::bound::strips::{Cut, FRINGE, Strips};
use crate::pack::bound::weights::Weights;
use crate::pack::sweep::pass::sweep;
use crate::pack::sweep::plan::Plan;
use crate::pack::sweep::round::{Aim, Round};
use crate::run::{Control, Limit};

const COOLING_PASSES: usize = 14;
/// The rounds that give the strips their first guide, and the width of the beam that follows it.
const BAND_ROUNDS: usize = 2;
const BAND_WIDENING: usize = 2;

/// A packing of a window that is worth at least `value`, if a beam that the weights guide finds one.
pub fn by_weights(
    instance: &Instance,
    value: u64,
    window: Window,
    control: &Control,
) -> Result<Option<Vec<u32>>, Limit> {
    let mut random = control.random(window.seed);
    let cooler = cooled(instance, &mut random, control)?;
    let weights = Weights::paying(instance, &cooler.prices);
    let order = Order::candidates(instance)[0];
    let order = if random.bool() { order.reversed() } else { order };
    let order = if random.bool() { order.mirrored() } else { order };
    let memory = control.memory() / 8;
    let Some(mut plan) = Plan::new(instance, &weights, &cooler.guide(), order, memory) else {
        return Ok(None);
    };
    plan.blur(&mut random);
    let (aim, budget) = (Aim::Find { seed: window.seed }, weights.budget(value));
    match sweep(&plan, Round { aim, width: window.width, budget, ahead: &[], memory }, control) {
        Err(Limit::Memory) => Ok(None),
        outcome => Ok(outcome?.placements),
    }
}

/// The same for a band, with a beam that its strips guide. It ignores stock, and fails with
/// [`Limit::Memory`] where the pieces make strips too dear.
pub fn by_strips(
    instance: &Instance,
    value: u64,
    band: Window,
    control: &Control,
) -> Result<Option<Vec<u32>>, Limit> {
    let (cooler, tuning) =
        (cooled(instance, &mut control.random(band.seed), control)?, control.tuning());
    if instance.placements.is_empty() {
        return Ok(None);
    }
    let size = bounding_box(instance.positions.iter().copied()).1;
    let mut axes = [0, 1, 2];
    axes.sort_by_key(|&axis| -size[axis]);
    let count = (f64::from(size[axes[1]] - 2 * FRINGE) / core_rows(tuning)).ceil().max(1.0) as i32;
    let cut = Cut { along: axes[0], across: axes[1], count };
    let allowance =
        control.phase((tuning.bands_allowance * instance.sites.entries() as f64) as u64);
    let mut strips = match Strips::new(instance, cut, &cooler.prices, &allowance) {
        Err(Limit::Work) => return control.check().and(Err(Limit::Memory)),
        strips => strips?,
    };
    for _ in 0..BAND_ROUNDS {
        strips.bound(control)?;
        strips.cool(tuning.strips_moves as usize, control)?;
    }
    let found = strips.hunt(instance, BAND_WIDENING, control)?;
    Ok(found.into_iter().find(|placements| instance.value(placements) >= value))
}

fn cooled(
    instance: &Instance,
    random: &mut fastrand::Rng,
    control: &Control,
) -> Result<Cooler, Limit> {
    control.spend(100 + 3 * instance.sites.entries() as u64)?;
    let (placements_by_site, mut cooler) = (instance.placements_by_site(), Cooler::new(instance));
    cooler.temperature *= 0.4 + 0.4 * random.f64();
    cooler.cool(instance, &placements_by_site, COOLING_PASSES, control)?;
    cooler.cool(instance, &placements_by_site, COOLING_PASSES, control)?;
    Ok(cooler)
}
