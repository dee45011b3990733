//! Bounds for large boards, from strips that are narrow enough to be solved exactly.
//!
//! A placement that crosses a seam is in both strips, which choose it independently and share its
//! value. Whatever the shares, a packing is a packing of each strip, so their best values add up to a
//! bound. The shares are then moved until the strips agree on how far each such placement is in use,
//! at a temperature that falls from round to round.
//!
//! Each round begins with an exact pass in integers, which gives its bound. That also picks the
//! few nodes near a best packing, and only those take part in moving the shares. Stock is ignored.

mod beam;
mod diagram;
mod joint;
mod layout;
mod shares;
mod softmax;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

pub use self::joint::Joint;
pub use self::layout::{Cut, FRINGE};

use self::beam::{Decision, Guided};
use self::diagram::{Diagram, Scratch};
use self::joint::{Graph, Layer, MOST_STRIPS};
use self::layout::Strip;
use self::shares::Shares;
use self::softmax::Softmax;
use super::weights::{Prices, Weights};
use crate::instance::Instance;
use crate::pack::proof::{Beam, Lanes, Origins, Proof, Proved, Sweeps, Within};
use crate::run::{Bound, Control, Limit};

pub const ROUNDS: usize = 10;
/// The shares after these rounds each guide a beam.
const GUIDING_ROUNDS: [usize; 2] = [1, 4];
/// Its arcs, and at worst as much for a pruned copy and for a thread's scratch.
const BYTES_PER_NODE: usize = 28;
/// Arcs are counted in 32 bits.
const MOST_NODES: usize = 1 << 30;
/// The losses of all strips of a joint sweep add up in 32 bits.
const MOST_REGRET: u64 = 1 << 27;
const STEPS_TO_BUILD_A_NODE: u64 = 7;
const NODES_PER_EXACT_STEP: u64 = 3;

pub struct Strips {
    cut: Cut,
    strips: Vec<Strip>,
    diagrams: Vec<Diagram>,
    shares: Shares,
    /// For each thread.
    scratch: Vec<Mutex<Scratch>>,
    /// The diagrams of what was near the best when they were last bounded.
    near: Vec<Diagram>,
    rounds: usize,
    /// The last bound, in the shares' units, until they move.
    total: Option<u64>,
    /// All placements, in the order in which they are decided.
    order: Vec<u32>,
    /// The shares after some rounds, with their temperatures.
    guides: Vec<(Vec<i32>, f32)>,
}

impl Strips {
    /// `prices` give the first shares.
    pub fn new(
        instance: &Instance,
        cut: Cut,
        prices: &Prices,
        control: &Control,
    ) -> Result<Self, Limit> {
        control.spend(3 * instance.sites.entries() as u64)?;
        let strips = cut.strips(instance);
        let most_nodes = (control.memory() / 4 * 3 / BYTES_PER_NODE).min(MOST_NODES);
        let nodes = AtomicUsize::new(0);
        let grow = |more: usize| match nodes.fetch_add(more, Relaxed) + more > most_nodes {
            true => Err(Limit::Memory),
            false => control.spend(STEPS_TO_BUILD_A_NODE * more as u64 + 10),
        };
        let diagrams = control.for_each_of(strips.len(), |strip, _| {
            Diagram::new(&strips[strip].sites, strips[strip].site_origins.len(), &grow)
        })?;
        let shares = Shares::new(instance, &strips, prices);
        let scratch = (0..control.threads()).map(|_| Mutex::default()).collect();
        Ok(Self {
            cut,
            strips,
            diagrams,
            shares,
            scratch,
            near: Vec::new(),
            rounds: 0,
            total: None,
            order: cut.order(instance),
            guides: Vec::new(),
        })
    }

    fn temperature(&self, control: &Control) -> f32 {
        let (first, last) =
            (control.tuning().strips_warmest as f32, control.tuning().strips_coldest as f32);
        let progress = self.rounds as f32 / (ROUNDS - 1) as f32;
        self.shares.typical * first * (last / first).powf(progress)
    }

