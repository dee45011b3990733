//! Improves a large packing a window at a time: lift what lies inside, sweep that again, and keep
//! the result unless it is worse. Equal results are kept too, so that gaps wander until they meet.
//! A *band* is a larger window that is swept along its own strips, which see further than weights.
//!
//! Threads work on their windows unlocked; the occupancy refuses a result that no longer fits.

mod occupancy;
mod passes;
mod solve;

use std::sync::{Mutex, MutexGuard};

use self::occupancy::{Lifted, Occupancy};
pub use self::passes::{Kind, band_rows};
use self::passes::{Passes, Window};
use crate::containers::Lists;
use crate::instance::{
    Instance, NONE, Packing, Position, SitesByPosition, Subinstance, bounding_box,
};
use crate::run::{Control, Limit};

pub struct Windows {
    spots: SitesByPosition,
    /// The placements that have each site as their first.
    placements_from: Lists,
    /// For each kind.
    passes: [Mutex<Passes>; 2],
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
            passes: [Kind::Window, Kind::Band]
                .map(|kind| Mutex::new(Passes::new(kind, spots.size, thickness(instance)))),
            spots,
            occupancy: Mutex::new(Occupancy::new(instance, packing)),
        }
    }

    /// Works on `best` for about `steps`, or until it is worth `enough` or a limit comes.
    pub fn improve(
        &self,
        kind: Kind,
        instance: &Instance,
        best: &mut Packing,
        enough: u64,
        steps: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        if best.value > self.occupancy().value {
            *self.occupancy() = Occupancy::new(instance, best);
        }
        let (until, alone) = (control.spent() + steps, control.on_one_thread());
        let outcomes = control.on_each_thread(|_| {
            let mut places = vec![NONE; instance.site_count];
            loop {
                let value = self.occupancy().value;
                if control.spent() >= until || value >= enough {
                    return Ok(());
                }
                let window = self.passes[kind as usize]
                    .lock()
                    .expect("no holder panics")
                    .next(value, control);
                let sites = self.sites_in(window);
                let lifted = self.occupancy().lift(instance, sites);
                let inside = self.subinstance(instance, &lifted, &mut places);
                let value = instance.value(&lifted.placements);
                let found = match kind {
                    Kind::Window => solve::by_weights(&inside.instance, value, window, &alone),
                    Kind::Band => solve::by_strips(
                        &inside.instance,
                        value,
                        window,
                        &alone.with_memory_over(2 * control.threads()),
                    ),
                };
                if let Some(placements) = found? {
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
        outcomes.into_iter().collect()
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
