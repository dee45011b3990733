//! How the value of each placement is shared between its strips, and the way to better shares.
//!
//! A share moves from the strip that uses its placement more to the one that uses it less, by the
//! logarithm of their ratio, with momentum.
//!
//! Invariant: a placement's integer shares add up to its value in their unit, rounded up. Nothing
//! else here is trusted.

use std::ops::Range;

use super::layout::Strip;
use crate::containers::Lists;
use crate::instance::Instance;
use crate::pack::bound::weights::Prices;

/// The dearest placement is worth this many units at most.
const FINEST: u64 = 1 << 16;
/// Nor more than this over the sites of a strip, so that the worth of any path has 30 bits.
const STRIP_UNITS: u64 = 1 << 28;
/// In degrees, for a ratio of e. Placements move together, so a full step would overshoot.
const STEP: f32 = 0.2;
const MOMENTUM: f32 = 0.9;
/// After a step that did harm, steps shrink by the first factor, and then grow back by the second.
const BRAKING: [f32; 2] = [0.7, 1.02];
/// Less usage counts as this much, since a pruned diagram cannot tell it from none.
const LEAST_USAGE: f32 = 1e-3;
/// The degrees that a share may move before the diagrams are pruned anew.
const TRUSTED_DEGREES: f32 = 2.0;

/// A *slot* is a placement in one strip. They are counted strip by strip.
pub struct Shares {
    /// A value is `scale / coarseness` units.
    pub scale: u64,
    pub coarseness: u64,
    /// The mean value, in units.
    pub typical: f32,
    /// The first slot of each strip, and the end of the last.
    starts: Vec<usize>,
    /// The slots of each placement, in rising order.
    pub slots: Lists,
    /// The placements that have several, and their units.
    shared: Vec<(u32, i32)>,
    pub units: Vec<i32>,
    /// For each slot, where its share began this round, how far it has moved since, and how fast.
    anchors: Vec<i32>,
    moves: Vec<[f32; 2]>,
    gain: f32,
}

impl Shares {
    /// Each strip starts with the part of a placement's price that is on its core. So the first
    /// bound is no worse than that of the prices.
    pub fn new(instance: &Instance, strips: &[Strip], prices: &Prices) -> Self {
        let values = || instance.placements.iter().map(|each| each.value);
        let most_sites = strips.iter().map(|strip| strip.site_origins.len() as u64).max();
        let finest = (STRIP_UNITS / most_sites.unwrap_or(0).max(1)).clamp(1, FINEST);
        let top = values().max().unwrap_or(0).max(1);
        let (scale, coarseness) = ((finest / top).max(1), top.div_ceil(finest));
        let wholes: Vec<i32> = values().map(|v| (v * scale).div_ceil(coarseness) as i32).collect();
        let (mut starts, mut parts) = (vec![0], Vec::new());
        for strip in strips {
            let claimed = |&site: &u32| {
                let price = prices.sites[strip.site_origins[site as usize] as usize] / top as f64;
                f32::from(strip.is_core[site as usize]) * (price as f32 + 1e-3)
            };
            parts.extend(strip.sites.iter().map(|sites| sites.iter().map(claimed).sum::<f32>()));
            starts.push(parts.len());
        }
        let origins = strips.iter().flat_map(|strip| &strip.origins).copied();
        let slots = Lists::grouped(wholes.len(), origins.zip(0..));
        let mut units = vec![0; parts.len()];
        for (own, &whole) in slots.iter().zip(&wholes) {
            let sum: f32 = own.iter().map(|&slot| parts[slot as usize]).sum();
            divide(whole, own, &mut units, |slot| whole as f32 * parts[slot] / sum);
        }
        let typical =
            wholes.iter().map(|&whole| f64::from(whole)).sum::<f64>() / wholes.len() as f64;
        Self {
            scale,
            coarseness,
            typical: typical as f32,
            starts,
            shared: (0..).zip(wholes).filter(|&(number, _)| slots[number].len() > 1).collect(),
            slots,
            anchors: units.clone(),
            moves: vec![[0.0; 2]; units.len()],
            units,
            gain: 1.0,
        }
    }

    /// The strip of a slot, and its place there.
    pub fn locate(&self, slot: usize) -> (usize, usize) {
        let strip = self.starts.partition_point(|&start| start <= slot) - 1;
        (strip, slot - self.starts[strip])
    }

    pub fn slots_of_strip(&self, strip: usize) -> Range<usize> {
        self.starts[strip]..self.starts[strip + 1]
    }

    pub fn of_strip(&self, strip: usize) -> &[i32] {
        &self.units[self.slots_of_strip(strip)]
    }

    pub fn begin_round(&mut self) {
        self.anchors.copy_from_slice(&self.units);
        self.moves.iter_mut().for_each(|[moved, _]| *moved = 0.0);
    }

    pub fn brake(&mut self) {
        self.gain *= BRAKING[0];
        self.moves.iter_mut().for_each(|[_, speed]| *speed = 0.0);
    }

    /// One step, from the usage of each slot.
    pub fn balance(&mut self, mut usage: Vec<f32>, temperature: f32) {
        self.gain = (self.gain * BRAKING[1]).min(1.0);
        for &(number, whole) in &self.shared {
            let own = &self.slots[number];
            let slots = || own.iter().map(|&slot| slot as usize);
            slots().for_each(|slot| usage[slot] = (usage[slot] + LEAST_USAGE).ln());
            let mean = slots().map(|slot| usage[slot]).sum::<f32>() / own.len() as f32;
            let spread = slots().map(|slot| (mean - usage[slot]).abs()).fold(0.0, f32::max);
            let mut furthest = 0f32;
            for slot in slots() {
                let step = self.gain * STEP * temperature * (mean - usage[slot]) / (1.0 + spread);
                let [moved, speed] = &mut self.moves[slot];
                *speed = MOMENTUM * *speed + step;
                *moved += step + MOMENTUM * *speed;
                furthest = furthest.max(moved.abs());
            }
            let allowed = TRUSTED_DEGREES * temperature / furthest;
            for slot in slots().filter(|_| allowed < 1.0) {
                let [moved, speed] = self.moves[slot];
                self.moves[slot] = [moved * allowed, speed / 2.0];
            }
            divide(whole, own, &mut self.units, |slot| {
                self.anchors[slot] as f32 + self.moves[slot][0]
            });
        }
    }
}

/// The first slot takes what the others leave.
fn divide(whole: i32, slots: &[u32], units: &mut [i32], wanted: impl Fn(usize) -> f32) {
    let mut left = whole;
    for &slot in &slots[1..] {
        units[slot as usize] = wanted(slot as usize).round() as i32;
        left -= units[slot as usize];
    }
    units[slots[0] as usize] = left;
}
