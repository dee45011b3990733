//! The best bundles for the next space, by the measure of Araya, Guerrero and Nuñez (2017).
//!
//! A bundle's own rank is multiplied by two factors. One is the share of the space that sums of
//! sides can still fill. The other is the fourth power of the share of its surface that touches
//! something. Both are at most 1, so the scan of the catalog can stop at the first bundle whose own
//! rank is no better than the worst score that is kept.

use super::catalog::{Catalog, Outline};
use super::cuboid::{AXES, Cuboid, Sides};
use super::spaces::mirrored;
use super::state::{Move, Site, State, Tools};

/// A side touches what lies within this share of the bundle's length.
const NEAR: f32 = 0.04;
const OTHERS: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];

/// A solid's side, as seen from the corner of the space that is being filled.
#[derive(Clone, Copy)]
struct Face {
    distance: f32,
    low: [f32; 2],
    high: [f32; 2],
}

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Ranker {
    pub tools: Tools,
    /// The best moves so far, in falling order.
    pub best: Vec<(f32, Move)>,
    /// For each axis, the faces at the corner's end of the space, and those at the other.
    faces: [[Vec<Face>; 2]; 3],
    /// The distance to the wall at each end.
    walls: [[f32; 2]; 3],
}

impl Ranker {
    /// Leaves up to so many moves in `best`. It drops spaces until one takes a bundle, or none is left.
    pub fn rank(&mut self, state: &mut State, site: &Site, most: usize) {
        self.best.clear();
        while let Some(at) = state.spaces.next() {
            self.tools.steps += 3 + state.spaces.list.len() / 8;
            self.rank_in(state.spaces.list[at].cuboid, state, site, most);
            if !self.best.is_empty() {
                return;
            }
            state.spaces.list.swap_remove(at);
        }
    }

