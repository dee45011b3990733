//! The best of two packings, region by region.

use crate::containers::Groups;
use crate::instance::Instance;

/// Where the two overlap each other, they fall into regions that share no site. Each region takes
/// its placements from whichever is worth more there. The stock plays no part.
pub fn crossover(instance: &Instance, packings: [&[u32]; 2]) -> Vec<u32> {
    let mut regions = Groups::new(instance.site_count);
    for sites in packings.into_iter().flatten().map(|&number| &instance.sites[number]) {
        sites.iter().for_each(|&site| regions.join(sites[0], site));
    }
    let (region_of, count) = regions.numbered();
    let region = |number: u32| region_of[instance.sites[number][0] as usize] as usize;
    let mut values = vec![[0; 2]; count];
    for (side, packing) in packings.into_iter().enumerate() {
        for &number in packing {
            values[region(number)][side] += instance.placements[number as usize].value;
        }
    }
    let winner = |number: u32| usize::from(values[region(number)][1] >= values[region(number)][0]);
    let kept = |side: usize| packings[side].iter().copied().filter(move |&n| winner(n) == side);
    kept(0).chain(kept(1)).collect()
}
