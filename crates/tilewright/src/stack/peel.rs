//! Takes sheets off the top for as long as any can come off.
//!
//! Lifting a region never hinders a sheet, so the order does not matter: whatever some order of
//! these sheets lifts, this one lifts too. A sheet that cannot come off yet waits on the region
//! that stops it, and so is looked at no more than once for each region under it.

use super::meter::Meter;
use super::problem::{NONE, Problem};
use crate::Limit;

pub(super) struct Peeled {
    /// The sheets that showed something, top first.
    pub order: Vec<u32>,
    /// For each region, the sheet that shows it, or `NONE`.
    pub owner: Vec<u32>,
}

/// A sheet that waits for either of two regions, as a link in the list of each.
struct Wait {
    /// `NONE` once it has been woken.
    sheet: u32,
    next: [u32; 2],
}

pub(super) fn peel(
    problem: &Problem,
    sheets: impl Iterator<Item = u32>,
    meter: &mut Meter<'_>,
) -> Result<Peeled, Limit> {
    let regions = problem.region_count();
    let (mut order, mut owner) = (Vec::with_capacity(regions), vec![NONE; regions]);
    // A link is twice the number of a wait, plus which of its two lists is meant.
    let mut first_link = vec![NONE; regions];
    let (mut waits, mut awake) = (Vec::<Wait>::with_capacity(regions), Vec::with_capacity(16));
    for sheet in sheets {
        awake.push(sheet);
        while let Some(sheet) = awake.pop() {
            meter
                .add(2 + problem.overlaps(sheet).len() + problem.holds(sheet).len().pow(2) / 32)?;
            let is_down = |region: u32| owner[region as usize] == NONE;
            if !problem.holds(sheet).iter().any(|&region| is_down(region)) {
                continue;
            }
            if let Some([one, other]) = obstacle(problem, sheet, is_down) {
                let link = 2 * waits.len() as u32;
                let mut next = [std::mem::replace(&mut first_link[one as usize], link), NONE];
                if other != one {
                    next[1] = std::mem::replace(&mut first_link[other as usize], link + 1);
                }
                waits.push(Wait { sheet, next });
                if waits.len() >= i32::MAX as usize {
                    return Err(Limit::Memory);
                }
                continue;
            }
            order.push(sheet);
            for &region in problem.holds(sheet) {
                if owner[region as usize] != NONE {
                    continue;
                }
                owner[region as usize] = sheet;
                let mut link = first_link[region as usize];
                while link != NONE {
                    let wait = &mut waits[link as usize / 2];
                    if wait.sheet != NONE {
                        awake.push(std::mem::replace(&mut wait.sheet, NONE));
                    }
                    link = wait.next[link as usize % 2];
                }
            }
        }
    }
    Ok(Peeled { order, owner })
}

/// Two regions, or one twice, of which one must be lifted before the sheet can come off.
#[inline]
pub(super) fn obstacle(
    problem: &Problem,
    sheet: u32,
    is_down: impl Fn(u32) -> bool,
) -> Option<[u32; 2]> {
    if let Some(&region) = problem.needs(sheet).iter().rfind(|&&region| is_down(region)) {
        return Some([region; 2]);
    }
    let holds = problem.holds(sheet);
    holds.iter().enumerate().skip(1).filter(|&(_, &one)| is_down(one)).find_map(|(at, &one)| {
        let clashes = |&&other: &&u32| is_down(other) && problem.are_neighbours(one, other);
        holds[..at].iter().rfind(clashes).map(|&other| [one, other])
    })
}
