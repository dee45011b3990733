//! Finds overlaps among many boxes. It halves the space until each part has few boxes, so that it
//! need not compare every pair.

use tilewright_model::boxes::{AXES, Region};

use crate::exact::{Totals, exact};

const FEW: usize = 12;

pub(super) fn meet(one: Region, other: Region) -> bool {
    AXES.iter().all(|&a| one.at[a] < other.end(a) && other.at[a] < one.end(a))
}

/// Larger on its far sides.
#[exact]
pub(super) fn grown(region: Region, by: [i64; 3]) -> Region {
    Region { size: AXES.map(|axis| region.size[axis] + by[axis]), ..region }
}

/// The volume of a room that no obstacle takes.
pub fn free_volume(room: Region, obstacles: &[Region]) -> u128 {
    let inside: Vec<_> = obstacles.iter().copied().filter(|&it| meet(it, room)).collect();
    if inside.iter().any(|obstacle| obstacle.contains(room)) {
        return 0;
    }
    match halves(room, inside.iter().copied()) {
        Some(halves) => halves.map(|half| free_volume(half, &inside)).into_iter().total(),
        None => room.volume(),
    }
}

/// Two regions that overlap within the room, the later first. The first `exempt` may overlap each other.
pub(super) fn clash(room: Region, regions: &[Region], exempt: usize) -> Option<[usize; 2]> {
    let mut open = vec![(room, Vec::from_iter(0..regions.len()))];
    while let Some((room, mut inside)) = open.pop() {
        inside.retain(|&index| meet(regions[index], room));
        let first = inside.partition_point(|&index| index < exempt);
        let others = inside[first..].iter().map(|&index| regions[index]);
        if let Some(halves) = (others.len() > FEW).then(|| halves(room, others)).flatten() {
            open.extend(halves.map(|half| (half, inside.clone())));
            continue;
        }
        for (at, &one) in inside.iter().enumerate().skip(first) {
            if let Some(&other) = inside[..at].iter().find(|&&it| meet(regions[one], regions[it])) {
                return Some([one, other]);
            }
        }
    }
    None
}

/// The room cut at the middle one of the faces within it, on the axis that has the most different ones.
#[exact]
fn halves(room: Region, regions: impl Iterator<Item = Region> + Clone) -> Option<[Region; 2]> {
    let faces = |axis: usize| {
        let ends = regions.clone().flat_map(|region| [region.at[axis], region.end(axis)]);
        let mut faces: Vec<_> =
            ends.filter(|&at| room.at[axis] < at && at < room.end(axis)).collect();
        faces.sort_unstable();
        faces.dedup();
        (axis, faces)
    };
    let (axis, faces) = AXES.into_iter().map(faces).max_by_key(|(_, faces)| faces.len())?;
    let (&cut, mut near, mut far) = (faces.get(faces.len() / 2)?, room, room);
    (near.size[axis], far.at[axis], far.size[axis]) =
        (cut - room.at[axis], cut, room.end(axis) - cut);
    Some([near, far])
}
