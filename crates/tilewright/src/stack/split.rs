//! Cuts a problem into parts that can be solved apart.
//!
//! A region leads to all that its sheets overlap. If a required region does not lead back, it is
//! lifted in good time whichever sheets are chosen, and the need for it can be forgotten. So the
//! parts are the strongly connected components, joined wherever one decides whether a region of
//! another may be bare.

use super::meter::Meter;
use super::problem::{NONE, Problem};
use super::reduce::{Fate, reduce};
use crate::Limit;
use crate::containers::{Groups, Lists};

/// A solution is the taken sheets and a solution of each part.
pub(super) struct Parts {
    /// By origin.
    pub taken: Vec<u32>,
    pub parts: Vec<Problem>,
}

/// Reduces and splits in turn, for as long as the parts get smaller. A stock keeps all in one part.
pub(super) fn simplify(problem: Problem, meter: &mut Meter<'_>) -> Result<Parts, Limit> {
    let (mut taken, mut parts) = (Vec::with_capacity(problem.region_count()), Vec::new());
    let mut waiting = vec![problem];
    while let Some(mut problem) = waiting.pop() {
        let fate = reduce(&mut problem, &mut taken, meter)?;
        if problem.stock.is_empty() && !fate.contains(&Fate::Open) {
            continue;
        }
        for part in extract(&problem, &fate, connect(&problem, &fate, meter)?, meter)? {
            let has_shrunk = part.region_count() * 20 < problem.region_count() * 19;
            if has_shrunk { waiting.push(part) } else { parts.push(part) }
        }
    }
    Ok(Parts { taken, parts })
}

fn connect(problem: &Problem, fate: &[Fate], meter: &mut Meter<'_>) -> Result<Groups, Limit> {
    let mut groups = Groups::new(problem.region_count());
    if !problem.stock.is_empty() {
        problem.all_regions().for_each(|region| groups.join(0, region));
        return Ok(groups);
    }
    join_cycles(problem, &mut groups, meter)?;
    let is_optional =
        |&region: &u32| fate[region as usize] == Fate::Open && !problem.required[region as usize];
    for region in problem.all_regions().filter(is_optional) {
        let neighbours = problem.neighbours[region].iter().copied();
        neighbours.filter(is_optional).for_each(|other| groups.join(region, other));
    }
    for sheet in problem.all_sheets() {
        meter.add(2)?;
        if let Some(&held) = problem.holds(sheet).first() {
            let needs = problem.needs(sheet).iter().copied();
            needs.filter(is_optional).for_each(|other| groups.join(held, other));
        }
    }
    Ok(groups)
}

/// Gabow's path-based search, over the regions followed by the sheets.
fn join_cycles(problem: &Problem, groups: &mut Groups, meter: &mut Meter<'_>) -> Result<(), Limit> {
    const UNSEEN: u32 = NONE;
    const CLOSED: u32 = NONE - 1;
    let (regions, holders) = (problem.region_count() as u32, problem.holders());
    let successor = |node: u32, at: usize| match node.checked_sub(regions) {
        None => holders[node].get(at).map(|&sheet| regions + sheet),
        Some(sheet) => problem.overlaps(sheet).get(at).copied(),
    };
    let mut place = vec![UNSEEN; regions as usize + problem.sheets.len()];
    let (mut open, mut starts, mut path) = (Vec::new(), Vec::new(), Vec::new());
    for root in 0..regions {
        if place[root as usize] == UNSEEN {
            path.push((root, 0));
        }
        while let Some((node, at)) = path.pop() {
            meter.add(1)?;
            if at == 0 {
                place[node as usize] = open.len() as u32;
                starts.push(open.len() as u32);
                open.push(node);
            }
            if let Some(next) = successor(node, at) {
                path.push((node, at + 1));
                match place[next as usize] {
                    UNSEEN => path.push((next, 0)),
                    reached => while starts.pop_if(|start| *start > reached).is_some() {},
                }
            } else if let Some(start) = starts.pop_if(|start| *start == place[node as usize]) {
                let members = open[start as usize..].iter().copied().filter(|&n| n < regions);
                members.reduce(|first, region| {
                    groups.join(first, region);
                    first
                });
                open.drain(start as usize..).for_each(|member| place[member as usize] = CLOSED);
            }
        }
    }
    Ok(())
}

/// A problem for each group that has open regions.
fn extract(
    problem: &Problem,
    fate: &[Fate],
    groups: Groups,
    meter: &mut Meter<'_>,
) -> Result<Vec<Problem>, Limit> {
    let (group_of, count) = groups.numbered();
    let count = count.max(1);
    let open = problem.all_regions().filter(|&region| fate[region as usize] == Fate::Open);
    let regions = Lists::grouped(count, open.map(|region| (group_of[region as usize], region)));
    let grouped = |sheet| Some((group_of[*problem.holds(sheet).first()? as usize], sheet));
    let sheets = Lists::grouped(count, problem.all_sheets().filter_map(grouped));
    // Only the regions of the part in hand have a number.
    let mut number = vec![NONE; problem.region_count()];
    let mut parts = Vec::new();
    for group in 0..count as u32 {
        let regions = &regions[group];
        if regions.is_empty() && problem.stock.is_empty() {
            continue;
        }
        (0..).zip(regions).for_each(|(new, &old)| number[old as usize] = new);
        let renumber = |&old: &u32| Some(number[old as usize]).filter(|&new| new != NONE);
        let required = regions.iter().map(|&old| problem.required[old as usize]).collect();
        let mut part =
            Problem::new(required, problem.neighbours_among(regions, &number), sheets[group].len());
        part.stock.clone_from(&problem.stock);
        for &sheet in &sheets[group] {
            meter.add(2 + problem.overlaps(sheet).len())?;
            let old = problem.sheets[sheet as usize];
            let holds = problem.holds(sheet).iter().filter_map(renumber);
            let needs = problem.needs(sheet).iter().filter_map(renumber);
            part.add_sheet(old.kind, old.origin, holds, needs);
        }
        regions.iter().for_each(|&old| number[old as usize] = NONE);
        parts.push(part);
    }
    Ok(parts)
}
