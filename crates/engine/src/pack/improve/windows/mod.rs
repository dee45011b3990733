//! Improves a large packing a window at a time: lift what lies inside, sweep that again, and keep
//! the result unless it is worse. Equal results are kept too, so that gaps wander until they meet.
//!
//! Threads work on their windows unlocked; the occupancy refuses a result that no longer fits.

mod occupancy;
mod passes;

use std::sync::{Mutex, MutexGuard};

use self::occupancy::{Lifted, Occupancy};
use self::passes::{Passes, Window};
use crate::containers::Lists;
use crate::instance::{
    Instance, NONE, Order, Packing, Position, SitesByPosition, Subinstance, bounding_box,
};
use crate::pack::bound::cooling::Cooler;
use crate::pack::bound::weights::Weights;
use crate::pack::sweep::pass::sweep;
use crate::pack::sweep::plan::Plan;
use crate::pack::sweep::round::{Aim, Round};
use crate::run::{Control, Limit};

pub struct Windows {
    spots: SitesByPosition,
    /// The placements that have each site as their first.
    placements_from: Lists,
    passes: Mutex<Passes>,
    occupancy: Mutex<Occupancy>,
}

/// The short side of a window: enough for a few pieces abreast, and narrow enough for a beam.
pub fn thickness(instance: &Instance) -> i32 {
    let sample = instance.sites.iter().step_by(instance.placements.len() / 251 + 1);
    let extent = |sites: &[u32]| {
        let size = bounding_box(sites.iter().map(|&site| instance.positions[site as usize])).1;
        size.into_iter().fold(1, i32::max)
    };
    let mut extents: Vec<_> = sample.map(extent).collect();
    extents.sort_unstable();
    let extent = extents.get(extents.len() * 2 / 3).copied().unwrap_or(1);
    let is_flat = bounding_box(instance.positions.iter().copied()).1.contains(&1);
    if is_flat { 2 * extent + 7 } else { extent + 2 }
}

impl Windows {
    pub fn new(instance: &Instance, packing: &Packing) -> Self {
        let own = instance.positions.iter().copied().zip(0..);
        let spots = SitesByPosition::new(own.chain(instance.images.iter().copied()));
        Self {
            placements_from: instance.placements_by_first_site(),
            passes: Mutex::new(Passes::new(spots.size, thickness(instance))),
            spots,
            occupancy: Mutex::new(Occupancy::new(instance, packing)),
        }
    }

    /// Works on `best` for about `steps`, or until it is worth `enough` or a limit comes.
    pub fn improve(
        &self,
        instance: &Instance,
        best: &mut Packing,
        enough: u64,
        steps: u64,
        control: &Control,
    ) {
        if best.value > self.occupancy().value {
            *self.occupancy() = Occupancy::new(instance, best);
        }
        let (until, alone) = (control.spent() + steps, control.on_one_thread());
        control.on_each_thread(|_| -> Result<(), Limit> {
            let mut places = vec![NONE; instance.site_count];
            loop {
                let value = self.occupancy().value;
                if control.spent() >= until || value >= enough {
                    return Ok(());
                }
                let window = self.passes.lock().expect("no holder panics").next(value, control);
                let sites = self.sites_in(window);
                let lifted = self.occupancy().lift(instance, sites);
                let inside = self.subinstance(instance, &lifted, &mut places);
                let value = instance.value(&lifted.placements);
                if let Some(placements) = solve(&inside.instance, value, window, &alone)? {
                    self.occupancy().replace(
                        instance,
                        &lifted.placements,
                        &inside.lift(&placements),
                    );
                }
            }
        });
        let occupancy = self.occupancy();
        if occupancy.value > best.value {
            *best = occupancy.packing(instance);
        }
    }

    fn occupancy(&self) -> MutexGuard<'_, Occupancy> {
        self.occupancy.lock().expect("no holder panics")
    }

    /// In rising order, each with its position in the window.
    fn sites_in(&self, window: Window) -> Vec<(u32, Position)> {
        let mut sites = self.spots.within(window.low, window.size);
        sites.sort_unstable();
        sites.dedup_by_key(|&mut (site, _)| site);
        sites
    }

    /// `places` is all `NONE` before and after.
    fn subinstance(&self, instance: &Instance, lifted: &Lifted, places: &mut [u32]) -> Subinstance {
        lifted.sites.iter().zip(0..).for_each(|(&(site, _), place)| places[site as usize] = place);
        let stock = instance.stock_after(&lifted.used_elsewhere);
        let possible = |&number: &u32| {
            instance.sites[number].iter().all(|&site| places[site as usize] != NONE)
                && instance.draws(number).all(|it| stock[it.resource as usize].has(it.amount))
        };
        let placements =
            lifted.sites.iter().flat_map(|&(site, _)| &self.placements_from[site]).copied();
        let mut inside = instance.restricted(placements.filter(possible).collect(), stock);
        inside.instance.stop_needless_counting();
        let positions = inside.of_sites(places).into_iter().map(|at| lifted.sites[at as usize].1);
        inside.instance.positions = positions.collect();
        lifted.sites.iter().for_each(|&(site, _)| places[site as usize] = NONE);
        inside
    }
}

/// A packing of a window that is worth at least `value`, if the beam finds one.
///
/// The guide's temperature and blur and the sweep's direction are random, or a window would keep
/// giving the packing that it has.
fn solve(
    instance: &Instance,
    value: u64,
    window: Window,
    control: &Control,
) -> Result<Option<Vec<u32>>, Limit> {
    const PASSES: usize = 14;
    control.spend(100 + 3 * instance.sites.entries() as u64)?;
    let mut random = control.random(window.seed);
    let (placements_by_site, mut cooler) = (instance.placements_by_site(), Cooler::new(instance));
    cooler.temperature *= 0.4 + 0.4 * random.f64();
    cooler.cool(instance, &placements_by_site, PASSES, control)?;
    cooler.cool(instance, &placements_by_site, PASSES, control)?;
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
