//! Improves a large packing a window at a time: lift what lies inside, sweep that again, and keep
//! the result unless it is worse. Equal results are kept too, so that gaps wander until they meet.
//!
//! Threads work on their windows unlocked. A result is laid only if, by then, the lifted moves are
//! still in place, its sites are still free and the stock still allows it.

use std::sync::Mutex;

use super::anneal::Annealer;
use super::knob;
use super::lists::Lists;
use super::order::{Order, bounding_box};
use super::problem::{NONE, Packing, Problem, Subproblem};
use super::sweep::{Aim, Guide, Plan, Round, sweep};
use super::weights::Weights;
use crate::control::Control;
use crate::{Cell, Limit};

pub(super) struct Windows {
    low: Cell,
    size: [i32; 3],
    /// The sites at each position of the box.
    sites_at: Lists,
    /// The moves that have each site as their first.
    moves_from: Lists,
    /// The short side of a window.
    thickness: i32,
    layout: Mutex<Layout>,
}

struct Layout {
    /// The move on each site.
    owners: Vec<u32>,
    used: Vec<u32>,
    value: u64,
    /// The windows left in this pass over the board.
    pending: Vec<Window>,
    passes: u64,
    value_before_pass: u64,
    width: usize,
}

#[derive(Clone, Copy)]
struct Window {
    low: [i32; 3],
    size: [i32; 3],
    width: usize,
    seed: u64,
    first: bool,
}

/// What a window holds.
struct Lifted {
    moves: Vec<u32>,
    /// The sites that are free without them, and where they are in the window.
    sites: Vec<(u32, Cell)>,
    /// The copies that are used elsewhere.
    used: Vec<u32>,
}

impl Windows {
    /// The short side of a window: enough for a few pieces abreast, and narrow enough for a beam.
    pub fn thickness(problem: &Problem) -> i32 {
        let sample = problem.sites.iter().step_by(problem.moves.len() / 251 + 1);
        let extent = |sites: &[u32]| {
            let size = bounding_box(sites.iter().map(|&site| problem.positions[site as usize])).1;
            size.into_iter().fold(1, i32::max)
        };
        let mut extents: Vec<_> = sample.map(extent).collect();
        extents.sort_unstable();
        let extent = extents.get(extents.len() * 2 / 3).copied().unwrap_or(1);
        let is_flat = bounding_box(problem.positions.iter().copied()).1.contains(&1);
        if is_flat { 2 * extent + knob("THICK", 9.0) as i32 } else { extent + 2 }
    }

    pub fn new(problem: &Problem, packing: &Packing) -> Self {
        let spots =
            problem.positions.iter().copied().zip(0..).chain(problem.images.iter().copied());
        let (low, size) = bounding_box(spots.clone().map(|(at, _)| at));
        let spots = spots.map(|(at, site)| (index(size, (at - low).coordinates()), site));
        let firsts = problem.sites.iter().map(|sites| sites[0]).zip(0..);
        let layout = Layout {
            owners: Vec::new(),
            used: Vec::new(),
            value: 0,
            pending: Vec::new(),
            passes: 0,
            value_before_pass: 0,
            width: knob("WIDTH", 32.0) as usize,
        };
        let mut windows = Self {
            low,
            size,
            sites_at: Lists::grouped(size.iter().product::<i32>() as usize, spots),
            moves_from: Lists::grouped(problem.site_count, firsts),
            thickness: Self::thickness(problem),
            layout: Mutex::new(layout),
        };
        windows.restart_from(problem, packing);
        windows
    }

    fn restart_from(&mut self, problem: &Problem, packing: &Packing) {
        let layout = self.layout.get_mut().expect("no holder panics");
        layout.owners = vec![NONE; problem.site_count];
        packing.moves.iter().for_each(|&number| layout.set_owner(problem, number, number));
        (layout.used, layout.value) = (problem.copies_used(&packing.moves), packing.value);
    }

