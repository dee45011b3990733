//! A first packing, in one pass.

use std::cmp::Reverse;

use crate::instance::{Instance, Packing};

/// Takes what fits: first the copies that are required, largest first, then the densest placements.
/// `None` if that leaves a `min_count` unmet.
pub fn greedy(instance: &Instance) -> Option<Packing> {
    let (mut covered, mut used) = (vec![false; instance.site_count], vec![0; instance.stock.len()]);
    let mut chosen = Vec::new();
    let mut take = |number: u32, only_if_required: bool| {
        let (each, sites) = (instance.placements[number as usize], &instance.sites[number]);
        if sites.iter().any(|&site| covered[site as usize]) {
            return;
        }
        if let Some(piece) = each.piece() {
            let stock = instance.stock[piece];
            let runs_out = stock.most.is_some_and(|most| used[piece] + each.copies > most);
            if runs_out || only_if_required && used[piece] >= stock.least {
                return;
            }
            used[piece] += each.copies;
        }
        sites.iter().for_each(|&site| covered[site as usize] = true);
        chosen.push(number);
    };
    let size = |number: u32| instance.sites[number].len();
    if instance.stock.iter().any(|stock| stock.least > 0) {
        let required = |&number: &u32| instance.is_required(number);
        in_order(
            instance.placement_numbers().filter(required),
            |n| size(n) as f32,
            |n| take(n, true),
        );
    }
    let density =
        |number: u32| instance.placements[number as usize].value as f32 / size(number) as f32;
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
