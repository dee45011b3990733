//! Finds the parts of an instance that have no bearing on each other.

use crate::containers::{Groups, Lists};
use crate::instance::Instance;

/// The placements, in groups that share no site. Group 0 has all that draw on a counted resource.
pub fn independent_groups(
    instance: &Instance,
    counted: &[bool],
    placements: impl Iterator<Item = u32> + Clone,
) -> Lists {
    // Member 0 stands for the stock, and the sites follow.
    let mut groups = Groups::new(instance.site_count + 1);
    for number in placements.clone() {
        let sites = &instance.sites[number];
        let is_counted = instance.draws(number).any(|draw| counted[draw.resource as usize]);
        let first = if is_counted { 0 } else { sites[0] + 1 };
        sites.iter().for_each(|&site| groups.join(first, site + 1));
    }
    let (group_of, count) = groups.numbered();
    Lists::grouped(count, placements.map(|n| (group_of[instance.sites[n][0] as usize + 1], n)))
}
