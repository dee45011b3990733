//! A quick lower bound, from regions of which no two can show the same sheet.
//!
//! Each required one among them takes a sheet of its own, and so does each pair of neighbours.

use super::meter::Meter;
use super::problem::Problem;
use crate::Limit;
use crate::containers::{Lists, Marks};

/// Picks such regions greedily in `order`, the required ones first. Gives them and the bound.
pub(super) fn strangers(
    problem: &Problem,
    holders: &Lists,
    order: impl Iterator<Item = u32> + Clone,
    meter: &mut Meter<'_>,
) -> Result<(Vec<u32>, u64), Limit> {
    let is_required = |&region: &u32| problem.required[region as usize];
    let mut is_free = vec![true; problem.region_count()];
    let (mut strangers, mut bound) = (Vec::new(), 0);
    for region in order.clone().filter(is_required).chain(order.filter(|it| !is_required(it))) {
        if !is_free[region as usize] {
            continue;
        }
        let first = strangers.len();
        if !is_required(&region) {
            let mut neighbours = problem.neighbours[region].iter();
            let Some(&other) = neighbours.find(|&&it| is_free[it as usize]) else { continue };
            strangers.push(other);
        }
        strangers.push(region);
        bound += 1;
        for &stranger in &strangers[first..] {
            is_free[stranger as usize] = false;
            for &sheet in &holders[stranger] {
                meter.add(problem.holds(sheet).len())?;
                for &other in problem.holds(sheet) {
                    let is_free = &mut is_free[other as usize];
                    *is_free = *is_free && problem.are_neighbours(stranger, other);
                }
            }
        }
    }
    Ok((strangers, bound))
}

/// The regions, those first that can share a sheet with the fewest others.
pub(super) fn loneliest_first(
    problem: &Problem,
    holders: &Lists,
    meter: &mut Meter<'_>,
) -> Result<Vec<u32>, Limit> {
    let mut seen = Marks::new(problem.region_count());
    let mut counted = Vec::with_capacity(problem.region_count());
    for region in problem.all_regions() {
        meter.add(4 + 2 * holders[region].len())?;
        seen.clear();
        problem.neighbours[region].iter().for_each(|&neighbour| _ = seen.insert(neighbour));
        let held = holders[region].iter().flat_map(|&sheet| problem.holds(sheet));
        counted.push((held.filter(|&&other| seen.insert(other)).count() as u32, region));
    }
    counted.sort_by_key(|&(partners, _)| partners);
    Ok(counted.into_iter().map(|(_, region)| region).collect())
}
