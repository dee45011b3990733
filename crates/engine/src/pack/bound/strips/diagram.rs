//! All packings of a strip, as a zero-suppressed decision diagram.
//!
//! *Layer* `i` decides the strip's placement `i`. A node stands for the set of later placements that
//! still fit, and waits in the layer of the first of them. It has two arcs, to leave that placement
//! and to take it. Each path from node 0 to the end is one packing, so the diagram is built once and
//! then serves any values.
//!
//! ```text
//! nodes:  | layer 0 | layer 1 | ... |  end  | dead |      every arc points to the right
//! ```

use std::mem;
use std::ops::Range;

use super::softmax::Softmax;
use crate::containers::{Lists, hash};
use crate::instance::NONE;
use crate::run::Limit;

/// The worth of the dead node, far below any path.
const NEVER: i32 = i32::MIN / 2;
/// A node that less of the flow reaches makes no difference.
const LEAST_FLOW: f32 = 1e-9;

pub struct Diagram {
    /// The first node of each layer, and then the end.
    starts: Vec<u32>,
    /// Where leaving and taking lead.
    arcs: Vec<[u32; 2]>,
}

/// One thread's numbers for each node.
#[derive(Default)]
pub struct Scratch {
    /// The most that a path from here is worth.
    ahead: Vec<i32>,
    room: Vec<i32>,
    flows: Vec<f32>,
}

impl Diagram {
    /// `sites` are those of each placement. `grow` is told of the nodes of each layer, and may refuse them.
    pub fn new(
        sites: &Lists,
        site_count: usize,
        grow: &dyn Fn(usize) -> Result<(), Limit>,
    ) -> Result<Self, Limit> {
        let by_site = sites.inverted(site_count);
        let span = by_site.iter().filter_map(|on| Some(on.last()? - on.first()?)).max();
        match span.unwrap_or(0) / 64 + 1 {
            1 => Self::build::<1>(sites, &by_site, grow),
            2 => Self::build::<2>(sites, &by_site, grow),
            3 => Self::build::<3>(sites, &by_site, grow),
            4 => Self::build::<4>(sites, &by_site, grow),
            5..=8 => Self::build::<8>(sites, &by_site, grow),
            _ => Err(Limit::Memory),
        }
    }

    /// A node's key has bit `n` set if the `n`th placement from its own no longer fits.
    fn build<const WORDS: usize>(
        sites: &Lists,
        by_site: &Lists,
        grow: &dyn Fn(usize) -> Result<(), Limit>,
    ) -> Result<Self, Limit> {
        // For each layer, the keys that arcs lead to, each with twice its node plus one if it takes.
        let mut waiting = vec![Vec::new(); sites.len() + 1];
        waiting[0].push(([0u64; WORDS], NONE));
        let (mut starts, mut arcs) = (vec![0], Vec::<[u32; 2]>::new());
        let (mut table, mut keys, mut spare) = (Vec::new(), Vec::new(), Vec::new());
        for (own, layer) in sites.iter().zip(0..) {
            let mut arrivals = mem::take(&mut waiting[layer]);
            let slots = (2 * arrivals.len()).next_power_of_two();
            table.clear();
            table.resize(slots, NONE);
            keys.clear();
            let first = arcs.len() as u32;
            for (key, arc) in arrivals.drain(..) {
                let mut slot = hash(&key) as usize & (slots - 1);
                while keys.get(table[slot] as usize).is_some_and(|known| *known != key) {
                    slot = (slot + 1) & (slots - 1);
                }
                if table[slot] == NONE {
                    table[slot] = keys.len() as u32;
                    keys.push(key);
                }
                if let Some(target) = arcs.as_flattened_mut().get_mut(arc as usize) {
                    *target = first + table[slot];
                }
            }
            spare.push(arrivals);
            grow(keys.len())?;
            let mut masks = [[0; WORDS]; 2];
            masks[0][0] = 1;
            let overlapping = own.iter().flat_map(|&site| &by_site[site]);
            for bit in overlapping.filter_map(|&other| (other as usize).checked_sub(layer)) {
                masks[1][bit / 64] |= 1 << (bit % 64);
            }
            for (key, node) in keys.iter().zip(first..) {
                for (mask, takes) in masks.iter().zip(0..) {
                    let (child, skipped) = after(key, mask);
                    if layer + skipped < sites.len() {
                        let queue = &mut waiting[layer + skipped];
                        if queue.capacity() == 0 {
                            *queue = spare.pop().unwrap_or_default();
                        }
                        queue.push((child, 2 * node + takes));
                    }
                }
            }
            arcs.resize(arcs.len() + keys.len(), [NONE; 2]);
            starts.push(arcs.len() as u32);
        }
        let end = arcs.len() as u32;
        arcs.as_flattened_mut().iter_mut().for_each(|target| *target = end.min(*target));
        arcs.shrink_to_fit();
        Ok(Self { starts, arcs })
    }

    pub fn size(&self) -> usize {
        self.starts.len() + self.arcs.len()
    }

    fn layer(&self, layer: usize) -> Range<usize> {
        self.starts[layer] as usize..self.starts[layer + 1] as usize
    }

