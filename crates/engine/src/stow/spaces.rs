//! The maximal spaces of a room. Where boxes must stand, only those whose whole floor is solid.

use super::catalog::Catalog;
use super::cuboid::{AXES, Cuboid, Sides, bulk};

#[derive(Clone, Copy)]
pub(super) struct Space {
    pub cuboid: Cuboid,
    /// Its distance from a corner of the room, and then the share of the room that it is not.
    key: u64,
}

#[derive(Clone, Default)]
pub(super) struct Spaces {
    pub list: Vec<Space>,
    /// The maximal rectangles of each level surface, up to the ceiling and whatever is in the way.
    tops: Vec<Cuboid>,
}

/// Lists that are kept from call to call, to save allocating them.
#[derive(Default)]
pub(super) struct Scraps {
    fresh: Vec<Cuboid>,
    near: Vec<Cuboid>,
    joined: Vec<Cuboid>,
}

/// The axes on which the far end of a space is nearer to its wall than the near end.
#[inline]
pub(super) fn mirrored(space: Cuboid, catalog: &Catalog) -> [bool; 3] {
    AXES.map(|a| catalog.taste.mirrors[a] & (catalog.room[a] - space.high[a] < space.low[a]))
}

impl Space {
    fn new(cuboid: Cuboid, catalog: &Catalog) -> Self {
        let mirrored = mirrored(cuboid, catalog);
        let from_wall =
            |a: usize| if mirrored[a] { catalog.room[a] - cuboid.high[a] } else { cuboid.low[a] };
        let distance: u64 =
            AXES.iter().map(|&a| from_wall(a) as u64 * catalog.taste.distance[a]).sum();
        let rest = 1.0 - bulk(cuboid.size()) / bulk(catalog.room);
        Self { cuboid, key: distance << 20 | (rest * 1e6) as u64 }
    }
}

impl Spaces {
    pub fn copy_from(&mut self, other: &Self) {
        self.list.clone_from(&other.list);
        self.tops.clone_from(&other.tops);
    }

    /// The place in the list of the space to fill next.
    pub fn next(&self) -> Option<usize> {
        (0..self.list.len()).min_by_key(|&at| self.list[at].key)
    }

    /// Adds a space unless it is too small or lies within another.
    pub fn add(&mut self, space: Cuboid, catalog: &Catalog) {
        if is_roomy(space, catalog) && !self.list.iter().any(|other| other.cuboid.contains(space)) {
            self.list.retain(|other| !space.contains(other.cuboid));
            self.list.push(Space::new(space, catalog));
        }
    }

    /// Replaces each space that a solid meets by what is left of it on each side. It gives its steps.
    pub fn close(&mut self, solid: Cuboid, catalog: &Catalog, scraps: &mut Scraps) -> usize {
        let Scraps { fresh, near, .. } = scraps;
        fresh.clear();
        near.clear();
        let mut at = 0;
        while let Some(space) = self.list.get(at).map(|space| space.cuboid) {
            if !space.touches(solid) {
                at += 1;
            } else if space.meets(solid) {
                split(space, solid, catalog, fresh);
                self.list.swap_remove(at);
            } else {
                near.push(space);
                at += 1;
            }
        }
        // Only a space that touches the solid can hold one of the new ones.
        for (at, &space) in fresh.iter().enumerate() {
            let is_inside = near.iter().any(|other| other.contains(space))
                || fresh[at + 1..].iter().any(|other| other.contains(space));
            if !is_inside {
                near.push(space);
                self.list.push(Space::new(space, catalog));
            }
        }
        4 + self.list.len() / 5 + fresh.len() * (16 + near.len() + fresh.len() / 2) / 8
    }

    /// Adds the spaces above a new top, and above all that it makes with tops of equal height. It gives its steps.
    pub fn open(
        &mut self,
        mut top: Cuboid,
        solids: &[Cuboid],
        catalog: &Catalog,
        scraps: &mut Scraps,
    ) -> usize {
        (top.low[2], top.high[2]) = (top.high[2], catalog.room[2]);
        if top.size()[2] < catalog.least_space[2] {
            return 1;
        }
        let Scraps { fresh, near, joined } = scraps;
        let mut steps = self.join(top, joined, near);
        for &top in joined.iter() {
            near.clear();
            near.extend(is_roomy(top, catalog).then_some(top));
            for &solid in solids.iter().filter(|solid| solid.meets(top)) {
                fresh.clear();
                near.extract_if(.., |it| it.meets(solid))
                    .for_each(|it| split(it, solid, catalog, fresh));
                for (at, &space) in fresh.iter().enumerate() {
                    if !near.iter().chain(&fresh[at + 1..]).any(|other| other.contains(space)) {
                        near.push(space);
                    }
                }
                steps += 3 + fresh.len() * near.len() / 8;
            }
            near.iter().for_each(|&space| self.add(space, catalog));
            steps += (solids.len() + 2 * near.len() * self.list.len()) / 6;
        }
        steps
    }

    /// Leaves in `joined` the maximal rectangles that are new, by the method of consensus.
    fn join(&mut self, top: Cuboid, joined: &mut Vec<Cuboid>, waiting: &mut Vec<Cuboid>) -> usize {
        let mut steps = 0;
        joined.clear();
        waiting.clear();
        waiting.push(top);
        while let Some(own) = waiting.pop() {
            let is_level = |other: &Cuboid| other.low[2] == own.low[2];
            steps += 2 + self.tops.len() / 4;
            if self.tops.iter().any(|other| is_level(other) && other.contains(own)) {
                continue;
            }
            for other in self.tops.iter().filter(|other| is_level(other) && other.touches(own)) {
                for (axis, across) in [(0, 1), (1, 0)] {
                    let mut both = own;
                    both.low[axis] = own.low[axis].min(other.low[axis]);
                    both.high[axis] = own.high[axis].max(other.high[axis]);
                    both.low[across] = own.low[across].max(other.low[across]);
                    both.high[across] = own.high[across].min(other.high[across]);
                    waiting.extend((both.size()[across] > 0).then_some(both));
                }
            }
            for list in [&mut self.tops, &mut *joined] {
                list.retain(|other| !(is_level(other) && own.contains(*other)));
                list.push(own);
            }
        }
        steps
    }
}

#[inline]
fn is_roomy(space: Cuboid, catalog: &Catalog) -> bool {
    let (size, least): (Sides, _) = (space.size(), catalog.least_space);
    (size[0] >= least[0]) & (size[1] >= least[1]) & (size[2] >= least[2])
}

#[inline]
fn split(space: Cuboid, solid: Cuboid, catalog: &Catalog, parts: &mut Vec<Cuboid>) {
    for axis in AXES {
        let (mut before, mut after, least) = (space, space, catalog.least_space[axis]);
        (before.high[axis], after.low[axis]) = (solid.low[axis], solid.high[axis]);
        if before.high[axis] - before.low[axis] >= least {
            parts.push(before);
        }
        if after.high[axis] - after.low[axis] >= least && !(axis == 2 && catalog.stands) {
            parts.push(after);
        }
    }
}