    fn scratch(&self, thread: usize) -> MutexGuard<'_, Scratch> {
        self.scratch[thread].lock().expect("no holder panics")
    }

    /// The bound from the shares as they are, and the same before it is rounded down.
    pub fn bound(&mut self, control: &Control) -> Result<(Proved, f64), Limit> {
        let within = (control.tuning().strips_near as f32 * self.temperature(control)) as i32;
        self.near.clear();
        let bests = control.for_each_of(self.strips.len(), |strip, thread| {
            let (diagram, shares) = (&self.diagrams[strip], self.shares.of_strip(strip));
            control.spend(diagram.size() as u64 / NODES_PER_EXACT_STEP)?;
            Ok(diagram.near_best(shares, within, &mut self.scratch(thread)))
        })?;
        let Shares { scale, coarseness, .. } = self.shares;
        let (mut total, mut strips) = (0, Vec::new());
        for (strip, (best, near)) in bests.into_iter().enumerate() {
            let whole = |units: i32| units.max(0) as u64 * coarseness;
            let shares: Vec<u64> = self.shares.of_strip(strip).iter().map(|&u| whole(u)).collect();
            let proof = exact_sweep(&self.strips[strip], &shares, whole(best));
            total += whole(best);
            strips.push((shares, proof));
            self.near.push(near);
        }
        self.total = Some(total / coarseness);
        let proved = Proved::new(Bound::At(total / scale), Proof::Strips { scale, strips });
        Ok((proved, total as f64 / scale as f64))
    }

    /// One round of moving the shares. It must follow [`Self::bound`].
    pub fn cool(&mut self, moves: usize, control: &Control) -> Result<(), Limit> {
        let (temperature, mut last) = (self.temperature(control), f64::MAX);
        let soft = Softmax::new(temperature);
        self.total = None;
        self.shares.begin_round();
        for _ in 0..moves {
            let usages = control.for_each_of(self.near.len(), |strip, thread| {
                let (near, shares) = (&self.near[strip], self.shares.of_strip(strip));
                control.spend((near.size() + shares.len()) as u64)?;
                Ok(near.usage(shares, &soft, &mut self.scratch(thread)))
            })?;
            let worth: f64 = usages.iter().map(|&(worth, _)| f64::from(worth)).sum();
            if worth - f64::from(temperature) > std::mem::replace(&mut last, worth) {
                self.shares.brake();
            }
            let usage = usages.into_iter().flat_map(|(_, usage)| usage).collect();
            self.shares.balance(usage, temperature);
        }
        if GUIDING_ROUNDS.contains(&self.rounds) {
            self.guides.push((self.shares.units.clone(), temperature));
        }
        self.rounds += 1;
        Ok(())
    }

    /// The joint sweep for the packings that are worth `least` or more, unless the strips are too many for one.
    /// It must follow [`Self::bound`].
    pub fn join(
        mut self,
        instance: &Instance,
        least: u64,
        control: &Control,
    ) -> Result<Option<Joint>, Limit> {
        let total = self.total.expect("the shares have not moved since their bound");
        let Self { cut, strips, diagrams, shares, scratch, order, .. } = &mut self;
        if strips.len() > MOST_STRIPS {
            return Ok(None);
        }
        let mut lanes = Lanes {
            scale: shares.scale,
            coarseness: shares.coarseness,
            sites: strips.iter().map(|strip| strip.site_origins.clone()).collect(),
            shares: vec![Vec::new(); strips.len()],
            order: std::mem::take(order),
        };
        let mut decisions = Vec::new();
        let start = |number: &u32| cut.turn(instance, *number).0;
        for (numbers, step) in lanes.order.chunk_by(|a, b| start(a) == start(b)).zip(0..) {
            for &number in numbers {
                let layer = |&slot: &u32| {
                    let ((strip, layer), share) =
                        (shares.locate(slot as usize), shares.units[slot as usize]);
                    lanes.shares[strip].push((decisions.len() as u32, share));
                    Layer { strip, layer, share }
                };
                let layers = shares.slots[number].iter().map(layer).collect();
                decisions.push((step, layers));
            }
        }
        let scratch = scratch[0].get_mut().expect("no holder panics");
        let reach = total.saturating_sub(lanes.units(least)).min(MOST_REGRET) as u32;
        let mut ahead = Vec::new();
        for (strip, diagram) in diagrams.iter_mut().enumerate() {
            control.spend(diagram.size() as u64)?;
            *diagram = diagram.near_best(shares.of_strip(strip), reach as i32, scratch).1;
            ahead.push(diagram.ahead(shares.of_strip(strip)));
        }
        Ok(Some(Joint::new(Graph::new(diagrams, &ahead, &decisions, reach), lanes, total)))
    }

    /// Packings of the whole, if it has no stock: one from the shares of each of a few rounds.
    /// At a `widening` of 4, that takes about as long as it took to build the diagrams.
    pub fn hunt(
        &mut self,
        instance: &Instance,
        widening: usize,
        control: &Control,
    ) -> Result<Vec<Vec<u32>>, Limit> {
        // A beam over more strips finds less than bands do.
        if self.strips.len() > MOST_STRIPS {
            return Ok(Vec::new());
        }
        self.near.clear();
        self.scratch.fill_with(Mutex::default);
        let Self { diagrams, shares, guides, .. } = &*self;
        let decision = |number: u32| {
            let slots = shares.slots[number].iter().map(|&slot| slot as usize);
            let value = slots.clone().map(|slot| shares.units[slot]).sum::<i32>() as u32;
            Decision { number, value, layers: slots.map(|slot| shares.locate(slot)).collect() }
        };
        let decisions: Vec<_> = self.order.iter().copied().map(decision).collect();
        let nodes: usize = diagrams.iter().map(Diagram::size).sum();
        let width = widening * nodes / instance.site_count.max(1) / diagrams.len() + 1;
        control.for_each_of(guides.len(), |guide, _| {
            let (units, soft) = (&guides[guide].0, Softmax::new(guides[guide].1));
            let ahead = diagrams.iter().enumerate().map(|(strip, diagram)| {
                control.spend(diagram.size() as u64 / NODES_PER_EXACT_STEP)?;
                Ok(diagram.soft_ahead(&units[shares.slots_of_strip(strip)], &soft))
            });
            let ahead = ahead.collect::<Result<_, Limit>>()?;
            let memory = control.memory() / 8 / guides.len();
            Guided { diagrams, decisions: &decisions, ahead }.hunt(width, memory, control)
        })
    }
}

/// The hints for a checker to find `best` again: a sweep with no cut, under weights by area.
fn exact_sweep(strip: &Strip, shares: &[u64], best: u64) -> Within {
    let mut sites = vec![0; strip.site_origins.len()];
    for (own, share) in strip.sites.iter().zip(shares) {
        let density = share.div_ceil(own.len() as u64) as i64;
        own.iter().for_each(|&site| sites[site as usize] = density.max(sites[site as usize]));
    }
    let sweeps = Sweeps {
        target: best + 1,
        orders: [(0..sites.len() as u32).collect(), Arc::default()],
        passes: vec![(0, Beam { width: None, cuts: Vec::new() })],
    };
    let weights = Weights { scale: 1, total: sites.iter().sum(), sites, resources: Vec::new() };
    let proof =
        Proof::Weights { weights: weights.into(), cliques: Arc::default(), sweeps: Some(sweeps) };
    let (placements, sites) = (strip.origins.clone(), strip.site_origins.clone());
    Within {
        origins: Origins { placements, sites, resources: Vec::new() }.into(),
        proof: proof.into(),
    }
}
