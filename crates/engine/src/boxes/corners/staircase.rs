//! The rooms that may still hold some boxes.
//!
//! A layout can be pushed together until each side of its room is a sum of the boxes' sides. A room
//! that is too small rules out all rooms within it. So the rooms that remain are those that contain
//! one of a few minimal rooms, which are the *corners* of a staircase.

use num_integer::gcd;

use crate::boxes::load::{AXES, Load, fits, least_sides, volume};

/// Past this many additions to list its sums, an axis is as good as continuous.
const MOST_ADDITIONS: usize = 1_000_000;

pub type Size = [i64; 3];

/// The kind of room that is asked for.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// 2 or 3.
    pub axes: usize,
    /// The first side, if that is given.
    pub width: Option<i64>,
    pub has_equal_sides: bool,
    /// So many of the first sides may change places, as every box can follow.
    pub swappable: usize,
}

impl Wanted {
    /// Those on which the room can be made longer or shorter.
    pub fn free_axes(self) -> std::ops::Range<usize> {
        usize::from(self.width.is_some())..self.axes
    }

    /// The least room of this kind that has at least these sides, with rising sides where they may swap.
    pub fn raised(self, mut size: Size) -> Size {
        size[0] = self.width.unwrap_or(size[0]);
        (1..self.swappable).for_each(|axis| size[axis] = size[axis].max(size[axis - 1]));
        if self.has_equal_sides {
            let longest = size[..self.axes].iter().copied().fold(0, i64::max);
            size[..self.axes].fill(longest);
        }
        size
    }
}

/// The lengths that a room's side needs to have, numbered from 0 upwards.
pub struct Sides {
    /// All of them; or none, where they are too many and every multiple of the grain counts.
    sums: Vec<i64>,
    grain: i64,
    gap: i64,
    longest: i64,
}

impl Sides {
    fn new(load: &Load, axis: usize) -> Self {
        let gap = load.growths[0][axis];
        let lengths = load.forms().map(|(_, form)| form[axis] + gap);
        let grain = lengths.chain(load.growths.iter().map(|by| by[axis] - gap)).fold(0, gcd);
        let sums =
            (load.growths.len() == 1).then(|| sums(load, axis)).flatten().unwrap_or_default();
        Self { sums, grain, gap, longest: load.room[axis] }
    }

    pub fn get(&self, number: usize) -> Option<i64> {
        let grown = match self.sums.is_empty() {
            true => self.grain.checked_mul(number as i64 + 1),
            false => self.sums.get(number).copied(),
        };
        grown.map(|grown| grown - self.gap).filter(|&side| side <= self.longest)
    }

    /// How many are at most this long, which is the number of the next.
    pub fn count_within(&self, length: i64) -> usize {
        let grown = length.min(self.longest) + self.gap;
        match self.sums.is_empty() {
            true => (grown / self.grain) as usize,
            false => self.sums.partition_point(|&sum| sum <= grown),
        }
    }

    pub fn longest_within(&self, length: i64) -> Option<i64> {
        self.get(self.count_within(length).checked_sub(1)?)
    }
}

/// Of the grown lengths of any copies, each in any of its forms; rising.
fn sums(load: &Load, axis: usize) -> Option<Vec<i64>> {
    let (mut sums, mut additions) = (vec![0], 0);
    for piece in &load.pieces {
        for _ in 0..piece.stock.least {
            let known = sums.len();
            additions += known * piece.forms.len();
            if additions > MOST_ADDITIONS {
                return None;
            }
            for form in &piece.forms {
                sums.extend_from_within(..known);
                let length = form[axis] + load.growths[0][axis];
                sums.iter_mut().rev().take(known).for_each(|sum| *sum += length);
            }
            sums.sort();
            sums.dedup();
        }
    }
    Some(sums.split_off(1))
}

pub struct Staircase {
    pub wanted: Wanted,
    pub sides: [Sides; 3],
    /// No room that holds each box alone is shorter on any axis.
    pub least: Size,
    /// By rising volume. None lies within another.
    pub corners: Vec<Size>,
}

impl Staircase {
    /// For the required copies of a load, whose room is the largest that is allowed. Each has a form.
    pub fn new(load: &Load, wanted: Wanted) -> Self {
        let needs = load.pieces.iter().filter(|piece| piece.stock.least > 0).map(|piece| {
            least_sides(piece.forms.iter().copied().filter(|it| it[..wanted.swappable].is_sorted()))
        });
        let least = wanted.raised(needs.fold([1; 3], |all, own| AXES.map(|a| all[a].max(own[a]))));
        Self { wanted, sides: AXES.map(|axis| Sides::new(load, axis)), least, corners: vec![least] }
    }

    /// Takes out the rooms within this one, and all corners of more volume than `most`.
    /// Gives the steps that it took.
    pub fn cut(&mut self, mut room: Size, most: u128) -> usize {
        room[..self.wanted.swappable].sort_unstable();
        let mut above = Vec::new();
        for corner in self.corners.extract_if(.., |corner| fits(*corner, room)) {
            for axis in self.wanted.free_axes() {
                let mut next = corner;
                if let Some(side) = self.sides[axis].get(self.sides[axis].count_within(room[axis]))
                {
                    next[axis] = side;
                    above.push(self.wanted.raised(next));
                }
            }
        }
        let steps = (1 + above.len()) * (8 + self.corners.len() / 4);
        above.sort_unstable_by_key(|&size| (volume(size), size));
        for corner in above.into_iter().take_while(|&corner| volume(corner) <= most) {
            let at = self.corners.partition_point(|&other| volume(other) <= volume(corner));
            if !self.corners[..at].iter().any(|&other| fits(other, corner)) {
                self.corners.insert(at, corner);
            }
        }
        self.corners.truncate(self.corners.partition_point(|&corner| volume(corner) <= most));
        steps
    }
}
