//! Cutting branches into smaller ones before they are searched.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::sparse::Walker;
use crate::instance::Symmetry;
use crate::run::{Control, Limit};
use crate::tile::branch::{Branch, Rest};
use crate::tile::cover::ExactCover;

/// Branchings in a placement that use symmetry. Few branches are still symmetric after so many.
const SYMMETRIC_DEPTH: usize = 3;

/// A branching so many times wider than the scarcest, for each symmetry, loses more than they save:
/// every class would repeat the choices that are all but forced.
const TOO_WIDE: usize = 8;

/// A placement that stands for others: a tiling with one of those is the image of a tiling with this.
pub struct Class<'g> {
    pub placement: u32,
    /// A symmetry onto each of the other placements.
    pub symmetries: Vec<&'g Symmetry>,
}

/// A branching of `rest` up to symmetry, if it is symmetric: every tiling has exactly one placement of
/// one class. The item is one that the most symmetries keep, with the fewest classes among those.
pub fn classes<'g>(
    cover: &ExactCover,
    group: &'g [Symmetry],
    walker: &mut Walker<'_>,
    rest: &Rest,
) -> Option<Vec<Class<'g>>> {
    let symmetries: Vec<_> = group.iter().filter(|symmetry| rest.is_fixed_by(symmetry)).collect();
    if symmetries.is_empty() {
        return None;
    }
    if !walker.load(rest) {
        return Some(Vec::new());
    }
    let narrowest = walker.scarcest().map_or(0, |item| walker.living_placements(item).count());
    let keeping =
        |item: usize| symmetries.iter().copied().filter(move |symmetry| keeps_item(symmetry, item));
    let items = || (0..cover.item_count()).filter(|&item| walker.can_branch(item));
    let most_kept = items().map(|item| keeping(item).count()).max().filter(|&kept| kept > 0)?;
    let lowest_placements = |item: usize| {
        let symmetries: Vec<_> = keeping(item).collect();
        walker.living_placements(item).filter(move |&placement| {
            symmetries.iter().all(|m| m.placements[placement as usize] >= placement)
        })
    };
    let best_kept = items().filter(|&item| keeping(item).count() == most_kept);
    let item = best_kept.min_by_key(|&item| lowest_placements(item).count())?;
    // A forced choice says nothing of the ones after it.
    if narrowest > 1
        && lowest_placements(item).count() > TOO_WIDE * (symmetries.len() + 1) * narrowest
    {
        return None;
    }
    let class = |placement: u32| {
        let mut symmetries: Vec<_> =
            keeping(item).filter(|m| m.placements[placement as usize] != placement).collect();
        symmetries.sort_by_key(|symmetry| symmetry.placements[placement as usize]);
        symmetries.dedup_by_key(|symmetry| symmetry.placements[placement as usize]);
        Class { placement, symmetries }
    };
    Some(lowest_placements(item).map(class).collect())
}

/// Branches with the same total, in which symmetric branches are searched once.
pub fn by_symmetry(
    cover: &ExactCover,
    group: &[Symmetry],
    whole: &Branch,
    control: &Control,
) -> Result<Vec<Branch>, Limit> {
    let mut walker = Walker::new(cover);
    let (mut branches, mut pending) = (Vec::new(), vec![(whole.clone(), 0)]);
    while let Some((branch, depth)) = pending.pop() {
        let classes =
            (depth < SYMMETRIC_DEPTH).then(|| classes(cover, group, &mut walker, &branch.rest));
        let Some(classes) = classes.flatten() else {
            branches.push(branch);
            continue;
        };
        control.spend(Walker::load_steps(cover))?;
        for class in &classes {
            let mut child = branch.with_placement(cover, class.placement);
            child.weight *= class.symmetries.len() + 1;
            child.share /= classes.len() as f64;
            pending.push((child, depth + 1));
        }
    }
    Ok(branches)
}

/// Branches the emptiest branches until there are `wanted`, or a limit comes, and merges equal ones.
/// Gives the tilings that were completed on the way. The result depends on the branches alone.
pub fn refine(
    cover: &ExactCover,
    branches: &mut Vec<Branch>,
    wanted: usize,
    control: &Control,
) -> BigUint {
    let mut queue = BTreeMap::<(usize, Rest), (BigUint, f64)>::new();
    let add = |queue: &mut BTreeMap<_, (BigUint, f64)>, branch: Branch| {
        let (weight, share) = queue.entry((branch.rest.closed_count(), branch.rest)).or_default();
        *weight += branch.weight;
        *share += branch.share;
    };
    let branch = |((_, rest), (weight, share))| Branch { rest, weight, share, placements: None };
    branches.drain(..).for_each(|branch| add(&mut queue, branch));
    let (mut walker, mut tilings) = (Walker::new(cover), BigUint::ZERO);
    while queue.len() < wanted && control.spend(Walker::load_steps(cover)).is_ok() {
        let Some(mut parent) = queue.pop_first().map(branch) else { break };
        if !walker.load(&parent.rest) {
            continue;
        }
        match walker.scarcest() {
            Some(item) => {
                parent.share /= walker.living_placements(item).count() as f64;
                walker
                    .living_placements(item)
                    .for_each(|placement| add(&mut queue, parent.with_placement(cover, placement)));
            }
            None if walker.needs_nothing() => tilings += parent.weight,
            None => {}
        }
    }
    branches.extend(queue.into_iter().map(branch));
    tilings
}

fn keeps_item(symmetry: &Symmetry, item: usize) -> bool {
    match item.checked_sub(symmetry.sites.len()) {
        None => symmetry.sites[item] as usize == item,
        Some(resource) => symmetry.resources[resource] as usize == resource,
    }
}
