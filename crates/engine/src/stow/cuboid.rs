//! Blocks with 32-bit coordinates, which are enough for any side plus its gap. Every box here has
//! been grown by the gap.

use crate::boxes::{Block, Laid};

pub(super) const AXES: [usize; 3] = [0, 1, 2];

pub(super) type Sides = [i32; 3];

pub(super) fn narrow(lengths: [i64; 3]) -> Sides {
    lengths.map(|length| length as i32)
}

pub(super) fn bulk(size: Sides) -> f64 {
    f64::from(size[0]) * f64::from(size[1]) * f64::from(size[2])
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cuboid {
    pub low: Sides,
    pub high: Sides,
}

impl From<Block> for Cuboid {
    fn from(block: Block) -> Self {
        Self { low: narrow(block.low), high: narrow(block.high) }
    }
}

impl Cuboid {
    pub fn new(low: Sides, size: Sides) -> Self {
        Self { low, high: AXES.map(|axis| low[axis] + size[axis]) }
    }

    #[inline]
    pub fn size(self) -> Sides {
        AXES.map(|axis| self.high[axis] - self.low[axis])
    }

    /// Below 0 where they are apart.
    #[inline]
    pub fn overlap(self, other: Self, axis: usize) -> i32 {
        self.high[axis].min(other.high[axis]) - self.low[axis].max(other.low[axis])
    }

    /// An obstacle that has shrunk to less than nothing still meets what reaches across it.
    #[inline]
    pub fn meets_along(self, other: Self, axis: usize) -> bool {
        (self.low[axis] < other.high[axis]) & (other.low[axis] < self.high[axis])
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        AXES.iter().fold(true, |all, &axis| all & self.meets_along(other, axis))
    }

    #[inline]
    pub fn touches(self, other: Self) -> bool {
        let along = |a: usize| (self.low[a] <= other.high[a]) & (other.low[a] <= self.high[a]);
        along(0) & along(1) & along(2)
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        let along = |a: usize| (self.low[a] <= other.low[a]) & (other.high[a] <= self.high[a]);
        along(0) & along(1) & along(2)
    }

    /// Where a block lies that has this offset and size from a corner of this one. The corner is at the
    /// far end of the `mirrored` axes.
    #[inline]
    pub fn within(self, offset: Sides, size: Sides, mirrored: [bool; 3]) -> Self {
        let low = |a: usize| match mirrored[a] {
            true => self.high[a] - offset[a] - size[a],
            false => self.low[a] + offset[a],
        };
        Self::new(AXES.map(low), size)
    }
}

/// Equal boxes in rows, columns and layers.
#[derive(Clone, Copy)]
pub(super) struct Stack {
    pub piece: u32,
    pub low: Sides,
    pub form: Sides,
    pub along: Sides,
}

impl Stack {
    pub fn cuboid(self) -> Cuboid {
        Cuboid::new(self.low, AXES.map(|axis| self.form[axis] * self.along[axis]))
    }

    pub fn copies(self) -> u32 {
        self.along.iter().product::<i32>() as u32
    }

    /// Its boxes, at their true size.
    pub fn laid(self, growth: Sides) -> impl Iterator<Item = Laid> {
        let [rows, columns, _] = self.along;
        (0..self.copies() as i32).map(move |copy| {
            let place = [copy % rows, copy / rows % columns, copy / rows / columns];
            let low = AXES.map(|a| i64::from(self.low[a] + place[a] * self.form[a]));
            let size = AXES.map(|a| i64::from(self.form[a] - growth[a]));
            Laid { piece: self.piece, block: Block::new(low, size) }
        })
    }
}
