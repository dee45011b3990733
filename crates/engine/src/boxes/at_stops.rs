//! Turns a load into an instance whose placements start at stops.
//!
//! Take two boxes, and the point that has the later of their two starts on each axis. They overlap
//! exactly when both contain that point. So such points are the sites, with a separate set for each
//! growth. A start needs no site if no box ends before the next start, since that one then lies in
//! all the same boxes.

use std::ops::Range;

use super::load::{AXES, Block, Laid, Load};
use super::stops::{Stops, distinct};
use crate::instance::{Instance, Placement};
use crate::run::{Control, Limit, Meter};

/// Past this many sites in all placements, a search gets nowhere in any time that a user has.
const MOST_ENTRIES: u128 = 6_000_000;
/// For the instance, and the copies that a search makes of it.
const BYTES_PER_ENTRY: u128 = 64;

/// The plan of an instance. Placements are numbered by piece, form and then position; sites by
/// growth and then position. Positions run through the second axis first, and the third last.
pub struct AtStops<'a> {
    load: &'a Load,
    stops: Vec<Stops>,
    /// For each form, its starts on each axis.
    starts: Vec<[Vec<i64>; 3]>,
    points: Vec<[Vec<i64>; 3]>,
}

impl<'a> AtStops<'a> {
    /// `None` if there are too many positions to search.
    pub fn new(load: &'a Load, control: &Control) -> Option<Self> {
        let stops = AXES.iter().map(|&axis| Stops::new(load, axis)).collect::<Option<Vec<_>>>()?;
        let (mut starts, mut placements) = (Vec::new(), 0);
        for (_, form) in load.forms() {
            let own = AXES.map(|axis| stops[axis].starts(form[axis]));
            placements += own.iter().map(|starts| starts.len() as u128).product::<u128>();
            starts.push(own);
            if placements > MOST_ENTRIES {
                return None;
            }
        }
        let points = |growth: &[i64; 3]| AXES.map(|axis| points(load, &starts, axis, growth[axis]));
        let points = load.growths.iter().map(points).collect();
        let at_stops = Self { load, stops, starts, points };
        let size = at_stops.entries() + at_stops.sites_before(load.growths.len()) as u128;
        (size <= MOST_ENTRIES
            && (size < 1 << 14 || size * BYTES_PER_ENTRY <= control.memory() as u128))
            .then_some(at_stops)
    }

    /// For each growth, the coordinates of its sites on each axis.
    pub fn points(&self) -> &[[Vec<i64>; 3]] {
        &self.points
    }

    /// The sites of all placements together, were there no obstacles.
    pub fn entries(&self) -> u128 {
        let mut entries = 0;
        for ((_, form), starts) in self.load.forms().zip(&self.starts) {
            for (growth, points) in self.load.growths.iter().zip(&self.points) {
                let along = |axis: usize| {
                    let covered = |&at: &i64| {
                        within(&points[axis], at, form[axis] + growth[axis]).len() as u128
                    };
                    starts[axis].iter().map(covered).sum::<u128>()
                };
                entries += AXES.map(along).iter().product::<u128>();
            }
        }
        entries
    }

    /// The instance, and the box of each placement.
    pub fn instance(&self, control: &Control) -> Result<(Instance, Vec<Laid>), Limit> {
        let (load, mut meter) = (self.load, Meter::new(control));
        let stock = load.pieces.iter().map(|piece| piece.stock).collect();
        let (mut instance, mut boxes) = (Instance { stock, ..Instance::default() }, Vec::new());
        for points in &self.points {
            instance
                .positions
                .extend(grid(AXES.map(|a| 0..points[a].len())).map(|at| at.map(|i| i as i32)));
        }
        instance.site_count = instance.positions.len();
        let mut sites = Vec::new();
        for ((piece, form), starts) in load.forms().zip(&self.starts) {
            for at in grid(AXES.map(|axis| 0..starts[axis].len())) {
                let block = Block::new(AXES.map(|axis| starts[axis][at[axis]]), form);
                meter.add(4 + sites.len() / 4 + (load.obstacles.len() + load.pins.len()) / 4)?;
                if !load.admits(block) {
                    continue;
                }
                sites.clear();
                for (layer, (growth, points)) in load.growths.iter().zip(&self.points).enumerate() {
                    let first = self.sites_before(layer);
                    let number = |[a, b, c]: [usize; 3]| {
                        (first + (c * points[0].len() + a) * points[1].len() + b) as u32
                    };
                    sites.extend(
                        grid(AXES.map(|a| within(&points[a], block.low[a], form[a] + growth[a])))
                            .map(number),
                    );
                }
                instance.sites.push(sites.iter().copied());
                instance.placements.push(Placement {
                    value: load.pieces[piece as usize].value,
                    piece,
                    copies: 1,
                });
                boxes.push(Laid { piece, block });
            }
        }
        Ok((instance, boxes))
    }

