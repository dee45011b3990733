//! The reference: take or leave each placement in turn, with no weights and no pruning.

use std::collections::BTreeMap;

use crate::instance::{Draw, Instance};
use crate::run::{Bound, Goal};

/// The value of a best packing; `None` if the minimum counts cannot be met.
pub fn optimum(instance: &Instance) -> Option<u64> {
    let mut numbers: Vec<_> = instance.placement_numbers().collect();
    numbers.sort_by_key(|&number| instance.sites[number].iter().min());
    // The covered sites that later placements may want, and the amounts used.
    let mut values = BTreeMap::from([((Vec::<u32>::new(), vec![0; instance.stock.len()]), 0)]);
    for number in numbers {
        let (each, sites) = (instance.placements[number as usize], &instance.sites[number]);
        let first = *sites.iter().min().expect("a placement covers a site");
        for ((mut covered, mut used), value) in std::mem::take(&mut values) {
            let mut keep = |covered, used, value: u64| {
                let known = values.entry((covered, used)).or_default();
                *known = value.max(*known);
            };
            covered.retain(|&site| site >= first);
            keep(covered.clone(), used.clone(), value);
            if sites.iter().any(|site| covered.contains(site)) {
                continue;
            }
            let takes = |draw: Draw| {
                let (stock, used) =
                    (instance.stock[draw.resource as usize], &mut used[draw.resource as usize]);
                *used += draw.amount;
                if stock.most.is_none() {
                    *used = stock.least.min(*used);
                }
                stock.most.is_none_or(|most| *used <= most)
            };
            if !instance.draws(number).all(takes) {
                continue;
            }
            covered.extend(sites);
            covered.sort_unstable();
            keep(covered, used, value + each.value);
        }
    }
    let is_enough = |used: &[u32]| instance.stock.iter().zip(used).all(|(s, &n)| n >= s.least);
    values.into_iter().filter(|((_, used), _)| is_enough(used)).map(|(_, value)| value).max()
}

#[track_caller]
pub fn assert_allows(bound: Bound, best: Option<u64>) {
    assert!(best.is_none_or(|best| !bound.rules_out(Goal::Most, best)), "{bound:?} for {best:?}");
}

pub fn overlap(instance: &Instance, a: u32, b: u32) -> bool {
    instance.sites[a].iter().any(|site| instance.sites[b].contains(site))
}

/// The value of these placements, which must be a packing.
pub fn legal_value(instance: &Instance, placements: &[u32]) -> u64 {
    for (at, &a) in placements.iter().enumerate() {
        assert!(
            placements[..at].iter().all(|&b| !overlap(instance, a, b)),
            "{placements:?} overlap"
        );
    }
    for (stock, resource) in instance.stock.iter().zip(0..) {
        let used: u32 = placements.iter().map(|&number| instance.amount(number, resource)).sum();
        assert!(used >= stock.least && stock.most.is_none_or(|most| used <= most));
    }
    placements.iter().map(|&number| instance.placements[number as usize].value).sum()
}
