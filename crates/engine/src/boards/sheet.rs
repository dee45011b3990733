//! What the search asks of the layout of one board.

use fastrand::Rng;

use crate::boxes::{Block, Laid};

pub(super) trait Sheet: Clone + Send {
    /// Where a piece may go.
    type Spot: Copy;
    /// A copy as a plan gives it.
    type Placed: Clone + Send;

    /// The spot where a copy of the part wastes least, with that waste. `steps` counts the work.
    /// A spot is passed over when it `blinks`: else some layouts could never be reached.
    fn spot(
        &self,
        part: u32,
        blinks: impl FnMut() -> bool,
        steps: &mut usize,
    ) -> Option<(f64, Self::Spot)>;

    /// Lays a block of up to so many copies there, and says how many it has.
    fn put(
        &mut self,
        part: u32,
        spot: Self::Spot,
        copies: u32,
        random: &mut Rng,
        steps: &mut usize,
    ) -> u32;

    fn blocks(&self) -> usize;

    /// Lifts a block, and gives its part and its copies. [`Self::mend`] must follow the last.
    fn take(&mut self, block: usize) -> (u32, u32);

    /// Finds the free room again, perhaps after sliding the blocks together.
    fn mend(&mut self, random: &mut Rng, steps: &mut usize);

    /// The largest strip that one cut would take off empty, where that has a meaning.
    fn offcut(&self) -> Option<Offcut> {
        None
    }

    /// Ends an empty board here, on an axis that [`Self::offcut`] has named.
    fn shorten(&mut self, _axis: usize, _to: i64) {}

    fn placed(&self) -> Vec<Self::Placed>;
}

/// Equal boxes in rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Rows {
    pub part: u32,
    pub form: [i64; 3],
    pub along: [u32; 3],
}

impl Rows {
    /// Up to so many copies within `room`, which holds one. The axis that is filled first is drawn at random.
    pub fn new(
        part: u32,
        form: [i64; 3],
        room: [i64; 3],
        mut copies: u32,
        random: &mut Rng,
    ) -> Self {
        let (mut along, first) = ([1; 3], if copies > 1 { random.usize(..2) } else { 0 });
        for axis in [first, 1 - first, 2] {
            if copies > 1 {
                along[axis] = i64::from(copies).min(room[axis] / form[axis]) as u32;
                copies /= along[axis];
            }
        }
        Self { part, form, along }
    }

    pub fn copies(&self) -> u32 {
        self.along.iter().product()
    }

    pub fn size(&self) -> [i64; 3] {
        [0, 1, 2].map(|axis| self.form[axis] * i64::from(self.along[axis]))
    }

    pub fn laid_at(self, low: [i64; 3]) -> impl Iterator<Item = Laid> {
        let [rows, columns, _] = self.along;
        (0..self.copies()).map(move |copy| {
            let place = [copy % rows, copy / rows % columns, copy / rows / columns];
            let low = [0, 1, 2].map(|axis| low[axis] + i64::from(place[axis]) * self.form[axis]);
            Laid { piece: self.part, block: Block::new(low, self.form) }
        })
    }
}

#[inline]
pub(super) fn bulk(size: [i64; 3]) -> f64 {
    size[0] as f64 * size[1] as f64 * size[2] as f64
}

/// What lies beyond `reach` on an axis.
#[derive(Clone, Copy)]
pub(super) struct Offcut {
    pub size: f64,
    pub axis: usize,
    pub reach: i64,
}

/// The largest strip of a room that lies beyond blocks which reach so far; of equals, across the longest side.
pub(super) fn strip_beyond(reach: [i64; 3], room: [i64; 3]) -> Option<Offcut> {
    let strip = |axis: usize| Offcut {
        size: bulk(room) * (1.0 - reach[axis] as f64 / room[axis] as f64),
        axis,
        reach: reach[axis],
    };
    (0..3).map(strip).max_by(|a, b| a.size.total_cmp(&b.size).then(a.reach.cmp(&b.reach)))
}
