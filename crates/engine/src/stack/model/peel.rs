//! Takes placements off the top for as long as any can come off.
//!
//! Lifting a region never hinders a placement, so the order does not matter: whatever some order of
//! these placements lifts, this one lifts too. A placement that cannot come off yet waits on the
//! region that stops it, and so is looked at no more than once for each region under it.

use super::instance::Instance;
use crate::instance::NONE;
use crate::run::{Limit, Meter};

pub struct Peeled {
    /// The placements that showed something, top first.
    pub order: Vec<u32>,
    /// For each region, the placement that shows it, or `NONE`.
    pub owner: Vec<u32>,
}

/// A placement that waits for either of two regions, as a link in the list of each.
struct Wait {
    /// `NONE` once it has been woken.
    placement: u32,
    next: [u32; 2],
}

pub fn peel(
    instance: &Instance,
    placements: impl Iterator<Item = u32>,
    meter: &mut Meter<'_>,
) -> Result<Peeled, Limit> {
    let regions = instance.region_count();
    let (mut order, mut owner) = (Vec::with_capacity(regions), vec![NONE; regions]);
    // A link is twice the number of a wait, plus which of its two lists is meant.
    let mut first_link = vec![NONE; regions];
    let (mut waits, mut awake) = (Vec::<Wait>::with_capacity(regions), Vec::with_capacity(16));
    for placement in placements {
        awake.push(placement);
        while let Some(placement) = awake.pop() {
            let holds = instance.holds(placement);
            meter.add(2 + instance.overlaps(placement).len() + holds.len().pow(2) / 32)?;
            let is_down = |region: u32| owner[region as usize] == NONE;
            if !holds.iter().any(|&region| is_down(region)) {
                continue;
            }
            if let Some([one, other]) = obstacle(instance, placement, is_down) {
                let link = 2 * waits.len() as u32;
                let mut next = [std::mem::replace(&mut first_link[one as usize], link), NONE];
                if other != one {
                    next[1] = std::mem::replace(&mut first_link[other as usize], link + 1);
                }
                waits.push(Wait { placement, next });
                if waits.len() >= i32::MAX as usize {
                    return Err(Limit::Memory);
                }
                continue;
            }
            order.push(placement);
            for &region in holds {
                if owner[region as usize] != NONE {
                    continue;
                }
                owner[region as usize] = placement;
                let mut link = first_link[region as usize];
                while link != NONE {
                    let wait = &mut waits[link as usize / 2];
                    if wait.placement != NONE {
                        awake.push(std::mem::replace(&mut wait.placement, NONE));
                    }
                    link = wait.next[link as usize % 2];
                }
            }
        }
    }
    Ok(Peeled { order, owner })
}

/// Two regions, or one twice, of which one must be lifted before the placement can come off.
#[inline]
pub fn obstacle(
    instance: &Instance,
    placement: u32,
    is_down: impl Fn(u32) -> bool,
) -> Option<[u32; 2]> {
    if let Some(&region) = instance.needs(placement).iter().rfind(|&&region| is_down(region)) {
        return Some([region; 2]);
    }
    let holds = instance.holds(placement);
    holds.iter().enumerate().skip(1).filter(|&(_, &one)| is_down(one)).find_map(|(at, &one)| {
        let clashes = |&&other: &&u32| is_down(other) && instance.are_neighbours(one, other);
        holds[..at].iter().rfind(clashes).map(|&other| [one, other])
    })
}
