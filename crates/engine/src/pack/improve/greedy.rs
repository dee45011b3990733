//! A first packing, in one pass.

use std::cmp::Reverse;

use crate::instance::{Draw, Instance, Packing, Stock};

/// Takes what fits: first what is required, largest first, then the densest placements.
/// `None` if that leaves a resource short of its least.
pub fn greedy(instance: &Instance) -> Option<Packing> {
    let (mut covered, mut left) = (vec![false; instance.site_count], instance.stock.clone());
    let mut chosen = Vec::new();
    let is_wanted = |number: u32, stock: &[Stock]| {
        instance.draws(number).any(|draw| stock[draw.resource as usize].least > 0)
    };
    let mut take = |number: u32, only_if_wanted: bool| {
        let sites = &instance.sites[number];
        if sites.iter().any(|&site| covered[site as usize])
            || !instance.draws(number).all(|draw| left[draw.resource as usize].has(draw.amount))
            || only_if_wanted && !is_wanted(number, &left)
        {
            return;
        }
        for Draw { resource, amount } in instance.draws(number) {
            left[resource as usize] = left[resource as usize].after(amount);
        }
        sites.iter().for_each(|&site| covered[site as usize] = true);
        chosen.push(number);
    };
    let size = |number: u32| instance.sites[number].len() as f32;
    if instance.stock.iter().any(|stock| stock.least > 0) {
        let required = instance.placement_numbers().filter(|&it| is_wanted(it, &instance.stock));
        in_order(required, size, |number| take(number, true));
    }
    // A share of a further resource counts as that share of the board.
    let as_sites = |draw: &Draw| {
        let most = instance.stock[draw.resource as usize].most.map_or(f32::MAX, |it| it as f32);
        draw.amount as f32 / most * instance.site_count as f32
    };
    let density = |number: u32| {
        let taken = size(number) + instance.further[number].iter().map(as_sites).sum::<f32>();
        instance.placements[number as usize].value as f32 / taken
    };
    in_order(instance.placement_numbers(), density, |number| take(number, false));
    instance.packing(chosen)
}

/// Visits the placements by falling merit, and those of equal merit in their own order.
fn in_order(
    placements: impl Iterator<Item = u32>,
    merit: impl Fn(u32) -> f32,
    visit: impl FnMut(u32),
) {
    let mut by_merit = std::collections::BTreeMap::<_, Vec<u32>>::new();
    for number in placements {
        by_merit.entry(Reverse(merit(number).to_bits())).or_default().push(number);
    }
    by_merit.into_values().flatten().for_each(visit);
}