    /// Works on `best` until `control` stops it or the packing is worth `enough`.
    pub fn improve(
        &mut self,
        problem: &Problem,
        best: &mut Packing,
        enough: u64,
        steps: u64,
        control: &Control,
    ) {
        if best.value > self.layout().value {
            self.restart_from(problem, best);
        }
        let until = control.spent() + steps;
        control.on_each_thread(|_| -> Result<(), Limit> {
            let mut places = vec![NONE; problem.site_count];
            while control.spent() < until && self.layout().value < enough {
                let (window, lifted) = self.lift_next(problem, control);
                let inside = self.subproblem(problem, &lifted, &mut places);
                let was_lifted = |&n: &u32| lifted.moves.binary_search(&inside.origins[n as usize]).is_ok();
                let before: Vec<_> = inside.problem.move_numbers().filter(was_lifted).collect();
                if let Some(moves) =
                    solve(&inside.problem, &before, window, &control.on_one_thread())?
                {
                    self.layout().replace(problem, &lifted.moves, &inside.lift(&moves));
                }
            }
            Ok(())
        });
        let layout = self.layout();
        if layout.value > best.value {
            let is_first =
                |&(&owner, site): &(&u32, u32)| owner != NONE && problem.sites[owner][0] == site;
            let moves = layout.owners.iter().zip(0..).filter(is_first).map(|(&owner, _)| owner);
            *best = Packing { moves: moves.collect(), value: layout.value };
        }
    }

    fn layout(&self) -> std::sync::MutexGuard<'_, Layout> {
        self.layout.lock().expect("no holder panics")
    }

    fn lift_next(&self, problem: &Problem, control: &Control) -> (Window, Lifted) {
        let mut layout = self.layout();
        if layout.pending.is_empty() {
            self.plan_pass(&mut layout, problem, control);
        }
        let window = layout.pending.pop().expect("a pass has a window");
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
        let owner = |site: u32| layout.owners[site as usize];
        let mut owners: Vec<_> =
            sites.iter().map(|&(site, _)| owner(site)).filter(|&n| n != NONE).collect();
        owners.sort_unstable();
        let wholly_inside =
            owners.chunk_by(|a, b| a == b).filter(|run| run.len() == problem.sites[run[0]].len());
        let moves: Vec<_> = wholly_inside.map(|run| run[0]).collect();
        sites.retain(|&(site, _)| owner(site) == NONE || moves.binary_search(&owner(site)).is_ok());
        let lifted_copies = problem.copies_used(&moves);
        let used =
            layout.used.iter().zip(lifted_copies).map(|(all, lifted)| all - lifted).collect();
        (window, Lifted { moves, sites, used })
    }

    /// Covers the board with overlapping strips, in a new direction and at a new offset each pass.
    fn plan_pass(&self, layout: &mut Layout, problem: &Problem, control: &Control) {
        let mut random = control.random(layout.passes);
        let gain = layout.value - layout.value_before_pass;
        if knob("LOG", 0.0) > 0.0 {
            eprintln!(
                "  pass {} width {} value {} at {}",
                layout.passes,
                layout.width,
                layout.value,
                control.spent()
            );
        }
        if gain * 1000 < layout.value * knob("GAIN", 2.0) as u64 {
            layout.width =
                (layout.width as f64 * knob("GROW", 1.2)).min(knob("WMAX", 1000.0)) as usize;
        }
        let _ = problem;
        let axes: Vec<_> = (0..3).filter(|&axis| self.size[axis] > 1).collect();
        let mut size = [self.thickness + random.i32(-1..=1); 3];
        if let Some(&long) = axes.get(layout.passes as usize % axes.len().max(1)) {
            size[long] *= knob("LONG", 7.0) as i32;
        }
        let starts = [0, 1, 2].map(|axis| {
            let stride = (size[axis] - self.thickness * knob("LAP", 4.0) as i32 / 13).max(1);
            let spare = (self.size[axis] - size[axis]).max(0);
            let first = if spare == 0 || layout.passes == 0 { 0 } else { -random.i32(0..stride) };
            (first..spare + stride).step_by(stride as usize).collect::<Vec<_>>()
        });
        for &layer in &starts[2] {
            for &row in &starts[0] {
                for &column in &starts[1] {
                    let (low, seed) = ([row, column, layer], random.u64(..));
                    layout.pending.push(Window { low, size, width: layout.width, seed, first: layout.passes < knob("FIRST", 2.0) as u64 });
                }
            }
        }
        // Neighbours in the list are worked on at once, so they should not overlap.
        if control.threads() > 1 {
            random.shuffle(&mut layout.pending);
        }
        (layout.passes, layout.value_before_pass) = (layout.passes + 1, layout.value);
    }

    /// `places` is all `NONE` before and after.
    fn subproblem(&self, problem: &Problem, lifted: &Lifted, places: &mut [u32]) -> Subproblem {
        lifted.sites.iter().zip(0..).for_each(|(&(site, _), place)| places[site as usize] = place);
        let stock = problem.stock_after(&lifted.used);
        let possible = |&number: &u32| {
            problem.sites[number].iter().all(|&site| places[site as usize] != NONE)
                && problem.moves[number as usize]
                    .kind()
                    .is_none_or(|kind| stock[kind].most != Some(0))
        };
        let moves = lifted.sites.iter().flat_map(|&(site, _)| &self.moves_from[site]).copied();
        let mut inside = problem.restricted(moves.filter(possible).collect(), stock);
        inside.problem.stop_needless_counting();
        inside.problem.positions = inside
            .of_sites(places)
            .into_iter()
            .map(|place| lifted.sites[place as usize].1)
            .collect();
        lifted.sites.iter().for_each(|&(site, _)| places[site as usize] = NONE);
        inside
    }
}