    fn rank_in(&mut self, floor: Cuboid, state: &mut State, site: &Site, most: usize) {
        let (catalog, mirrored) = (&site.catalog, mirrored(floor, &site.catalog));
        let space = with_overhang(floor, mirrored, &state.solids, catalog);
        let (room, rest, is_flat) = (space.size(), floor.size(), catalog.room[2] == 1);
        let (per_volume, is_plain) =
            (1.0 / room.iter().map(|&side| side as f32).product::<f32>(), room == rest);
        let [rows, columns, layers] = AXES.map(|axis| catalog.within(axis, room[axis]));
        let (mut worst, mut has_faces, mut looks) = (0.0, false, 0);
        'walk: for word in 0..catalog.words() {
            let mut bits = state.available[word] & rows[word] & columns[word] & layers[word];
            while bits != 0 {
                let bundle = 64 * word as u32 + bits.trailing_zeros();
                let Outline { size, rank } = catalog.outlines[bundle as usize];
                (bits, looks) = (bits & (bits - 1), looks + 1);
                if rank <= worst {
                    break 'walk;
                }
                let spare = AXES.map(|axis| room[axis] - size[axis]);
                if spare[0] | spare[1] | spare[2] < 0 {
                    continue;
                }
                let sides = size.map(|side| side as f32);
                let areas = [
                    sides[1] * sides[2],
                    sides[0] * sides[2],
                    if is_flat { 0.0 } else { sides[0] * sides[1] },
                ];
                let per_surface = 0.5 / (areas[0] + areas[1] + areas[2]);
                let reaches = AXES.map(|axis| spare[axis] as f32 <= NEAR * sides[axis]);
                let at_most: f32 =
                    AXES.iter().map(|&a| if reaches[a] { areas[a] } else { 0.0 }).sum();
                let mut score = rank * per_volume;
                AXES.iter().for_each(|&a| score *= sides[a] + catalog.usable(a, spare[a]));
                score = score.min(rank);
                if score * (0.5 + at_most * per_surface).powi(4) <= worst
                    || !is_plain && !rests_enough(size, rest, bundle, catalog)
                    || !state.can_afford(bundle, catalog)
                {
                    continue;
                }
                if !std::mem::replace(&mut has_faces, true) {
                    self.find_faces(space, mirrored, &state.solids, catalog);
                }
                // What it cannot bear stays empty above it.
                let lost = (spare[2] as f32 - catalog.burdens[bundle as usize].carries).max(0.0);
                let touching = self.touching(sides, spare, areas, reaches) * per_surface;
                score = (score * touching.powi(4) * (sides[2] / (sides[2] + lost)).powi(2))
                    .max(f32::MIN_POSITIVE);
                let next = Move { bundle, cuboid: space.within([0; 3], size, mirrored), mirrored };
                if score > worst && state.holds(next, site, &mut self.tools) {
                    self.best.truncate(most - 1);
                    self.best.insert(self.best.partition_point(|it| it.0 >= score), (score, next));
                    worst = self.best.get(most - 1).map_or(0.0, |it| it.0);
                }
            }
        }
        self.tools.steps += catalog.words() / 12 + looks * 2 / 3;
    }

    fn find_faces(
        &mut self,
        space: Cuboid,
        mirrored: [bool; 3],
        solids: &[Cuboid],
        catalog: &Catalog,
    ) {
        let room = space.size();
        // From the corner, along each axis into the space.
        let seen = |solid: Cuboid, a: usize| match mirrored[a] {
            true => [space.high[a] - solid.high[a], space.high[a] - solid.low[a]],
            false => [solid.low[a] - space.low[a], solid.high[a] - space.low[a]],
        };
        self.walls = AXES.map(|a| {
            let [low, high] = seen(Cuboid::new([0; 3], catalog.room), a);
            [-low as f32, (high - room[a]) as f32]
        });
        self.faces.as_flattened_mut().iter_mut().for_each(Vec::clear);
        let reach = |a: usize| (room[a] as f32 * NEAR) as i32 + 1;
        let round = Cuboid {
            low: AXES.map(|a| space.low[a] - reach(a)),
            high: AXES.map(|a| space.high[a].saturating_add(reach(a))),
        };
        for &solid in solids.iter().filter(|solid| solid.meets(round)) {
            let apart = AXES.map(|axis| !solid.meets_along(space, axis));
            let axis = match apart {
                [true, false, false] => 0,
                [false, true, false] => 1,
                [false, false, true] => 2,
                _ => continue,
            };
            let ([start, end], [u, v]) = (seen(solid, axis), OTHERS[axis].map(|a| seen(solid, a)));
            let (is_far, distance) = if end <= 0 { (0, -end) } else { (1, start - room[axis]) };
            let [low, high] = [0, 1].map(|at| [u[at].max(0) as f32, v[at].max(0) as f32]);
            self.faces[axis][is_far].push(Face { distance: distance as f32, low, high });
        }
        self.tools.steps += 12 + solids.len() / 4;
    }

    /// The area of a bundle's surface that touches a wall or a solid.
    #[inline]
    fn touching(
        &mut self,
        sides: [f32; 3],
        spare: Sides,
        areas: [f32; 3],
        reaches: [bool; 3],
    ) -> f32 {
        let mut all = 0.0;
        for axis in AXES {
            let [u, v] = OTHERS[axis].map(|other| sides[other]);
            for end in 0..1 + usize::from(reaches[axis]) {
                let within = NEAR * sides[axis] - if end == 1 { spare[axis] as f32 } else { 0.0 };
                if self.walls[axis][end] <= within {
                    all += areas[axis];
                    continue;
                }
                let area = |Face { distance, low, high }: &Face| {
                    let area =
                        (high[0].min(u) - low[0]).max(0.0) * (high[1].min(v) - low[1]).max(0.0);
                    if *distance <= within { area } else { 0.0 }
                };
                all += self.faces[axis][end].iter().map(area).sum::<f32>().min(areas[axis]);
                self.tools.steps += self.faces[axis][end].len() / 4;
            }
        }
        self.tools.steps += 2;
        all
    }
}

/// The space with the air beside it that a box may hang out into, on the two sides away from its corner.
fn with_overhang(
    floor: Cuboid,
    mirrored: [bool; 3],
    solids: &[Cuboid],
    catalog: &Catalog,
) -> Cuboid {
    let mut space = floor;
    for axis in (0..2).filter(|&axis| catalog.overhang[axis] > 0 && floor.low[2] > 0) {
        let in_line =
            solids.iter().filter(|it| it.meets_along(space, 1 - axis) & it.meets_along(space, 2));
        if mirrored[axis] {
            let ends = in_line.filter(|it| it.low[axis] < space.high[axis]).map(|it| it.high[axis]);
            space.low[axis] =
                ends.fold((space.low[axis] - catalog.overhang[axis]).max(0), i32::max);
        } else {
            let starts =
                in_line.filter(|it| it.high[axis] > space.low[axis]).map(|it| it.low[axis]);
            let end =
                space.high[axis].saturating_add(catalog.overhang[axis]).min(catalog.room[axis]);
            space.high[axis] = starts.fold(end, i32::min);
        }
    }
    space
}

/// Whether the box at the bundle's outer corner has its support on a floor of this size.
fn rests_enough(size: Sides, floor: Sides, bundle: u32, catalog: &Catalog) -> bool {
    let foot = catalog.burdens[bundle as usize].foot;
    let held = [0, 1].map(|axis| (foot[axis] - (size[axis] - floor[axis]).max(0)).max(0) as u128);
    100 * held[0] * held[1]
        >= u128::from(catalog.cargo.support.max(1)) * foot[0] as u128 * foot[1] as u128
}
