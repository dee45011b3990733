//! The few places along an axis where a box ever needs to start.
//!
//! Push every box as far from the origin as it can go without changing its order with the others.
//! Each box then ends at a wall minus a sum of lengths. Now move each start back to the last
//! *stop*, which is a wall plus a sum of lengths. A stop plus a length is again a stop, so boxes
//! that did not overlap still do not. The starts that remain are known as raster points.

use std::collections::BTreeSet;

use super::load::Load;

/// With more sums than this, an axis is as good as continuous.
const MOST_SUMS: usize = 20_000;
const MOST_ADDITIONS: usize = 4_000_000;

/// Each start plus every sum of `lengths`, up to `last`, in rising order. `None` if they are too many.
pub fn sums(starts: impl Iterator<Item = i64>, lengths: &[i64], last: i64) -> Option<Vec<i64>> {
    sums_up_to(MOST_SUMS, starts, lengths, last)
}

/// The same, for a caller that can use only so many.
pub fn sums_up_to(
    most: usize,
    starts: impl Iterator<Item = i64>,
    lengths: &[i64],
    last: i64,
) -> Option<Vec<i64>> {
    let (mut open, mut found): (BTreeSet<_>, _) =
        (starts.filter(|&start| start <= last).collect(), Vec::new());
    while let Some(sum) = open.pop_first() {
        found.push(sum);
        open.extend(lengths.iter().map(|length| sum + length).filter(|&next| next <= last));
        if found.len() + open.len() > most || found.len() * lengths.len() > MOST_ADDITIONS {
            return None;
        }
    }
    Some(found)
}

pub fn distinct(numbers: impl Iterator<Item = i64>) -> Vec<i64> {
    numbers.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The place of the last of these rising numbers that is at most `limit`. The first must be.
pub fn last_within(numbers: &[i64], limit: i64) -> usize {
    numbers.partition_point(|&number| number <= limit) - 1
}

pub struct Stops {
    /// Where a box starts or ends when all are pushed towards the origin.
    forward: Vec<i64>,
    /// Where a box ends when all are pushed the other way, as a distance from the far wall.
    backward: Vec<i64>,
    room: i64,
}

impl Stops {
    pub fn new(load: &Load, axis: usize) -> Option<Self> {
        let (room, gaps) = (load.room[axis], distinct(load.growths.iter().map(|by| by[axis])));
        let lengths = distinct(
            load.forms().flat_map(|(_, form)| gaps.iter().map(move |gap| form[axis] + gap)),
        );
        let pins = load.pins.iter().flat_map(|pin| gaps.iter().map(move |&gap| (pin, gap)));
        let walls = load.obstacles.iter().map(|obstacle| (obstacle, 0)).chain(pins);
        let far_sides = walls.clone().map(|(wall, gap)| wall.high[axis] + gap);
        let near_sides = walls.map(|(wall, gap)| room - wall.low[axis] + gap);
        Some(Self {
            forward: sums(far_sides.chain([0]), &lengths, room)?,
            backward: sums(
                near_sides.filter(|&from_end| from_end >= 0).chain([0]),
                &lengths,
                room,
            )?,
            room,
        })
    }

    /// The last stop at or before a point.
    pub fn before(&self, point: i64) -> i64 {
        self.forward[last_within(&self.forward, point)]
    }

    /// Where a box of this length needs to start, in rising order.
    pub fn starts(&self, length: i64) -> Vec<i64> {
        let pushed = self.backward.iter().rev().map(|from_end| self.room - from_end - length);
        let mut starts: Vec<_> = pushed.filter(|&at| at >= 0).map(|at| self.before(at)).collect();
        starts.dedup();
        starts
    }
}