    /// Works out each node from the end backwards, and gives the first.
    fn back_up(&self, values: &[i32], ahead: &mut Vec<i32>, max: impl Fn(i32, i32) -> i32) -> i32 {
        let end = self.arcs.len();
        ahead.resize(ahead.len().max(end + 2), 0);
        ahead[end..end + 2].copy_from_slice(&[0, NEVER]);
        let ahead = &mut ahead[..];
        for (layer, &value) in values.iter().enumerate().rev() {
            for (node, &[leave, take]) in self.layer(layer).zip(&self.arcs[self.layer(layer)]) {
                ahead[node] = max(ahead[leave as usize], ahead[take as usize] + value);
            }
        }
        ahead[0]
    }

    /// The arcs of a node that waits at this layer or a later one, if it is this.
    #[inline]
    pub fn arcs_in(&self, layer: usize, node: u32) -> Option<[u32; 2]> {
        (node < self.starts[layer + 1]).then(|| self.arcs[node as usize])
    }

    /// The nodes of a layer, with their arcs.
    pub fn nodes_of(&self, layer: usize) -> impl Iterator<Item = (usize, [u32; 2])> {
        self.layer(layer).zip(self.arcs[self.layer(layer)].iter().copied())
    }

    /// For each node, and then for the end and the dead node, the most that a path from there is worth.
    pub fn ahead(&self, values: &[i32]) -> Vec<i32> {
        let mut ahead = Vec::new();
        self.back_up(values, &mut ahead, i32::max);
        ahead
    }

    /// For each node, the soft maximum of what a path from there is worth.
    pub fn soft_ahead(&self, values: &[i32], soft: &Softmax) -> Vec<i32> {
        let mut ahead = Vec::new();
        self.back_up(values, &mut ahead, |one, other| soft.max(one, other));
        ahead
    }

    /// The value of a best packing, and the diagram of the arcs that a packing `within` so much of it takes.
    pub fn near_best(&self, values: &[i32], within: i32, scratch: &mut Scratch) -> (i32, Self) {
        let best = self.back_up(values, &mut scratch.ahead, i32::max);
        // What the best path to a node may still give up; once the node is passed, its new number.
        let (ahead, room) = (&scratch.ahead, &mut scratch.room);
        let dead = self.arcs.len() as u32 + 1;
        room.clear();
        room.resize(self.arcs.len() + 2, -1);
        room[0] = within;
        // Most nodes cannot afford their placement. Arcs to those lead on to where leaving it does.
        let (mut near, mut bypassed) = (Self { starts: vec![0], arcs: Vec::new() }, Vec::new());
        for (layer, &value) in values.iter().enumerate() {
            for node in self.layer(layer) {
                if room[node] < 0 {
                    continue;
                }
                let mut follow = |child: u32, gain: i32| {
                    let left = room[node] - (ahead[node] - ahead[child as usize] - gain);
                    room[child as usize] = room[child as usize].max(left);
                    if left < 0 { dead } else { child }
                };
                let arcs = [follow(self.arcs[node][0], 0), follow(self.arcs[node][1], value)];
                if arcs[1] == dead {
                    bypassed.push([node as u32, arcs[0]]);
                } else {
                    room[node] = near.arcs.len() as i32;
                    near.arcs.push(arcs);
                }
            }
            near.starts.push(near.arcs.len() as u32);
        }
        let end = near.arcs.len() as i32;
        room[self.arcs.len()..].copy_from_slice(&[end, end + 1]);
        for &[node, onward] in bypassed.iter().rev() {
            room[node as usize] = room[onward as usize];
        }
        for target in near.arcs.as_flattened_mut() {
            *target = room[*target as usize] as u32;
        }
        (best, near)
    }

    /// The soft maximum over all packings, and how far each placement is in use in it.
    pub fn usage(&self, values: &[i32], soft: &Softmax, scratch: &mut Scratch) -> (i32, Vec<f32>) {
        let worth = self.back_up(values, &mut scratch.ahead, |one, other| soft.max(one, other));
        let (ahead, flows) = (&scratch.ahead, &mut scratch.flows);
        flows.clear();
        flows.resize(self.arcs.len() + 2, 0.0);
        flows[0] = 1.0;
        let usage = values.iter().enumerate().map(|(layer, &value)| {
            let mut used = 0.0;
            for node in self.layer(layer) {
                let (flow, [leave, take]) = (flows[node], self.arcs[node].map(|to| to as usize));
                if flow > LEAST_FLOW {
                    let [left, taken] = soft.split(flow, ahead[leave], ahead[take] + value);
                    flows[leave] += left;
                    flows[take] += taken;
                    used += taken;
                }
            }
            used
        });
        (worth, usage.collect())
    }
}

/// A key with more bits set, moved on to its first placement that fits, and how far that is.
#[inline(always)]
fn after<const WORDS: usize>(key: &[u64; WORDS], mask: &[u64; WORDS]) -> ([u64; WORDS], usize) {
    let mut words: [u64; WORDS] = std::array::from_fn(|at| key[at] | mask[at]);
    let word = |words: &[u64; WORDS], at: usize| words.get(at).copied().unwrap_or(0);
    let mut skipped = 0;
    while words[0] == u64::MAX {
        (words, skipped) = (std::array::from_fn(|at| word(&words, at + 1)), skipped + 64);
    }
    let shift = words[0].trailing_ones() % 64;
    let shifted =
        |at| ((u128::from(word(&words, at + 1)) << 64 | u128::from(words[at])) >> shift) as u64;
    (std::array::from_fn(shifted), skipped + shift as usize)
}
