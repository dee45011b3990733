//! Cutting parts into smaller ones before they are searched.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Walker;
use crate::Limit;
use crate::control::Control;
use crate::tile::part::{Part, Rest};
use crate::tile::problem::Problem;
use crate::tile::symmetry::{Group, Motion};

/// Branchings in a row that use symmetry. Few parts are still symmetric after so many.
const SYMMETRIC_DEPTH: usize = 3;

/// A row that stands for others: a cover with one of those is the image of a cover with this.
pub(in crate::tile) struct Class<'g> {
    pub row: u32,
    /// A motion onto each of the other rows.
    pub motions: Vec<&'g Motion>,
}

/// A branching of `rest` up to symmetry, if it is symmetric: every cover has exactly one row of
/// one class. The item is one that the most symmetries keep, with the fewest classes among those.
pub(in crate::tile) fn classes<'g>(
    problem: &Problem,
    group: &'g Group,
    walker: &mut Walker<'_>,
    rest: &Rest,
) -> Option<Vec<Class<'g>>> {
    let motions: Vec<_> = group.motions.iter().filter(|motion| rest.is_fixed_by(motion)).collect();
    if motions.is_empty() {
        return None;
    }
    if !walker.load(rest) {
        return Some(Vec::new());
    }
    let keeping =
        |item: usize| motions.iter().copied().filter(move |motion| motion.keeps_item(item));
    let items = || (0..problem.item_count()).filter(|&item| walker.can_branch(item));
    let most_kept = items().map(|item| keeping(item).count()).max().filter(|&kept| kept > 0)?;
    let lowest_rows = |item: usize| {
        let motions: Vec<_> = keeping(item).collect();
        walker
            .living_rows(item)
            .filter(move |&row| motions.iter().all(|m| m.rows[row as usize] >= row))
    };
    let best_kept = items().filter(|&item| keeping(item).count() == most_kept);
    let item = best_kept.min_by_key(|&item| lowest_rows(item).count())?;
    let class = |row: u32| {
        let mut motions: Vec<_> = keeping(item).filter(|m| m.rows[row as usize] != row).collect();
        motions.sort_by_key(|motion| motion.rows[row as usize]);
        motions.dedup_by_key(|motion| motion.rows[row as usize]);
        Class { row, motions }
    };
    Some(lowest_rows(item).map(class).collect())
}

/// Parts with the same total, in which symmetric branches are searched once.
pub(super) fn by_symmetry(
    problem: &Problem,
    group: &Group,
    whole: &Part,
    control: &Control,
) -> Result<Vec<Part>, Limit> {
    let mut walker = Walker::new(problem);
    let (mut parts, mut pending) = (Vec::new(), vec![(whole.clone(), 0)]);
    while let Some((part, depth)) = pending.pop() {
        let classes =
            (depth < SYMMETRIC_DEPTH).then(|| classes(problem, group, &mut walker, &part.rest));
        let Some(classes) = classes.flatten() else {
            parts.push(part);
            continue;
        };
        control.spend(Walker::load_steps(problem))?;
        for class in &classes {
            let mut child = part.with_row(problem, class.row);
            child.weight *= class.motions.len() + 1;
            child.share /= classes.len() as f64;
            pending.push((child, depth + 1));
        }
    }
    Ok(parts)
}

/// Branches the emptiest parts until there are `wanted`, or a limit comes, and merges equal ones.
/// Gives the covers that were completed on the way. The result depends on the parts alone.
pub(super) fn refine(
    problem: &Problem,
    parts: &mut Vec<Part>,
    wanted: usize,
    control: &Control,
) -> BigUint {
    let mut queue = BTreeMap::<(usize, Rest), (BigUint, f64)>::new();
    let add = |queue: &mut BTreeMap<_, (BigUint, f64)>, part: Part| {
        let (weight, share) = queue.entry((part.rest.closed_count(), part.rest)).or_default();
        *weight += part.weight;
        *share += part.share;
    };
    let part = |((_, rest), (weight, share))| Part { rest, weight, share, rows: None };
    parts.drain(..).for_each(|part| add(&mut queue, part));
    let (mut walker, mut covers) = (Walker::new(problem), BigUint::ZERO);
    while queue.len() < wanted && control.spend(Walker::load_steps(problem)).is_ok() {
        let Some(mut parent) = queue.pop_first().map(part) else { break };
        if !walker.load(&parent.rest) {
            continue;
        }
        match walker.scarcest() {
            Some(item) => {
                parent.share /= walker.living_rows(item).count() as f64;
                walker
                    .living_rows(item)
                    .for_each(|row| add(&mut queue, parent.with_row(problem, row)));
            }
            None if walker.needs_nothing() => covers += parent.weight,
            None => {}
        }
    }
    parts.extend(queue.into_iter().map(part));
    covers
}
