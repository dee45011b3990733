//! A graph whose paths are all the ways to choose among one strip's placements.
//!
//! A node is the set of later placements that overlap a placement already taken. Only overlaps on
//! the strip's own sites count. The node decides the next placement that is not in its set, and has
//! one arc for leaving that placement and one for taking it.

use std::collections::BTreeMap;

use foldhash::HashMap;
use tilewright_model::proof::JointStrip;

use crate::effort::{Checked, Claim, Effort};
use crate::exact::exact;
use crate::table::Table;
use crate::verdict::require;

/// So many of a strip's placements may lie between two that overlap.
const WIDEST_SPAN: usize = 1024;
/// The node after the last placement.
const END: u32 = 0;
const STEPS_PER_NODE: usize = 12;

#[derive(Clone, Copy)]
struct Node {
    /// Its place among the strip's placements.
    place: u32,
    /// Where leaving and taking lead.
    arcs: [u32; 2],
    /// The most that the shares from here on come to.
    ahead: i64,
}

pub(super) struct Lane {
    nodes: Vec<Node>,
    /// The turn and the share at each place. The last is the end's.
    places: Vec<(usize, i64)>,
    _claim: Claim,
}

#[exact]
impl Lane {
    /// `order` has the placement of each turn.
    pub fn new(
        strip: &JointStrip,
        order: &[usize],
        table: &Table,
        effort: &Effort<'_>,
    ) -> Checked<Self> {
        let mut places = Vec::from_iter(strip.shares.iter().map(|&(turn, it)| (turn as usize, it)));
        let count = places.len();
        places.push((order.len(), 0));
        require!(
            places.is_sorted_by(|a, b| a.0 < b.0),
            "a strip's turns do not rise within the order"
        );
        let placements = Vec::from_iter(places[..count].iter().map(|&(turn, _)| order[turn]));
        let overlaps = overlaps(&placements, &strip.sites, table, effort)?;
        let words = overlaps.iter().flatten().max().map_or(0, |&span| span / 64) + 1;
        let mut claim = effort.claim(0)?;
        let mut nodes = vec![Node { place: count as u32, arcs: [END; 2], ahead: 0 }];
        // For each place, the sets that arcs lead to, each followed by twice its node, plus one if it takes.
        let mut waiting = vec![Vec::<u64>::new(); count + 1];
        waiting[0].resize(words + 1, 0);
        let (mut held, mut set) = (1, vec![0; words]);
        for (place, later) in overlaps.iter().enumerate() {
            let arrivals = std::mem::take(&mut waiting[place]);
            let arrived = arrivals.len() / (words + 1);
            let needed = 2 * (nodes.len() + arrived) * size_of::<Node>() + 16 * (words + 3) * held;
            claim.grow(needed.max(claim.bytes()) - claim.bytes())?;
            let mut masks = [vec![0u64; words], vec![0u64; words]];
            masks.iter_mut().for_each(|mask| mask[0] = 1);
            later.iter().for_each(|&bit| masks[1][bit / 64] |= 1 << (bit % 64));
            let mut numbers = HashMap::with_capacity_and_hasher(arrived, Default::default());
            for arrival in arrivals.chunks(words + 1) {
                let (key, arc) = (&arrival[..words], arrival[words] as usize);
                let number = *numbers.entry(key).or_insert(nodes.len());
                if number == nodes.len() {
                    effort.spend(STEPS_PER_NODE)?;
                    nodes.push(Node { place: place as u32, arcs: [END; 2], ahead: 0 });
                    for (takes, mask) in masks.iter().enumerate() {
                        let next = place + moved_on(key, mask, &mut set);
                        if next < count {
                            waiting[next].extend(&set);
                            waiting[next].push((2 * number + takes) as u64);
                            held += 1;
                        }
                    }
                }
                // The first node hangs from the end, whose arcs nothing follows.
                nodes[arc / 2].arcs[arc % 2] = number as u32;
            }
            held -= arrived;
        }
        for number in (1..nodes.len()).rev() {
            let Node { place, arcs, .. } = nodes[number];
            let [left, taken] = arcs.map(|to| nodes[to as usize].ahead);
            nodes[number].ahead = left.max(taken + places[place as usize].1);
        }
        Ok(Self { nodes, places, _claim: claim })
    }

    pub fn first(&self) -> u32 {
        self.nodes[END as usize].arcs[0]
    }

    pub fn best(&self) -> i64 {
        self.nodes[self.first() as usize].ahead
    }

    #[inline]
    pub fn turn_of(&self, node: u32) -> usize {
        self.places[self.nodes[node as usize].place as usize].0
    }

    /// The next node, and what the choice loses.
    #[inline]
    pub fn follow(&self, node: u32, takes: bool) -> (u32, i64) {
        let Node { place, arcs, ahead } = self.nodes[node as usize];
        let (next, gain) =
            if takes { (arcs[1], self.places[place as usize].1) } else { (arcs[0], 0) };
        (next, ahead - gain - self.nodes[next as usize].ahead)
    }
}

/// For each placement, how far after it come those that it overlaps on the `heeded` sites.
#[exact]
fn overlaps(
    placements: &[usize],
    heeded: &[u64],
    table: &Table,
    effort: &Effort<'_>,
) -> Checked<Vec<Vec<usize>>> {
    effort.spend(heeded.len())?;
    let heeded = heeded.iter().filter_map(|&name| table.site_named(name));
    let mut covering = BTreeMap::from_iter(heeded.map(|site| (site as u32, Vec::new())));
    let (mut overlaps, mut claim) = (vec![Vec::new(); placements.len()], effort.claim(0)?);
    for (place, &placement) in placements.iter().enumerate() {
        for site in table.sites_of(placement) {
            let Some(earlier) = covering.get_mut(site) else { continue };
            effort.spend(1 + earlier.len())?;
            claim.grow(16 * (1 + earlier.len()))?;
            for &other in earlier.iter() {
                require!(
                    place - other < WIDEST_SPAN,
                    "placements that overlap lie too far apart in a strip"
                );
                overlaps[other].push(place - other);
            }
            earlier.push(place);
        }
    }
    Ok(overlaps)
}

/// Writes the union of two sets from its first gap on, and gives the place of that gap.
#[exact]
#[inline]
fn moved_on(one: &[u64], other: &[u64], moved: &mut [u64]) -> usize {
    let word = |at: usize| one.get(at).map_or(0, |word| word | other[at]);
    let full = (0..one.len()).take_while(|&at| word(at) == u64::MAX).count();
    let shift = word(full).trailing_ones();
    for (at, moved) in moved.iter_mut().enumerate() {
        let pair = u128::from(word(full + at + 1)) << 64 | u128::from(word(full + at));
        *moved = (pair >> shift & u128::from(u64::MAX)) as u64;
    }
    64 * full + shift as usize
}
