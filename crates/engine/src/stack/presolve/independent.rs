//! A quick lower bound, from *independent* regions: no placement can show two of them.
//!
//! Each required one among them takes a placement of its own, and so does each pair of neighbours.

use crate::containers::{Lists, Marks};
use crate::run::{Limit, Meter};
use crate::stack::model::Instance;

/// Picks such regions greedily in `order`, the required ones first. Gives them in groups, of one or
/// of two neighbours. The number of groups is the bound.
pub fn independent_regions(
    instance: &Instance,
    holders: &Lists,
    order: impl Iterator<Item = u32> + Clone,
    meter: &mut Meter<'_>,
) -> Result<Lists, Limit> {
    let is_required = |&region: &u32| instance.required[region as usize];
    let mut is_free = vec![true; instance.region_count()];
    let (mut groups, mut picked) = (Lists::new(), Vec::new());
    for region in order.clone().filter(is_required).chain(order.filter(|it| !is_required(it))) {
        if !is_free[region as usize] {
            continue;
        }
        picked.clear();
        if !is_required(&region) {
            let mut neighbours = instance.neighbours[region].iter();
            let Some(&other) = neighbours.find(|&&it| is_free[it as usize]) else { continue };
            picked.push(other);
        }
        picked.push(region);
        groups.push(picked.iter().copied());
        for &member in &picked {
            is_free[member as usize] = false;
            for &placement in &holders[member] {
                meter.add(instance.holds(placement).len())?;
                for &other in instance.holds(placement) {
                    let is_free = &mut is_free[other as usize];
                    *is_free = *is_free && instance.are_neighbours(member, other);
                }
            }
        }
    }
    Ok(groups)
}

/// The regions, those first that can share a placement with the fewest others.
pub fn fewest_partners_first(
    instance: &Instance,
    holders: &Lists,
    meter: &mut Meter<'_>,
) -> Result<Vec<u32>, Limit> {
    let mut seen = Marks::new(instance.region_count());
    let mut counted = Vec::with_capacity(instance.region_count());
    for region in instance.all_regions() {
        meter.add(4 + 2 * holders[region].len())?;
        seen.clear();
        instance.neighbours[region].iter().for_each(|&neighbour| _ = seen.insert(neighbour));
        let held = holders[region].iter().flat_map(|&placement| instance.holds(placement));
        counted.push((held.filter(|&&other| seen.insert(other)).count() as u32, region));
    }
    counted.sort_by_key(|&(partners, _)| partners);
    Ok(counted.into_iter().map(|(_, region)| region).collect())
}
