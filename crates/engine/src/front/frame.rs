//! A band of the board as one string of bits.
//!
//! A band has a small cross-section and any length. Its cells are numbered across first, with a
//! wall of blocked bits after each row and each slice:
//!
//! ```text
//!  0  1  2  3 | 4
//!  5  6  7  8 | 9      a band 4 wide, with walls of 1
//! ```
//!
//! So a form is one mask wherever it lies, and a form that would stick out meets a wall.

use super::pieces::{Pieces, Point};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Frame {
    /// The two axes across the band, and then the one along it.
    pub axes: [usize; 3],
    /// The band's sides on the first two of `axes`.
    pub across: [usize; 2],
    /// The bits from one position to the next on each of `axes`.
    strides: [usize; 3],
}

impl Frame {
    pub fn new(pieces: &Pieces, axes: [usize; 3], across: [usize; 2]) -> Self {
        // Nothing that is listed leaves a side of 1, so it needs no wall.
        let walled = |i: usize| across[i] + if across[i] > 1 { pieces.wall[axes[i]] } else { 0 };
        Self { axes, across, strides: [1, walled(0), walled(0) * walled(1)] }
    }

    /// The bits of one slice across the band.
    pub fn slice(&self) -> usize {
        self.strides[2]
    }

    /// Whether two cells of the band can be this step apart.
    pub fn spans(&self, step: Point) -> bool {
        (0..2).all(|i| (step[self.axes[i]].unsigned_abs() as usize) < self.across[i])
    }

    /// The bits that a step moves on.
    pub fn offset(&self, step: Point) -> isize {
        (0..3).map(|i| step[self.axes[i]] as isize * self.strides[i] as isize).sum()
    }

    /// The position of a bit, from the band's first.
    pub fn point(&self, bit: usize) -> Point {
        let [_, row, slice] = self.strides;
        let mut point = [0; 3];
        for (axis, at) in self.axes.into_iter().zip([bit % row, bit % slice / row, bit / slice]) {
            point[axis] = at as i32;
        }
        point
    }

    /// The positions of a band of this length, with their bits, rising.
    pub fn positions(&self, length: usize) -> impl Iterator<Item = (usize, Point)> + use<> {
        let Self { axes, across, strides } = *self;
        let rows = (0..length).flat_map(move |slice| (0..across[1]).map(move |row| (slice, row)));
        rows.flat_map(move |(slice, row)| {
            (0..across[0]).map(move |column| {
                let mut point = [0; 3];
                (point[axes[0]], point[axes[1]]) = (column as i32, row as i32);
                point[axes[2]] = slice as i32;
                (slice * strides[2] + row * strides[1] + column, point)
            })
        })
    }
}

pub fn set_bit(bits: &mut [u64], bit: usize) {
    bits[bit / 64] |= 1 << (bit % 64);
}

/// The 64 bits from this one on. Those past the end are 0.
#[inline(always)]
pub fn word_at(bits: &[u64], bit: usize) -> u64 {
    let word = |index: usize| u128::from(bits.get(index).copied().unwrap_or(0));
    ((word(bit / 64 + 1) << 64 | word(bit / 64)) >> (bit % 64)) as u64
}

/// The numbers of a word's set bits, rising.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
