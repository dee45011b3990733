//! An instance split into parts that share no site and no resource, each solved on its own.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::part::Part;
use crate::instance::Instance;
use crate::pack::presolve::independence::independent_groups;
use crate::pack::presolve::substitutes::{substitutes, substitutions};
use crate::pack::proof::{Origins, Proof, Within};
use crate::run::{Bound, Control, Goal, Limit};

/// Above this many sites in all placements, looking for substitutes would hold up the first packing.
const MOST_ENTRIES_TO_REDUCE: usize = 100_000;
/// A part that has taken fewer steps gains little from several threads.
const STEPS_WORTH_SHARING: u64 = 1 << 20;
/// About the steps of a part's first turn, for each of its sites.
const FIRST_STEPS_PER_SITE: u64 = 100;
/// It takes this many light parts to outweigh starting a thread.
const PARTS_PER_THREAD: usize = 8;

pub struct Parts {
    parts: Vec<Part>,
    /// For each part.
    origins: Vec<Arc<Origins>>,
    counted: Arc<[bool]>,
    substitutions: Arc<[[u32; 2]]>,
    substitutes: HashMap<u32, u32>,
}

impl Parts {
    /// Starts with a greedy packing and the bound by area.
    pub fn new(instance: &Instance, control: &Control) -> Result<Self, Limit> {
        let counted = instance.counted_resources();
        let substitutions = match instance.sites.entries() {
            ..=MOST_ENTRIES_TO_REDUCE => substitutions(instance, &counted, control),
            _ => Vec::new(),
        };
        let substitutes = substitutes(&substitutions);
        let is_kept = |number: &u32| !substitutes.contains_key(number);
        let groups =
            independent_groups(instance, &counted, instance.placement_numbers().filter(is_kept));
        control.check()?;
        let (mut parts, mut origins) = (Vec::new(), Vec::new());
        for (placements, group) in groups.iter().zip(0..) {
            if !placements.is_empty() || group == 0 && counted.contains(&true) {
                let stock = if group == 0 { instance.stock.clone() } else { Vec::new() };
                let mut part = instance.restricted(placements.to_vec(), stock);
                let resources = part.instance.stop_needless_counting();
                control.check()?;
                parts.push(Part::new(part.instance, control)?);
                origins.push(Arc::new(Origins {
                    placements: part.origins,
                    sites: part.site_origins,
                    resources,
                }));
            }
        }
        Ok(Self {
            parts,
            origins,
            counted: counted.into(),
            substitutions: substitutions.into(),
            substitutes,
        })
    }

    pub fn value(&self) -> Option<u64> {
        self.parts.iter().map(|part| Some(part.best.as_ref()?.value)).sum()
    }

    pub fn bound(&self) -> Bound {
        self.parts.iter().map(|part| part.proved.bound).sum()
    }

    /// For [`Self::bound`].
    pub fn proof(&self) -> Arc<Proof> {
        let within = |(part, origins): (&Part, &Arc<Origins>)| Within {
            origins: Arc::clone(origins),
            proof: Arc::clone(&part.proved.proof),
        };
        Arc::new(Proof::Parts {
            counted: Arc::clone(&self.counted),
            substitutions: Arc::clone(&self.substitutions),
            parts: self.parts.iter().zip(&self.origins).map(within).collect(),
        })
    }

    /// The best packing, if [`Self::value`] says that there is one.
    pub fn placements(&self) -> Vec<u32> {
        let packings = self.parts.iter().zip(&self.origins);
        let lifted = packings.flat_map(|(part, origins)| {
            part.best
                .iter()
                .flat_map(|best| &best.placements)
                .map(|&number| origins.placements[number as usize])
        });
        lifted.collect()
    }

    /// Whether the best packing is optimal, or none can be worth `floor`.
    pub fn is_settled(&self, floor: u64) -> bool {
        self.bound().rules_out(Goal::Most, floor) || self.bound().value() == self.value()
    }

    /// Takes over a packing, in each part where it is better.
    pub fn offer(&mut self, placements: &[u32]) {
        let kept = |&number: &u32| *self.substitutes.get(&number).unwrap_or(&number);
        let offered: foldhash::HashSet<u32> = placements.iter().map(kept).collect();
        for (part, origins) in self.parts.iter_mut().zip(&self.origins) {
            let own =
                origins.placements.iter().zip(0..).filter(|(origin, _)| offered.contains(origin));
            part.offer(own.map(|(_, number)| number).collect());
        }
    }

    /// Gives a turn to the parts that have had least. Only packings worth `floor` are of interest.
    pub fn advance(&mut self, floor: u64, control: &Control) -> Result<(), Limit> {
        control.spend(self.parts.len() as u64)?;
        let Some(spare) = self.bound().value().and_then(|bound| bound.checked_sub(floor)) else {
            return Ok(());
        };
        // A part must make up what the others cannot, even at their bounds.
        let floor_of = |part: &Part| part.proved.bound.value().unwrap_or(0).saturating_sub(spare);
        let mut open: Vec<_> =
            self.parts.iter_mut().filter(|part| !part.is_settled(floor_of(part))).collect();
        open.retain(|part| !part.schedule.is_out_of_memory());
        let steps_by_size =
            |part: &Part| part.schedule.steps() / (part.instance.site_count as u64 + 1);
        let least = open.iter().map(|part| steps_by_size(part)).min().ok_or(Limit::Memory)?;
        open.retain(|part| steps_by_size(part) <= 2 * least);
        let is_heavy = |part: &&mut Part| {
            part.schedule.steps() + FIRST_STEPS_PER_SITE * part.instance.site_count as u64
                > STEPS_WORTH_SHARING
        };
        let (heavy, light): (Vec<_>, Vec<_>) = open.into_iter().partition(is_heavy);
        let threads = control.threads().min(light.len() / PARTS_PER_THREAD + 1);
        let (queue, alone) = (Mutex::new(light.into_iter()), control.on_one_thread());
        let next = || queue.lock().expect("no holder panics").next();
        let outcomes = control.on_threads(threads).on_each_thread(|_| {
            std::iter::from_fn(next).try_for_each(|part| part.advance(floor_of(part), &alone))
        });
        outcomes.into_iter().collect::<Result<(), _>>()?;
        heavy.into_iter().try_for_each(|part| part.advance(floor_of(part), control))
    }
}
