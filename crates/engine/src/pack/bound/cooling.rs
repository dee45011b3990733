//! Finds good weights: the dual of the packing LP, smoothed by entropy and then cooled.
//!
//! At temperature `t` a placement is in use to the degree `exp(-slack / t)`, and a site is empty to the
//! degree `exp(-price / t)`. A pass moves each price so that its site is used or empty exactly once.
//! That only multiplies the degrees, so the inner loop needs no `exp`. Nothing here is trusted:
//! [`Weights::paying`] makes any prices into a true bound.

use std::collections::BTreeMap;

use super::weights::{Guide, Prices, Weights};
use crate::containers::Lists;
use crate::instance::Instance;
use crate::run::{Control, Limit};

/// In units of a typical placement's value.
const FIRST_TEMPERATURE: f64 = 0.1;
/// Degrees stay within `exp` of this either way, clear of overflow and of slow subnormal numbers.
const EXPONENT_RANGE: f64 = 200.0;
/// How far past its balance a price is moved, as a share of the way there.
const OVERSHOOT: f64 = 0.7;
const SITES_PER_CHECK: usize = 1 << 12;

pub struct Cooler {
    pub prices: Prices,
    /// How far each placement is in use.
    pub usage: Vec<f64>,
    pub temperature: f64,
    /// The prices at twice the temperature.
    warmer: Option<Prices>,
    settled: bool,
}

impl Cooler {
    pub fn new(instance: &Instance) -> Self {
        let sum: f64 =
            instance.placement_numbers().map(|number| instance.gain(number).0.abs()).sum();
        let typical = (sum / instance.placements.len().max(1) as f64).max(1.0);
        Self::starting_at(Guide {
            prices: Prices::by_area(instance),
            temperature: FIRST_TEMPERATURE * typical,
        })
    }

    pub fn starting_at(Guide { prices, temperature }: Guide) -> Self {
        Self { prices, usage: Vec::new(), temperature, warmer: None, settled: false }
    }

    /// Settles at the first temperature or, from then on, at half the last.
    pub fn cool(
        &mut self,
        instance: &Instance,
        placements_by_site: &Lists,
        passes: usize,
        control: &Control,
    ) -> Result<(), Limit> {
        if self.settled {
            let last = self.prices.clone();
            // Prices are nearly linear in the temperature.
            if let Some(warmer) = &self.warmer {
                let now = self.prices.sites.iter_mut().zip(&warmer.sites);
                now.for_each(|(price, before)| *price = (1.5 * *price - 0.5 * before).max(0.0));
                let now = self.prices.resources.iter_mut().zip(&warmer.resources);
                now.for_each(|(price, before)| *price = 1.5 * *price - 0.5 * before);
            }
            self.warmer = Some(last);
            self.temperature /= 2.0;
        }
        self.settled = true;
        self.settle(instance, placements_by_site, passes, control)
    }

    /// Moves the prices towards their balance at this temperature. A limit leaves them usable.
    pub fn settle(
        &mut self,
        instance: &Instance,
        placements_by_site: &Lists,
        passes: usize,
        control: &Control,
    ) -> Result<(), Limit> {
        let temperature = self.temperature;
        let degree =
            |price: f64| (-price / temperature).clamp(-EXPONENT_RANGE, EXPONENT_RANGE).exp();
        control.spend(instance.placements.len() as u64)?;
        self.usage.clear();
        self.usage
            .extend(instance.placement_numbers().map(|n| degree(self.prices.slack(instance, n))));
        let before: Vec<f64> = self.prices.sites.iter().map(|&price| degree(price)).collect();
        let (mut empty, users) = (before.clone(), users(instance));
        let steps = (SITES_PER_CHECK.min(empty.len()) * instance.sites.entries()
            / empty.len().max(1)
            / 6) as u64;
        let outcome = (0..passes).try_for_each(|pass| {
            // Overshooting speeds the slow, wide corrections; the last passes settle without it.
            let overshoot = pass > 0 && pass + 2 < passes;
            let mut lists = placements_by_site.iter();
            for empty in empty.chunks_mut(SITES_PER_CHECK) {
                for (empty, placements) in empty.iter_mut().zip(&mut lists) {
                    balance_site(empty, placements, &mut self.usage, overshoot);
                }
                control.spend(steps)?;
            }
            self.balance_pieces(instance);
            self.balance_further(instance, &users);
            Ok(())
        });
        for ((price, before), after) in self.prices.sites.iter_mut().zip(before).zip(empty) {
            let moved = *price - temperature * (after / before).ln();
            *price = if moved.is_finite() { moved.max(0.0) } else { *price };
        }
        outcome
    }

