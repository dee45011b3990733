//! Improves a large packing a window at a time: lift what lies inside, sweep that again, and keep
//! the result unless it is worse. Equal results are kept too, so that gaps wander until they meet.
//!
//! Threads work on their windows unlocked; the layout refuses a result that no longer fits.

mod layout;
mod passes;

use std::sync::{Mutex, MutexGuard};

use layout::{Layout, Lifted};
use passes::{Passes, Window};

use super::anneal::Annealer;
use super::order::{Order, bounding_box};
use super::problem::{NONE, Packing, Problem, Subproblem};
use super::sweep::{Aim, Plan, Round, sweep};
use super::weights::Weights;
use crate::containers::Lists;
use crate::control::Control;
use crate::{Cell, Limit};

pub(super) struct Windows {
    low: Cell,
    size: [i32; 3],
    /// The sites at each position of the box.
    sites_at: Lists,
    /// The moves that have each site as their first.
    moves_from: Lists,
    passes: Mutex<Passes>,
    layout: Mutex<Layout>,
}

/// The short side of a window: enough for a few pieces abreast, and narrow enough for a beam.
pub(super) fn thickness(problem: &Problem) -> i32 {
    let sample = problem.sites.iter().step_by(problem.moves.len() / 251 + 1);
    let extent = |sites: &[u32]| {
        let size = bounding_box(sites.iter().map(|&site| problem.positions[site as usize])).1;
        size.into_iter().fold(1, i32::max)
    };
    let mut extents: Vec<_> = sample.map(extent).collect();
    extents.sort_unstable();
    let extent = extents.get(extents.len() * 2 / 3).copied().unwrap_or(1);
    let is_flat = bounding_box(problem.positions.iter().copied()).1.contains(&1);
    if is_flat { 2 * extent + 7 } else { extent + 2 }
}

impl Windows {
    pub fn new(problem: &Problem, packing: &Packing) -> Self {
        let own = problem.positions.iter().copied().zip(0..);
        let spots = own.chain(problem.images.iter().copied());
        let (low, size) = bounding_box(spots.clone().map(|(at, _)| at));
        let spots = spots.map(|(at, site)| (index(size, (at - low).coordinates()), site));
        let firsts = problem.sites.iter().map(|sites| sites[0]).zip(0..);
        Self {
            low,
            size,
            sites_at: Lists::grouped(size.iter().product::<i32>() as usize, spots),
            moves_from: Lists::grouped(problem.site_count, firsts),
            passes: Mutex::new(Passes::new(size, thickness(problem))),
            layout: Mutex::new(Layout::new(problem, packing)),
        }
    }

    /// Works on `best` for about `steps`, or until it is worth `enough` or a limit comes.
    pub fn improve(
        &self,
        problem: &Problem,
        best: &mut Packing,
        enough: u64,
        steps: u64,
        control: &Control,
    ) {
        if best.value > self.layout().value {
            *self.layout() = Layout::new(problem, best);
        }
        let (until, alone) = (control.spent() + steps, control.on_one_thread());
        control.on_each_thread(|_| -> Result<(), Limit> {
            let mut places = vec![NONE; problem.site_count];
            loop {
                let value = self.layout().value;
                if control.spent() >= until || value >= enough {
                    return Ok(());
                }
                let window = self.passes.lock().expect("no holder panics").next(value, control);
                let sites = self.sites_in(window);
                let lifted = self.layout().lift(problem, sites);
                let inside = self.subproblem(problem, &lifted, &mut places);
                let value = problem.value(&lifted.moves);
                if let Some(moves) = solve(&inside.problem, value, window, &alone)? {
                    self.layout().replace(problem, &lifted.moves, &inside.lift(&moves));
                }
            }
        });
        let layout = self.layout();
        if layout.value > best.value {
            *best = layout.packing(problem);
        }
    }

    fn layout(&self) -> MutexGuard<'_, Layout> {
        self.layout.lock().expect("no holder panics")
    }

    /// In rising order, each with its position in the window.
    fn sites_in(&self, window: Window) -> Vec<(u32, Cell)> {
        let along = |axis: usize| {
            window.low[axis].max(0)..self.size[axis].min(window.low[axis] + window.size[axis])
        };
        let mut sites = Vec::new();
        for layer in along(2) {
            for at in along(0).flat_map(|row| along(1).map(move |column| [row, column, layer])) {
                let here = &self.sites_at[index(self.size, at)];
                sites.extend(here.iter().map(|&site| (site, self.low + at.into())));
            }
        }
        sites.sort_unstable();
        sites.dedup_by_key(|&mut (site, _)| site);
        sites
    }

    /// `places` is all `NONE` before and after.
    fn subproblem(&self, problem: &Problem, lifted: &Lifted, places: &mut [u32]) -> Subproblem {
        lifted.sites.iter().zip(0..).for_each(|(&(site, _), place)| places[site as usize] = place);
        let stock = problem.stock_after(&lifted.used_elsewhere);
        let possible = |&number: &u32| {
            let kind = problem.moves[number as usize].kind();
            problem.sites[number].iter().all(|&site| places[site as usize] != NONE)
                && kind.is_none_or(|kind| stock[kind].most != Some(0))
        };
        let moves = lifted.sites.iter().flat_map(|&(site, _)| &self.moves_from[site]).copied();
        let mut inside = problem.restricted(moves.filter(possible).collect(), stock);
        inside.problem.stop_needless_counting();
        let positions = inside.of_sites(places).into_iter().map(|at| lifted.sites[at as usize].1);
        inside.problem.positions = positions.collect();
        lifted.sites.iter().for_each(|&(site, _)| places[site as usize] = NONE);
        inside
    }
}

/// A packing of a window that is worth at least `value`, if the beam finds one.
///
/// The guide's temperature and blur and the sweep's direction are random, or a window would keep
/// giving the packing that it has.
fn solve(
    problem: &Problem,
    value: u64,
    window: Window,
    control: &Control,
) -> Result<Option<Vec<u32>>, Limit> {
    const PASSES: usize = 14;
    control.spend(100 + 3 * problem.sites.entries() as u64)?;
    let mut random = control.random(window.seed);
    let (moves_by_site, mut annealer) = (problem.moves_by_site(), Annealer::new(problem));
    annealer.temperature *= 0.4 + 0.4 * random.f64();
    annealer.cool(problem, &moves_by_site, PASSES, control)?;
    annealer.cool(problem, &moves_by_site, PASSES, control)?;
    let weights = Weights::paying(problem, &annealer.prices);
    let order = Order::candidates(problem)[0];
    let order = if random.bool() { order.reversed() } else { order };
    let order = if random.bool() { order.mirrored() } else { order };
    let memory = control.memory() / 8;
    let Some(mut plan) = Plan::new(problem, &weights, &annealer.guide(), order, memory) else {
        return Ok(None);
    };
    plan.blur(&mut random);
    let (aim, budget) = (Aim::Find { seed: window.seed }, weights.budget(value));
    match sweep(&plan, Round { aim, width: window.width, budget, ahead: &[], memory }, control) {
        Err(Limit::Memory) => Ok(None),
        outcome => Ok(outcome?.moves),
    }
}

fn index(size: [i32; 3], [row, column, layer]: [i32; 3]) -> u32 {
    ((layer * size[0] + row) * size[1] + column) as u32
}