    /// The placements that a legal layout becomes when it is pushed onto the stops.
    pub fn numbers_of(&self, layout: &[Laid], placements: &[Laid]) -> Vec<u32> {
        let starts = AXES.map(|axis| self.pushed_away(layout, axis));
        let key = |piece, size, [a, b, c]: [i64; 3]| (piece, size, [c, a, b]);
        let number = |(index, laid): (usize, &Laid)| {
            let low = AXES.map(|axis| self.stops[axis].before(starts[axis][index]));
            let wanted = key(laid.piece, laid.block.size(), low);
            let found = placements
                .binary_search_by_key(&wanted, |it| key(it.piece, it.block.size(), it.block.low));
            found.expect("every layout can be pushed onto the stops") as u32
        };
        layout.iter().enumerate().map(number).collect()
    }

    /// Where each box starts once it has moved up to all that lies wholly beyond it on this axis.
    fn pushed_away(&self, layout: &[Laid], axis: usize) -> Vec<i64> {
        let load = self.load;
        let gaps = distinct(load.growths.iter().map(|by| by[axis]));
        let mut order: Vec<_> = (0..layout.len()).collect();
        order.sort_by_key(|&index| -layout[index].block.low[axis]);
        let (mut starts, mut nearest) = (vec![0; layout.len()], Vec::new());
        for &index in &order {
            let (block, mut end) = (layout[index].block, load.room[axis]);
            let mut stop_at =
                |wall: i64| end = if wall >= block.high[axis] { end.min(wall) } else { end };
            load.obstacles.iter().for_each(|obstacle| stop_at(obstacle.low[axis]));
            for gap in &gaps {
                load.pins.iter().for_each(|pin| stop_at(pin.low[axis] - gap));
                let beyond = order.partition_point(|&other| {
                    layout[other].block.low[axis] >= block.high[axis] + gap
                });
                beyond.checked_sub(1).inspect(|&last| stop_at(nearest[last] - gap));
            }
            starts[index] = end - block.size()[axis];
            nearest.push(
                nearest.last().map_or(starts[index], |&least: &i64| least.min(starts[index])),
            );
        }
        starts
    }

    fn sites_before(&self, growths: usize) -> usize {
        let sites =
            |points: &[Vec<i64>; 3]| points.iter().map(Vec::len).fold(1, usize::saturating_mul);
        self.points[..growths].iter().map(sites).fold(0, usize::saturating_add)
    }
}

/// The starts on an axis after which some box ends before another starts.
fn points(load: &Load, starts: &[[Vec<i64>; 3]], axis: usize, growth: i64) -> Vec<i64> {
    let all = distinct(starts.iter().flat_map(|starts| &starts[axis]).copied());
    let ends = load.forms().zip(starts).flat_map(|((_, form), starts)| {
        starts[axis].iter().map(move |at| at + form[axis] + growth)
    });
    distinct(ends.map(|end| all[all.partition_point(|&start| start < end) - 1]))
}

fn within(points: &[i64], from: i64, length: i64) -> Range<usize> {
    points.partition_point(|&point| point < from)
        ..points.partition_point(|&point| point < from + length)
}

fn grid([first, second, third]: [Range<usize>; 3]) -> impl Iterator<Item = [usize; 3]> {
    third.flat_map(move |c| {
        let second = second.clone();
        first.clone().flat_map(move |a| second.clone().map(move |b| [a, b, c]))
    })
}
