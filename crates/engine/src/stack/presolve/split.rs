//! Cuts an instance into parts that can be solved apart.
//!
//! A region leads to all that its placements overlap. If a required region does not lead back, it
//! is lifted in good time whichever placements are chosen, and the need for it can be forgotten. So
//! the parts are the strongly connected components, joined wherever one decides whether a region of
//! another may be bare.

use super::reduce::{Fate, reduce};
use crate::containers::{Groups, Lists};
use crate::instance::NONE;
use crate::run::{Limit, Meter};
use crate::stack::model::Instance;
use crate::stack::proof::{Proof, TableProof};

/// A solution is the taken placements and a solution of each part.
pub struct Split {
    /// By origin.
    pub taken: Vec<u32>,
    pub parts: Vec<Instance>,
    /// If one is kept, the proof that so many must be taken, and the table of each part in it.
    pub proof: Option<(Proof, Vec<usize>)>,
}

/// Reduces and splits in turn, for as long as the parts get smaller. A stock keeps all in one part.
pub fn simplify(
    instance: Instance,
    keeps_proof: bool,
    meter: &mut Meter<'_>,
) -> Result<Split, Limit> {
    let (mut taken, mut parts) = (Vec::with_capacity(instance.region_count()), Vec::new());
    let (stock, mut leaves) = (!instance.stock.is_empty(), Vec::new());
    let mut tables = Vec::from_iter(keeps_proof.then(TableProof::default));
    let mut waiting = vec![(instance, 0)];
    while let Some((mut instance, table)) = waiting.pop() {
        let log = tables.get_mut(table).map(|table| &mut table.reductions);
        let fate = reduce(&mut instance, &mut taken, log, meter)?;
        if instance.stock.is_empty() && !fate.contains(&Fate::Open) {
            continue;
        }
        for (part, regions) in extract(&instance, &fate, connect(&instance, &fate, meter)?, meter)?
        {
            let own = tables.len();
            if keeps_proof {
                tables.push(TableProof {
                    part: Some((table as u32, regions)),
                    ..TableProof::default()
                });
            }
            if part.region_count() * 20 < instance.region_count() * 19 {
                waiting.push((part, own));
            } else {
                parts.push(part);
                leaves.push(own);
            }
        }
    }
    Ok(Split { taken, parts, proof: keeps_proof.then_some((Proof { stock, tables }, leaves)) })
}

fn connect(instance: &Instance, fate: &[Fate], meter: &mut Meter<'_>) -> Result<Groups, Limit> {
    let mut groups = Groups::new(instance.region_count());
    if !instance.stock.is_empty() {
        instance.all_regions().for_each(|region| groups.join(0, region));
        return Ok(groups);
    }
    join_cycles(instance, &mut groups, meter)?;
    let is_optional =
        |&region: &u32| fate[region as usize] == Fate::Open && !instance.required[region as usize];
    for region in instance.all_regions().filter(is_optional) {
        let neighbours = instance.neighbours[region].iter().copied();
        neighbours.filter(is_optional).for_each(|other| groups.join(region, other));
    }
    for placement in instance.all_placements() {
        meter.add(2)?;
        if let Some(&held) = instance.holds(placement).first() {
            let needs = instance.needs(placement).iter().copied();
            needs.filter(is_optional).for_each(|other| groups.join(held, other));
        }
    }
    Ok(groups)
}

/// Gabow's path-based search, over the regions followed by the placements.
fn join_cycles(
    instance: &Instance,
    groups: &mut Groups,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    const UNSEEN: u32 = NONE;
    const CLOSED: u32 = NONE - 1;
    let (regions, holders) = (instance.region_count() as u32, instance.holders());
    let successor = |node: u32, at: usize| match node.checked_sub(regions) {
        None => holders[node].get(at).map(|&placement| regions + placement),
        Some(placement) => instance.overlaps(placement).get(at).copied(),
    };
    let mut place = vec![UNSEEN; regions as usize + instance.placements.len()];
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

/// An instance for each group that has open regions, with those.
fn extract(
    instance: &Instance,
    fate: &[Fate],
    groups: Groups,
    meter: &mut Meter<'_>,
) -> Result<Vec<(Instance, Vec<u32>)>, Limit> {
    let (group_of, count) = groups.numbered();
    let count = count.max(1);
    let open = instance.all_regions().filter(|&region| fate[region as usize] == Fate::Open);
    let regions = Lists::grouped(count, open.map(|region| (group_of[region as usize], region)));
    let grouped =
        |placement| Some((group_of[*instance.holds(placement).first()? as usize], placement));
    let placements = Lists::grouped(count, instance.all_placements().filter_map(grouped));
    // Only the regions of the part in hand have a number.
    let mut number = vec![NONE; instance.region_count()];
    let mut parts = Vec::new();
    for group in 0..count as u32 {
        let regions = &regions[group];
        if regions.is_empty() && instance.stock.is_empty() {
            continue;
        }
        (0..).zip(regions).for_each(|(new, &old)| number[old as usize] = new);
        let renumber = |&old: &u32| Some(number[old as usize]).filter(|&new| new != NONE);
        let mut part = instance.among(regions, &number, placements[group].len());
        for &placement in &placements[group] {
            meter.add(2 + instance.overlaps(placement).len())?;
            let holds = instance.holds(placement).iter().filter_map(renumber);
            let needs = instance.needs(placement).iter().filter_map(renumber);
            let piece = instance.piece(placement) as u32;
            part.add_placement(piece, instance.origin(placement), holds, needs);
        }
        regions.iter().for_each(|&old| number[old as usize] = NONE);
        parts.push((part, regions.to_vec()));
    }
    Ok(parts)
}