impl Layout {
    fn set_owner(&mut self, problem: &Problem, number: u32, owner: u32) {
        problem.sites[number].iter().for_each(|&site| self.owners[site as usize] = owner);
    }

    fn replace(&mut self, problem: &Problem, old: &[u32], new: &[u32]) {
        let in_place = |&number: &u32| self.owners[problem.sites[number][0] as usize] == number;
        let is_free = |&site: &u32| {
            let owner = self.owners[site as usize];
            owner == NONE || old.binary_search(&owner).is_ok()
        };
        let changes = problem.copies_used(old).into_iter().zip(problem.copies_used(new));
        if !old.iter().all(in_place) || !new.iter().flat_map(|&n| &problem.sites[n]).all(is_free) {
            return;
        }
        let used: Vec<_> =
            self.used.iter().zip(changes).map(|(all, (old, new))| all - old + new).collect();
        if problem.stock_allows(&used) {
            old.iter().for_each(|&number| self.set_owner(problem, number, NONE));
            new.iter().for_each(|&number| self.set_owner(problem, number, number));
            (self.used, self.value) = (used, self.value - problem.value(old) + problem.value(new));
        }
    }
}

/// A packing of a window that is worth at least `value`, if the beam finds one.
fn solve(
    problem: &Problem,
    before: &[u32],
    window: Window,
    control: &Control,
) -> Result<Option<Vec<u32>>, Limit> {
    control.spend(100 + 3 * problem.sites.entries() as u64)?;
    let (moves_by_site, mut annealer) = (problem.moves_by_site(), Annealer::new(problem));
    let mut random = control.random(window.seed);
    annealer.temperature *= knob("WT", 1.0) * (knob("TR", 0.0) * (2.0 * random.f64() - 1.0)).exp2();
    for _ in 0..knob("WSTAGES", 2.0) as usize {
        annealer.cool(problem, &moves_by_site, knob("WPASS", 10.0) as usize, control)?;
    }
    let weights = Weights::paying(problem, &annealer.prices);
    let mut guide = Guide::new(annealer.prices, annealer.temperature);
    let bonus = if window.first { 0.0 } else { knob("BONUS", 0.0) * (1.0 + knob("BR", 0.0) * (2.0 * random.f64() - 1.0)) * guide.temperature };
    let noise = knob("NOISE", 0.0) * guide.temperature;
    guide.tolls = problem.move_numbers().map(|_| bonus + noise * random.f64()).collect();
    before.iter().for_each(|&number| guide.tolls[number as usize] -= bonus);
    let mean = (bonus + noise / 2.0) * problem.moves.len() as f64 / problem.sites.entries().max(1) as f64;
    guide.prices.sites.iter_mut().for_each(|p| *p += mean);
    guide.tolls.iter_mut().zip(problem.sites.iter()).for_each(|(t, s)| *t -= mean * s.len() as f64);
    let mut order = Order::candidates(problem)[0];
    if window.seed & 1 == 1 {
        order = order.reversed();
    }
    if window.seed & 2 == 2 {
        order = order.mirrored();
    }
    let memory = control.memory() / 16;
    let Some(plan) = Plan::new(problem, &weights, &guide, order, memory) else { return Ok(None) };
    let (aim, budget) = (Aim::Find { seed: window.seed }, weights.budget(problem.value(before)));
    match sweep(&plan, Round { aim, width: window.width, budget, ahead: &[], memory }, control) {
        Err(Limit::Memory) => Ok(None),
        outcome => { let moves = outcome?.moves; if knob("LOG", 0.0) > 1.0 { eprintln!("W {:?}", moves.as_ref().map(|m| problem.value(m) - problem.value(before))); } Ok(moves) }
    }
}

fn index(size: [i32; 3], [row, column, layer]: [i32; 3]) -> u32 {
    ((layer * size[0] + row) * size[1] + column) as u32
}
