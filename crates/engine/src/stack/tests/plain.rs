//! The rules and an exhaustive search, written as plainly as can be, for up to 128 regions.

use std::collections::BTreeSet;

use crate::instance::Stock;
use crate::stack::model::Instance;

/// How many copies of each of two pieces show.
pub type Copies = [u32; 2];

fn set(regions: &[u32]) -> u128 {
    regions.iter().fold(0, |set, region| set | 1 << region)
}

/// What is lifted once a placement is taken off, which is no more if it cannot come off.
fn take_off(instance: &Instance, lifted: u128, placement: u32) -> u128 {
    let holds = instance.holds(placement);
    let shown = set(holds) & !lifted;
    let hides_a_line =
        |&region: &u32| shown >> region & 1 == 1 && set(&instance.neighbours[region]) & shown != 0;
    let is_free = set(instance.needs(placement)) & !lifted == 0 && !holds.iter().any(hides_a_line);
    if is_free { lifted | shown } else { lifted }
}

fn is_complete(instance: &Instance, lifted: u128) -> bool {
    let may_be_bare = |region: u32| {
        !instance.required[region as usize] && set(&instance.neighbours[region]) & !lifted == 0
    };
    instance.all_regions().all(|region| lifted >> region & 1 == 1 || may_be_bare(region))
}

/// Whether some order of the placements lifts all that it must.
pub fn is_solution(instance: &Instance, placements: &[u32]) -> bool {
    let round = |lifted| placements.iter().fold(lifted, |it, &next| take_off(instance, it, next));
    is_complete(instance, placements.iter().fold(0, |lifted, _| round(lifted)))
}

/// The copies that show in each solution, found by taking placements off in every order.
pub fn all_copies(instance: &Instance) -> BTreeSet<Copies> {
    let (mut seen, mut found) = (foldhash::HashSet::default(), BTreeSet::new());
    let mut waiting = vec![(0, [0; 2])];
    while let Some((lifted, copies)) = waiting.pop() {
        if is_complete(instance, lifted) {
            found.insert(copies);
            continue;
        }
        for placement in instance.all_placements() {
            let mut next = (take_off(instance, lifted, placement), copies);
            next.1[instance.piece(placement)] += 1;
            if next.0 != lifted && seen.insert(next) {
                waiting.push(next);
            }
        }
    }
    found
}

/// The least cost among solutions that keep to the stock, if there is one.
pub fn least_cost(all_copies: &BTreeSet<Copies>, stock: &[Stock]) -> Option<u64> {
    let cost = |copies: &Copies| {
        let each = copies.iter().zip(stock.iter().chain([&Stock::UNLIMITED; 2]));
        each.map(|(&used, stock)| stock.has(used).then_some(u64::from(used.max(stock.least)))).sum()
    };
    all_copies.iter().filter_map(cost).min()
}
