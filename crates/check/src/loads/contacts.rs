//! Finds which boxes rest on which. It works level by level, so that it need not compare every
//! pair.

use std::collections::{BTreeMap, HashMap};

use tilewright_model::boxes::Region;

use crate::boxes::free_volume;
use crate::exact::exact;

/// What a box rests on.
pub(super) struct Footing {
    pub base: u128,
    /// The area of its base that rests on anything.
    pub held: u128,
    /// The boxes among that, each with its area.
    pub on: Vec<(usize, u128)>,
}

/// Calls `visit` for each box, and so for none before all that rest on it. The boxes keep clear of each
/// other, and one rests on another across exactly the `gap`.
#[exact]
pub(super) fn from_the_top<E>(
    boxes: &[Region],
    obstacles: &[Region],
    gap: i64,
    mut visit: impl FnMut(usize, Footing) -> Result<(), E>,
) -> Result<(), E> {
    let (mut levels, mut ledges) =
        (BTreeMap::<_, [Vec<usize>; 2]>::new(), HashMap::<_, Vec<_>>::new());
    for (index, region) in boxes.iter().enumerate() {
        levels.entry(region.at[2]).or_default()[0].push(index);
        levels.entry(region.end(2) + gap).or_default()[1].push(index);
    }
    obstacles.iter().for_each(|&it| ledges.entry(it.end(2)).or_default().push(shared(it, it)));
    for (height, level) in levels.into_iter().rev() {
        let (mut beneath, ledges) =
            (overlaps(boxes, &level), ledges.remove(&height).unwrap_or_default());
        for &upper in &level[0] {
            let base = shared(boxes[upper], boxes[upper]);
            let mut held = base.volume() - if height == 0 { 0 } else { free_volume(base, &ledges) };
            let area = |lower: usize| (lower, free_volume(shared(base, boxes[lower]), &ledges));
            let mut on = Vec::from_iter(beneath.remove(&upper).into_iter().flatten().map(area));
            on.retain(|&(_, area)| area > 0);
            on.iter().for_each(|&(_, area)| held += area);
            visit(upper, Footing { base: base.volume(), held, on })?;
        }
    }
    Ok(())
}

/// What two boxes have in common when seen from above, one layer high.
#[exact]
fn shared(one: Region, other: Region) -> Region {
    let at = [0, 1].map(|axis| one.at[axis].max(other.at[axis]));
    let [rows, columns] = [0, 1].map(|axis| one.end(axis).min(other.end(axis)) - at[axis]);
    Region { at: [at[0], at[1], 0], size: [rows, columns, 1] }
}

/// For each box of the first list, those of the second that it overlaps when seen from above. No two of
/// one list overlap, so those that a line across the rows meets are in order along the columns.
#[exact]
fn overlaps(boxes: &[Region], lists: &[Vec<usize>; 2]) -> HashMap<usize, Vec<usize>> {
    let ends = |side: usize| {
        lists[side].iter().flat_map(move |&index| {
            [(boxes[index].at[0], true, side, index), (boxes[index].end(0), false, side, index)]
        })
    };
    let mut events = Vec::from_iter(ends(0).chain(ends(1)));
    events.sort_unstable();
    let (mut met, mut found) = ([BTreeMap::new(), BTreeMap::new()], HashMap::<_, Vec<_>>::new());
    for (_, starts, side, index) in events {
        let own = boxes[index];
        if !starts {
            met[side].remove(&own.at[1]);
            continue;
        }
        let before = met[1 - side].range(..own.end(1)).rev().map(|(_, &other): (_, &usize)| other);
        for other in before.take_while(|&other| boxes[other].end(1) > own.at[1]) {
            let (upper, lower) = if side == 0 { (index, other) } else { (other, index) };
            found.entry(upper).or_default().push(lower);
        }
        met[side].insert(own.at[1], index);
    }
    found
}
