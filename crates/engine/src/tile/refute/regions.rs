//! Reasons that look at the *regions*: the groups of sites that no placement joins.

use num_integer::gcd;

use super::reason::Reason;
use crate::containers::Groups;
use crate::instance::Stock;
use crate::run::{Limit, Meter};
use crate::tile::task::TileTask;

pub fn wrong_region(
    task: &TileTask<'_>,
    usable: &[Stock],
    meter: &mut Meter<'_>,
) -> Result<Option<Reason>, Limit> {
    let (mut regions, mut coverable) = (Groups::new(task.area()), vec![false; task.area()]);
    for sites in task.instance.placement_numbers().map(|number| task.area_of(number)) {
        meter.add(1)?;
        for &site in sites {
            coverable[site as usize] = true;
            regions.join(sites[0], site);
        }
    }
    Ok(bare_sites(task, &coverable).or_else(|| wrong_size(task, usable, regions)))
}

fn bare_sites(task: &TileTask<'_>, coverable: &[bool]) -> Option<Reason> {
    let bare = (0..task.area() as u32).filter(|&site| !coverable[site as usize]);
    let (required, optional): (Vec<_>, Vec<_>) =
        bare.partition(|&site| task.required[site as usize]);
    if !required.is_empty() {
        return Some(Reason::Uncoverable { sites: required });
    }
    (optional.len() > task.max_holes? as usize).then_some(Reason::TooManyHoles { sites: optional })
}

/// The smallest region that holds no multiple of what the sizes of the pieces have in common.
fn wrong_size(task: &TileTask<'_>, usable: &[Stock], regions: Groups) -> Option<Reason> {
    let in_stock = usable.iter().zip(&task.sizes).filter(|(stock, _)| stock.has(1));
    let mut sizes = in_stock.map(|(_, &size)| size);
    let unit = sizes.clone().reduce(gcd)?;
    let (region_of, regions) = regions.numbered();
    let mut counts = vec![[0u32; 2]; regions];
    for (&region, &required) in region_of.iter().zip(task.required) {
        counts[region as usize][0] += u32::from(required);
        counts[region as usize][1] += 1;
    }
    let misfits =
        (0..).zip(counts).filter(|(_, [required, all])| required.next_multiple_of(unit) > *all);
    let (region, [required, _]) = misfits.min_by_key(|&(_, [_, all])| all)?;
    let sites =
        (0..).zip(region_of).filter(|&(_, of)| of == region).map(|(site, _)| site).collect();
    Some(Reason::WrongRegion {
        sites,
        required,
        unit,
        sizes_are_equal: sizes.all(|size| size == unit),
    })
}