    /// Prices all pieces at once, which is right since no placement has two.
    fn balance_pieces(&mut self, instance: &Instance) {
        if instance.stock.is_empty() {
            return;
        }
        let mut used = vec![0.0; instance.stock.len()];
        let mut most_copies = 1;
        for (each, usage) in instance.placements.iter().zip(&self.usage) {
            if let Some(piece) = each.piece() {
                used[piece] += usage * f64::from(each.copies);
                most_copies = most_copies.max(each.copies);
            }
        }
        let mut factors = used;
        for (piece, factor) in factors.iter_mut().enumerate().filter(|(_, used)| **used > 0.0) {
            let rise = self.rise(instance, piece, *factor, most_copies.into()).clamp(-3.0, 3.0);
            self.prices.resources[piece] += rise * self.temperature;
            *factor = (-rise).exp();
        }
        for (each, usage) in instance.placements.iter().zip(&mut self.usage) {
            if let Some(piece) = each.piece() {
                (0..each.copies).for_each(|_| *usage *= factors[piece]);
            }
        }
    }

    /// Prices the further resources in turn, each by a step of Newton's method.
    fn balance_further(&mut self, instance: &Instance, users: &[Users]) {
        for Users { resource, by_amount } in users {
            let (mut used, mut squares) = (0.0, 0.0);
            for (amount, placements) in by_amount {
                let usage: f64 = placements.iter().map(|&it| self.usage[it as usize]).sum();
                (used, squares) = (used + usage * amount, squares + usage * amount * amount);
            }
            let (largest, mean) = (by_amount[by_amount.len() - 1].0, squares / used);
            if !mean.is_normal() {
                continue;
            }
            let rise = self.rise(instance, *resource, used, mean).clamp(-3.0 / largest, 3.0 / mean);
            self.prices.resources[*resource] += rise * self.temperature;
            for (amount, placements) in by_amount {
                let factor = (-rise * amount).max(-EXPONENT_RANGE).exp();
                placements.iter().for_each(|&it| self.usage[it as usize] *= factor);
            }
        }
    }

    /// The degrees by which a price must rise for a resource's use to lie within its stock, if each
    /// placement takes `amount`. The price goes to 0 if the use lies there by itself.
    fn rise(&self, instance: &Instance, resource: usize, used: f64, amount: f64) -> f64 {
        let (stock, price) = (instance.stock[resource], self.prices.resources[resource]);
        let rise_to = |limit: u32| ((used + 1e-30) / f64::from(limit)).ln() / amount;
        let lowest = stock.most.map_or(f64::NEG_INFINITY, rise_to);
        (-price / self.temperature).max(lowest).min(rise_to(stock.least))
    }

    pub fn guide(&self) -> Guide {
        Guide { prices: self.prices.clone(), temperature: self.temperature }
    }

    pub fn weights(&self, instance: &Instance, placements_by_site: &Lists) -> Weights {
        let mut weights = Weights::paying(instance, &self.prices);
        weights.trim(instance, placements_by_site);
        weights
    }
}

/// The placements that draw on a further resource, by rising amount.
struct Users {
    resource: usize,
    by_amount: Vec<(f64, Vec<u32>)>,
}

fn users(instance: &Instance) -> Vec<Users> {
    let mut users = BTreeMap::<u32, BTreeMap<u32, Vec<u32>>>::new();
    for number in instance.placement_numbers().take_while(|_| !instance.further.is_empty()) {
        for draw in &instance.further[number] {
            users.entry(draw.resource).or_default().entry(draw.amount).or_default().push(number);
        }
    }
    let listed = |(resource, by_amount): (u32, BTreeMap<u32, _>)| Users {
        resource: resource as usize,
        by_amount: by_amount.into_iter().map(|(amount, own)| (amount.into(), own)).collect(),
    };
    users.into_iter().map(listed).collect()
}

#[inline]
fn balance_site(empty: &mut f64, placements: &[u32], usage: &mut [f64], overshoot: bool) {
    let (pairs, odd) = placements.as_chunks::<2>();
    let mut sums = [*empty, odd.first().map_or(0.0, |&number| usage[number as usize])];
    for pair in pairs {
        sums = [sums[0] + usage[pair[0] as usize], sums[1] + usage[pair[1] as usize]];
    }
    let sum = sums[0] + sums[1];
    let mut factor = 1.0 / sum;
    if overshoot {
        factor *= 1.0 + OVERSHOOT * (1.0 - sum).clamp(-0.3, 0.3);
    }
    *empty *= factor;
    placements.iter().for_each(|&number| usage[number as usize] *= factor);
}
