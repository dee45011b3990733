//! An instance renumbered for one order of sweeping.
//!
//! A *step* is a site in that order, and each placement starts at the first of its steps. A state's bit
//! `n` stands for the `n`th step from its own.

use std::ops::Range;

use super::counters::{Counters, RANKS_PER_DEGREE};
use crate::containers::{Groups, Lists};
use crate::instance::{Draw, Draws, Instance, NONE, Order};
use crate::pack::bound::weights::{Guide, Weights};

/// The guide's entropy takes placements as independent, so it overrates a site that is still free, and
/// with it the states that have placed least. This many degrees a free site make up for that.
const FREE_SITE_DEGREES: f64 = 0.7;

/// What taking a placement or leaving a site costs: exactly, and in the beam's smoother ranking.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub loss: i64,
    pub rank: u32,
}

pub struct Plan {
    /// The words in a state's mask.
    pub words: usize,
    /// The first placement of each step, and the end of the last.
    first_placements: Vec<u32>,
    /// The step after the last that a placement up to this step covers.
    pub reach: Vec<u32>,
    pub empty_costs: Vec<Cost>,
    /// What each placement takes of its piece, and of further resources.
    pub copies: Vec<Draw>,
    pub further: Draws,
    pub placement_costs: Vec<Cost>,
    pub placement_steps: Lists,
    masks: Vec<u64>,
    pub counters: Counters,
    pub free_site_rank: u32,
    /// The instance's number of each placement.
    pub origins: Vec<u32>,
    /// The instance's number of each step's site.
    pub sites: Vec<u32>,
}

impl Plan {
    /// `None` if the masks alone would take more than `memory`.
    pub fn new(
        instance: &Instance,
        weights: &Weights,
        guide: &Guide,
        order: Order,
        memory: usize,
    ) -> Option<Self> {
        let sites = visiting_order(instance, order);
        let mut step_of = vec![0; sites.len()];
        sites.iter().zip(0..).for_each(|(&site, step)| step_of[site as usize] = step);
        let steps_of = |number: u32| instance.sites[number].iter().map(|&s| step_of[s as usize]);
        let starts: Vec<u32> = instance
            .placement_numbers()
            .map(|number| steps_of(number).min().unwrap_or(0))
            .collect();
        let by_start = Lists::grouped(sites.len(), starts.iter().copied().zip(0..));

        let (mut first_placements, mut reach, mut placement_steps) =
            (vec![0], Vec::new(), Lists::new());
        let (mut origins, mut furthest, mut span) = (Vec::new(), 0, 1);
        for (starting, step) in by_start.iter().zip(0..) {
            for &number in starting {
                placement_steps.push(steps_of(number));
                furthest = steps_of(number).fold(furthest, u32::max);
            }
            origins.extend(starting);
            first_placements.push(origins.len() as u32);
            furthest = furthest.max(step);
            reach.push(furthest + 1);
            span = span.max(furthest + 1 - step);
        }
        let words = (span as usize).div_ceil(64);
        if (origins.len() + (1 << 12)) * words * 8 > memory {
            return None;
        }
        let mut masks = vec![0; origins.len() * words];
        for ((mask, steps), &origin) in
            masks.chunks_mut(words).zip(placement_steps.iter()).zip(&origins)
        {
            for bit in steps.iter().map(|step| (step - starts[origin as usize]) as usize) {
                mask[bit / 64] |= 1 << (bit % 64);
            }
        }

        let share_of_sites = instance.positions.len() as f64 / instance.site_count.max(1) as f64;
        let cost = |loss, price: f64| {
            let degrees = (price / guide.temperature).clamp(0.0, 500.0);
            Cost { loss, rank: (degrees * RANKS_PER_DEGREE) as u32 }
        };
        let empty_cost = |&s: &u32| cost(weights.sites[s as usize], guide.prices.sites[s as usize]);
        let placement_cost =
            |&n: &u32| cost(weights.slack(instance, n), guide.prices.slack(instance, n));
        let copies = |&number: &u32| {
            let each = instance.placements[number as usize];
            Draw { resource: each.piece, amount: each.copies }
        };
        Some(Self {
            words,
            first_placements,
            reach,
            empty_costs: sites.iter().map(empty_cost).collect(),
            copies: origins.iter().map(copies).collect(),
            further: instance.further.of(&origins),
            placement_costs: origins.iter().map(placement_cost).collect(),
            placement_steps,
            masks,
            free_site_rank: (FREE_SITE_DEGREES * RANKS_PER_DEGREE * share_of_sites) as u32,
            counters: Counters::new(instance, weights, guide, &by_start),
            origins,
            sites,
        })
    }

    /// Blurs the ranks of the placements by about a degree, so that the same instance gives other packings.
    pub fn blur(&mut self, random: &mut fastrand::Rng) {
        let degree = RANKS_PER_DEGREE as u32;
        for cost in &mut self.placement_costs {
            cost.rank = (cost.rank + random.u32(..=degree)).saturating_sub(degree / 2);
        }
    }

    pub fn steps(&self) -> usize {
        self.sites.len()
    }

    /// The placements that start within these steps.
    #[inline]
    pub fn placements_in(&self, steps: Range<usize>) -> Range<usize> {
        self.first_placements[steps.start] as usize..self.first_placements[steps.end] as usize
    }

    /// The masks of these placements, end to end.
    #[inline]
    pub fn masks(&self, placements: Range<usize>) -> &[u64] {
        &self.masks[placements.start * self.words..placements.end * self.words]
    }

    /// For each site and then each placement of the instance, the first step that may charge its loss.
    fn first_charges(&self) -> Vec<u32> {
        let mut charges = vec![0; self.steps() + self.origins.len()];
        let mut reached = 0;
        for (step, &reach) in self.reach.iter().enumerate() {
            let sites = self.sites[reached..reach as usize].iter().map(|&site| site as usize);
            let placements = &self.origins[self.placements_in(step..step + 1)];
            let placements = placements.iter().map(|&origin| self.steps() + origin as usize);
            sites.chain(placements).for_each(|item| charges[item] = step as u32);
            reached = reach as usize;
        }
        charges
    }

    /// For each step, a loss that is still to come after it, from the `profile` of a sweep of the
    /// same instance along `other`.
    ///
    /// A packing's loss is a sum of charges, none negative: one for each site that it leaves empty
    /// and one for each of its placements. After a step, a sweep has charged only for placements
    /// that start by then and for sites within their reach, since it charges dead sites early.
    ///
    /// ```text
    /// we, after step s:   [ decided | within reach ]-->
    /// they, after step t:                              <--[ within reach | decided ]
    /// ```
    ///
    /// If our set after `s` and theirs after `t` have nothing in common, the packing loses what we
    /// have charged and `profile[t]` as well. So each `s` takes the last such `t`. One step further
    /// would count a charge twice, and prune a packing that just meets the target.
    pub fn losses_ahead(&self, other: &Self, profile: &[i64]) -> Vec<i64> {
        let mut shared_from = vec![other.steps() as u32; self.steps()];
        for (ours, theirs) in self.first_charges().into_iter().zip(other.first_charges()) {
            shared_from[ours as usize] = shared_from[ours as usize].min(theirs);
        }
        let mut apart = other.steps();
        let ahead = shared_from.into_iter().map(|step| {
            apart = apart.min(step as usize);
            apart.checked_sub(1).map_or(0, |last| profile[last])
        });
        ahead.collect()
    }
}

/// The sites in `order`, each moved up to the last start of a placement that covers it.
/// That keeps the masks narrow, and gives cliques their place. Regions that only a resource ties
/// together come one after the other, so that no state holds the fronts of two.
fn visiting_order(instance: &Instance, order: Order) -> Vec<u32> {
    let mut regions = (!instance.stock.is_empty()).then(|| Groups::new(instance.site_count));
    if let Some(regions) = &mut regions {
        instance
            .sites
            .iter()
            .for_each(|own| own.iter().for_each(|&site| regions.join(own[0], site)));
    }
    let key = |site: u32| order.key(instance.positions[site as usize]);
    let mut by_position = Vec::from_iter((0..instance.positions.len() as u32).map(|site| {
        let first = regions.as_mut().map(|regions| regions.least(site));
        ((first.map(key), key(site)), site)
    }));
    by_position.sort_unstable();
    let mut turns = vec![NONE; instance.site_count];
    by_position.iter().zip(0..).for_each(|(&(_, site), turn)| turns[site as usize] = turn);
    let mut last_starts = vec![0; instance.site_count];
    for sites in instance.sites.iter() {
        let start = sites.iter().map(|&site| turns[site as usize]).fold(NONE, u32::min);
        for &site in sites {
            last_starts[site as usize] = last_starts[site as usize].max(start);
        }
    }
    let mut sites: Vec<u32> = (0..instance.site_count as u32).collect();
    sites.sort_by_cached_key(|&site| (last_starts[site as usize], turns[site as usize]));
    sites
}
